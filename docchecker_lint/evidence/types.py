"""Types from docs and from code, reduced to names that can be compared."""

import re

from docchecker_lint.evidence import values
from docchecker_lint.languages.base import words

VOID = "void"
_FAMILIES = {
    "string": "str string unicode basestring text symbol char character anystr class-string non-empty-string",
    "bytes": "bytes bytearray",
    "integer": "int integer long short byte fixnum bigint size_t uint int32 int64 uint32 uint64 u32 u64 usize i32 i64",
    "number": "number numeric float double decimal real f32 f64",
    "boolean": "bool boolean true false trueclass falseclass",
    "list": "list array readonlyarray arraylist ilist vec vector",
    "tuple": "tuple",
    "set": "set frozenset hashset",
    "map": "dict dictionary hash map hashmap record ordereddict defaultdict mapping mutablemapping",
    "function": "function func callable closure proc callback lambda",
    "promise": "promise promiselike awaitable coroutine task valuetask",
    "null": "null nil none nonetype nilclass undefined",
    VOID: "void",
}
_FAMILY = {name: head for head, names in _FAMILIES.items() for name in names.split()}
_VAGUE = words("""
    any mixed object unknown auto var dynamic self static this iterable iterator sequence collection generator
    enumerable traversable array_like array-like arraylike scalar literal type resource never noreturn
""")
_KINDRED = [{"integer", "number"}, {"null", VOID}]
_NOISE = re.compile(r"\b(?:const|readonly|mut|final|volatile|struct|ref|out|in|optional|default.*|required)\b|:\w+:")
_BRACKETED = re.compile(r"<[^<>]*>|\[[^\[\]]*\]|\([^()]*\)|\{[^{}]*\}")
_STRING_LITERALS = re.compile(r"""\bLiteral\[\s*["'][^\[\]]*\]""")
_DEEPEST_NESTING = 8


def alternatives(written: str) -> frozenset[str]:
    """The outermost name of each alternative: `Optional[List[int]]` gives list and null."""
    written = _STRING_LITERALS.sub("str", written)
    text = re.sub(r"^\((.*)\)=?$", r"\1", _NOISE.sub(" ", written).strip(" ?!=\"'`"), flags=re.DOTALL)
    found = {"null"} if re.search(r"^\s*\?|\?\s*$|\bOptional\[", written) else set()
    if union := re.fullmatch(r"(?:\w+\.)?(?:Optional|Union)\[(.*)\]", text, re.DOTALL):
        text = re.sub("[\"']", "", union[1])  # quotes here make a forward reference, not a string
    if "=>" in text or text.startswith(("function", "func(")):
        return frozenset({"function"})
    if re.match(r"(?:asserts )?\w+ is ", text):  # a type guard
        return frozenset({"boolean"})
    text = re.sub(r"(?<=\w)\([^()]*\)\s*:[^|]*", "", text)  # callable(A): B
    text = re.sub(r"(?:\w+|\([^()]*\))\[\]", " array ", text)
    text = re.sub(r"(?<=\|)\s*\(([^()]*)\)", r"\1", text)
    text = re.sub(r"(?:^|(?<=[|,]))\s*\{", " object{", re.sub(r"(?:^|(?<=[|,]))\s*\[", " array[", text))
    for _ in range(_DEEPEST_NESTING):
        text = _BRACKETED.sub("", text)
    for part in re.split(r"[|,/]|\bor\b", text):
        if part.strip()[:1] in ("'", '"'):
            found.add("string")
        elif names := re.findall(r"[^\W\d][\w-]*", re.split(r"\sof\s", part)[0]):
            name = "array" if "array" in names else names[-1]
            found.add(_FAMILY.get(name.lower(), name))
    return frozenset(found)


def family(name: str) -> str | None:
    return _FAMILY.get(name.lower())


def is_builtin(name: str) -> bool:
    return name in _FAMILIES


def is_vague(name: str) -> bool:
    return name.lower() in _VAGUE or len(name) == 1


def is_class(name: str) -> bool:
    return not is_builtin(name) and not is_vague(name)


def agree(first: frozenset[str], second: frozenset[str]) -> bool:
    """Whether they share an alternative other than null."""
    one, other = ({name.lower() for name in (names - {"null"} or names)} for names in (first, second))
    return bool(one & other) or any(one & kin and other & kin for kin in _KINDRED)


def of_expression(expression: str) -> str | None:
    """The type that an expression shows on its face."""
    value = values.literal(expression)
    if value in (values.NULL, values.TRUE, values.FALSE):
        return _FAMILY[value]
    if value and value[0] not in "[{":
        return "string" if value[0] == '"' else "number"
    if made := re.fullmatch(
        r"new \\?(?:\w+[.\\])*(\w+)(?:\([^()]*\))?|(?:\w+::)*([A-Z]\w*)\.new(?:\([^()]*\))?", expression
    ):
        return _FAMILY.get((made[1] or made[2]).lower(), made[1] or made[2])
    if re.fullmatch(r"\[[^\]]*\]|(?:array|list|sorted)\([^()]*\)", expression):
        return "list"
    if expression.startswith("{") and expression.endswith("}") and (":" in expression or value):
        return "map"
    return "boolean" if re.fullmatch(r"!+[\w.$]+(?:\([^()]*\))?", expression) else None
