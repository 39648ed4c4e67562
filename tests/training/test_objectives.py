"""Each mechanism of the paper's model has its effect."""

from pathlib import Path

import pytest
import torch

from docchecker_lint.model.encoding import as_arrays
from docchecker_lint.model.marks import Mark
from docchecker_lint.model.view import Word
from docchecker_lint.train import cases
from docchecker_lint.train.loop import build
from docchecker_lint.train.mining import parse
from docchecker_lint.train.objectives import hard_negatives
from docchecker_lint.train.recipe import Data, Recipe, Stage
from docchecker_lint.train.sample import Source
from docchecker_lint.train.targets import known
from tests.training.conftest import module


def functions(**version):
    return [parse(name, source.encode()).functions[0] for name, source in module(**version).items()]


SUMMARIES = [sample for function in functions() for sample in cases.summary_samples(function)]


@pytest.fixture(params=["bert", "roberta"])
def objectives(request, backbones):
    recipe = Recipe(
        Data(Path()), [], backbones[request.param], dropout=0.0, queue_size=8, momentum=0.9, train_embeddings=True
    )
    return build(recipe)[0]


def train(objectives, samples, steps, **weights):
    stage = Stage("test", steps, {}, **{"matching": 0.0} | weights)
    optimizer = torch.optim.Adam([p for p in objectives.parameters() if p.requires_grad], 1e-3)
    history = []
    for _ in range(steps):
        losses = objectives(samples, stage)
        sum(losses.values()).backward()
        optimizer.step()
        optimizer.zero_grad()
        history.append({name: loss.item() for name, loss in losses.items()})
    return history


def tensors(objectives, claim, code, features=()):
    return [*map(torch.from_numpy, as_arrays([objectives.words.encode(claim, code)], [features]).values())]


def test_contrastive_training_brings_each_summary_nearest_to_its_own_code(objectives):
    def found():
        return (objectives.contrastive(SUMMARIES)[1].argmax(1) == torch.arange(len(SUMMARIES))).sum()

    # With so few pairs, a queue would offer each one's own partner as a negative.
    objectives.code_queue, objectives.text_queue = objectives.code_queue[:0], objectives.text_queue[:0]
    before, temperature = found(), objectives.log_temperature.item()
    train(objectives, SUMMARIES, 50, contrastive=1.0)
    assert before <= 6
    assert found() >= 10
    assert objectives.log_temperature.item() != temperature


def test_the_momentum_copy_is_separate_and_trails_the_live_network(objectives):
    live, slow = (network.text_projection.weight for network in (objectives.network, objectives.momentum_network))
    start = slow.clone()
    with torch.no_grad():
        live += 1
    objectives.contrastive(SUMMARIES)
    assert torch.allclose(slow, start + 0.1, atol=1e-5)


def test_the_queues_take_in_each_batch_and_serve_as_negatives(objectives):
    oldest = objectives.code_queue.clone()
    first, _ = objectives.contrastive(SUMMARIES[:4])
    assert torch.equal(objectives.code_queue[4:], oldest[:-4])
    objectives.code_queue, objectives.text_queue = oldest[:0], oldest[:0]
    assert objectives.contrastive(SUMMARIES[:4])[0] < first  # with nothing queued, the partners are easier to find


def test_hard_negatives_favour_the_similar_and_are_never_the_true_partner():
    torch.manual_seed(0)
    similarity = torch.tensor([[9.0, 4.0, 0.0]]).repeat(500, 1)
    drawn = hard_negatives(similarity, torch.tensor([[True, False, False]])).bincount(minlength=3)
    assert drawn[0] == 0
    assert drawn[1] > 20 * drawn[2] > 0


def test_matching_learns_to_tell_a_summary_from_another(objectives):
    losses = [step["summary matching"] for step in train(objectives, SUMMARIES, 60, matching=1.0)]
    assert losses[0] > 0.6
    assert losses[-1] < 0.2


def test_generation_sees_the_code_and_earlier_words_but_no_later_ones(objectives):
    def first_prediction(text, code):
        words = [Word(word, 0) for word in text.split()], [Word(word, Mark.CODE) for word in code.split()]
        return objectives.network.next_tokens(*tensors(objectives, *words)[:3])[1]

    usual = first_prediction("return the first", "pick order")
    assert torch.allclose(usual, first_prediction("return the random", "pick order"), atol=1e-6)
    assert not torch.allclose(usual, first_prediction("the the first", "pick order"), atol=1e-6)
    assert not torch.allclose(usual, first_prediction("return the first", "pick seat"), atol=1e-6)


def test_generation_learns_the_summaries(objectives):
    losses = [step["generation"] for step in train(objectives, SUMMARIES, 150, generation=1.0)]
    assert losses[-1] < losses[0] / 4


def test_fine_tuning_learns_the_verdict_and_points_at_the_stale_word(objectives):
    def summaries(**version):
        pairs = zip(functions(), functions(**version), strict=True)
        return [cases.ask(cases.under_old_doc(old, new)[0], every=True)[0][0] for old, new in pairs]

    stale, sound = summaries(code="random"), summaries(extra=", rows")
    samples = [known(q, Source.LABELLED, [(q.pieces[2].start, q.pieces[2].end)]) for q in stale[1:]]
    train(objectives, samples + [known(q, Source.LABELLED, []) for q in sound[1:]], 40, matching=1.0)
    (score, token_scores), (sound_score, _) = (
        objectives.network(*tensors(objectives, q.claim_words, q.code_words, q.features)) for q in (stale[0], sound[0])
    )
    owners = objectives.words.encode(stale[0].claim_words, []).owners
    assert score > 0 > sound_score
    assert stale[0].pieces[owners[token_scores[0, 1 : 1 + len(owners)].argmax()]].text == "first"
