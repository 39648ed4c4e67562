import io
import re
from collections.abc import Iterator

from tree_sitter import Node

from docchecker_lint.languages.base import Language, field, lineage, parts, span, text, words
from docchecker_lint.languages.frame import Frame
from docchecker_lint.languages.signature import Parameter, Role, Span

_QUOTED = words("string concatenated_string")
_ROLES_BY_STARS = {"*": Role.REST, "**": Role.KEYWORDS}
_EMPTY_HEAD = b"():"
_HEAD_ABOVE_DOCSTRING = rb"""(?mx) ^[ \t]*+ (?:async\ +)? (?P<keyword>def) \ +[\w\x80-\xff]++
    (?P<rest> .*+ (?:\n (?![ \t]*+(?:async|def|class)\b) .*+){0,60}? ) \n (?=[ \t]*+r?\x22{3})"""


class Python(Language):
    name = "python"
    grammar = ("tree_sitter_python", "language")
    frames = (Frame("\n\n"),)  # a snippet is decoded already, and a `coding:` below line 2 has no effect
    function_types = words("function_definition")
    scope_types = words("class_definition")
    wrapper_types = words("decorated_definition")
    closure_types = words("lambda")
    throw_types = words("raise_statement")
    yield_types = words("yield")
    indented_types = words("block")
    ignorable_types = words("line_continuation expression_statement")
    nested_function = re.compile(rb"def\b")
    has_function_keyword = True
    exception_parents = lineage("""
        BaseException: Exception KeyboardInterrupt SystemExit
        Exception: ArithmeticError AssertionError AttributeError EOFError ImportError LookupError NameError OSError
        Exception: RuntimeError StopIteration SyntaxError TypeError ValueError MemoryError
        ArithmeticError: OverflowError ZeroDivisionError
        ImportError: ModuleNotFoundError
        LookupError: IndexError KeyError
        OSError: IOError EnvironmentError
        IOError: ConnectionError FileExistsError FileNotFoundError IsADirectoryError NotADirectoryError
        IOError: PermissionError TimeoutError
        ConnectionError: BrokenPipeError ConnectionRefusedError ConnectionResetError
        RuntimeError: NotImplementedError RecursionError
        ValueError: UnicodeError JSONDecodeError
        UnicodeError: UnicodeDecodeError UnicodeEncodeError
    """)
    implicit_exceptions = words("AttributeError IndexError KeyError LookupError StopIteration ZeroDivisionError")

    def encoding(self, data: bytes) -> str:
        if data.isascii():
            return "utf-8"
        import tokenize

        return tokenize.detect_encoding(io.BytesIO(data).readline)[0]

    def mended(self, source: bytes, root: Node) -> tuple[bytes, list[Span]]:
        # One unclosed bracket in a `def` makes the grammar lose every function below it.
        buffer, heads = bytearray(source), []
        for match in re.finditer(_HEAD_ABOVE_DOCSTRING, source):
            keyword = root.descendant_for_byte_range(*match.span("keyword"))
            is_lost = keyword and keyword.parent and keyword.parent.type == "ERROR"
            rest = re.sub(rb"#.*", b"", match["rest"]).rstrip()
            is_whole = rest.endswith(b":") and rest.count(b"(") == rest.count(b")")
            if is_lost and not is_whole and len(rest) >= len(_EMPTY_HEAD):
                head = Span(*match.span("rest"))
                buffer[head.start : head.end] = _EMPTY_HEAD.ljust(head.end - head.start)
                heads.append(head)
        return bytes(buffer), heads

    def docstring(self, node: Node) -> Span | None:
        body = node.child_by_field_name("body")
        first = body.named_child(0) if body and body.named_child_count else None
        return span(first) if first and self._is_bare_string(first) else None

    def _is_bare_string(self, node: Node) -> bool:
        return node.type == "expression_statement" and node.child_count == 1 and node.children[0].type in _QUOTED

    def is_ignored(self, node: Node) -> bool:
        return node.type in ("comment", "line_continuation") or self._is_bare_string(node)

    def constructor(self, scope: Node) -> Node | None:
        members = [node.child_by_field_name("definition") or node for node in parts(scope.child_by_field_name("body"))]
        # The last one, since overloads come before the implementation.
        named = {field(node, "name"): node for node in members if node.type == "function_definition"}
        return named.get("__init__") or named.get("__new__")

    def parameters(self, function: Node) -> Iterator[Parameter]:
        for position, node in enumerate(parts(function.child_by_field_name("parameters"))):
            if node.type.endswith("_separator"):
                continue
            written = field(node, "name") or text(node.children[0] if node.type == "typed_parameter" else node)
            name = written.lstrip("*")
            role = _ROLES_BY_STARS.get(written.removesuffix(name), Role.PLAIN)
            if position == 0 and name in ("self", "cls", "mcs"):
                role = Role.IMPLICIT
            yield Parameter(name, span(node), field(node, "type"), field(node, "value"), role)

    def return_type(self, node: Node | None) -> str:
        return "void" if text(node) == "None" else text(node)


LANGUAGE = Python()
