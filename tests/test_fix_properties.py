"""What holds of every fix, in every language, however the file is saved."""

import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docchecker_lint.fix.proposal import Rewrite
from docchecker_lint.fix.repair import LeftAloneError
from docchecker_lint.fix.verification import fixed_bytes
from docchecker_lint.languages import language_for
from docchecker_lint.source.file import SourceFile
from tests.language_samples import SAMPLES
from tests.test_fixes import fixed

every_language = pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.path)
seeded = settings(max_examples=15, derandomize=True, deadline=None, database=None)

NAMES = ("price", "taxRate", "zoneCode")
FORMS = [
    (b"", "utf-8"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (b"", "latin-1"),
]
CLOSERS = ["*/", "/*", '"""', "'''", "\\", "?>", "\n", "\\u002a", '"', " ", "x", "=end", "#"]


def saved(text, form, ends):
    """A line's last character picks its end, so that the line has the same one in every version."""
    mark, codec = form
    lines = text.splitlines()
    ended = (line + ends[sum(line[-1:].encode()) % len(ends)] for line in lines[:-1])
    return mark + ("".join(ended) + lines[-1]).encode(codec)


@every_language
@seeded
@given(
    index=st.integers(0, 2),
    suffix=st.none() | st.text("abXY_1", min_size=1, max_size=30).map("Of{}".format),
    form=st.sampled_from(FORMS),
    ends=st.sampled_from([["\n"], ["\r\n"], ["\r"], ["\n", "\r\n"]]),
    indent=st.sampled_from(["    ", "\t"]),
)
def test_a_fix_gives_the_bytes_that_the_author_would_have_saved(sample, index, suffix, form, ends, indent):
    names = (*NAMES[:index], *([NAMES[index] + suffix] if suffix else []), *NAMES[index + 1 :])

    def file(parameters, documented):
        function = sample.function(parameters=parameters, documented=documented, summary="Adds up the café's bill.")
        declaration = "# coding: latin-1\n\n" if form[1] == "latin-1" and sample.comment[0] == "#" else ""
        return saved(declaration + sample.file(sample.other(), function).replace("    ", indent), form, ends)

    old, mended = file(NAMES, NAMES), file(names, names)
    assert fixed(sample.path, old, file(names, NAMES))[1] == mended
    assert fixed(sample.path, old, mended)[0].findings == []


@every_language
@seeded
@given(text=st.lists(st.sampled_from(CLOSERS), min_size=1, max_size=3).map("".join))
def test_no_text_gets_out_of_its_comment(sample, text):
    data = sample.file(sample.function(), sample.other()).encode()
    file = SourceFile(sample.path, data, language_for(sample.path))
    function = file.functions[0]
    written = function.doc.written.replace("An amount.", "An amount." + text)
    try:
        result = fixed_bytes(data, file, {0: Rewrite(None, function, written, [])})
    except LeftAloneError:
        result = data
    after = SourceFile(sample.path, result, file.language).functions
    assert [each.code.fingerprint for each in after] == [each.code.fingerprint for each in file.functions]
    assert result.replace(after[0].doc.written.encode(), b"") == data.replace(function.doc.written.encode(), b"")
