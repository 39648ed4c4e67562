"""From a git history to fixing with the adapter that it trained, on a tiny untrained base."""

import json

import pytest
import torch
import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

from docchecker_lint import toolbox
from docchecker_lint.errors import CannotCheckError
from docchecker_lint.fix import generator
from docchecker_lint.fix.generator.decoding import Reading
from docchecker_lint.fix.generator.prompts import Task
from docchecker_lint.train.generator import loop
from docchecker_lint.train.generator.preparation import all_lessons
from docchecker_lint.train.generator.recipe import read_generator_recipe
from tests.training.conftest import module, project

RECIPE = """
base = "base"
layers = 1
epochs = 40
learning_rate = 0.02
checkpoint_every = 20

[data]
repositories = "repositories.tsv"
"""


def tiny_base(folder):
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        special_tokens=["</s>"], initial_alphabet=pre_tokenizers.ByteLevel.alphabet(), show_progress=False
    )
    tokenizer.train_from_iterator([*module().values(), *module("random", "random").values()], trainer)
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, eos_token="</s>").save_pretrained(folder)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    torch.manual_seed(0)
    config = transformers.LlamaConfig(vocab_size=tokenizer.get_vocab_size(), initializer_range=0.2, **sizes)
    transformers.LlamaForCausalLM(config).save_pretrained(folder)


def docchecker(*arguments):
    return toolbox.main([*map(str, arguments)])


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generator")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        tiny_base(folder / "base")
        head = project(folder / "clones" / "made+up").git("rev-parse", "HEAD")
        (folder / "repositories.tsv").write_text(f"repository\tsplit\tcommit\nmade/up\ttrain\t{head}\n")
        (folder / "recipe.toml").write_text(RECIPE)
        assert docchecker("mine", "--list", "repositories.tsv", "--clones", "clones", "--out", "examples") == 0
        assert docchecker("train", "recipe.toml", "--out", "run") == 0
    return folder


@pytest.fixture
def workshop(trained, monkeypatch):
    monkeypatch.chdir(trained)
    return trained


def losses(run):
    return [
        [loss for _, loss in json.loads(line)["losses"]] for line in (run / "losses.jsonl").read_text().splitlines()
    ]


def test_a_rewrite_is_taught_the_authors_new_words_with_the_old_ones_marked(workshop):
    lessons = all_lessons(read_generator_recipe(workshop / "recipe.toml").data)
    prompt, answer = next(lesson for lesson in lessons if lesson.prompt.task is Task.REWRITE)
    assert prompt.text.startswith("first_of => random_of\nOld: Return the [[first]] ")
    assert answer.startswith("Return the random ")
    assert all("Return the" not in lesson.prompt.text for lesson in lessons if lesson.prompt.task is Task.SUMMARY)


def test_the_saved_adapter_has_learnt_its_lessons(workshop):
    first, *_, last = losses(workshop / "run")
    assert sum(last) / len(last) < sum(first) / len(first) / 2
    assert generator.load(str(workshop / "run")).summary(module()["lamp.py"], "python").startswith("Return the ")


def test_an_interrupted_run_resumes_to_the_same_adapter(workshop, monkeypatch):
    original, steps = loop._losses, iter(range(25))

    def until_interrupted(*arguments):
        if next(steps, None) is None:
            raise KeyboardInterrupt
        return original(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(loop, "_losses", until_interrupted)
        assert docchecker("train", "recipe.toml", "--out", "resumed") == 130
    assert docchecker("train", "recipe.toml", "--out", "resumed") == 0
    assert len(losses(workshop / "resumed")) == len(losses(workshop / "run")) + 5
    assert len({(workshop / run / "adapter.safetensors").read_bytes() for run in ("run", "resumed")}) == 1


def test_a_mistyped_setting_is_named(workshop, capsys):
    (workshop / "typo.toml").write_text(RECIPE.replace("layers", "layer"))
    assert docchecker("train", "typo.toml", "--out", "typo") == 2
    assert "did you mean `layers`" in capsys.readouterr().err


@pytest.mark.parametrize("seed", range(4))
def test_drafting_changes_nothing_of_greedy_decoding(workshop, seed):
    model = transformers.AutoModelForCausalLM.from_pretrained("base")
    prompt = torch.randint(3, 200, (1, 9), generator=torch.Generator().manual_seed(seed))
    plain = model.generate(prompt, do_sample=False, max_new_tokens=12, eos_token_id=None)[0, 9:].tolist()
    reading = Reading(model, prompt[0].tolist())
    for draft in (plain, [*plain[:3], 1, *plain[5:]], []):
        assert reading.likeliest(draft, 6, 12, ())[:12] == plain
    other = [*plain[:2], 7, 8]
    ids = torch.tensor([prompt[0].tolist() + other])
    expected = model(ids).logits[0, 8:-1].log_softmax(-1)[range(4), other].sum().item()
    assert reading.log_chance(other) == pytest.approx(expected, abs=1e-3)


def test_weights_that_could_run_code_are_not_read(workshop, tmp_path):
    tiny_base(tmp_path)
    torch.save(transformers.AutoModelForCausalLM.from_pretrained(tmp_path).state_dict(), tmp_path / "pytorch_model.bin")
    (tmp_path / "model.safetensors").unlink()
    with pytest.raises(CannotCheckError, match="safetensors"):
        generator.load(str(tmp_path))


def test_a_damaged_adapter_and_a_model_that_takes_no_instructions_are_named(workshop, tmp_path):
    (tmp_path / "adapter.safetensors").write_bytes((workshop / "run/adapter.safetensors").read_bytes()[:-9])
    with pytest.raises(CannotCheckError, match="is damaged"):
        generator.load(str(tmp_path))
    with pytest.raises(CannotCheckError, match="no chat template"):
        generator.load("base")
