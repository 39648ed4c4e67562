import re
from collections.abc import Iterator

from tree_sitter import Node

from docchecker_lint.comments.claim import TypeStyle
from docchecker_lint.languages.base import Language, field, lineage, parts, span, text, words
from docchecker_lint.languages.frame import CLASS_FRAME, Frame
from docchecker_lint.languages.signature import Parameter, Role

# Where a function with no name of its own takes one from: the parent's type and the field that holds the name.
_NAMING_FIELDS = {
    "variable_declarator": "name",
    "assignment_expression": "left",
    "pair": "key",
    "field_definition": "property",
    "public_field_definition": "name",
    "property_signature": "name",
    "type_alias_declaration": "name",
}
_EXPRESSIONS = words("function_expression generator_function arrow_function function_type")
_TRANSPARENT = words("parenthesized_expression as_expression satisfies_expression")
_MOST_WRAPPERS = 4


def _call_around(node: Node) -> Node | None:
    """The call that takes a node as its first argument."""
    arguments = node.parent
    if arguments is None or arguments.type != "arguments" or arguments.named_child(0) != node:
        return None
    return arguments.parent if arguments.parent and arguments.parent.type == "call_expression" else None


def _value(function: Node) -> Node:
    """The expression that gets the name: the function with its brackets, casts and calls such as `memoize(...)`."""
    node = function
    for _ in range(_MOST_WRAPPERS):
        around = node.parent if node.parent and node.parent.type in _TRANSPARENT else _call_around(node)
        if around is None:
            break
        node = around
    return node


def _assigned_name(function: Node) -> str | None:
    parent = _value(function).parent
    if parent and parent.type == "type_annotation":
        parent = parent.parent
    if parent and parent.type in _NAMING_FIELDS:
        return field(parent, _NAMING_FIELDS[parent.type]).strip("'\"")
    return "default" if parent and parent.type == "export_statement" else None


def _keys(pattern: Node) -> Iterator[str]:
    for entry in parts(pattern):
        key = entry.child_by_field_name("key") or entry.child_by_field_name("left") or entry
        yield "..." if entry.type == "rest_pattern" else text(key)


class JavaScript(Language):
    name = "javascript"
    grammar = ("tree_sitter_javascript", "language")
    frames = (Frame(), CLASS_FRAME, Frame("({\n", "})\n"))
    function_types = _EXPRESSIONS | words("""
        function_declaration generator_function_declaration method_definition function_signature method_signature
        abstract_method_signature call_signature construct_signature
    """)
    scope_types = words("class class_declaration abstract_class_declaration interface_declaration internal_module")
    wrapper_types = frozenset(_NAMING_FIELDS) | words("""
        export_statement lexical_declaration variable_declaration expression_statement ambient_declaration
        type_annotation
    """)
    attribute_types = words("decorator")
    yield_types = words("yield_expression")
    nested_function = re.compile(rb"/\*\*|\bfunction\b|=>")
    type_style = TypeStyle.BRACES
    all_arguments = words("arguments")
    exception_parents = lineage("Error: EvalError RangeError ReferenceError SyntaxError TypeError URIError")

    def function_name(self, node: Node) -> str | None:
        if node.type not in _EXPRESSIONS:
            return field(node, "name") or "call"
        assigned = _assigned_name(node)
        if assigned in (None, "default", "module.exports"):
            return field(node, "name") or assigned
        return assigned.rpartition(".")[2]

    def owner(self, function: Node) -> str:
        assigned = _assigned_name(function) if function.type in _EXPRESSIONS else None
        return re.sub(r"\.prototype$|^(this|module|(module\.)?exports)$", "", (assigned or "").rpartition(".")[0])

    def outermost(self, node: Node) -> Node:
        return super().outermost(_value(node) if node.type in _EXPRESSIONS and _assigned_name(node) else node)

    def is_wrapped(self, function: Node) -> bool:
        return function.type in _EXPRESSIONS and _call_around(function) is not None

    def constructor(self, scope: Node) -> Node | None:
        members = parts(scope.child_by_field_name("body"))
        return next((m for m in members if m.type == "method_definition" and field(m, "name") == "constructor"), None)

    def parameters(self, function: Node) -> Iterator[Parameter]:
        if lone := function.child_by_field_name("parameter"):
            yield self.parameter(lone)
        yield from super().parameters(function)

    def parameter(self, node: Node) -> Parameter:
        target = node.child_by_field_name("pattern") or node.child_by_field_name("left") or node
        default = field(node, "value") or field(node, "right")
        plain = Parameter(text(target), span(node), field(node, "type").lstrip(": "), default)
        if target.type == "rest_pattern":
            return plain._replace(name=plain.name.lstrip(". "), role=Role.REST)
        if target.type in ("object_pattern", "array_pattern"):
            keys = tuple(_keys(target)) if target.type == "object_pattern" else ()
            return plain._replace(name="", role=Role.PATTERN, fields=keys)
        return plain._replace(role=Role.IMPLICIT) if target.type == "this" else plain

    def final_values(self, body: Node) -> list[Node]:
        return [] if body.type == "statement_block" else [body]


LANGUAGE = JavaScript()
