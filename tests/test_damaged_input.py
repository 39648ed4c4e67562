"""Whatever is typed into a file, checking it ends with a report that cannot steer a terminal."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docchecker_lint.check import check_files
from docchecker_lint.output import text
from docchecker_lint.source.changes import MAX_DOC_BYTES
from docchecker_lint.source.versions import FileVersions
from tests.language_samples import SAMPLES

STEERING = ["\x1b", "\x9b", "\u202e", "\r"]
MARKUP = """@param @throws @return :param :type :raises Args: Returns: ---- ``` :: <summary> </param> taxRate default
    [ ] { } ( ) < > ` * $ ... = , . : " ' \\ @ İ ² 税 docchecker:ignore["""
PIECES = [*STEERING, *MARKUP.split(), " ", "\t", "\n", "\n\n", "\u2028", "\ufeff", "\udcff", "\n<<<<<<< ours\n"]
INSERTIONS = st.lists(st.tuples(st.integers(0, 250), st.lists(st.sampled_from(PIECES), max_size=4).map("".join)))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.path)
@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(insertions=INSERTIONS)
def test_no_crash_and_no_escape_sequence(sample, insertions):
    def damaged(function):
        for place, piece in insertions[:4]:
            function = function[:place] + piece + function[place:]
        return sample.file(function).encode("utf-8", "surrogateescape")

    old, new = sample.function(), sample.function(parameters=("price", "levy"), documented=("price", "taxRate"))
    written = io.StringIO()
    text.write(check_files([FileVersions(sample.path, damaged(old), damaged(new))], model=None), "Compared", written)
    assert written.getvalue().endswith("skipped.\n")
    assert set(written.getvalue()).isdisjoint(STEERING)


def test_a_doc_past_the_limit_is_a_named_skip():
    source = b'def f(a):\n    """' + b"word " * (MAX_DOC_BYTES // 5) + b'"""\n'
    report = check_files([FileVersions("a.py", b"", source)], model=None)
    assert report.skipped == [("a.py", "`f` at line 1 has a doc comment of more than 100,000 bytes")]
