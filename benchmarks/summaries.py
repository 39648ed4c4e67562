"""Scores generated summaries by smoothed BLEU-4, as CodeXGLUE does, beside the function's name spelled out.

The functions are those at the head of each `evaluate` repository, filtered as CodeSearchNet and CodeXGLUE filter
theirs. Each has one reference, the first sentence of its doc, and each language is scored apart. CodeXGLUE's systems
see the code alone; in its file, the generator also sees one other function and its summary.

    python benchmarks/summaries.py repos.tsv --clones work/clones --rows 100 --decoder work/run
"""

import argparse
import csv
import math
import random
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import mean

import torch

from docchecker_lint.comments.claim import About
from docchecker_lint.evidence.stems import parts_of
from docchecker_lint.fix import generator
from docchecker_lint.fix.generator.siblings import summary_in_its_file
from docchecker_lint.languages import language_for
from docchecker_lint.model.encoding import as_arrays
from docchecker_lint.model.summary import outline
from docchecker_lint.source.file import Function
from docchecker_lint.source.snippet import code_text
from docchecker_lint.train.history import History, folder_name
from docchecker_lint.train.loop import build, read_checkpoint
from docchecker_lint.train.mining import parse
from docchecker_lint.train.parallel import progress
from docchecker_lint.train.recipe import read_recipe

LANGUAGES = ("ruby", "javascript", "go", "python", "java", "php")
MOST_OF_A_FILE = 4
MOST_DECODED_TOKENS = 24
USUAL_LENGTH = 10
_TOKEN = re.compile(r"[^\W_]+|\S")
_NOT_THE_LIBRARY = re.compile(r"(?i)test|spec/|vendor|externals/|examples?/|docs?/|benchmark")
_STANDARD = re.compile(r"(?i).*test.*|__\w+|toString|hashCode|equals|initialize|constructor")

Writer = Callable[[Function], str]


def smoothed_bleu(candidate: list[str], reference: list[str]) -> float:
    """Of one sentence, with one added to the counts of each order above the first (Lin and Och, 2004)."""
    logarithm = 0.0
    for order in range(1, 5):
        ours, theirs = (
            Counter(tuple(words[start : start + order]) for start in range(len(words) - order + 1))
            for words in (candidate, reference)
        )
        if not (matches := (ours & theirs).total() + (order > 1)):
            return 0.0
        logarithm += math.log(matches / (ours.total() + (order > 1))) / 4
    return 100 * math.exp(logarithm + min(0, 1 - (len(reference) + 1) / (len(candidate) + 1)))


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower())


def words(text: str) -> list[str]:
    """Names split and punctuation dropped, which is all that the joint decoder can write."""
    return list(parts_of(text))


def reference_of(function: Function) -> str | None:
    first = function.doc.claims[0] if function.doc and function.doc.claims else None
    is_constructor = function.name in function.scope.split(".") or function.is_documented_on_class
    if first is None or first.about is not About.PROSE or is_constructor or _STANDARD.fullmatch(function.name):
        return None
    is_plain = first.wording.isascii() and not re.search(r"<img|https?:", first.wording)
    has_code = not function.is_broken and function.code.body and len(code_text(function).splitlines()) >= 3
    return first.wording if is_plain and has_code and 3 <= len(tokens(first.wording)) <= 256 else None


def functions_of(clone: Path, language: str) -> Iterator[Function]:
    home = clone / "repo" if (clone / "repo").is_dir() else clone
    listing = subprocess.run(["git", "-C", home, "ls-tree", "-rz", "HEAD"], capture_output=True, check=True).stdout
    entries, history, chance = listing.decode(errors="replace").split("\0")[:-1], History(clone), random.Random(0)
    for head, path in (entry.split("\t", 1) for entry in chance.sample(entries, len(entries))):
        is_wanted = (its := language_for(path)) and its.name == language and not _NOT_THE_LIBRARY.search(path)
        if is_wanted and (file := parse(path, history.blob(head.split()[2]))):
            usable = [function for function in file.functions if reference_of(function)]
            yield from chance.sample(usable, min(len(usable), MOST_OF_A_FILE))


def sample(clones: list[Path], language: str, size: int) -> list[Function]:
    """From each repository in turn, with no summary twice."""
    chosen: dict[str | None, Function] = {}
    sources = [functions_of(clone, language) for clone in clones]
    while sources and len(chosen) < size:
        if function := next(source := sources.pop(0), None):
            chosen.setdefault(reference_of(function), function)
            sources.append(source)
    return list(chosen.values())


def joint_decoder(run: Path) -> Writer:
    objectives, tokenizer = build(read_recipe(run / "recipe.toml"))
    objectives.load_state_dict(read_checkpoint(run)["weights"])
    network, encoder = objectives.network.eval(), objectives.words

    @torch.inference_mode()
    def write(function: Function) -> str:
        empty = encoder.encode([], outline(function.name, code_text(function)))
        written: list[int] = []
        while len(written) < MOST_DECODED_TOKENS:
            # Training shows it the code right after the whole text, so the code's place is a guess at the length.
            padding = [encoder.separator_id] * max(0, USUAL_LENGTH - len(written))
            text = written + padding
            encoded = empty._replace(ids=[empty.ids[0], *text, *empty.ids[1:]], marks=[0] * len(text) + empty.marks)
            ids, marks, mask, _ = map(torch.from_numpy, as_arrays([encoded], [[]]).values())
            if (token := int(network.next_tokens(ids, marks, mask)[len(written)].argmax())) == encoder.separator_id:
                break
            written.append(token)
        return str(tokenizer.decode(written))

    return write


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repositories", type=Path, help="a table with `part`, `language` and `repository`")
    parser.add_argument("--clones", type=Path, required=True)
    parser.add_argument("--rows", type=int, default=100, help="for each language")
    parser.add_argument("--generator", metavar="NAME_OR_DIR")
    parser.add_argument("--no-generator", action="store_true")
    parser.add_argument("--decoder", type=Path, help="an encoder's run that was trained on `generation`")
    parser.add_argument("--show", action="store_true", help="list every summary")
    options = parser.parse_args()
    writers: dict[str, Writer] = {"the name spelled out": lambda function: " ".join(parts_of(function.name))}
    if options.decoder:
        writers["joint decoder"] = joint_decoder(options.decoder)
    if not options.no_generator:
        loaded = generator.load(options.generator)
        writers["generator, code alone"] = lambda each: loaded.summary(code_text(each), each.file.language.name)
        writers["generator, in its file"] = partial(summary_in_its_file, loaded)
    with options.repositories.open(encoding="utf-8-sig", newline="") as lines:
        rows = [row for row in csv.DictReader(lines, delimiter="\t") if row["part"] == "evaluate"]
    scores: dict[tuple[str, str], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for language in LANGUAGES:
        clones = [options.clones / folder_name(row["repository"]) for row in rows if row["language"] == language]
        for function in progress(sample(clones, language, options.rows), language):
            reference = reference_of(function) or ""
            for system, write in writers.items():
                written = write(function)
                if options.show:
                    print(language, system, written, reference, sep="\t")
                for split in (tokens, words):
                    scores[split.__name__, system][language].append(smoothed_bleu(split(written), split(reference)))
    print(f"| scored on | system | {' | '.join(LANGUAGES)} | mean |\n|{'---|' * (len(LANGUAGES) + 3)}")
    for (split_name, system), by_language in sorted(scores.items()):
        means = [mean(by_language[language]) for language in LANGUAGES]
        print(f"| {split_name} | {system} | {' | '.join(f'{each:.1f}' for each in [*means, mean(means)])} |")
    print("functions:", *(f"{len(each)} {language}" for language, each in by_language.items()))


if __name__ == "__main__":
    main()
