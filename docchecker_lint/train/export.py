"""Writes a trained network as a model folder: int8 ONNX, its tokenizer, and settings yet to be calibrated."""

import logging
import tempfile
import warnings
import zlib
from pathlib import Path
from typing import Any

import onnx
import torch

from docchecker_lint.model import runtime  # noqa: F401  (turns telemetry off before onnxruntime is imported)
from docchecker_lint.model.encoding import INPUT_NAMES, Encoded, as_arrays
from docchecker_lint.model.features import FEATURE_COUNT
from docchecker_lint.model.settings import TOKENIZER, WEIGHTS, Calibration, Settings, write_settings
from docchecker_lint.train.network import Network

_UNCALIBRATED = Calibration(scale=1.0, shift=0.0, threshold=0.5)


def _write_onnx(network: Network, path: Path) -> None:
    example = as_arrays([Encoded([1] * 8, [0] * 8, [])] * 2, [[0.0] * FEATURE_COUNT] * 2)
    lengths = {0: "claims", 1: "tokens"}
    network.backbone.set_attn_implementation("eager")
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval(),
            tuple(map(torch.from_numpy, example.values())),
            path,
            input_names=list(INPUT_NAMES),
            output_names=["scores", "token_scores"],
            dynamic_axes={"ids": lengths, "marks": lengths, "mask": lengths, "features": {0: "claims"}},
            opset_version=17,
            dynamo=False,
        )


def _quantise(source: Path, target: Path) -> None:
    from onnxruntime.quantization import QuantType, quantize_dynamic

    # The heads and the evidence stay in floating point: they are tiny, and rounding them moves scores most.
    nodes = onnx.load(source).graph.node
    large = [
        n.name for n in nodes if "/encoder/" in n.name or "word_embeddings" in n.name or "position_embeddings" in n.name
    ]
    logging.disable(logging.WARNING)
    try:
        # Seven bits cannot overflow the 16-bit sums of processors without VNNI, so scores are alike everywhere.
        quantize_dynamic(
            source, target, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True, nodes_to_quantize=large
        )
    finally:
        logging.disable(logging.NOTSET)


def export(network: Network, tokenizer: Any, max_tokens: int, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        _write_onnx(network, Path(scratch, WEIGHTS))
        _quantise(Path(scratch, WEIGHTS), folder / WEIGHTS)
    tokenizer.backend_tokenizer.save(str(folder / TOKENIZER), pretty=False)
    settings = Settings(
        start_id=tokenizer.cls_token_id,
        separator_id=tokenizer.sep_token_id,
        max_tokens=max_tokens,
        change=_UNCALIBRATED,
        post_hoc=_UNCALIBRATED,
        summary=_UNCALIBRATED,
        thorough=_UNCALIBRATED,
        surprise_weight=0.0,
        unsure=0.5,
        sizes={name: (folder / name).stat().st_size for name in (WEIGHTS, TOKENIZER)},
        checksums={name: zlib.crc32((folder / name).read_bytes()) for name in (WEIGHTS, TOKENIZER)},
    )
    write_settings(str(folder), settings)
