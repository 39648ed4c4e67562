import re

from tree_sitter import Node

from docchecker_lint.languages.base import PANIC, Language, field, parts, span, text, words
from docchecker_lint.languages.signature import Parameter, Role

_PANICKING = words("""
    panic assert assert_eq assert_ne debug_assert debug_assert_eq debug_assert_ne unreachable unimplemented todo
    unwrap expect
""")
_PLACEHOLDER = "__"
# Other macros that open with an item, such as `quote!` and `bitflags!`, have a syntax of their own.
_MACRO_AROUND_ITEMS = re.compile(
    rb"""(?mx) ^[ \t]*+ (?:\w++::)*+ (?:
        cfg_(?!if!)\w++! (?=\ ?\{)
        | (?!\w*quote)\w{5,}+! (?=\ ?\{ (?:\s|//.*+|\#!?\[.*+)*+
            (?:pub(?:\(\w+\))?\ )? (?:(?:async|const|unsafe)\ )*+ (?:fn|impl|trait|mod)\b)
    )"""
)


class Rust(Language):
    name = "rust"
    grammar = ("tree_sitter_rust", "language")
    function_types = words("function_item function_signature_item")
    scope_types = words("impl_item trait_item mod_item")
    attribute_types = words("attribute_item")
    closure_types = words("closure_expression async_block")
    return_types = words("return_expression")
    throw_types = words("macro_invocation field_expression")
    nested_function = re.compile(rb"\bfn\s")
    returns_last_value = True
    failure_type = re.compile(r"Result|Err|Future|Poll")
    absence_type = re.compile(r"Option")

    def parseable(self, source: bytes) -> bytes:
        # Items inside `cfg_feature! { ... }` are only tokens to the grammar; `mod` in its place makes them items.
        return _MACRO_AROUND_ITEMS.sub(lambda match: f"mod {_PLACEHOLDER}".encode().rjust(len(match[0])), source)

    def scope_name(self, node: Node) -> str:
        name = field(node, "name") or field(node, "type").partition("<")[0]
        return "" if name == _PLACEHOLDER else name

    def parameter(self, node: Node) -> Parameter:
        pattern = node.child_by_field_name("pattern")
        if pattern is None or pattern.type == "self":
            return Parameter("self", span(node), role=Role.IMPLICIT)
        if pattern.type == "identifier":
            return Parameter(text(pattern), span(node), field(node, "type"))
        return Parameter("", span(node), field(node, "type"), role=Role.UNNAMED)

    def return_type(self, node: Node | None) -> str:
        return "void" if text(node) in ("", "()") else text(node)

    def final_values(self, body: Node) -> list[Node]:
        values, pending = [], [body]
        while pending:
            node = pending.pop()
            if node.type in ("block", "unsafe_block", "else_clause", "match_arm", "match_expression"):
                pending += parts(node)[-1:]
            elif node.type == "expression_statement":
                pending += parts(node) if node.children[-1].type != ";" else []
            elif node.type == "if_expression":
                pending += parts(node)[1:]
            elif node.type == "match_block":
                pending += parts(node)
            elif node.type not in ("return_expression", "let_declaration"):
                values.append(node)
        return values

    def thrown(self, node: Node) -> str | None:
        return PANIC if (field(node, "macro") or field(node, "field")) in _PANICKING else None


LANGUAGE = Rust()
