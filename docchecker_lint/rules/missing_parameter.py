"""A parameter or a type parameter was added, and a list that named every one of them now lacks it.

This is the only rule that asks for more documentation. Quiet when the list was never complete, when part of the doc
is inherited, when the doc speaks of the parameter elsewhere, and for receivers, blocks, `*args`, `**kwargs` and names
that start with an underscore. A rename is reported by `stale-parameter` alone.

For example, in `Shop.java`:

```diff
 class Shop {
   /**
    * @param item what to sell
    */
-  void sell(Item item) { ledger.add(item); }
+  void sell(Item item, int count) { ledger.add(item, count); }
 }
```
"""

import re
from collections.abc import Iterator

from docchecker_lint.comments.claim import About, Claim
from docchecker_lint.evidence.change import Change
from docchecker_lint.evidence.mentions import Certainty, mentions
from docchecker_lint.evidence.parameters import ParameterChange
from docchecker_lint.languages.signature import Parameter, Role
from docchecker_lint.rules.rule import Objection, Pointer, Rule, quoted


def _listed(claims: list[Claim]) -> set[str]:
    return {name.text for claim in claims for name in claim.names}


def _needs_entry(parameter: Parameter) -> bool:
    return parameter.role is Role.PLAIN and not parameter.name.startswith("_")


def _missing(
    change: Change,
    kind: ParameterChange,
    noun: str,
    abouts: tuple[About, ...],
    old: list[Parameter],
    new: list[Parameter],
) -> Iterator[Objection]:
    entries = [claim for claim in change.doc.claims if claim.about in abouts and claim.names]
    old_doc = change.older.doc
    listed_before = _listed([claim for claim in old_doc.claims if claim.about in abouts] if old_doc else [])
    wanted_before = {parameter.name for parameter in old if _needs_entry(parameter)}
    keys_before = {key for parameter in old for key in parameter.fields}
    if not entries or not wanted_before <= listed_before or not listed_before & (wanted_before | keys_before):
        return
    known = _listed(entries) | {successor.name for successor in kind.successors.values()}
    known |= {
        m.word.text for c in change.doc.claims for m in mentions(c.description) if m.certainty >= Certainty.SHAPED
    }
    known |= set(re.findall(r"(?m)^[ \t]*(\w+) \(", change.doc.text))  # an entry with a slip in its punctuation
    if len(new) <= len(old) and not any(parameter.fields for parameter in new) and _listed(entries) & kind.gone:
        return  # one parameter gave way to another, and the stale entry is reported
    for parameter in new:
        lists_keys = bool(keys_before) and keys_before - {"..."} <= listed_before and not keys_before & kind.gone
        for name in [parameter.name] if _needs_entry(parameter) else parameter.fields if lists_keys else []:
            if name in kind.added and name not in known and name != "...":
                last = entries[-1]
                message = f"new {noun} {quoted(name)} is missing from a list that was complete"
                yield Objection(last, last.names[0], message, Pointer(parameter.span, "added"), name, None, 0.99, True)


def _against_change(change: Change) -> Iterator[Objection]:
    if change.doc.defers:
        return
    old, new = change.old.signature, change.new.signature
    abouts = (About.PARAMETER, About.OPTION)
    if change.parameters.added:
        yield from _missing(change, change.parameters, "parameter", abouts, old.parameters, new.parameters)
    if change.type_parameters.added:
        kind = change.type_parameters
        yield from _missing(
            change, kind, "type parameter", (About.TYPE_PARAMETER,), old.type_parameters, new.type_parameters
        )


RULE = Rule("missing-parameter", _against_change)
