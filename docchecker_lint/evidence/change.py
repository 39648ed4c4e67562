"""A documented function beside its older version: what rules and the encoder ask questions of."""

from functools import cached_property

from docchecker_lint.comments.claim import Claim
from docchecker_lint.comments.scanner import Doc
from docchecker_lint.evidence import types, values
from docchecker_lint.evidence.edits import Edit, edits_between
from docchecker_lint.evidence.parameters import ParameterChange
from docchecker_lint.evidence.stems import parts_of, stem
from docchecker_lint.source.code import WORD, Code, Kind, Token
from docchecker_lint.source.file import Function

_HELPER_DEPTH = 3
_MOST_HELPERS = 30


class Subject:
    """A function and the claims to check against its code alone."""

    def __init__(self, function: Function, doc: Doc, claims: list[Claim]) -> None:
        self.function = function
        self.doc = doc
        self.claims = claims
        self.language = function.file.language
        self.new = function.code


class Change(Subject):
    """The claims here were written for the older version."""

    def __init__(self, older: Function, function: Function, doc: Doc, claims: list[Claim]) -> None:
        super().__init__(function, doc, claims)
        self.older = older
        self.old = older.code

    @cached_property
    def edits(self) -> list[Edit]:
        return edits_between(self.old.tokens, self.older.file.source, self.new.tokens, self.function.file.source)

    @cached_property
    def removed_tokens(self) -> list[Token]:
        return [token for edit in self.edits for token in self.old.tokens[edit.old]]

    @cached_property
    def added_tokens(self) -> list[Token]:
        return [token for edit in self.edits for token in self.new.tokens[edit.new]]

    @cached_property
    def swaps(self) -> list[tuple[Token, Token]]:
        """Tokens that were replaced one for one."""
        stretches = ((self.old.tokens[edit.old], self.new.tokens[edit.new]) for edit in self.edits)
        return [pair for old, new in stretches if len(old) == len(new) <= 3 for pair in zip(old, new, strict=True)]

    @cached_property
    def turned_round(self) -> set[str]:
        """Names that gave way where a test was turned round too, as from `!= ON` to `== OFF`."""
        is_turned = any({old.text, new.text} == {"==", "!="} for old, new in self.swaps)
        return {name for name in self.replacements if name.isupper()} if is_turned else set()

    @cached_property
    def replacements(self) -> dict[str, set[str]]:
        """For an old name, the names that stand where it stood."""
        found: dict[str, set[str]] = {}
        for old, new in self.swaps:
            before, after = old.text.strip('"'), new.text.strip('"')  # a key in quotes is a name too
            if old.kind is new.kind and old.kind is not Kind.KEYWORD and before.isidentifier() and after.isidentifier():
                found.setdefault(before, set()).add(after)
        return found

    def successor(self, name: str) -> Token | None:
        """The one name, new to the function, that stands where an old name stood."""
        names = self.replacements.get(name, set()) - self.old.words
        return next(new for _, new in self.swaps if new.text.strip('"') in names) if len(names) == 1 else None

    @cached_property
    def parameters(self) -> ParameterChange:
        return ParameterChange(self.old.signature.parameters, self.new.signature.parameters, self.replacements)

    @cached_property
    def type_parameters(self) -> ParameterChange:
        old, new = self.old.signature.type_parameters, self.new.signature.type_parameters
        return ParameterChange(old, new, self.replacements)

    @cached_property
    def gone_names(self) -> set[str]:
        return self.old.names.keys() - self.new.words

    @cached_property
    def undeclared_types(self) -> set[str]:
        """The names that left the signature's types, less those that the function is named after."""

        def declared(code: Code) -> set[str]:
            return set(
                WORD.findall(" ".join([code.signature.return_type, *(p.type for p in code.signature.parameters)]))
            )

        lost = (declared(self.old) - declared(self.new)) & self.old.names.keys()
        return {name for name in lost if name not in self.function.name and name not in self.function.scope}

    def is_respelled(self, name: str) -> bool:
        """Whether a constant or a built-in type only changed its spelling, as `UTF8` to `UTF_8` or `Int32` to `int`."""
        if name.isupper():
            return any(word.replace("_", "") == name.replace("_", "") for word in self.new.words)
        family = types.family(name)
        return family is not None and any(
            types.family(new.text) == family for old, new in self.swaps if old.text == name
        )

    @cached_property
    def gone_spellings(self) -> set[tuple[str, ...]]:
        """The names that are gone, each as the stems that prose would spell it with."""
        names = {*self.gone_names, *self.parameters.gone, *({self.older.name} - {self.function.name})}
        return {
            spelling
            for name in names - self.old.locals
            if not self.is_respelled(name) and any(spelling := tuple(map(stem, parts_of(name))))
        }

    @cached_property
    def gone_literals(self) -> set[str]:
        def literals(code: Code) -> set[str]:
            texts = {*code.fingerprint, *(site.text for site in code.returns)}
            return set(filter(None, map(values.literal, texts)))

        return literals(self.old) - literals(self.new)

    @cached_property
    def new_calls(self) -> set[str]:
        """What the function calls now and did not before: where its work may have moved to."""
        return set(self._callees(self.function) - self._callees(self.older) | self.new.calls - self.old.calls)

    def _callees(self, function: Function) -> frozenset[str]:
        defined = self.function.file.functions_by_name
        # Ruby calls without brackets, and any language can pass a function on by name.
        return function.code.calls | {name for name in function.code.names if name in defined}

    @cached_property
    def helpers(self) -> list[Function]:
        """The functions of this file that the new code reaches."""
        named = self.function.file.functions_by_name
        reached = [self.function]
        callers = reached[:]
        for _ in range(_HELPER_DEPTH):
            names = {name for caller in callers for name in self._callees(caller)}
            if self.function.name not in self.new.calls:
                names.discard(self.function.name)
            if self.new.words & {"this", "self"} and self.function.name in self.function.scope.split("."):
                names.add(self.function.name)  # one constructor can defer to another
            callees = (callee for name in sorted(names) for callee in named.get(name, []) if callee not in reached)
            callers = list(callees)[: _MOST_HELPERS - len(reached)]
            reached += callers
        return reached[1:]

    @cached_property
    def helper_words(self) -> frozenset[str]:
        return frozenset(word for helper in self.helpers for word in helper.code.words)

    @cached_property
    def foreign_calls(self) -> set[str]:
        """New calls into code that is not in this file, which may do anything."""
        raised = {site.text for site in self.new.raises}
        return {name for name in self.new_calls - raised if name not in self.function.file.functions_by_name}

    def value_of(self, expression: str) -> str | None:
        """The literal that a new expression stands for, through a constant of this file if need be."""
        value = values.literal(expression)
        if value is None and (name := expression.replace("::", ".").rpartition(".")[2]).isidentifier():
            return values.literal(self.function.file.constant(name) or "")
        return value
