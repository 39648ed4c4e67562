import re
from collections.abc import Iterator

from tree_sitter import Node

from docchecker_lint.languages.base import field, lineage, parts, span, text, words
from docchecker_lint.languages.c import C
from docchecker_lint.languages.frame import CLASS_FRAME, Frame
from docchecker_lint.languages.signature import Parameter, Role


class Cpp(C):
    name = "cpp"
    grammar = ("tree_sitter_cpp", "language")
    frames = (Frame(), CLASS_FRAME._replace(tail="};\n"))
    scope_types = words("class_specifier struct_specifier union_specifier")
    wrapper_types = words("template_declaration friend_declaration linkage_specification")
    closure_types = words("lambda_expression")
    return_types = words("return_statement co_return_statement")
    yield_types = words("co_yield_statement")
    exception_parents = lineage("""
        exception: bad_alloc bad_cast logic_error runtime_error
        logic_error: domain_error invalid_argument length_error out_of_range
        runtime_error: overflow_error range_error system_error underflow_error
    """)

    def scope_name(self, node: Node) -> str:
        return field(node, "name").partition("<")[0]

    def type_parameters(self, function: Node) -> Iterator[Parameter]:
        template = function.parent
        if template is None or template.type != "template_declaration":
            return
        for node in parts(template.child_by_field_name("parameters")):
            declaration, _, default = text(node).partition("=")
            name = re.search(r"[\s.*&>](?!typename\b|class\b)(\w+)\s*$", declaration)
            role = Role.PLAIN if name else Role.UNNAMED
            yield Parameter(name[1] if name else "", span(node), default=default.strip(), role=role)

    def thrown(self, node: Node) -> str | None:
        constructed = re.match(r"throw\s+(?:\w*::)*(\w+_error|\w*exception)\s*[({]", text(node))
        return constructed[1] if constructed else super().thrown(node)


LANGUAGE = Cpp()
