"""The members of a result that is several values."""

import re

from docchecker_lint.source.code import Code

_TUPLE_TYPE = re.compile(
    r"(?:(?:\w+[.:]+)*(?:[Tt]uple|pair|Option|Result|Optional|Iterable|Iterator|Promise|Task)[\[<])*"
)
_OPENERS, _CLOSERS = "([{<", ")]}>"


def _members(listing: str) -> list[str]:
    """The parts between a listing's outermost commas, up to the bracket that closes it."""
    parts, depth, start = [], 0, 0
    listing = re.sub(r"""[-=]>|<-|[<>]=|\s[<>]\s|"[^"]*"|'[^']*'""", lambda sign: "_" * len(sign[0]), listing)
    for index, character in enumerate(f"{listing})"):
        depth += (character in _OPENERS) - (character in _CLOSERS)
        if depth < 0 or (character == "," and not depth):
            parts.append(listing[start:index].strip())
            start = index + 1
        if depth < 0:
            break
    return [part for part in parts if part]


def declared_members(written: str) -> list[str]:
    """Of `(int, error)` or `Optional[Tuple[int, str]]`. Any other type is its own one member."""
    wrappers = _TUPLE_TYPE.match(written)
    assert wrappers is not None
    inner = written[wrappers.end() :]
    if re.search(r"(?:[Tt]uple|pair).$", wrappers[0]):
        return [] if "..." in inner else _members(inner)
    return _members(inner[1:]) if inner.startswith("(") and "=>" not in inner else [written]


def result_size(code: Code) -> int | None:
    """How many values it returns together, where the code shows that."""
    if written := code.signature.return_type:
        size = len(declared_members(written))
        return None if size < 2 and re.search("(?i)pair|tuple", written) else size
    sizes = {
        len(_members(re.sub(r"^[(\[](?=.*[)\]]$)", "", site.text))) for site in code.returns if "*" not in site.text
    }
    return sizes.pop() if len(sizes) == 1 and min(sizes) > 1 else None
