"""Writes the fixes that are not exact. PyTorch is imported only once a generator is loaded."""

import os
from functools import lru_cache
from importlib.util import find_spec
from typing import TYPE_CHECKING

from docchecker_lint.errors import CannotCheckError

if TYPE_CHECKING:
    from docchecker_lint.fix.generator.model import Generator

SHIPPED_ADAPTER = os.path.join(os.path.dirname(__file__), "shipped")
_CPU_WHEELS = "https://download.pytorch.org/whl/cpu"
_INSTALL = (
    f"install the `fix` extra: `pip install torch --index-url {_CPU_WHEELS}` for a CPU-only PyTorch, "
    "then `pip install '.[fix]'` in a clone of docchecker-lint"
)
_ADD_TO_THE_HOOK = (
    "give the hook `additional_dependencies: ['.[fix]']`; for a CPU-only PyTorch on Linux, "
    f"add `--extra-index-url={_CPU_WHEELS}` and `torch==2.13.0+cpu` to that list"
)


def is_installed() -> bool:
    return bool(find_spec("torch") and find_spec("transformers"))


def load(name: str | None = None) -> "Generator":
    """`name` is an adapter's folder, or an instruction model's folder or name. Raises `CannotCheckError`."""
    return _load(name or SHIPPED_ADAPTER)


@lru_cache(maxsize=1)
def _load(name: str) -> "Generator":
    if not is_installed():
        raise CannotCheckError(_ADD_TO_THE_HOOK if os.environ.get("PRE_COMMIT") else _INSTALL)
    from docchecker_lint.fix.generator.model import Generator

    return Generator(name)
