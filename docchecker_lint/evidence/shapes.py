"""What a declared type is in the loose words of prose: a list, a flag, a number, possibly null."""

from docchecker_lint.evidence.stems import parts_of, stem

_WORDS = {
    "many": "list array vec vector slice collection enumerable iterable iterator sequence seq set tuple stream",
    "map": "map dict dictionary hash mapping record",
    "flag": "bool boolean true false whether",
    "number": "int integer long short uint usize isize size float double number count index",
    "text": "string str char text",
    "absence": "null optional option nullable maybe",
    "failure": "error result",
    "pointer": "pointer ptr reference ref",
    "later": "promise future task async asynchronous",
    "function": "function callable callback closure",
}
SHAPE_OF_STEM = {stem(word): shape for shape, words in _WORDS.items() for word in words.split()}
_SIGNS = {"[]": "many", "...": "many", "?": "absence", "*": "pointer", "&": "pointer", "=>": "function"}


def shapes_of(written: str) -> set[str]:
    named = {SHAPE_OF_STEM.get(stem(part), "") for part in parts_of(written)} - {""}
    return named | {shape for sign, shape in _SIGNS.items() if sign in written}
