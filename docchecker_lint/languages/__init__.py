"""One module for each language, behind the `Language` protocol of `base`."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from docchecker_lint.languages.base import Language

_SUFFIXES_BY_MODULE = {
    "c": ".c",
    "cpp": ".cpp .cc .cxx .c++ .hpp .hh .hxx .h++ .h .ipp .inl .tpp",
    "csharp": ".cs",
    "go": ".go",
    "java": ".java",
    "javascript": ".js .jsx .mjs .cjs",
    "php": ".php",
    "python": ".py .pyi",
    "ruby": ".rb .rake",
    "rust": ".rs",
    "tsx": ".tsx",
    "typescript": ".ts .mts .cts",
}
SUFFIXES = {suffix: module for module, suffixes in _SUFFIXES_BY_MODULE.items() for suffix in suffixes.split()}


def _module_for(path: str) -> str | None:
    return SUFFIXES.get(os.path.splitext(path)[1].lower())


def is_source(path: str) -> bool:
    return _module_for(path) is not None


def language_for(path: str) -> "Language | None":
    module = _module_for(path)
    return import_module(f"{__name__}.{module}").LANGUAGE if module else None
