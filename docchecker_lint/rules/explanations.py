"""Each rule's own account of itself, for `--explain`, the rule reference and reports."""

import textwrap
from importlib import import_module

from docchecker_lint.errors import CannotCheckError
from docchecker_lint.rule_names import RULE_NAMES
from docchecker_lint.suggestions import did_you_mean


def explanations() -> dict[str, str]:
    """Markdown by rule name. The first paragraph of each is a summary that can stand alone."""
    modules = {name: import_module(f"{__package__}.{name.replace('-', '_')}") for name in RULE_NAMES}
    return {name: (module.__doc__ or "").strip() for name, module in modules.items()}


def _filled(paragraph: str, indent: str = "") -> str:
    return textwrap.fill(paragraph, 79, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)


def explain(rule: str) -> str:
    """For a terminal. With no rule, the summary of each."""
    texts = explanations()
    if not rule:
        return "\n".join(name + "\n" + _filled(text.partition("\n\n")[0], "    ") for name, text in texts.items())
    if rule not in texts:
        raise CannotCheckError(f"unknown rule '{rule}'; {did_you_mean(rule, RULE_NAMES)}")
    prose, _, example = texts[rule].removesuffix("\n```").partition("\n\n```diff\n")
    silencing = f"To silence it for one function, add this comment:\n\n    docchecker: ignore[{rule}]"
    return "\n\n".join([rule, *map(_filled, prose.split("\n\n")), textwrap.indent(example, "    "), silencing])


def reference() -> str:
    """The part of docs/rules.md that lists the rules."""
    return "\n".join(f"## `{name}`\n\n{text}\n" for name, text in explanations().items())
