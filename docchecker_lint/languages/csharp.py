from collections.abc import Iterator

from tree_sitter import Node

from docchecker_lint.languages.base import Language, child_of_type, field, lineage, parts, span, text, words
from docchecker_lint.languages.frame import CLASS_FRAME, Frame
from docchecker_lint.languages.preprocessor import without_conditionals
from docchecker_lint.languages.signature import Parameter, Role

_TYPES_WITH_CONSTRUCTORS = words("class_declaration struct_declaration record_declaration")


class CSharp(Language):
    name = "csharp"
    grammar = ("tree_sitter_c_sharp", "language")
    frames = (Frame(), CLASS_FRAME)
    function_types = _TYPES_WITH_CONSTRUCTORS | words("""
        method_declaration constructor_declaration operator_declaration conversion_operator_declaration
        indexer_declaration delegate_declaration local_function_statement
    """)
    scope_types = _TYPES_WITH_CONSTRUCTORS | words("interface_declaration")
    wrapper_types = words("global_statement")
    closure_types = words("lambda_expression anonymous_method_expression")
    throw_types = Language.throw_types | words("invocation_expression")
    yield_types = words("yield_statement")
    has_type_aliases = False
    exception_parents = lineage("""
        Exception: ArgumentException ArithmeticException FormatException IOException IndexOutOfRangeException
        Exception: InvalidCastException InvalidOperationException KeyNotFoundException NotImplementedException
        Exception: NotSupportedException NullReferenceException OperationCanceledException TimeoutException
        Exception: UnauthorizedAccessException InvalidDataException
        ArgumentException: ArgumentNullException ArgumentOutOfRangeException
        ArithmeticException: DivideByZeroException OverflowException
        IOException: DirectoryNotFoundException EndOfStreamException FileNotFoundException
        InvalidOperationException: ObjectDisposedException
        NotSupportedException: PlatformNotSupportedException
        OperationCanceledException: TaskCanceledException
    """)
    implicit_exceptions = words("""
        DivideByZeroException IndexOutOfRangeException InvalidCastException KeyNotFoundException NullReferenceException
    """)

    def parseable(self, source: bytes) -> bytes:
        return without_conditionals(source)

    def function_name(self, node: Node) -> str | None:
        if node.type in _TYPES_WITH_CONSTRUCTORS and not child_of_type(node, "parameter_list"):
            return None
        if node.type == "indexer_declaration":
            return "this[]"
        return field(node, "name") or f"operator {field(node, 'operator') or field(node, 'type')}"

    def body(self, function: Node) -> Node | None:
        return super().body(function) or function.child_by_field_name("accessors")

    def parameters(self, function: Node) -> Iterator[Parameter]:
        listing = child_of_type(function, "parameter_list", "bracketed_parameter_list")
        for node in parts(listing):
            if node.type == "parameter":
                default = text(node.children[-1]) if child_of_type(node, "=") else ""
                yield self.parameter(node)._replace(name=field(node, "name").lstrip("@"), default=default)
        # The grammar spreads a `params` parameter over the list itself.
        if listing and (name := listing.child_by_field_name("name")):
            yield Parameter(text(name).lstrip("@"), span(name), field(listing, "type"), role=Role.REST)

    def type_parameters(self, function: Node) -> Iterator[Parameter]:
        for node in parts(child_of_type(function, "type_parameter_list")):
            yield Parameter(field(node, "name"), span(node))

    def return_node(self, function: Node) -> Node | None:
        return function.child_by_field_name("returns") or function.child_by_field_name("type")

    def final_values(self, body: Node) -> list[Node]:
        return parts(body) if body.type == "arrow_expression_clause" else []

    def thrown(self, node: Node) -> str | None:
        if node.type != "invocation_expression":
            return super().thrown(node)
        callee = node.child_by_field_name("function")
        if callee is None or not field(callee, "name").startswith("ThrowIf"):
            return None
        guarded = field(callee, "expression").rpartition(".")[2]  # as in ArgumentNullException.ThrowIfNull(name)
        return guarded if guarded.endswith("Exception") else None


LANGUAGE = CSharp()
