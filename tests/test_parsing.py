"""Neither the limit on time nor the use of another version's tree changes what a parse gives."""

from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docchecker_lint.check import check_files
from docchecker_lint.languages import language_for
from docchecker_lint.source import parsing
from docchecker_lint.source.parsing import parsed, reparsed
from docchecker_lint.source.versions import FileVersions
from tests.language_samples import SAMPLES

LARGE = ('def é(a):\n    """' + "税" * 300 + '"""\n    return a\n').encode() * 40 + b"# \xe0\xe9\n"
PYTHON = language_for("a.py").parser


def nodes(node):
    return [(node.type, node.byte_range, tuple(node.start_point)), *(n for each in node.children for n in nodes(each))]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.path)
@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_any_edit_gives_the_fresh_tree_and_leaves_the_known_one_alone(sample, data):
    functions = [sample.function(), sample.other(), sample.function(name="été"), sample.function(body="1 + 2")]
    known, source = (sample.file(*data.draw(st.lists(st.sampled_from(functions), max_size=5))) for _ in range(2))
    lines = source.splitlines(keepends=True)
    dropped = data.draw(st.sets(st.integers(0, len(lines)), max_size=2))
    known, source = (known + "\n").encode(), "".join(b for i, b in enumerate([*lines, "\n"]) if i not in dropped)
    source = source.encode() + b"\n"
    parser = language_for(sample.path).parser
    tree = parser.parse(known)
    assert nodes(reparsed(parser, source, known, tree).root_node) == nodes(parser.parse(source).root_node)
    assert nodes(tree.root_node) == nodes(parser.parse(known).root_node)


def test_a_large_file_is_read_in_pieces_to_the_same_tree():
    root = parsed(PYTHON, LARGE).root_node
    assert nodes(root) == nodes(PYTHON.parse(LARGE).root_node)
    assert root.text == LARGE


@pytest.mark.parametrize("seconds_for_a_piece", [1, 2, 3, 20])
def test_a_parse_that_takes_too_long_is_a_named_skip(monkeypatch, seconds_for_a_piece):
    monkeypatch.setattr(parsing.time, "thread_time", count(0, seconds_for_a_piece).__next__)
    report = check_files([FileVersions("a.py", b"", LARGE)], model=None)
    assert report.skipped == [("a.py", "takes more than 10 seconds to parse")]


def test_an_interrupt_within_a_parse_stays_an_interrupt(monkeypatch):
    calls = count()

    def clock():
        if next(calls) == 3:
            raise KeyboardInterrupt
        return 0

    monkeypatch.setattr(parsing.time, "thread_time", clock)
    with pytest.raises(KeyboardInterrupt):
        parsed(PYTHON, LARGE)
    assert not PYTHON.parse(b"a = 1\n").root_node.has_error
