import re
from collections.abc import Iterator

from tree_sitter import Node

from docchecker_lint.languages.base import Language, child_of_type, field, parts, span, text, words
from docchecker_lint.languages.preprocessor import without_conditionals, without_decorations
from docchecker_lint.languages.signature import Parameter, Role, Signature, Span

_TYPE_WORDS = words("void char short int long float double signed unsigned bool auto")
_QUALIFIERS = words("const volatile struct enum union class typename register restrict __restrict")
_COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)
_BRACKETS = (("(", ")"), ("{", "}"), ("[", "]"))


def _declarator(node: Node) -> Node | None:
    """The part of a declaration that holds the name and the parameters."""
    inner = node.child_by_field_name("declarator")
    while inner and inner.type not in ("function_declarator", "abstract_function_declarator"):
        if inner.type == "init_declarator":
            return None
        following = inner.child_by_field_name("declarator") or inner.child_by_field_name("name")
        inner = following or (parts(inner)[-1] if inner.type == "reference_declarator" else None)
    return inner


def _declared_name(declaration: str) -> str:
    """Read from the text, since macros such as `int UNUSED(flags)` or `int flags UNUSED` mislead the grammar."""
    if pointer := re.search(r"\((?:\w*\s*[*&^]|[\w:]+::\*)\s*(?:const\s+)?(\w+)\s*\)\s*[(\[]", declaration):
        return pointer[1]
    declaration = re.sub(r"__attribute__\s*\(\(.*\)\)|<.*>|\[.*?\]+|\w*::", " ", declaration, flags=re.DOTALL)
    names = [name for name in re.findall(r"[^\W\d]\w*", declaration) if name not in _QUALIFIERS]
    while len(names) > 2 and re.fullmatch(r"[A-Z_]{3,}|__\w+", names[-1]) and not names[-2].isupper():
        if names[-2] in _TYPE_WORDS:
            break
        names.pop()
    ends_in_type = declaration.rstrip().endswith(("*", "&"))
    return names[-1] if len(names) > 1 and names[-1] not in _TYPE_WORDS and not ends_in_type else ""


class C(Language):
    name = "c"
    grammar = ("tree_sitter_c", "language")
    function_types = words("function_definition declaration field_declaration type_definition")
    names_are_bare_in_prose = True
    nested_function = re.compile(rb"(?!)")

    def parseable(self, source: bytes) -> bytes:
        return without_decorations(without_conditionals(source))

    def is_broken(self, function: Node) -> bool:
        # A macro in a body is often an error to the grammar, yet leaves every token readable.
        if not function.has_error:
            return False
        code = re.sub(r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\])'""", "", _COMMENT.sub("", text(function)))
        return any(code.count(left) != code.count(right) for left, right in _BRACKETS)

    def function_name(self, node: Node) -> str | None:
        declarator = _declarator(node)
        if declarator is None:
            return None
        written = field(declarator, "declarator") or field(node, "declarator").partition("(")[0]
        if node.type != "type_definition" and not node.child_by_field_name("type") and written.isupper():
            return None  # a macro call, such as TEST(Suite, Case) { ... }
        return (
            written.rpartition("::")[2] if "operator" in written else re.split(r"::|[\s*&(]", written.rstrip(") "))[-1]
        )

    def owner(self, function: Node) -> str:
        declarator = _declarator(function)
        qualifier = field(declarator, "declarator").rpartition("::")[0] if declarator else ""
        return re.sub(r"<.*>", "", qualifier, flags=re.DOTALL).replace("::", ".")

    def parameters(self, function: Node) -> Iterator[Parameter]:
        declarator = _declarator(function)
        listing = declarator and declarator.child_by_field_name("parameters")
        groups: list[list[Node]] = [[]]
        for node in listing.children[1:-1] if listing else []:
            if node.type == ",":
                groups.append([])
            elif node.type != "comment":
                groups[-1].append(node)
        for group in filter(None, groups):
            written = _COMMENT.sub(" ", " ".join(map(text, group))).strip()
            declaration, _, default = written.partition("=")
            is_old_style = len(group) == 1 and group[0].type == "identifier"
            name = written if is_old_style else _declared_name(declaration)
            role = Role.REST if "..." in declaration else Role.PLAIN if name else Role.UNNAMED
            declared_type = re.sub(rf"\b{name}\b", "", declaration).strip() if name else declaration
            if written != "void":
                where = Span(group[0].start_byte, group[-1].end_byte)
                yield Parameter(name, where, declared_type, default.strip(), role)

    def signature(self, function: Node) -> Signature:
        signature, declarator = super().signature(function), _declarator(function)
        if declarator and (trailing := child_of_type(declarator, "trailing_return_type")):
            return signature._replace(return_type=text(trailing).lstrip("-> \n"), return_span=span(trailing))
        is_pointer = field(function, "declarator").startswith("*")
        return signature._replace(return_type=signature.return_type + " *" * is_pointer)

    def return_node(self, function: Node) -> Node | None:
        return function.child_by_field_name("type")


LANGUAGE = C()
