"""A made-up project history and tiny untrained backbones, so that training is tested in seconds and offline."""

import pytest
import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from tests.conftest import Repo

torch.set_num_threads(1)  # these networks are so small that threads only wait for each other

THINGS = ["order", "ticket", "parcel", "seat", "invoice", "crate", "lamp", "badge", "shelf", "route", "song", "plant"]
FUNCTION = '''\
def pick_{thing}(rows, limit):
    """Return the {doc} {thing} of the rows.

    Returns None if rows is empty.
    """
    if len(rows) == 0:
        return None
    {thing} = {code}_of(rows, limit{extra})
    return {thing}
'''


def module(doc="first", code="first", extra=""):
    return {f"{thing}.py": FUNCTION.format(thing=thing, doc=doc, code=code, extra=extra) for thing in THINGS}


def project(folder):
    """Each function gets a harmless change, and then one that its author answered in the doc."""
    repo = Repo.create(folder)
    repo.commit(module())
    for version in (module(extra=", rows"), module("random", "random", ", rows")):
        for half in (THINGS[:6], THINGS[6:]):
            repo.commit({f"{thing}.py": version[f"{thing}.py"] for thing in half})
    return repo


def tiny_backbone(folder, family):
    tokenizer = Tokenizer(models.BPE(unk_token="<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel() if family == "roberta" else pre_tokenizers.Whitespace()
    specials = {"cls_token": "<s>", "pad_token": "<pad>", "sep_token": "</s>", "unk_token": "<unk>"}
    text = [source.lower().replace("_", " ") for source in [*module().values(), *module("random", "random").values()]]
    tokenizer.train_from_iterator(text, trainers.BpeTrainer(special_tokens=[*specials.values()], show_progress=False))
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, **specials).save_pretrained(folder)
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    config = transformers.AutoConfig.for_model(family, vocab_size=tokenizer.get_vocab_size(), **sizes)
    torch.manual_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def backbones(tmp_path_factory):
    return {family: tiny_backbone(tmp_path_factory.mktemp(family), family) for family in ("bert", "roberta")}
