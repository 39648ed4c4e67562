"""Loads a causal language model: from a folder, from the hub's cache, or on first use from the hub."""

import os
from typing import Any

import torch
import transformers
from huggingface_hub import snapshot_download
from huggingface_hub.errors import HFValidationError, LocalEntryNotFoundError

from docchecker_lint.errors import CannotCheckError

LANGUAGE_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
# An adapter fits only the weights that it was trained on.
_REVISIONS = {LANGUAGE_MODEL: "12fd25f77366fa6b3b4b768ec3050bf629380bac"}
_FILES = ["*config.json", "tokenizer.*", "*.jinja", "model*.safetensors", "model.safetensors.index.json"]


def _read(folder: str) -> tuple[Any, Any]:
    model = transformers.AutoModelForCausalLM.from_pretrained(
        folder, use_safetensors=True, dtype=torch.float32, trust_remote_code=False
    )
    return transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False), model


def _fetched(name: str, *, is_cached: bool) -> str:
    return str(
        snapshot_download(name, revision=_REVISIONS.get(name), allow_patterns=_FILES, local_files_only=is_cached)
    )


def load_pretrained(name: str) -> tuple[Any, Any]:
    """The tokenizer and the model. Once a model is whole in the cache, the network is not asked again."""
    transformers.logging.set_verbosity_error()
    transformers.logging.set_tqdm_hook(lambda bar, arguments, options: bar(*arguments, **options | {"disable": True}))
    try:
        if os.path.isdir(name):
            return _read(name)
        try:
            return _read(_fetched(name, is_cached=True))
        except (OSError, ValueError):  # not there, or its download was cut short
            return _read(_fetched(name, is_cached=False))
    except LocalEntryNotFoundError as error:
        raise CannotCheckError(f"cannot load {name}; its first use needs to reach huggingface.co") from error
    except HFValidationError as error:
        raise CannotCheckError(f"{name} is neither a folder nor the name of a model on huggingface.co") from error
    except Exception as error:  # the libraries share no error class
        raise CannotCheckError(f"cannot load {name} from safetensors: {str(error).splitlines()[0]}") from error


def token_ids(tokenizer: Any, text: str) -> list[int]:
    """Bytes that are not UTF-8 become question marks."""
    return list(tokenizer(text.encode("utf-8", "replace").decode(), add_special_tokens=False).input_ids)
