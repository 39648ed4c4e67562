"""The paper's three objectives, and two of ours: pointing at the stale words, and judging by evidence alone."""

import copy
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, normalize

from docchecker_lint.model.encoding import Encoded, WordEncoder, as_arrays
from docchecker_lint.model.summary import paired
from docchecker_lint.train.network import CODE_BIT, PROJECTION_SIZE, Network
from docchecker_lint.train.recipe import Recipe, Stage
from docchecker_lint.train.sample import Sample, Source


def hard_negatives(similarity: Tensor, is_same: Tensor) -> Tensor:
    """For each row, another column, drawn the more often the more similar it is."""
    return torch.multinomial(similarity.masked_fill(is_same, -1e4).softmax(1), 1)[:, 0]


class Objectives(nn.Module):
    """Holds the network, so that one forward call gives every loss, as training on several processes needs."""

    text_queue: Tensor
    code_queue: Tensor

    def __init__(self, network: Network, words: WordEncoder, recipe: Recipe) -> None:
        super().__init__()
        self.network = network
        self.momentum_network = copy.deepcopy(network).requires_grad_(False)
        self.log_temperature = nn.Parameter(torch.tensor(0.07).log())
        for name in ("text_queue", "code_queue"):
            self.register_buffer(name, normalize(torch.randn(recipe.queue_size, PROJECTION_SIZE), dim=1))
        self.words = words
        self._momentum = recipe.momentum

    def _tensors(self, batch: Sequence[Encoded], features: Sequence[Sequence[float]] = ()) -> list[Tensor]:
        return [torch.from_numpy(array).to(self.text_queue.device) for array in as_arrays(batch, features).values()]

    @torch.no_grad()
    def _follow(self) -> None:
        for slow, live in zip(self.momentum_network.parameters(), self.network.parameters(), strict=True):
            if live.requires_grad:
                slow.lerp_(live, 1 - self._momentum)

    def contrastive(self, samples: Sequence[Sample]) -> tuple[Tensor, Tensor]:
        """The loss, and how similar each text is to each code of the batch."""
        text = self._tensors([self.words.encode(sample.claim_words, []) for sample in samples])[:3]
        code = self._tensors([self.words.encode([], sample.code_words) for sample in samples])[:3]
        self._follow()
        self.momentum_network.eval()
        texts = torch.cat([self.momentum_network.project(*text, is_code=False), self.text_queue])
        codes = torch.cat([self.momentum_network.project(*code, is_code=True), self.code_queue])
        temperature = self.log_temperature.exp().clamp(0.01, 0.5)
        to_code = self.network.project(*text, is_code=False) @ codes.T / temperature
        to_text = self.network.project(*code, is_code=True) @ texts.T / temperature
        self.text_queue, self.code_queue = texts[: len(self.text_queue)], codes[: len(self.code_queue)]
        own = torch.arange(len(samples), device=to_code.device)
        return (cross_entropy(to_code, own) + cross_entropy(to_text, own)) / 2, to_code[:, : len(samples)].detach()

    def summary_matching(self, samples: Sequence[Sample], similarity: Tensor | None, stage: Stage) -> dict[str, Tensor]:
        """Each summary beside its own code and beside a hard negative; a random one with no similarity to go by."""
        claims, codes = [s.claim_words for s in samples], [s.code_words for s in samples]
        is_same = torch.tensor([[a == b for b in claims] for a in claims])
        others = hard_negatives(torch.zeros(is_same.shape) if similarity is None else similarity.cpu(), is_same)
        pairings = [*map(paired, claims, codes), *map(paired, claims, (codes[other] for other in others.tolist()))]
        encoded = [self.words.encode(pairing.claim_words, pairing.code_words) for pairing in pairings]
        ids, marks, mask, features = self._tensors(encoded, [pairing.features for pairing in pairings])
        targets = (torch.arange(len(pairings)) >= len(samples)).to(features)
        from_evidence = self.network.judge_evidence(marks, mask, features)
        losses = {"summary evidence": stage.evidence * binary_cross_entropy_with_logits(from_evidence, targets)}
        if stage.matching:
            scores, _ = self.network.judge_words(ids, marks, mask, features)
            losses["summary matching"] = stage.matching * binary_cross_entropy_with_logits(scores, targets)
        return losses

    def generation(self, samples: Sequence[Sample]) -> Tensor:
        encoded = [self.words.encode(sample.claim_words, sample.code_words) for sample in samples]
        ids, marks, mask, _ = self._tensors(encoded)
        is_text = (marks[..., CODE_BIT] == 0) & (mask > 0)
        following = ids.roll(-1, 1).masked_fill(ids == self.words.separator_id, -100)
        return cross_entropy(self.network.next_tokens(ids, marks, mask), following[is_text])

    @staticmethod
    def _pointing(token_scores: Tensor, samples: Sequence[Sample], encoded: Sequence[Encoded]) -> Tensor:
        wanted, weights = torch.zeros((2, *token_scores.shape))
        for row, (sample, tokens) in enumerate(zip(samples, encoded, strict=True)):
            if sample.word_targets and tokens.owners:
                own = slice(1, 1 + len(tokens.owners))
                wanted[row, own] = torch.tensor([sample.word_targets[owner] for owner in tokens.owners]).float()
                weights[row, own] = (1 + 3 * wanted[row, own]) / len(tokens.owners) / len(samples)
        wanted, weights = wanted.to(token_scores), weights.to(token_scores)
        return binary_cross_entropy_with_logits(token_scores, wanted, weights, reduction="sum")

    def judging(self, samples: Sequence[Sample], stage: Stage) -> dict[str, Tensor]:
        """The losses on claims with known answers. A stage that trains only the evidence head skips the backbone."""
        reads_words = bool(stage.matching or stage.pointing)
        encoded = [self.words.encode(s.claim_words, s.code_words if reads_words else []) for s in samples]
        ids, marks, mask, features = self._tensors(encoded, [sample.features for sample in samples])
        targets = torch.tensor([sample.target for sample in samples]).to(features)
        from_evidence = self.network.judge_evidence(marks, mask, features)
        losses = {"evidence": stage.evidence * binary_cross_entropy_with_logits(from_evidence, targets)}
        if reads_words:
            scores, token_scores = self.network.judge_words(ids, marks, mask, features)
            losses["matching"] = stage.matching * binary_cross_entropy_with_logits(scores, targets)
            losses["pointing"] = stage.pointing * self._pointing(token_scores, samples, encoded)
        return losses

    def forward(self, samples: Sequence[Sample], stage: Stage) -> dict[str, Tensor]:
        """Each weighted loss that the stage asks for and the batch allows."""
        summaries = [sample for sample in samples if sample.source is Source.SUMMARY]
        judged = [sample for sample in samples if sample.source is not Source.SUMMARY]
        losses, similarity = {}, None
        if len(summaries) > 1 and stage.contrastive:
            loss, similarity = self.contrastive(summaries)
            losses["contrastive"] = stage.contrastive * loss
        if len(summaries) > 1 and (stage.matching or stage.evidence):
            losses |= self.summary_matching(summaries, similarity, stage)
        if summaries and stage.generation:
            losses["generation"] = stage.generation * self.generation(summaries)
        return losses | self.judging(judged, stage) if judged else losses
