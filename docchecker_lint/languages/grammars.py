"""Loads a grammar from its wheel."""

from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec

from tree_sitter import Language

from docchecker_lint.errors import CannotCheckError


def load_grammar(package: str, entry: str) -> Language:
    """Only the compiled module is loaded: the package around it imports `importlib.resources`, which takes 20 ms."""
    wheel = find_spec(package)
    compiled = wheel and PathFinder.find_spec(f"{package}._binding", wheel.submodule_search_locations)
    if not compiled or not compiled.loader:
        raise CannotCheckError(f"the grammar {package} is missing; reinstall docchecker-lint")
    module = module_from_spec(compiled)
    compiled.loader.exec_module(module)
    return Language(getattr(module, entry)())
