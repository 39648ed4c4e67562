"""Fits a low-rank adapter to the upper layers of a causal language model."""

import json
import random
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from docchecker_lint.errors import CannotCheckError
from docchecker_lint.fix.generator.adapter import save_adapter
from docchecker_lint.fix.generator.prompts import Task, continuation
from docchecker_lint.model.language_model import load_pretrained, token_ids
from docchecker_lint.train.generator.lessons import Lesson
from docchecker_lint.train.generator.preparation import all_lessons
from docchecker_lint.train.generator.recipe import GeneratorRecipe
from docchecker_lint.train.parallel import progress

CHECKPOINT = "checkpoint.pt"
_LONGEST_LESSON = 150  # tokens
_BATCHES_SORTED_TOGETHER = 40
_WARM_UP = 0.04


class _Tokens(NamedTuple):
    ids: list[int]
    answer_start: int
    task: Task


class _Adapted(nn.Module):
    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(rank, frozen.in_features) / frozen.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, rank))

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = self.frozen(inputs) + inputs @ self.down.T @ self.up.T
        return outputs


def _adapt(model: Any, recipe: GeneratorRecipe) -> dict[str, _Adapted]:
    model.requires_grad_(False)
    upper = {module for layer in model.base_model.layers[-recipe.layers :] for module in layer.modules()}
    linear = {name: each for name, each in model.named_modules() if each in upper and isinstance(each, nn.Linear)}
    adapted = {name: _Adapted(module, recipe.rank) for name, module in linear.items()}
    for name, module in adapted.items():
        model.set_submodule(name, module)
    return adapted


def _chosen(lessons: list[Lesson], recipe: GeneratorRecipe, tokenizer: Any) -> list[_Tokens]:
    chosen, room = [], {task: getattr(recipe.lessons, task) for task in Task}
    for prompt, answer in random.Random(recipe.seed).sample(lessons, len(lessons)):
        asked = token_ids(tokenizer, prompt.text)
        ids = asked + token_ids(tokenizer, continuation(answer))
        if room[prompt.task] and len(ids) <= _LONGEST_LESSON:
            room[prompt.task] -= 1
            chosen.append(_Tokens(ids, len(asked), prompt.task))
    return chosen


def _batches(lessons: list[_Tokens], recipe: GeneratorRecipe) -> list[list[_Tokens]]:
    """Lessons of like length go together, so that little time is spent on padding."""
    chance, size, batches = random.Random(recipe.seed), recipe.batch_size, []
    for _ in range(recipe.epochs):
        shuffled = chance.sample(lessons, len(lessons))
        for start in range(0, len(lessons), size * _BATCHES_SORTED_TOGETHER):
            ordered = sorted(shuffled[start : start + size * _BATCHES_SORTED_TOGETHER], key=lambda each: len(each.ids))
            group = [ordered[first : first + size] for first in range(0, len(ordered), size)]
            batches += chance.sample(group, len(group))
    return batches


def _losses(model: Any, batch: list[_Tokens]) -> list[Tensor]:
    """For each lesson, the sum over its answer. Padding comes last, so a causal model needs no mask."""
    ids = nn.utils.rnn.pad_sequence([torch.tensor(each.ids) for each in batch], batch_first=True).to(model.device)
    hidden = model.base_model(ids[:, :-1], use_cache=False).last_hidden_state
    answers = [hidden[row, each.answer_start - 1 : len(each.ids) - 1] for row, each in enumerate(batch)]
    wanted = torch.cat([ids[row, each.answer_start : len(each.ids)] for row, each in enumerate(batch)])
    losses = nn.functional.cross_entropy(model.get_output_embeddings()(torch.cat(answers)), wanted, reduction="none")
    return [part.sum() for part in torch.split(losses, [len(answer) for answer in answers])]


def train_generator(recipe: GeneratorRecipe, run: Path) -> None:
    """The folder takes the adapter at each checkpoint, and `--generator` takes the folder."""
    run.mkdir(parents=True, exist_ok=True)
    lessons = all_lessons(recipe.data)
    tokenizer, model = load_pretrained(recipe.base)
    chosen = _chosen(lessons, recipe, tokenizer)
    if not chosen:
        raise CannotCheckError("the recipe's data gives no lessons; add repositories whose authors edited their docs")
    counts = ", ".join(f"{count} {task}" for task, count in Counter(each.task for each in chosen).items())
    print(f"lessons: {counts}; {sum(len(each.ids) for each in chosen)} tokens")
    torch.manual_seed(recipe.seed)
    adapted = _adapt(model, recipe)
    model.to(torch.accelerator.current_accelerator(check_available=True) or "cpu")
    factors = {name: (module.up, module.down) for name, module in adapted.items()}
    trained = nn.ParameterList(matrix for pair in factors.values() for matrix in pair)
    optimizer = torch.optim.AdamW(trained, betas=(0.9, 0.99), weight_decay=0, fused=True)
    batches, done, identity = _batches(chosen, recipe), 0, repr((recipe, counts))
    if (run / CHECKPOINT).exists():
        state = torch.load(run / CHECKPOINT, map_location="cpu", weights_only=True)
        if state["recipe"] != identity:
            raise CannotCheckError(f"{run} was trained by another recipe; restore that, or pass a new --out folder")
        trained.load_state_dict(state["weights"])
        optimizer.load_state_dict(state["optimizer"])
        done = state["step"]
    for step in progress(range(done + 1, len(batches) + 1), "generator"):
        rate = min(step / (_WARM_UP * len(batches)), 1 - (step - 1) / len(batches))
        optimizer.param_groups[0]["lr"] = recipe.learning_rate * rate
        batch = batches[step - 1]
        losses = _losses(model, batch)
        torch.stack(losses).mean().backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(trained, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        with (run / "losses.jsonl").open("a", encoding="utf-8") as log:
            scored = [(each.task, round(loss.item(), 2)) for each, loss in zip(batch, losses, strict=True)]
            log.write(json.dumps({"step": step, "losses": scored}) + "\n")
        if step % recipe.checkpoint_every == 0 or step == len(batches):
            state = {"weights": trained.state_dict(), "optimizer": optimizer.state_dict()}
            save_adapter(run, recipe.base, dict(factors))
            torch.save(state | {"step": step, "recipe": identity}, run / f"{CHECKPOINT}.partial")
            (run / f"{CHECKPOINT}.partial").replace(run / CHECKPOINT)
