"""The training loop: stage after stage, on as many processes as accelerate was started with."""

import json
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from transformers import AutoTokenizer

from docchecker_lint.errors import CannotCheckError
from docchecker_lint.model.encoding import WordEncoder
from docchecker_lint.train.batches import batches
from docchecker_lint.train.network import Network, load_backbone
from docchecker_lint.train.objectives import Objectives
from docchecker_lint.train.parallel import progress
from docchecker_lint.train.recipe import Recipe, Stage
from docchecker_lint.train.sample import Sample

CHECKPOINT = "checkpoint.pt"
_WARM_UP = 0.06


def start_accelerator() -> Accelerator:
    # A batch may lack the samples that some head learns from, and each process keeps queues of its own.
    return Accelerator(
        kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True, broadcast_buffers=False)]
    )


def build(recipe: Recipe) -> tuple[Objectives, Any]:
    """The untrained network within its objectives, and the backbone's tokenizer."""
    torch.manual_seed(recipe.seed)
    backbone = load_backbone(recipe.backbone, recipe.dropout)
    backbone.get_input_embeddings().requires_grad_(recipe.train_embeddings)
    tokenizer = AutoTokenizer.from_pretrained(recipe.backbone)
    words = WordEncoder(tokenizer.backend_tokenizer, tokenizer.cls_token_id, tokenizer.sep_token_id, recipe.max_tokens)
    return Objectives(Network(backbone), words, recipe), tokenizer


def read_checkpoint(run: Path) -> dict[str, Any]:
    state: dict[str, Any] = torch.load(run / CHECKPOINT, map_location="cpu", weights_only=True)
    return state


def trained(recipe: Recipe, run: Path) -> tuple[Objectives, Any]:
    objectives, tokenizer = build(recipe)
    objectives.load_state_dict(read_checkpoint(run)["weights"])
    return objectives, tokenizer


def _optimizer(objectives: Objectives, stage: Stage) -> torch.optim.Optimizer:
    learning = [(name, parameter) for name, parameter in objectives.named_parameters() if parameter.requires_grad]
    groups = [
        {"params": [p for name, p in learning if ".backbone." in name], "peak": stage.learning_rate},
        {"params": [p for name, p in learning if ".backbone." not in name], "peak": stage.head_learning_rate},
    ]
    return torch.optim.AdamW(groups, weight_decay=0.01, fused=True)


def _rate(step: int, steps: int) -> float:
    return min((step + 1) / (_WARM_UP * steps), (steps - step) / ((1 - _WARM_UP) * steps), 1)


class Trainer:
    def __init__(self, recipe: Recipe, run: Path, accelerator: Accelerator) -> None:
        self._recipe = recipe
        self._run = run
        self._accelerator = accelerator
        self._objectives, _ = build(recipe)
        self._resumed: dict[str, Any] = read_checkpoint(run) if (run / CHECKPOINT).exists() else {"stage": 0, "step": 0}
        if "weights" in self._resumed:
            if self._resumed["recipe"] != self._trained_by(self._resumed["stage"]):
                raise CannotCheckError(f"{run} was trained by another recipe; restore that, or pass a new --out folder")
            self._objectives.load_state_dict(self._resumed["weights"])
        self._model = accelerator.prepare(self._objectives)

    def _trained_by(self, stage: int) -> str:
        """What has shaped the weights so far. Later stages are free to change."""
        return repr((self._recipe.backbone, self._recipe.seed, self._recipe.stages[: stage + 1]))

    def _save(self, stage: int, step: int, optimizer: torch.optim.Optimizer) -> None:
        if self._accelerator.is_main_process:
            state = {"weights": self._objectives.state_dict(), "optimizer": optimizer.state_dict()}
            partial = self._run / f"{CHECKPOINT}.partial"
            torch.save(state | {"stage": stage, "step": step, "recipe": self._trained_by(stage)}, partial)
            partial.replace(self._run / CHECKPOINT)

    def _log(self, stage: Stage, step: int, losses: dict[str, torch.Tensor]) -> None:
        if self._accelerator.is_main_process:
            row = {"stage": stage.name, "step": step} | {name: round(loss.item(), 4) for name, loss in losses.items()}
            with (self._run / "losses.jsonl").open("a", encoding="utf-8") as log:
                log.write(json.dumps(row) + "\n")

    def _train_stage(self, index: int, samples: Sequence[Sample]) -> None:
        stage, accelerator = self._recipe.stages[index], self._accelerator
        optimizer = _optimizer(self._objectives, stage)
        done = self._resumed["step"] if index == self._resumed["stage"] else 0
        if done:
            optimizer.load_state_dict(self._resumed["optimizer"])
        rank, ranks = accelerator.process_index, accelerator.num_processes
        own = islice(batches(samples, stage, self._recipe.seed), done * ranks + rank, None, ranks)
        steps = range(done, stage.steps)
        for step in progress(steps, stage.name) if accelerator.is_main_process else steps:
            torch.manual_seed(hash((self._recipe.seed, index, step, rank)))
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * _rate(step, stage.steps)
            losses = self._model(next(own), stage)
            if not losses:
                raise CannotCheckError(f"stage `{stage.name}` gives no weight to any objective that its mix can feed")
            accelerator.backward(sum(losses.values()))
            accelerator.clip_grad_norm_(self._objectives.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            self._log(stage, step, losses)
            if (step + 1) % self._recipe.checkpoint_every == 0 or step + 1 == stage.steps:
                self._save(index, step + 1, optimizer)

    def train(self, samples: Sequence[Sample]) -> None:
        self._model.train()
        for index in range(self._resumed["stage"], len(self._recipe.stages)):
            self._train_stage(index, samples)
        self._accelerator.wait_for_everyone()
