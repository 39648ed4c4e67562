"""The names by which people and data sets call the languages."""

from docchecker_lint.errors import CannotCheckError
from docchecker_lint.languages import SUFFIXES

TITLES = {
    "python": "Python",
    "java": "Java",
    "javascript": "JavaScript",
    "typescript": "TypeScript",
    "tsx": "TSX",
    "go": "Go",
    "rust": "Rust",
    "ruby": "Ruby",
    "php": "PHP",
    "csharp": "C#",
    "c": "C",
    "cpp": "C++",
}
_ALIASES = {"golang": "go", "c#": "csharp", "c_sharp": "csharp", "c-sharp": "csharp"}


def snippet_path(language: str) -> str:
    """A file name in the language that a name or a suffix stands for, in any case."""
    name = language.strip().lower()
    module = SUFFIXES.get("." + name.removeprefix(".")) or _ALIASES.get(name, name)
    for suffix, its_module in SUFFIXES.items():
        if its_module == module:
            return f"snippet{suffix}"
    raise CannotCheckError(f"unknown language {language!r}; choose from {', '.join(TITLES)}")
