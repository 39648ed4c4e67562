"""One transformer that reads text, code or both, with a small head for each objective."""

from typing import Any

import torch
import transformers
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel

from docchecker_lint.errors import CannotCheckError
from docchecker_lint.model.features import FEATURE_COUNT
from docchecker_lint.model.marks import MARK_COUNT, Mark

PROJECTION_SIZE = 256
_EVIDENCE_SIZE = 64
_EVIDENCE_DROPOUT = 0.05
CODE_BIT = Mark.CODE.bit_length() - 1
_HIDDEN = -1e4  # added to the attention score of a token that may not be seen


def _perceptron(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


def _in_claim(marks: Tensor, mask: Tensor) -> Tensor:
    return (mask - marks[..., CODE_BIT])[..., None]


def load_backbone(name: str, dropout: float) -> Any:
    transformers.logging.set_verbosity_error()  # the backbone's own heads are left out on purpose
    try:
        config = AutoConfig.from_pretrained(name, hidden_dropout_prob=dropout, attention_probs_dropout_prob=0.0)
        if config.model_type not in ("bert", "roberta", "xlm-roberta"):
            raise CannotCheckError(f"{name} is a {config.model_type} model; name one of the BERT or RoBERTa family")
        config.is_decoder = False  # the mask alone decides what a token sees
        return AutoModel.from_pretrained(name, config=config, add_pooling_layer=False)
    except (OSError, ValueError) as error:
        raise CannotCheckError(
            f"cannot load the backbone {name}; name a folder or a model on huggingface.co"
        ) from error


class Network(nn.Module):
    def __init__(self, backbone: Any) -> None:
        super().__init__()
        size = backbone.config.hidden_size
        self.backbone = backbone
        self.mark_embedding = _perceptron(MARK_COUNT, _EVIDENCE_SIZE, size)
        self.feature_embedding = nn.Linear(FEATURE_COUNT, size)
        self.mark_summary = _perceptron(MARK_COUNT, _EVIDENCE_SIZE, _EVIDENCE_SIZE)
        self.evidence_head = _perceptron(_EVIDENCE_SIZE + MARK_COUNT + FEATURE_COUNT, 2 * _EVIDENCE_SIZE, 1)
        self.matching_head = _perceptron(2 * size, 2 * _EVIDENCE_SIZE, 1)
        self.pointing_head = nn.Linear(size + MARK_COUNT, 1)
        self.text_projection = nn.Linear(size, PROJECTION_SIZE)
        self.code_projection = nn.Linear(size, PROJECTION_SIZE)
        self.generation_head = nn.Sequential(nn.Linear(size, size), nn.GELU(), nn.LayerNorm(size))
        # Evidence starts as a whisper, so that it does not drown what the backbone has learnt.
        for layer in (self.mark_embedding[-1], self.feature_embedding):
            for parameter in layer.parameters():
                parameter.data *= 0.05

    def read(self, ids: Tensor, marks: Tensor, visible: Tensor, features: Tensor | None = None) -> Tensor:
        """The last hidden states. `visible` says, for each token or for all at once, which tokens it may see."""
        embedded = self.backbone.get_input_embeddings()(ids) + self.mark_embedding(marks)
        if features is not None:
            embedded = torch.cat([embedded[:, :1] + self.feature_embedding(features)[:, None], embedded[:, 1:]], 1)
        bias = (1 - visible[:, None].float()) * _HIDDEN
        segments = marks[..., CODE_BIT].long() * int(self.backbone.config.type_vocab_size > 1)
        hidden: Tensor = self.backbone(
            inputs_embeds=embedded, attention_mask=bias, token_type_ids=segments
        ).last_hidden_state
        return hidden

    def judge_words(self, ids: Tensor, marks: Tensor, mask: Tensor, features: Tensor) -> tuple[Tensor, Tensor]:
        """How surely each claim is stale, and how surely each token is its stale part."""
        hidden = self.read(ids, marks, mask[:, None], features)
        claim = (hidden + (1 - _in_claim(marks, mask)) * _HIDDEN).amax(1)
        scores = self.matching_head(torch.cat([hidden[:, 0], claim], 1))
        return scores[:, 0], self.pointing_head(torch.cat([hidden, marks], 2))[..., 0]

    def judge_evidence(self, marks: Tensor, mask: Tensor, features: Tensor) -> Tensor:
        """A second opinion that reads no word. It is cheap enough to learn from far more samples."""
        in_claim = _in_claim(marks, mask)
        strongest = (self.mark_summary(marks) + (1 - in_claim) * _HIDDEN).amax(1)
        evidence = torch.cat([strongest, (1 + (marks * in_claim).sum(1)).log(), features], 1)
        scores: Tensor = self.evidence_head(nn.functional.dropout(evidence, _EVIDENCE_DROPOUT, self.training))
        return scores[:, 0]

    def forward(self, ids: Tensor, marks: Tensor, mask: Tensor, features: Tensor) -> tuple[Tensor, Tensor]:
        """The mean of the two opinions, which are trained apart so that their errors differ; and the token scores."""
        scores, token_scores = self.judge_words(ids, marks, mask, features)
        return (scores + self.judge_evidence(marks, mask, features)) / 2, token_scores

    def project(self, ids: Tensor, marks: Tensor, mask: Tensor, *, is_code: bool) -> Tensor:
        mean = (self.read(ids, marks, mask[:, None]) * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        return nn.functional.normalize((self.code_projection if is_code else self.text_projection)(mean), dim=-1)

    def next_tokens(self, ids: Tensor, marks: Tensor, mask: Tensor) -> Tensor:
        """For each text token, scores for the one after it. It sees the code and the text up to itself."""
        is_code = marks[..., CODE_BIT] > 0
        earlier = torch.ones(ids.shape[1], ids.shape[1], dtype=torch.bool, device=ids.device).tril()
        visible = (is_code[:, None] | (earlier & ~is_code[:, :, None])) & (mask[:, None] > 0)
        hidden = self.read(ids, marks, visible)[~is_code & (mask > 0)]
        scores: Tensor = self.generation_head(hidden) @ self.backbone.get_input_embeddings().weight.T
        return scores
