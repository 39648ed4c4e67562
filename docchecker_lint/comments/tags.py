"""Entries that open with a tag: Javadoc, JSDoc, TSDoc, YARD, Doxygen, kernel-doc, PHPDoc, Epydoc and Sphinx."""

import re

from docchecker_lint.comments.claim import About, Claim, Piece, TypeStyle

TAG = re.compile(
    r"[@\\](?P<tag>!?[^\W\d][\w.-]*|\.\.\.)(?P<colon>:(?!:))?|:(?P<field>[a-z]+)(?P<head> [^\n]*?)?:(?=\s|$)"
)
_INLINE_TAGS = frozenset({"a", "b", "c", "e", "p", "em", "ref", "link", "n", "f"})
_TAGS = {
    About.PARAMETER: "param parameter arg argument type phpstan-param psalm-param",
    About.TYPE_PARAMETER: "tparam typeparam template",
    About.OPTION: "option key keyword kwarg",
    About.RETURN: "return returns retval result rtype",
    About.EXCEPTION: "throws throw exception raise raises except",
    About.EXAMPLE: "example examples usage see sa seealso code endcode verbatim endverbatim name method function fn",
    About.PROSE: """brief short details description desc summary remark remarks note warning attention pre post
        invariant classdesc apinote implspec implnote yield yields yieldreturn par li rst""",
}
_ABOUT_BY_TAG = {tag: about for about, tags in _TAGS.items() for tag in tags.split()}
_CLOSERS = {"{": "}", "[": "]", "(": ")", "<": ">"}
_NAME = re.compile(r"(?:[*&:@\\]|\.\.\.)*+(?P<name>[\w$]+(?:(?:\[\])?\.[\w$]+)*)(?:, ?(?=\w+[ ,\n]))?")
# With a colon these are still tags, where any other `@word:` is kernel-doc's entry for a parameter.
_NEVER_A_PARAMETER = re.compile(
    "attention|author|brief|bug|deprecated|description|note|param|postcondition|precondition|remarks|returns?|rtype|see"
    "|since|todo|warning"
)
_DIRECTION = re.compile(r"\[(?:in|out|inout|in, ?out|out, ?in)\]", re.IGNORECASE)
CLASS_NAME = re.compile(r"(?:\w*+(?:\.|::|\\)(?=\w))*+(\w+)")


def opens_entry(line: str) -> bool:
    match = TAG.match(line)
    return match is not None and (match["tag"] not in _INLINE_TAGS or bool(match["colon"]))


def class_names(piece: Piece | None) -> tuple[Piece, ...]:
    if piece is None:
        return ()
    matches = CLASS_NAME.finditer(piece.text)
    return tuple(piece.cut(*m.span(1)) for m in matches if m[1] not in ("or", "link", "class", "exc", "py"))


def _bracketed(piece: Piece, opener: str) -> tuple[Piece | None, Piece]:
    """What stands within the brackets that open a piece, and what follows them."""
    if piece.text.startswith(opener) and not piece.text.startswith("{@"):
        depth = 0
        for index, character in enumerate(piece.text):
            depth += (character == opener) - (character == _CLOSERS[opener])
            if depth == 0:
                return piece.cut(1, index), piece.cut(index + 1)
    return None, piece


def _bare_type(piece: Piece) -> tuple[Piece | None, Piece]:
    """A type with no brackets around it ends at a space, unless that is within `array<int, T>` or `A | B`."""
    text, depth = piece.text, 0
    for index, character in enumerate(text + " "):
        depth += (character in "<({[") - (character in ">)}]")
        if character.isspace() and depth <= 0 and not _joins_types(text, index):
            is_name = text.startswith(("$", "&", "...")) and text[:index] != "$this"
            return (None, piece) if is_name or index == 0 else (piece.cut(0, index), piece.cut(index))
    return None, piece


def _joins_types(text: str, space: int) -> bool:
    return text[space - 1 : space] in ("|", ":") or text[space + 1 : space + 2] == "|"


def _leading_type(piece: Piece, style: TypeStyle) -> tuple[Piece | None, Piece]:
    if style is TypeStyle.BARE:
        return _bare_type(piece)
    return _bracketed(piece, "[" if style is TypeStyle.BRACKETS else "{")


def _leading_names(piece: Piece, style: TypeStyle) -> tuple[tuple[Piece, ...], Piece]:
    names, end = [], 0
    while match := _NAME.match(piece.text, end):
        name = piece.cut(*match.span("name"))
        has_sigil = name.text.startswith("$") and style is not TypeStyle.BRACES  # in JSDoc, `$` is a letter
        names.append(name.cut(1) if has_sigil else name)
        end = match.end()
        if "," not in match[0]:
            break
    return tuple(names), piece.cut(end)


def _parameter(whole: Piece, rest: Piece, style: TypeStyle) -> Claim:
    if direction := _DIRECTION.match(rest.text):
        rest = rest.cut(direction.end())
    generic, rest = _bracketed(rest, "<")
    if generic:
        return Claim(About.TYPE_PARAMETER, whole, rest, (generic,))
    declared, rest = _leading_type(rest, style)
    if style is TypeStyle.BARE and declared and not re.match(r"[&. ]*\$", rest.text):
        return Claim(About.PARAMETER, whole, rest, type=declared)
    optional, rest = _bracketed(rest, "[")
    names, after_names = _leading_names(optional or rest, style)
    default = after_names.cut(1) if optional and after_names.text.startswith("=") else None
    rest = rest if optional else after_names
    if style is not TypeStyle.NONE and names[1:]:  # only Doxygen lists several names; elsewhere it is a comma
        names, rest = names[:1], whole.cut(names[1].start - whole.start)
    if declared is None and style in (TypeStyle.BRACES, TypeStyle.BRACKETS):
        declared, rest = _leading_type(rest, style)
    if names and (dotted := re.fullmatch(r"([\w$]++).*\.([\w$]+)", names[0].text)):
        parent, key = names[0].cut(*dotted.span(1)), names[0].cut(*dotted.span(2))
        return Claim(About.OPTION, whole, rest, (key,), declared, default, parent)
    return Claim(About.PARAMETER, whole, rest, names, declared, default)


def _option(whole: Piece, rest: Piece, style: TypeStyle) -> Claim:
    holder = _parameter(whole, rest, style)
    key = re.match(r""":?['"]?(\w+)['"]?""", holder.description.text)
    if key is None or not holder.names:
        return Claim(About.PROSE, whole, rest)
    default, description = _bracketed(holder.description.cut(key.end()), "(")
    name = holder.description.cut(*key.span(1))
    return Claim(About.OPTION, whole, description, (name,), holder.type, default, holder.names[0])


def _field(whole: Piece, tag: str, head: Piece, rest: Piece) -> Claim:
    """A Sphinx field, whose type and name stand before the second colon."""
    about = _ABOUT_BY_TAG.get(tag, About.ASIDE)
    if about is About.EXCEPTION:
        named = head if head.text else rest.cut(0, len(re.split(r"[\s,]", rest.text)[0]))
        return Claim(about, whole, rest, class_names(named))
    name = re.search(r"\b(\w++)\W*+$", head.text)
    names = (head.cut(*name.span(1)),) if name and about is not About.RETURN else ()
    if tag in ("type", "rtype"):
        return Claim(about, whole, rest.cut(0, 0), names, rest)
    declared = head.cut(0, name.start()) if name and re.search(r"\w", head.text[: name.start()]) else None
    return Claim(about, whole, rest, names, declared)


def read_entry(whole: Piece, style: TypeStyle) -> Claim:
    match = TAG.match(whole.text)
    assert match is not None
    rest = whole.cut(match.end())
    if match["field"]:
        return _field(whole, match["field"], whole.cut(*match.span("head")) if match["head"] else rest.cut(0, 0), rest)
    tag = match["tag"].lower()
    about = _ABOUT_BY_TAG.get(tag, About.ASIDE)
    if match["colon"] and style is TypeStyle.NONE and not _NEVER_A_PARAMETER.fullmatch(tag):
        is_described = re.search(r"[^\W\d]|^$", rest.text)  # unlike a project's own tag, such as `@ticket: 12`
        return Claim(About.PARAMETER if is_described else About.ASIDE, whole, rest, (whole.cut(*match.span("tag")),))
    if tag == "type" or (tag == "arg" and whole.text[0] == "\\"):
        return Claim(About.ASIDE, whole, rest)
    if about is About.PARAMETER:
        return _parameter(whole, rest, style)
    if about is About.OPTION:
        return _option(whole, rest, style)
    if about is About.TYPE_PARAMETER:
        names, description = _leading_names(_bracketed(rest, "{")[1], style)
        # `@template` declares a type parameter that the code need not have.
        return Claim(About.ASIDE if tag == "template" and style is TypeStyle.BARE else about, whole, description, names)
    if about is About.RETURN:
        declared, description = _leading_type(rest, style)
        return Claim(about, whole, description, type=declared)
    if about is About.EXCEPTION:
        declared, description = _leading_type(rest, style)
        if declared is None:
            declared, description = _bare_type(rest)
        return Claim(about, whole, description, class_names(declared))
    return Claim(about, whole, rest)
