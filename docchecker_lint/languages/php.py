import re

from tree_sitter import Node

from docchecker_lint.comments.claim import TypeStyle
from docchecker_lint.languages.base import Language, field, lineage, span, words
from docchecker_lint.languages.frame import CLASS_FRAME, Frame
from docchecker_lint.languages.signature import Parameter, Role


class Php(Language):
    name = "php"
    grammar = ("tree_sitter_php", "language_php")
    frames = (
        Frame(),
        Frame("<?php\n"),
        Frame("<?php " + CLASS_FRAME.head, CLASS_FRAME.tail, blanked=r"\A\s*<\?php\b|\?>\s*\Z"),
    )
    function_types = words("function_definition method_declaration")
    scope_types = words("class_declaration interface_declaration trait_declaration enum_declaration")
    closure_types = words("anonymous_function arrow_function")
    yield_types = words("yield_expression")
    nested_function = re.compile(rb"\bfunction\s+\w")
    type_style = TypeStyle.BARE
    has_type_aliases = False
    all_arguments = words("func_get_args func_get_arg func_num_args")
    exception_parents = lineage("""
        Throwable: Exception Error
        Error: TypeError ValueError
        Exception: ErrorException JsonException LogicException RuntimeException
        LogicException: BadFunctionCallException DomainException InvalidArgumentException LengthException
        LogicException: OutOfRangeException
        BadFunctionCallException: BadMethodCallException
        RuntimeException: OutOfBoundsException OverflowException RangeException UnderflowException
        RuntimeException: UnexpectedValueException
    """)
    implicit_exceptions = words("TypeError")

    def parameter(self, node: Node) -> Parameter:
        role = Role.REST if node.type == "variadic_parameter" else Role.PLAIN
        name = field(node, "name").lstrip("&$ ")
        return Parameter(name, span(node), field(node, "type"), field(node, "default_value"), role)


LANGUAGE = Php()
