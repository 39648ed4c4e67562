"""The same two small functions in every language, each with that language's usual doc."""

from typing import NamedTuple

_STARRED = """\
/**
 * {summary}
 *
{entries}
 */
"""
_SLASHED = "/// {summary}\n///\n{entries}\n"


class Sample(NamedTuple):
    path: str
    template: str
    parameter: str
    entry: str
    comment: str = "// {}"
    head: str = ""
    tail: str = ""

    def function(self, name="total", parameters=("price", "taxRate"), documented=None, body=None, summary=None):
        documented = documented or parameters
        entries = "\n".join(self.entry.format(name=each) for each in documented)
        sigil = "$" if "$" in self.parameter else ""
        return self.template.format(
            name=name,
            summary=summary or f"Works out what the {'customer' if name == 'total' else 'shop'} has to pay.",
            entries=entries,
            parameters=", ".join(self.parameter.format(each) for each in parameters),
            body=body or " + ".join(sigil + each for each in parameters),
        )

    def other(self, parameters=("weight", "zoneCode"), **options):
        return self.function("postage", parameters, summary="Gives the charge for one parcel.", **options)

    def file(self, *functions):
        return self.head + "\n".join(functions) + self.tail


def _braced(path, signature, parameter, entry, doc=_STARRED, **options):
    return Sample(path, doc + signature + " {{\n    return {body};\n}}\n", parameter, entry, **options)


_TAG = " * @param {name} An amount."
_JSDOC = " * @param {{number}} {name} - An amount."
_FUNCTION = "export function {name}({parameters})"
_IN_CLASS = {"head": "class Shop {\n", "tail": "}\n"}

SAMPLES = [
    Sample(
        "shop.py",
        'def {name}({parameters}):\n    """{summary}\n\n    Args:\n{entries}\n    """\n    return {body}\n',
        "{}",
        "        {name}: An amount.",
        comment="# {}",
    ),
    Sample(
        "shop.rb",
        "# {summary}\n#\n{entries}\ndef {name}({parameters})\n    return {body}\nend\n",
        "{}",
        "# @param [Integer] {name} An amount.",
        comment="# {}",
    ),
    _braced("Shop.java", "int {name}({parameters})", "int {}", _TAG, **_IN_CLASS),
    _braced("shop.js", _FUNCTION, "{}", _JSDOC),
    _braced("shop.jsx", _FUNCTION, "{}", _JSDOC, head="const badge = <b>Sale</b>;\n"),
    _braced("shop.ts", _FUNCTION + ": number", "{}: number", _TAG),
    _braced("shop.tsx", _FUNCTION + ": number", "{}: number", _TAG, head="const badge = <b>Sale</b>;\n"),
    _braced(
        "shop.rs",
        "pub fn {name}({parameters}) -> u32",
        "{}: u32",
        "/// * `{name}` - An amount.",
        doc="/// {summary}\n///\n/// # Arguments\n///\n{entries}\n",
    ),
    _braced(
        "shop.go",
        "func {name}({parameters}) int",
        "{} int",
        "//   - {name}: An amount.",
        doc="// {summary}\n//\n// Parameters:\n{entries}\n",
        head="package shop\n\n",
    ),
    _braced(
        "Shop.cs",
        "int {name}({parameters})",
        "int {}",
        '/// <param name="{name}">An amount.</param>',
        doc="/// <summary>{summary}</summary>\n{entries}\n",
        **_IN_CLASS,
    ),
    _braced("shop.cpp", "int Shop::{name}({parameters}) const", "int {}", "/// \\param {name} An amount.", _SLASHED),
    _braced("shop.h", "static inline int {name}({parameters})", "int {}", _TAG),
    _braced("shop.c", "int {name}({parameters})", "int {}", " * @{name}: An amount."),
    _braced("shop.php", "function {name}({parameters})", "int ${}", " * @param int ${name} An amount.", head="<?php\n"),
]
