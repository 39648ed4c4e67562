"""A fix as SARIF replacements, each of just the characters that change."""

import re

from docchecker_lint.finding import Fix, Hunk

_UNDECODED = re.compile("[\udc80-\udcff]")


def replacements(fix: Fix, location: str) -> list[dict[str, object]]:
    """Empty if the new text holds bytes of an unknown encoding, which JSON cannot carry."""
    edits = [_narrowed(hunk) for hunk in fix.hunks]
    if any(_UNDECODED.search(text) for _, text in edits):
        return []
    line_end = _line_end(location)
    return [
        {"deletedRegion": region, "insertedContent": {"text": text.replace("\n", line_end)}} for region, text in edits
    ]


def _narrowed(hunk: Hunk) -> tuple[dict[str, int], str]:
    old, new = ("".join(line + "\n" for line in lines) for lines in (hunk.removed, hunk.added))
    same_end = len(_shared_start(old[::-1], new[::-1]))
    old, new = old[: len(old) - same_end], new[: len(new) - same_end]
    same_start = _shared_start(old, new)

    def position(side: str, before: str) -> dict[str, int]:
        return {f"{side}Line": hunk.line + before.count("\n"), f"{side}Column": len(before) - before.rfind("\n")}

    return position("start", same_start) | position("end", old), new[len(same_start) :]


def _shared_start(one: str, other: str) -> str:
    differences = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return one[: next(differences, len(other))]


def _line_end(location: str) -> str:
    try:
        with open(location, "rb") as file:
            return "\r\n" if b"\r" in file.readline() else "\n"
    except OSError:  # the version checked need not be checked out
        return "\n"
