"""Each rule's own account of itself, for `--explain`, the rule reference and reports."""

from importlib import import_module

from docchecker_lint.rules import RULES, stale_claim


def explanations() -> dict[str, str]:
    """Markdown by rule name. The first paragraph of each is a summary that can stand alone."""
    names = [*(rule.name for rule in RULES), stale_claim.NAME]
    return {name: (import_module(f"{__package__}.{name.replace('-', '_')}").__doc__ or "").strip() for name in names}
