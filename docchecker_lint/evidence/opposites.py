"""Words that cannot both describe one thing: opposites, and units of one quantity."""

from docchecker_lint.evidence.stems import stem

_PAIRS = """
    ascending:descending ascending:reverse ascending:desc increasing:reverse sorted:reverse asc:desc min:max
    minimum:maximum minimum:max maximum:min smallest:max largest:min lowest:max highest:min first:last oldest:newest
    left:right lower:upper lowercase:upper uppercase:lower start:end before:after add:remove insert:delete push:pop
    open:close read:write enable:disable encode:decode lock:unlock sync:async synchronous:async head:tail next:previous
    floor:ceil front:back show:hide include:exclude inclusive:exclusive absolute:relative prefix:suffix append:prepend
    width:height row:column local:remote deep:shallow input:output client:server request:response keys:values
    parent:child true:false all:some seconds:millis seconds:milliseconds seconds:minutes minutes:hours hours:days
    nanoseconds:millis microseconds:millis bytes:bits degrees:radians
"""


def _both_ways() -> dict[str, list[str]]:
    opposites: dict[str, list[str]] = {}
    for pair in _PAIRS.split():
        one, other = pair.split(":")
        opposites.setdefault(one, []).append(other)
        opposites.setdefault(other, []).append(one)
    return opposites


OPPOSITES = _both_ways()
OPPOSED_STEMS = {stem(word): {*map(stem, others)} for word, others in OPPOSITES.items()}
