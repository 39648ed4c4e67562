"""What kind of function some code is: an idle one, a deprecated one, an unsafe one."""

import re
from itertools import takewhile

from docchecker_lint.evidence import values
from docchecker_lint.source.code import Code, Kind, Token

DEPRECATES = re.compile("(?i)deprecat|obsolete")
_NO_WORK = frozenset(["{", "}", "pass", "...", "return", "=>", ",", "end"])


def is_idle(code: Code) -> bool:
    """Its body is empty, or only raises, or returns a literal or a parameter."""
    work = [token.text for token in code.body_tokens if token.text not in _NO_WORK]
    given = {parameter.name for parameter in code.signature.parameters}
    return code.body is not None and (code.is_stub or all(values.literal(text) or text in given for text in work))


def deprecation(code: Code) -> Token | None:
    """An annotation or a warning ahead of any condition, which would make it one of a single use."""
    unconditional = takewhile(lambda token: token.text not in ("if", "unless"), code.tokens)
    return next((token for token in unconditional if token.kind is Kind.NAME and DEPRECATES.search(token.text)), None)


def is_unsafe(code: Code) -> bool:
    return "unsafe" in code.fingerprint[: len(code.tokens) - len(code.body_tokens)]
