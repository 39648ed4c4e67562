"""Runs the exported encoder. Importing this costs more than the rest of a check, so it is imported last."""

import os
import zlib
from functools import lru_cache, partial
from typing import NamedTuple, Protocol

from docchecker_lint.errors import CannotCheckError
from docchecker_lint.model.settings import TOKENIZER, WEIGHTS, damaged, read_settings
from docchecker_lint.model.view import Word
from docchecker_lint.workers import usable_cores

# Both are read as the libraries load. The first keeps onnxruntime from storing and sending telemetry; the second
# keeps numpy from starting threads that nothing here uses.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

try:
    import onnxruntime
    from tokenizers import Tokenizer

    from docchecker_lint.model.encoding import WordEncoder, as_arrays
except ImportError as error:
    raise CannotCheckError(
        f"the encoder cannot run ({error}); reinstall docchecker-lint, or pass --no-model"
    ) from error


_LEAST_KNOWN_SHARE = 0.6
_CHUNK_BYTES = 2**18


class Asked(Protocol):
    @property
    def claim_words(self) -> list[Word]: ...
    @property
    def code_words(self) -> list[Word]: ...
    @property
    def features(self) -> list[float]: ...


class Answer(NamedTuple):
    score: float
    word_scores: list[float]  # for each word of the claim, how surely it is the stale one


def _threads() -> int:
    wanted = os.environ.get("OMP_NUM_THREADS", "")
    return int(wanted) if wanted.isdecimal() else min(4, usable_cores())


def _bytes_of(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def _session(path: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    options.intra_op_num_threads = _threads()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # A path spares two copies of the weights, but onnxruntime takes only those that are valid Unicode.
    weights = path if path.isprintable() else _bytes_of(path)
    # Its fallback prints to standard output, and ORT_LOAD_CONFIG_FROM_MODEL would replace the options.
    return onnxruntime.InferenceSession(
        weights, options, ["CPUExecutionProvider"], enable_fallback=0, read_config_from_model=0
    )


class Encoder:
    def __init__(self, folder: str) -> None:
        self.settings = read_settings(folder)
        try:
            tokenizer = Tokenizer.from_buffer(_bytes_of(self._verified(folder, TOKENIZER)))
            self._session = _session(self._verified(folder, WEIGHTS))
        except MemoryError:
            raise
        except Exception as error:  # neither library has an error class of its own to catch
            raise damaged(folder, error) from error
        settings = self.settings
        self._words = WordEncoder(tokenizer, settings.start_id, settings.separator_id, settings.max_tokens)

    def _verified(self, folder: str, name: str) -> str:
        path, checksum = os.path.join(folder, name), 0
        with open(path, "rb", buffering=0) as file:
            for chunk in iter(partial(file.read, _CHUNK_BYTES), b""):
                checksum = zlib.crc32(chunk, checksum)
        if checksum != self.settings.checksums[name]:
            raise ValueError(f"{name} does not match its checksum")
        return path

    def knows(self, words: list[Word]) -> bool:
        """Whether text is in the backbone's language, whose words mostly have a token of their own."""
        whole = [word for word in words if word.text.isascii() and len(self._words.encode([word], []).owners) == 1]
        return len(whole) >= _LEAST_KNOWN_SHARE * len(words)

    def answer(self, question: Asked) -> Answer:
        """One at a time: int8 scales are taken from the whole batch, so batching would let claims sway each other."""
        encoded = self._words.encode(question.claim_words, question.code_words)
        scores, token_scores = self._session.run(None, as_arrays([encoded], [question.features]))
        word_scores = [float("-inf")] * len(question.claim_words)
        for owner, score in zip(encoded.owners, token_scores[0, 1:].tolist(), strict=False):
            word_scores[owner] = max(word_scores[owner], score)
        return Answer(float(scores[0]), word_scores)


@lru_cache(maxsize=2)
def load(folder: str) -> Encoder:
    return Encoder(folder)
