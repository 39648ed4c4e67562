import re

from tree_sitter import Node

from docchecker_lint.comments.claim import TypeStyle
from docchecker_lint.languages.base import UNKNOWN_EXCEPTION, Language, field, lineage, parts, span, text, words
from docchecker_lint.languages.signature import Parameter, Role

_ROLES = {
    "splat_parameter": Role.REST,
    "forward_parameter": Role.KEYWORDS,
    "hash_splat_parameter": Role.KEYWORDS,
    "block_parameter": Role.IMPLICIT,
    "destructured_parameter": Role.PATTERN,
}
_SEQUENCES = words("body_statement then else begin")


class Ruby(Language):
    name = "ruby"
    grammar = ("tree_sitter_ruby", "language")
    function_types = words("method singleton_method")
    scope_types = words("class module")
    wrapper_types = words("argument_list call")  # private def ...
    closure_types = words("lambda")
    return_types = words("return")
    throw_types = words("call")
    nested_function = re.compile(rb"\bdef\s")
    type_style = TypeStyle.BRACKETS
    returns_last_value = True
    exception_parents = lineage("""
        Exception: StandardError NotImplementedError LoadError
        StandardError: ArgumentError IOError IndexError NameError RangeError RuntimeError TypeError ZeroDivisionError
        IOError: EOFError
        IndexError: KeyError StopIteration
        NameError: NoMethodError
        RuntimeError: FrozenError
    """)
    implicit_exceptions = words("NoMethodError ZeroDivisionError")

    def is_attribute(self, node: Node) -> bool:
        return node.type == "call" and field(node, "method") == "sig"  # Sorbet's signature

    def constructor(self, scope: Node) -> Node | None:
        members = parts(scope.child_by_field_name("body"))
        return next((m for m in members if m.type == "method" and field(m, "name") == "initialize"), None)

    def parameter(self, node: Node) -> Parameter:
        name = text(node) if node.type == "identifier" else field(node, "name")
        return Parameter(name, span(node), default=field(node, "value"), role=_ROLES.get(node.type, Role.PLAIN))

    def final_values(self, body: Node) -> list[Node]:
        values, pending = [], [body]
        while pending:
            node = pending.pop()
            children = parts(node)
            if node.type in _SEQUENCES:
                pending += [child for child in children if child.type not in ("rescue", "ensure")][-1:]
                pending += [child for child in children if child.type == "rescue"]
            elif node.type in ("if", "unless", "elsif", "case", "when", "rescue"):
                pending += [child for child in children if child.type in ("then", "else", "elsif", "when")]
                if node.type in ("if", "unless", "elsif") and not node.child_by_field_name("alternative"):
                    values.append(node)  # may fall through to nil
            elif node.type != "return" and not (node.type == "call" and self.thrown(node)):
                values.append(node)
        return values

    def thrown(self, node: Node) -> str | None:
        if field(node, "method") not in ("raise", "fail") or node.child_by_field_name("receiver"):
            return None
        arguments = parts(node.child_by_field_name("arguments"))
        if not arguments:
            return UNKNOWN_EXCEPTION
        return "RuntimeError" if arguments[0].type == "string" else super().thrown(arguments[0])


LANGUAGE = Ruby()
