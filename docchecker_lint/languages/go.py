import re
from collections.abc import Iterator

from tree_sitter import Node

from docchecker_lint.languages.base import PANIC, Language, field, parts, span, text, words
from docchecker_lint.languages.frame import FRAME_NAME, Frame
from docchecker_lint.languages.signature import Parameter, Role


def _declared(listing: Node | None) -> Iterator[Parameter]:
    for node in parts(listing):
        role = Role.REST if node.type == "variadic_parameter_declaration" else Role.PLAIN
        for name in node.children_by_field_name("name") or [node]:
            if name == node or text(name) == "_":
                yield Parameter("", span(node), field(node, "type"), role=Role.UNNAMED)
            else:
                yield Parameter(text(name), span(name), field(node, "type"), role=role)


class Go(Language):
    name = "go"
    grammar = ("tree_sitter_go", "language")
    frames = (Frame(), Frame(f"type {FRAME_NAME} interface {{\n", "}\n"))
    function_types = words("function_declaration method_declaration method_elem")
    scope_types = words("type_spec")
    closure_types = words("func_literal")
    throw_types = words("call_expression")
    names_are_bare_in_prose = True
    failure_type = re.compile(r"[Ee]rr")

    def owner(self, function: Node) -> str:
        receivers = parts(function.child_by_field_name("receiver"))
        return field(receivers[0], "type").lstrip("*").partition("[")[0] if receivers else ""

    def parameters(self, function: Node) -> Iterator[Parameter]:
        for receiver in _declared(function.child_by_field_name("receiver")):
            yield receiver._replace(role=Role.IMPLICIT)
        yield from _declared(function.child_by_field_name("parameters"))

    def type_parameters(self, function: Node) -> Iterator[Parameter]:
        return _declared(function.child_by_field_name("type_parameters"))

    def return_node(self, function: Node) -> Node | None:
        return function.child_by_field_name("result")

    def return_type(self, node: Node | None) -> str:
        return text(node) or "void"

    def thrown(self, node: Node) -> str | None:
        callee = node.child_by_field_name("function")
        if callee and callee.type == "selector_expression":
            callee = callee.child_by_field_name("field")
        is_named = callee is not None and not callee.child_count
        return PANIC if is_named and text(callee).lower().startswith(("panic", "must")) else None


LANGUAGE = Go()
