"""A low-rank adapter: for some of a model's weights, two thin matrices whose product is added to them."""

from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file

from docchecker_lint.errors import CannotCheckError
from docchecker_lint.model.language_model import load_pretrained

ADAPTER = "adapter.safetensors"
Factors = dict[str, tuple[torch.Tensor, torch.Tensor]]  # for a layer's name, `up` and `down`


def save_adapter(folder: Path, base: str, factors: Factors) -> None:
    tensors = {
        f"{layer}.{side}": matrix.detach().half().cpu()
        for layer, pair in factors.items()
        for side, matrix in zip(("up", "down"), pair, strict=True)
    }
    partial = folder / f"{ADAPTER}.partial"
    save_file(tensors, partial, {"base": base})
    partial.replace(folder / ADAPTER)


@torch.no_grad()
def load_adapted(folder: Path) -> tuple[Any, Any]:
    """The base's tokenizer, and the base with the adapter merged in, so that it runs no slower."""
    try:
        with safe_open(folder / ADAPTER, "pt") as file:
            tokenizer, model = load_pretrained(file.metadata()["base"])
            for layer in {name.rpartition(".")[0] for name in file.keys()}:  # noqa: SIM118 - it is no mapping
                up, down = (file.get_tensor(f"{layer}.{side}").float() for side in ("up", "down"))
                model.get_submodule(layer).weight += up @ down
    except (SafetensorError, KeyError, TypeError, AttributeError, RuntimeError) as error:
        raise CannotCheckError(f"{folder / ADAPTER} is damaged, or does not fit its base ({error})") from error
    return tokenizer, model
