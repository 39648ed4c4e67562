"""A tree that is made from another version's is the tree of a fresh parse."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docchecker_lint.languages import language_for
from docchecker_lint.source.reparsing import reparsed
from tests.language_samples import SAMPLES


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
