"""What the core needs to know of a language, with the defaults that most grammars share."""

import re
from collections.abc import Iterator
from functools import cached_property

import tree_sitter
from tree_sitter import Node

from docchecker_lint.comments.claim import TypeStyle
from docchecker_lint.languages.frame import Frame
from docchecker_lint.languages.grammars import load_grammar
from docchecker_lint.languages.signature import Parameter, Role, Signature, Span

UNKNOWN_EXCEPTION = "?"
PANIC = "panic"
_THROWN_CLASS = re.compile(r"(?:(?:throw|raise|fail|new)\b[\s(]*)*((?:[\w$]*(?:\.|::|\\))*[\w$]+)")


def text(node: Node | None) -> str:
    return (node.text or b"").decode("utf-8", "surrogateescape") if node else ""


def field(node: Node, name: str) -> str:
    return text(node.child_by_field_name(name))


def span(node: Node) -> Span:
    return Span(node.start_byte, node.end_byte)


def parts(node: Node | None) -> list[Node]:
    """The named children, less comments."""
    return [child for child in node.named_children if "comment" not in child.type] if node else []


def child_of_type(node: Node, *types: str) -> Node | None:
    return next((child for child in node.children if child.type in types), None)


def last_part(node: Node) -> Node | None:
    children = (node.named_child(index) for index in reversed(range(node.named_child_count)))
    return next((child for child in children if child and "comment" not in child.type), None)


def words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


def lineage(listing: str) -> dict[str, str]:
    """Read lines of `Parent: Child Child` as a map from each class to its parent."""
    rows = (line.split(":") for line in listing.strip().splitlines())
    return {child: parent.strip() for parent, children in rows for child in children.split()}


class Language:
    name: str
    grammar: tuple[str, str]  # the wheel's module and its entry point
    frames: tuple[Frame, ...] = (Frame(),)  # tried in turn around a snippet

    function_types: frozenset[str]
    scope_types: frozenset[str] = frozenset()  # classes and the like, which qualify a function's name
    wrapper_types: frozenset[str] = frozenset()  # stand around a function, so its doc is above them
    attribute_types: frozenset[str] = frozenset()
    closure_types: frozenset[str] = frozenset()  # their returns are not the enclosing function's
    return_types = words("return_statement")
    throw_types = words("throw_statement throw_expression")
    yield_types: frozenset[str] = frozenset()
    indented_types: frozenset[str] = frozenset()  # blocks whose end no token marks
    ignorable_types: frozenset[str] = frozenset()  # besides comments, the only ones for which `is_ignored` may hold
    nested_function = re.compile(rb"/\*\*|///")  # only code that holds this is searched for inner functions
    has_function_keyword = False  # then every function holds that pattern, so all other code is passed over too

    type_style = TypeStyle.NONE
    returns_last_value = False
    has_type_aliases = True
    names_are_bare_in_prose = False  # by convention, docs name parameters with no markup
    all_arguments: frozenset[str] = frozenset()  # names through which a body reads undeclared arguments
    failure_type: re.Pattern[str] | None = None  # in a return type, says that the call can fail
    absence_type: re.Pattern[str] | None = None  # in a return type, the only way to return nothing
    exception_parents = lineage("")
    implicit_exceptions: frozenset[str] = frozenset()  # the runtime raises these with no throw in sight

    @cached_property
    def parser(self) -> tree_sitter.Parser:
        return tree_sitter.Parser(load_grammar(*self.grammar))

    @cached_property
    def notable_types(self) -> frozenset[str]:
        """Those that leave a function or start another."""
        return self.return_types | self.throw_types | self.yield_types | self.function_types | self.closure_types

    def encoding(self, data: bytes) -> str:
        return "utf-8"

    def parseable(self, source: bytes) -> bytes:
        """The source with what the grammar cannot read blanked out, at the same offsets."""
        return source

    def mended(self, source: bytes, root: Node) -> tuple[bytes, list[Span]]:
        """For a source with errors: the same with stand-ins for what derails the grammar, and where they are."""
        return source, []

    def is_broken(self, function: Node) -> bool:
        return function.has_error

    def function_name(self, node: Node) -> str | None:
        """The name, or None where a node of a function type turns out to be something else."""
        return field(node, "name")

    def scope_name(self, node: Node) -> str:
        return field(node, "name")

    def owner(self, function: Node) -> str:
        """The type that a function belongs to, where that is not a scope around it."""
        return ""

    def outermost(self, node: Node) -> Node:
        """The node with its `export`, `template <...>`, decorators and the like."""
        while (parent := node.parent) and parent.type in self.wrapper_types and last_part(parent) == node:
            if node.prev_sibling and node.prev_sibling.type == ",":
                break  # the doc above a list is for its first member
            node = parent
        return node

    def is_wrapped(self, function: Node) -> bool:
        """Whether the doc is of what a call makes of this function, which may take other parameters."""
        return False

    def is_attribute(self, node: Node) -> bool:
        """Whether a node may stand between a function and its doc."""
        return node.type in self.attribute_types

    def docstring(self, node: Node) -> Span | None:
        """The doc, in languages that keep it inside the definition."""
        return None

    def constructor(self, scope: Node) -> Node | None:
        """The function whose parameters the doc of this class may list."""
        return None

    def is_ignored(self, node: Node) -> bool:
        """Whether a node is no part of what the code does."""
        return "comment" in node.type

    def code_nodes(self, function: Node, outer: Node) -> list[Node]:
        """The function's own code: a class that declares parameters leaves its members out."""
        if function.type in self.scope_types:
            return [child for child in function.children if child != function.child_by_field_name("body")]
        return [outer]

    def body(self, function: Node) -> Node | None:
        return None if function.type in self.scope_types else function.child_by_field_name("body")

    def signature(self, function: Node) -> Signature:
        returned = self.return_node(function)
        return Signature(
            list(self.parameters(function)),
            list(self.type_parameters(function)),
            self.return_type(returned),
            span(returned) if returned else None,
        )

    def parameters(self, function: Node) -> Iterator[Parameter]:
        for node in parts(function.child_by_field_name("parameters")):
            yield self.parameter(node)

    def parameter(self, node: Node) -> Parameter:
        name = field(node, "name")
        return Parameter(name, span(node), field(node, "type"), role=Role.PLAIN if name else Role.UNNAMED)

    def type_parameters(self, function: Node) -> Iterator[Parameter]:
        for node in parts(function.child_by_field_name("type_parameters")):
            if name := re.search(r"\w+", field(node, "name") or text(node)):
                yield Parameter(name[0], span(node))

    def return_node(self, function: Node) -> Node | None:
        return function.child_by_field_name("return_type")

    def return_type(self, node: Node | None) -> str:
        return text(node).lstrip(": ")

    def declared_exceptions(self, function: Node) -> list[Node]:
        return []

    def final_values(self, body: Node) -> list[Node]:
        """The expressions that a body returns with no return keyword."""
        return []

    def thrown(self, node: Node) -> str | None:
        """The class that a node of a throw type raises, or None if it raises nothing."""
        match = _THROWN_CLASS.match(text(node))
        path = re.split(r"\.|::|\\", match[1]) if match else []
        classes = [name for name in path if name[:1].isupper() or name in self.exception_parents]
        return classes[-1] if classes else UNKNOWN_EXCEPTION
