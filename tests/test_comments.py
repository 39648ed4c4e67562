"""The claims that each doc dialect gives."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docchecker_lint.comments.claim import About, TypeStyle
from docchecker_lint.comments.scanner import Doc
from docchecker_lint.source.text import encode


def outline(written, style=TypeStyle.NONE):
    """Each claim as `about names <type> =default: description`."""
    lines = []
    for claim in Doc(written, 0, style).claims:
        head = [claim.about.value, *(name.text for name in claim.names)]
        head += [f"<{claim.type.text}>"] if claim.type else []
        head += [f"={claim.default.text}"] if claim.default else []
        description = "" if claim.about is About.EXAMPLE else " ".join(claim.description.text.split())
        lines.append(f"{' '.join(head)}: {description.lstrip('-: ')}".rstrip(": "))
    return lines


def test_google():
    doc = '''"""Add up. Round down.

    Args:
        prices (list[int]): What each
            item costs.
        *extras: More.

    Returns:
        int: The sum.

    Raises:
        ValueError: If empty.

    Example:
        >>> total([1])
    """'''
    assert outline(doc) == [
        "prose: Add up.",
        "prose: Round down.",
        "parameter prices <list[int]>: What each item costs.",
        "parameter extras: More.",
        "return <int>: The sum.",
        "exception ValueError: If empty.",
        "example",
    ]


def test_numpy():
    doc = '''"""
    Add up.

    Parameters
    ----------
    low, high : int, optional
        The bounds.

        .. versionchanged:: 2.0
            Was `limit`.
    scale
        A factor.

    Returns
    -------
    total : float
        The sum.

    Raises
    ------
    KeyError
        If unknown.
    """'''
    assert outline(doc) == [
        "prose: Add up.",
        "parameter low high <int, optional>: The bounds.",
        "parameter scale: A factor.",
        "return <float>: The sum.",
        "exception KeyError: If unknown.",
    ]


def test_numpy_results_that_form_a_tuple_give_no_type():
    doc = '"""\nReturns\n-------\nlow : int\n    The least.\n\nhigh : int\n    The most.\n"""'
    assert outline(doc) == ["return: The least.", "return: The most."]


def test_markdown():
    doc = '"""Add up.\n\n**Parameters:**\n\n* **price** - The cost.\n\n**Returns:** The sum.\n"""'
    assert outline(doc) == ["prose: Add up.", "parameter price: The cost.", "return: The sum."]


def test_a_tag_in_a_literal_block_is_an_example():
    doc = '"""Read fields.\n\nSuch as::\n\n    :param price: The cost.\n"""'
    assert outline(doc) == ["prose: Read fields.", "prose: Such as", "example"]


def test_sphinx():
    doc = '''"""Add up.

    :param int price: The cost.
    :param tax: The share.
    :type tax: float
    :returns: The sum.
    :rtype: int
    :raises shop.PriceError: If negative.
    """'''
    assert outline(doc) == [
        "prose: Add up.",
        "parameter price <int>: The cost.",
        "parameter tax: The share.",
        "parameter tax <float>",
        "return: The sum.",
        "return <int>",
        "exception PriceError: If negative.",
    ]


def test_javadoc():
    doc = """/**
     * Adds up, e.g. {@code 1 + 2}.
     * <pre>
     * total(1);
     * </pre>
     * @param <T> the unit
     * @param price the cost
     * @return the sum
     * @throws java.io.IOException if closed
     * @since 1.2
     */"""
    assert outline(doc) == [
        "prose: Adds up, e.g. {@code 1 + 2}.",
        "example",
        "type parameter T: the unit",
        "parameter price: the cost",
        "return: the sum",
        "exception IOException: if closed",
    ]


def test_jsdoc():
    doc = """/**
     * @param {{a: number}} $item - The item.
     * @param {number} [tax=0.2] The share.
     * @param {boolean} options.round Whether to round.
     * @returns {Promise<number>} The sum.
     * @throws {RangeError} If negative.
     */"""
    assert outline(doc, TypeStyle.BRACES) == [
        "parameter $item <{a: number}>: The item.",
        "parameter tax <number> =0.2: The share.",
        "option round <boolean>: Whether to round.",
        "return <Promise<number>>: The sum.",
        "exception RangeError: If negative.",
    ]


def test_tsdoc():
    doc = """/**
     * @remarks Rounds down.
     * @typeParam T - The unit.
     * @param price - The cost.
     * @returns {@link Money} to pay.
     * @example
     * total(1);
     */"""
    assert outline(doc, TypeStyle.BRACES) == [
        "prose: Rounds down.",
        "type parameter T: The unit.",
        "parameter price: The cost.",
        "return: {@link Money} to pay.",
        "example",
    ]


def test_yard():
    doc = """# @param [Integer] price The cost.
    # @param tax [Float, nil] The share.
    # @option opts [Boolean] :round (true) Whether to round.
    # @return [Integer] The sum.
    # @raise [ArgumentError] If negative."""
    assert outline(doc, TypeStyle.BRACKETS) == [
        "parameter price <Integer>: The cost.",
        "parameter tax <Float, nil>: The share.",
        "option round <Boolean> =true: Whether to round.",
        "return <Integer>: The sum.",
        "exception ArgumentError: If negative.",
    ]


def test_rdoc():
    doc = """# Adds +tax+ on top.
    #
    #   total(1) # => 2
    #
    # ==== Parameters
    #
    # * +price+ - The cost."""
    assert outline(doc, TypeStyle.BRACKETS) == ["prose: Adds +tax+ on top.", "example", "parameter price: The cost."]


def test_tomdoc():
    doc = "# Adds up.\n#\n# price - The cost\n#         of it.\n# tax   - The share.\n#\n# Returns the sum."
    assert outline(doc, TypeStyle.BRACKETS) == [
        "prose: Adds up.",
        "parameter price: The cost of it.",
        "parameter tax: The share.",
        "prose: Returns the sum.",
    ]


def test_a_list_of_values_is_not_tomdoc():
    doc = "# The mode is one of:\n#\n# fast - Rounds.\n# slow - Does not."
    assert {claim.about for claim in Doc(doc, 0, TypeStyle.BRACKETS).claims} == {About.PROSE}


def test_rustdoc():
    doc = """/// Adds up.
    ///
    /// # Arguments
    /// * `price` - The cost.
    ///
    /// # Panics
    /// If empty.
    ///
    /// # Errors
    /// If closed.
    ///
    /// # Examples
    /// ```
    /// # use shop::total;
    /// ```"""
    assert outline(doc) == [
        "prose: Adds up.",
        "parameter price: The cost.",
        "exception panic: If empty.",
        "exception error: If closed.",
        "example",
    ]


def test_godoc():
    doc = "// Total adds up. It returns\n// zero if empty.\n//\n//\tsum := Total(1)\n//\n// Deprecated: Use Sum."
    assert outline(doc) == ["prose: Total adds up.", "prose: It returns zero if empty.", "example"]


def test_xml():
    doc = """/// <summary>Adds up. <para>Rounds down.</para></summary>
    /// <typeparam name="T">The unit.</typeparam>
    /// <param name="price">The cost.</param>
    /// <returns>The sum.</returns>
    /// <exception cref="T:System.ArgumentException">If negative.</exception>"""
    assert outline(doc) == [
        "prose: Adds up.",
        "prose: Rounds down.",
        "type parameter T: The unit.",
        "parameter price: The cost.",
        "return: The sum.",
        "exception ArgumentException: If negative.",
    ]


def test_doxygen():
    doc = r"""/*! \brief Adds up.
     *  \tparam T The unit.
     *  \param[in,out] low,high The bounds of
     *  \p total.
     *  \retval 0 If empty.
     */"""
    assert outline(doc) == [
        "prose: Adds up.",
        "type parameter T: The unit.",
        r"parameter low high: The bounds of \p total.",
        "return: 0 If empty.",
    ]


def test_kernel_doc():
    doc = """/**
     * total() - Add up.
     * @price: The cost.
     * @type: The kind.
     * @author: A. Writer
     * @ticket: 12
     *
     * Return: The sum.
     */"""
    assert outline(doc) == [
        "prose: total() - Add up.",
        "parameter price: The cost.",
        "parameter type: The kind.",
        "return: The sum.",
    ]


def test_phpdoc():
    doc = r"""/**
     * @param array<string, int> $prices The costs.
     * @param int | null &...$rest More.
     * @param $tax The share.
     * @return $this
     * @throws \Shop\PriceException If negative.
     */"""
    assert outline(doc, TypeStyle.BARE) == [
        "parameter prices <array<string, int>>: The costs.",
        "parameter rest <int | null>: More.",
        "parameter tax: The share.",
        "return <$this>",
        "exception PriceException: If negative.",
    ]


def test_history_makes_no_claim():
    assert outline("// Adds up. Formerly took `limit`.\n// TODO: round.") == ["prose: Adds up."]


FRAGMENTS = [
    *"\n\n\n  \t{}[]()<>:.,-=*|$#`é税\udce9",
    *("    ", "name", "a.b", "/**", "*/", "///", '"""', "```", ">>>", ".. note::", "\n---\n", " - ", " : "),
    *("@param ", "\\param ", "@option ", "@return ", "@throws ", "@example", "@template ", "@name:", "@code"),
    *(":param ", ":raises", ":type ", "Args:", "Returns:", "Raises:", "Parameters", "# Panics\n", "<pre>"),
    *("<summary>", "</summary>", '<param name="a">', '<exception cref="', "<code>", "<para>"),
]


@settings(derandomize=True, database=None, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join) | st.text(), st.sampled_from(TypeStyle))
def test_every_piece_is_the_docs_own_text(written, style):
    doc = Doc(written, 0, style)
    assert len(doc.text) == len(written)
    for claim in doc.claims:
        # The name of a claim under Panics or Errors comes from its heading.
        names = [name for name in claim.names if name.text not in ("panic", "error")]
        for piece in filter(None, (claim.whole, claim.description, claim.type, claim.default, claim.parent, *names)):
            spanned = encode(written)[slice(*doc.span(piece))]
            assert spanned == encode(written[piece.start : piece.end])
            assert len(piece.text) == len(written[piece.start : piece.end])
            assert all(kept in (" ", own) for kept, own in zip(piece.text, written[piece.start :], strict=False))


@pytest.mark.parametrize("written", ["/** {@inheritDoc} */", "/// <inheritdoc/>", "/** @copydoc total */"])
def test_a_doc_that_stands_elsewhere_defers(written):
    assert Doc(written, 0, TypeStyle.NONE).defers
