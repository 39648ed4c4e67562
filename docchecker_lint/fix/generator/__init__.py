"""Writes the fixes that are not exact. PyTorch is imported only once a generator is loaded."""

import os
from functools import lru_cache
from importlib.util import find_spec
from typing import TYPE_CHECKING

from docchecker_lint.errors import CannotCheckError

if TYPE_CHECKING:
    from docchecker_lint.fix.generator.model import Generator

SHIPPED_ADAPTER = os.path.join(os.path.dirname(__file__), "shipped")
_INSTALL = (
    "install the `fix` extra: `pip install torch --index-url https://download.pytorch.org/whl/cpu` (CPU only), "
    "then `pip install '.[fix]'` in a clone of docchecker-lint"
)


def is_installed() -> bool:
    return bool(find_spec("torch") and find_spec("transformers"))


@lru_cache(maxsize=1)
def load(name: str | None = None) -> "Generator":
    """`name` is an adapter's folder, or an instruction model's folder or name. Raises `CannotCheckError`."""
    if not is_installed():
        raise CannotCheckError(_INSTALL)
    from docchecker_lint.fix.generator.model import Generator

    return Generator(name or SHIPPED_ADAPTER)
