from collections.abc import Iterator

from tree_sitter import Node

from docchecker_lint.languages.base import Language, child_of_type, lineage, parts, span, text, words
from docchecker_lint.languages.frame import CLASS_FRAME, Frame
from docchecker_lint.languages.signature import Parameter, Role


def _declaring(function: Node) -> Node:
    """A compact constructor takes the parameters of its record."""
    record = function.parent and function.parent.parent
    return record if record and function.type == "compact_constructor_declaration" else function


class Java(Language):
    name = "java"
    grammar = ("tree_sitter_java", "language")
    frames = (Frame(), CLASS_FRAME)
    function_types = words(
        "method_declaration constructor_declaration compact_constructor_declaration record_declaration"
    )
    scope_types = words("class_declaration interface_declaration enum_declaration record_declaration")
    closure_types = words("lambda_expression")
    has_type_aliases = False
    exception_parents = lineage("""
        Throwable: Exception Error
        Error: AssertionError
        Exception: RuntimeException IOException InterruptedException TimeoutException ParseException SQLException
        RuntimeException: ArithmeticException ClassCastException ConcurrentModificationException
        RuntimeException: IllegalArgumentException IllegalStateException IndexOutOfBoundsException
        RuntimeException: NoSuchElementException NullPointerException SecurityException UncheckedIOException
        RuntimeException: UnsupportedOperationException
        IllegalArgumentException: NumberFormatException
        IndexOutOfBoundsException: ArrayIndexOutOfBoundsException StringIndexOutOfBoundsException
        IOException: EOFException FileNotFoundException MalformedURLException UnsupportedEncodingException
    """)
    implicit_exceptions = words("""
        ArithmeticException ArrayIndexOutOfBoundsException ClassCastException IndexOutOfBoundsException
        NullPointerException
    """)

    def parameters(self, function: Node) -> Iterator[Parameter]:
        return super().parameters(_declaring(function))

    def parameter(self, node: Node) -> Parameter:
        if node.type == "spread_parameter":
            *_, element, declarator = parts(node)
            return Parameter(text(declarator), span(node), f"{text(element)}[]", role=Role.REST)
        if node.type == "receiver_parameter":
            return Parameter("this", span(node), role=Role.IMPLICIT)
        return super().parameter(node)

    def type_parameters(self, function: Node) -> Iterator[Parameter]:
        for node in parts(function.child_by_field_name("type_parameters")):
            yield Parameter(text(child_of_type(node, "type_identifier")), span(node))

    def return_node(self, function: Node) -> Node | None:
        return function.child_by_field_name("type")

    def declared_exceptions(self, function: Node) -> list[Node]:
        return parts(child_of_type(function, "throws"))


LANGUAGE = Java()
