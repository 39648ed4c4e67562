import re
from collections.abc import Iterator

from tree_sitter import Node

from docchecker_lint.languages.base import Language, child_of_type, field, parts, span, text, words
from docchecker_lint.languages.macros import without_comments_in_definitions, without_decorations
from docchecker_lint.languages.preprocessor import code_only, is_balanced, without_conditionals
from docchecker_lint.languages.signature import Parameter, Role, Signature, Span

_MACRO = "preproc_function_def"
_TYPE_WORDS = words("void char short int long float double signed unsigned bool auto")
_QUALIFIERS = words("const volatile struct enum union class typename register restrict __restrict")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|//[^\n]*", re.DOTALL)
_POINTER_TO_FUNCTION = re.compile(r"\((?:\w*+\s*+[*&^]|[\w:]+::\*)\s*+(?:const\s+)?(\w+)\s*\)\s*[(\[]")
_NOT_THE_NAME = re.compile(r"__attribute__\s*\(\(.*\)\)|<.*>|\[.*?\]+|\b\w++::", re.DOTALL)
_NAME_OR_POINTER = re.compile(r"[^\W\d]\w*|[*&]")
_MACRO_NAME = re.compile(r"[A-Z_]{3,}|__\w+")


def _declarator(node: Node) -> Node | None:
    """The part of a declaration that holds the name and the parameters."""
    inner = node.child_by_field_name("declarator")
    while inner and inner.type not in ("function_declarator", "abstract_function_declarator"):
        if inner.type == "init_declarator":
            return None
        following = inner.child_by_field_name("declarator") or inner.child_by_field_name("name")
        inner = following or (parts(inner)[-1] if inner.type == "reference_declarator" else None)
    return inner


def _ends_in_attribute(tokens: list[str]) -> bool:
    """Whether a macro follows the name, as in `int flags UNUSED`, and not the type, as in `IN DWORD SIZE`."""
    if len(tokens) < 3 or not _MACRO_NAME.fullmatch(tokens[-1]):
        return False
    before, name = tokens[-3:-1]
    if name in _TYPE_WORDS or not name.isidentifier():
        return False
    return not name.isupper() or before in _TYPE_WORDS or not before.isidentifier()


def _declared_name(declaration: str) -> str:
    """Read from the text, since macros such as `int UNUSED(flags)` or `int flags UNUSED` mislead the grammar."""
    if pointer := _POINTER_TO_FUNCTION.search(declaration):
        return pointer[1]
    tokens = [word for word in _NAME_OR_POINTER.findall(_NOT_THE_NAME.sub(" ", declaration)) if word not in _QUALIFIERS]
    while _ends_in_attribute(tokens):
        tokens.pop()
    is_named = len(tokens) > 1 and tokens[-1].isidentifier() and tokens[-1] not in _TYPE_WORDS
    return tokens[-1] if is_named else ""


def _between_commas(listing: Node) -> list[list[Node]]:
    """A macro can split one parameter into several nodes."""
    groups: list[list[Node]] = [[]]
    for node in listing.children[1:-1]:
        if node.type == ",":
            groups.append([])
        elif node.type != "comment":
            groups[-1].append(node)
    return [group for group in groups if group]


def _parameter(nodes: list[Node]) -> Parameter:
    declaration, _, default = _COMMENT.sub(" ", " ".join(map(text, nodes))).strip().partition("=")
    has_no_type = len(nodes) == 1 and nodes[0].type == "identifier"  # in a macro or an old-style definition
    name = declaration if has_no_type else _declared_name(declaration)
    role = Role.REST if "..." in declaration else Role.PLAIN if name else Role.UNNAMED
    declared_type = "".join(word for word in re.split(r"\b", declaration) if word != name).strip()
    return Parameter(name, Span(nodes[0].start_byte, nodes[-1].end_byte), declared_type, default.strip(), role)


class C(Language):
    name = "c"
    grammar = ("tree_sitter_c", "language")
    function_types = words("function_definition declaration field_declaration type_definition") | {_MACRO}
    names_are_bare_in_prose = True
    nested_function = re.compile(rb"\n/[*/]")  # at the margin: the doc of a function that an unclosed body swallowed

    def parseable(self, source: bytes) -> bytes:
        return without_decorations(without_comments_in_definitions(without_conditionals(source)))

    def is_broken(self, function: Node) -> bool:
        # A macro in a body is often an error to the grammar, yet leaves every token readable.
        return function.has_error and not is_balanced(code_only(function.text or b""))

    def function_name(self, node: Node) -> str | None:
        if node.type == _MACRO:
            return field(node, "name")
        declarator = _declarator(node)
        if declarator is None:
            return None
        written = field(declarator, "declarator") or field(node, "declarator").partition("(")[0]
        if node.type != "type_definition" and not node.child_by_field_name("type") and written.isupper():
            return None  # a macro call, such as TEST(Suite, Case) { ... }
        if "operator" in written:
            return written.rpartition("::")[2]
        return re.split(r"::|[\s*&(]", written.rstrip(") "))[-1]

    def code_nodes(self, function: Node, outer: Node) -> list[Node]:
        if function.type == _MACRO:  # the grammar does not read a macro's text, so only its head counts
            return [child for child in function.children if child.type != "preproc_arg"]
        return super().code_nodes(function, outer)

    def owner(self, function: Node) -> str:
        declarator = _declarator(function)
        qualifier = field(declarator, "declarator").rpartition("::")[0] if declarator else ""
        return re.sub(r"<.*>", "", qualifier, flags=re.DOTALL).replace("::", ".")

    def parameters(self, function: Node) -> Iterator[Parameter]:
        listing = (_declarator(function) or function).child_by_field_name("parameters")
        for parameter in map(_parameter, _between_commas(listing) if listing else []):
            if parameter.name or parameter.type != "void":
                yield parameter

    def signature(self, function: Node) -> Signature:
        signature, declarator = super().signature(function), _declarator(function)
        if declarator and (trailing := child_of_type(declarator, "trailing_return_type")):
            return signature._replace(return_type=text(trailing).lstrip("-> \n"), return_span=span(trailing))
        if field(function, "declarator").startswith("*"):
            return signature._replace(return_type=f"{signature.return_type} *")
        return signature

    def return_node(self, function: Node) -> Node | None:
        return function.child_by_field_name("type")


LANGUAGE = C()
