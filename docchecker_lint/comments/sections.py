"""Entries under a heading: Google and NumPy docstrings, rustdoc, RDoc and the lists of plain comments."""

import re
from functools import lru_cache

from docchecker_lint.comments.claim import About, Claim, Piece
from docchecker_lint.comments.tags import class_names

_HEADINGS = {
    About.PARAMETER: "args|arguments|parameters|params|parameter|inputs?|other parameters",
    About.OPTION: "keyword args|keyword arguments|kwargs|options",
    About.TYPE_PARAMETER: "type parameters|type params|type args|template parameters",
    About.RETURN: "returns?|return values?",
    About.EXCEPTION: "raises?|throws|exceptions|panics?|errors",
    About.EXAMPLE: "examples?|usage|example usage|see also|call-seq",
    About.ASIDE: "references|attributes|methods|history|changelog|todo|authors?|warns|deprecated",
    About.PROSE: "notes?|warnings?|safety|yields?|description|remarks|context|outputs?",
}
_HEADING = re.compile(r"(?P<mark>#+ |=+ ?)?\**(?P<title>[A-Za-z][\w -]{0,40}?)\**(?P<colon> ?:\**(?!:)(?P<rest>.*))?")
_TITLE = re.compile("|".join(f"(?P<{about.name}>{titles})" for about, titles in _HEADINGS.items()), re.IGNORECASE)
_NAME = r"(?:\\?\*){0,2}[`+$:]{0,2}[^\W\d]\w*+[`+*]{0,2}"
_ENTRY = re.compile(
    rf"(?P<bullet>[*-] +)?\[?(?P<names>{_NAME}(?:, ?{_NAME})*)\]?"
    r"(?: *\((?P<type>(?:[^()]|\([^()]*\))*)\))?(?P<separator>\s*:+|\s+[-\u2013\u2014]+\s|[ \t]*(?=\n|$)| +)"
)
_TYPE_THEN_COLON = re.compile(r"((?::\w+:)?[\w.`~]+(?:\[.{0,200}?\])?(?: (?:or|of|\|) [\w.`~\[\]]++)*+):(?:\s|$)")
_TOMDOC_ENTRY = re.compile(r"[a-z_]\w*+ ++- ++\S")


@lru_cache(maxsize=1024)
def heading(line: str, is_underlined: bool) -> tuple[About, str, int] | None:
    """What a heading introduces, its title, and where any text after it starts."""
    match = _HEADING.fullmatch(line)
    if match is None:
        return None
    title, is_set_off = match["title"], is_underlined or bool(match["mark"])
    known = _TITLE.fullmatch(title)
    about = About[known.lastgroup] if known and known.lastgroup else None
    looks_like_heading = bool(match["colon"]) or title.isupper() or title in ("Examples", "Parameters")
    if is_set_off or (about and looks_like_heading):
        return about or About.PROSE, title.lower(), match.start("rest") if match["colon"] else len(line)
    return None


def opens_tomdoc_entry(line: str) -> bool:
    """TomDoc lists `name - Description.` under no heading."""
    return _TOMDOC_ENTRY.match(line) is not None


def opens_entry(line: str, is_numpy: bool) -> bool:
    match = _ENTRY.match(line)
    if match is None:
        return False
    is_marked = bool(match["bullet"]) and match["names"][0] in "`+"
    return is_marked or bool(match["separator"].strip()) or (is_numpy and match.end() == len(line))


def _first_line(piece: Piece) -> tuple[Piece, Piece]:
    length = len(piece.text.partition("\n")[0])
    return piece.cut(0, length), piece.cut(length)


def read_parameter(whole: Piece, about: About, is_numpy: bool) -> Claim:
    match = _ENTRY.match(whole.text)
    assert match is not None
    listed = whole.cut(*match.span("names"))
    names = tuple(listed.cut(*name.span()) for name in re.finditer(r"\w+", listed.text))
    declared = whole.cut(*match.span("type")) if match["type"] else None
    description = whole.cut(match.end())
    if is_numpy and ":" in match["separator"] and not whole.text[match.end() :].lstrip(" ").startswith("\n"):
        declared, description = _first_line(description)
    return Claim(about, whole, description, names, declared)


def read_return(whole: Piece, is_numpy: bool) -> Claim:
    if is_numpy:
        first, description = _first_line(whole)
        declared = first.cut(first.text.find(" : ") + 3) if " : " in first.text else first
        return Claim(About.RETURN, whole, description, type=declared)
    if match := _TYPE_THEN_COLON.match(whole.text):
        return Claim(About.RETURN, whole, whole.cut(match.end()), type=whole.cut(*match.span(1)))
    return Claim(About.RETURN, whole, whole)


def read_exception(whole: Piece) -> Claim:
    match = re.match(r"[*\s-]*((?:(?::\w+:)*[\w.`~]+(?:, | or )?)+)", whole.text)
    names = class_names(whole.cut(*match.span(1))) if match else ()
    names = tuple(name for name in names if re.search(r"[a-z][A-Z]|Error|Exception|Timeout", name.text))
    return Claim(About.EXCEPTION, whole, whole.cut(match.end()) if match and names else whole, names)
