"""A parsed source file and the functions in it."""

import re
from bisect import bisect_left
from functools import cached_property

from tree_sitter import Node, Tree

from docchecker_lint.comments.scanner import Doc
from docchecker_lint.errors import UnreadableSourceError
from docchecker_lint.languages.base import Language, span
from docchecker_lint.languages.signature import Span
from docchecker_lint.source.code import Code
from docchecker_lint.source.conflicts import keep_our_side
from docchecker_lint.source.doc_finder import DocFinder
from docchecker_lint.source.ignores import MARK, DocWithIgnores, ignores_in, without_ignores
from docchecker_lint.source.parsing import parsed, reparsed
from docchecker_lint.source.text import decode, encode, line_number, normalise

MAX_NESTING = 400  # levels of the syntax tree above a function; the work on each grows with its depth
_SPEAKS_OF_PARAMETERS = re.compile(r"(?i)param|\barg|keyword")
_ASSIGNED_VALUE = re.compile(
    rb"""(?mx) (?: [ \t]*+ (?::[^=\n]{1,60})? = | [ \t]++ (?=[-\d"'(]) )
    [ \t]*+ ([^;\n]{0,200}?) [ \t]*+ (?: [;,\#] | /[/*] | $ )"""
)


def _joined(scope: str, name: str) -> str:
    return f"{scope}.{name}" if scope and name else scope or name


class Function:
    """A definition with one doc. A constructor that its class documents too is listed once for each doc."""

    def __init__(self, file: "SourceFile", node: Node, name: str, scope: str, on_class: Node | None = None) -> None:
        self.file = file
        self.node = node
        self.name = name
        self.scope = scope
        self.is_documented_on_class = on_class is not None or node.type in file.language.scope_types
        self.outer = file.language.outermost(node)
        self._on_class = on_class

    @cached_property
    def _is_wrapped(self) -> bool:
        return self.file.language.is_wrapped(self.node)

    @cached_property
    def doc_span(self) -> Span | None:
        file = self.file
        found = file.doc_span(self._on_class) if self._on_class else file.doc_span(self.node, self.outer)
        # These docs may be of something else: the class as a whole, or the value that a call computes.
        if found and (self._on_class or self._is_wrapped):
            return found if _SPEAKS_OF_PARAMETERS.search(without_ignores(decode(file.slice(found)))) else None
        return found

    @property
    def qualified_name(self) -> str:
        return _joined(self.scope, self.name)

    @property
    def line(self) -> int:
        return line_number(self.file.source, self.node.start_byte)

    @property
    def extent(self) -> Span:
        """The definition together with its doc."""
        start = self.outer.start_byte
        return Span(min(start, self.doc_span.start) if self.doc_span else start, self.outer.end_byte)

    @property
    def is_broken(self) -> bool:
        return self.file.language.is_broken(self.node) or self.file.is_damaged(self.extent)

    @cached_property
    def written(self) -> tuple[str, bytes, bytes]:
        """Equal for two functions that are the same to the byte, doc included."""
        doc = self.file.slice(self.doc_span) if self.doc_span else b""
        return self.name, doc, self.file.slice(span(self.outer))

    @cached_property
    def doc(self) -> Doc | None:
        if self.doc_span is None:
            return None
        written = decode(self.file.slice(self.doc_span))
        kind = DocWithIgnores if MARK in written else Doc
        return kind(written, self.doc_span.start, self.file.language.type_style, is_indirect=self._is_wrapped)

    @cached_property
    def code(self) -> Code:
        return Code(self.node, self.outer, self.file.source, self.file.language)

    @property
    def ignored_rules(self) -> frozenset[str]:
        """The names in its ignore comments."""
        return self.file._ignored_rules.get(self, frozenset())

    def _places_for_ignores(self, doc: Span) -> list[Span]:
        """From the comments above it to the end of its last line; and the same for the head of a documenting class."""
        file = self.file

        def lines(start: int, end: int) -> Span:
            return Span(file._doc_finder.top_of(start), file.source.index(b"\n", end - 1))

        if self._on_class is None:
            return [lines(*self.extent)]
        head = file.language.outermost(self._on_class).start_byte
        return [lines(*span(self.outer)), lines(min(head, doc.start), max(head + 1, doc.end))]


class SourceFile:
    def __init__(self, path: str, data: bytes, language: Language, like: "SourceFile | None" = None) -> None:
        """`like` is another version of the file, which makes parsing quicker and changes nothing else."""
        self.path = path
        self.language = language
        self.source = normalise(data, language)
        ours, self.damaged = keep_our_side(self.source)  # stretches that the grammar is not shown
        self._parseable = language.parseable(ours)
        self._tree: Tree = (
            reparsed(language.parser, self._parseable, like._parseable, like._tree)
            if like
            else parsed(language.parser, self._parseable)
        )
        if self._tree.root_node.has_error:
            self._mend()
        self._root = self._tree.root_node
        self._doc_finder = DocFinder(self._root, self.source, self._parseable, language)
        self._uses: dict[str, list[int]] = {}
        self._constants: dict[str, str | None] = {}
        self.functions: list[Function] = []
        self.unparsed: list[Span] = []  # stretches outside any function that the grammar gave up on
        self._collect()

    def _mend(self) -> None:
        self._parseable, stand_ins = self.language.mended(self._parseable, self._tree.root_node)
        if stand_ins:
            self.damaged = sorted(self.damaged + stand_ins)
            self._tree = parsed(self.language.parser, self._parseable)

    def slice(self, where: Span) -> bytes:
        return self.source[where.start : where.end]

    def doc_span(self, node: Node, outer: Node | None = None) -> Span | None:
        return self._doc_finder.doc_of(node, outer or self.language.outermost(node))

    def is_damaged(self, where: Span) -> bool:
        earlier = bisect_left(self.damaged, where.end, key=lambda stretch: stretch.start)
        return earlier > 0 and self.damaged[earlier - 1].end > where.start

    def _collect(self) -> None:
        language = self.language
        hints = [match.start() for match in language.nested_function.finditer(self._parseable)]
        pending = [(self._root, "", False, 0)]
        while pending:
            node, scope, is_inner, depth = pending.pop()
            kind = node.type
            if kind == "ERROR" and not is_inner:
                self.unparsed.append(span(node))
            if depth > MAX_NESTING and (kind in language.function_types or kind in language.scope_types):
                raise UnreadableSourceError(f"has definitions nested more than {MAX_NESTING} levels deep")
            if kind in language.function_types and (function := self._function(node, scope, is_inner)):
                self.functions.append(function)
                if kind not in language.scope_types:
                    scope, is_inner = function.qualified_name, True
            if kind in language.scope_types:
                scope, is_inner = _joined(scope, language.scope_name(node)), False
                self._collect_constructor(node, scope)
            inside = node.start_byte + (kind in language.function_types)  # past a function's own keyword
            needs_hint = is_inner or (language.has_function_keyword and not node.has_error)
            if needs_hint and bisect_left(hints, inside) == bisect_left(hints, node.end_byte):
                continue
            children = reversed(node.named_children)
            pending += [(child, scope, is_inner, depth + 1) for child in children if child.child_count]

    def _function(self, node: Node, scope: str, is_inner: bool) -> Function | None:
        if is_inner and self.language.body(node) is None:
            return None  # a local variable or a type that looks like a declaration
        name = self.language.function_name(node)
        return None if name is None else Function(self, node, name, _joined(scope, self.language.owner(node)))

    def _collect_constructor(self, scope_node: Node, scope: str) -> None:
        if node := self.language.constructor(scope_node):
            function = Function(self, node, self.language.function_name(node) or "", scope, scope_node)
            if function.doc_span:
                self.functions.append(function)

    @cached_property
    def _ignored_rules(self) -> dict[Function, frozenset[str]]:
        """A comment is for the innermost documented function, which is a constructor twice if it has two docs."""
        comments = [(offset, rules) for offset, rules in ignores_in(self.source) if not self._is_code(offset)]
        documented = ((function, function.doc_span) for function in self.functions if comments)
        places = [
            (place, function) for function, doc in documented if doc for place in function._places_for_ignores(doc)
        ]
        ignored: dict[Function, frozenset[str]] = {}
        for offset, rules in comments:
            around = [(place, function) for place, function in places if place.start <= offset < place.end]
            innermost = max((place.start for place, _ in around), default=0)
            for function in (function for place, function in around if place.start == innermost):
                ignored[function] = ignored.get(function, frozenset()) | rules
        return ignored

    @cached_property
    def functions_by_name(self) -> dict[str, list[Function]]:
        named: dict[str, list[Function]] = {}
        for function in self.functions:
            named.setdefault(function.name, []).append(function)
        return named

    @cached_property
    def _offsets_by_word(self) -> dict[bytes, list[int]]:
        offsets: dict[bytes, list[int]] = {}
        for match in re.finditer(rb"[\w\x80-\xff]+", self.source):
            offsets.setdefault(match[0], []).append(match.start())
        return offsets

    def uses(self, name: str) -> list[int]:
        """Where a name stands in code, as opposed to comments and docstrings."""
        if name not in self._uses:
            self._uses[name] = list(filter(self._is_code, self._offsets_by_word.get(encode(name), [])))
        return self._uses[name]

    def _is_code(self, offset: int) -> bool:
        node = self._root.descendant_for_byte_range(offset, offset + 1)
        for _ in range(3):  # a docstring's text lies two levels below its statement
            if node is None:
                break
            if self.language.is_ignored(node):
                return False
            node = node.parent
        return True

    def constant(self, name: str) -> str | None:
        """The text assigned to a name, if the file assigns it just once."""
        if name not in self._constants:
            matches = (_ASSIGNED_VALUE.match(self.source, offset + len(encode(name))) for offset in self.uses(name))
            values = {match[1] for match in matches if match and match[1] and not match[1].startswith((b"=", b">"))}
            self._constants[name] = decode(values.pop()) if len(values) == 1 else None
        return self._constants[name]
