"""What became of each parameter."""

from difflib import SequenceMatcher

from docchecker_lint.evidence import types
from docchecker_lint.languages.signature import Parameter, Role


def names_of(parameters: list[Parameter]) -> set[str]:
    return {name for parameter in parameters for name in (parameter.name, *parameter.fields) if name}


def _resemblance(
    old: Parameter, new: Parameter, renamed_uses: set[str], is_in_same_place: bool, is_only_candidate: bool
) -> float:
    spelling = SequenceMatcher(None, old.name.lower(), new.name.lower()).ratio()
    same_type = old.type.split() == new.type.split()
    return (
        (new.name in renamed_uses)
        + (spelling if spelling > 0.6 else 0)
        + 0.6 * is_in_same_place
        + (0.4 if same_type else -0.2)
        + 0.6 * (is_only_candidate and same_type and any(map(types.is_class, types.alternatives(old.type))))
        - 0.3 * (bool(old.default) != bool(new.default))
        - 0.5 * (old.role is not new.role and new.role in (Role.KEYWORDS, Role.IMPLICIT))
    )


class ParameterChange:
    def __init__(self, old: list[Parameter], new: list[Parameter], replacements: dict[str, set[str]]) -> None:
        self.old = {parameter.name: parameter for parameter in old if parameter.name}
        self.new = {parameter.name: parameter for parameter in new if parameter.name}
        self.gone = names_of(old) - names_of(new)
        self.added = names_of(new) - names_of(old)
        self.successors: dict[str, Parameter] = {}  # for a name that is gone, the parameter that took its place
        lost_a_name = len(new) - len(self.new) > len(old) - len(self.old)
        scored = []
        for i, before in enumerate(old):
            for j, after in enumerate(new) if before.name in self.gone else []:
                if after.name in self.added or (not after.name and lost_a_name):
                    same_place = i == j or len(old) - i == len(new) - j
                    score = _resemblance(
                        before,
                        after,
                        replacements.get(before.name, set()),
                        same_place,
                        len(self.gone) == len(self.added) == 1,
                    )
                    scored.append((-max(score, same_place and not after.name), i, j))
        taken = set()
        for score, i, j in sorted(scored):
            if -score >= 0.95 and j not in taken and old[i].name not in self.successors:
                taken.add(j)
                self.successors[old[i].name] = new[j]

    @property
    def newcomers(self) -> set[str]:
        """The added names that took no other's place."""
        return self.added - {successor.name for successor in self.successors.values()}

    def now(self, name: str) -> Parameter | None:
        """An old parameter in the new code, under whatever name."""
        return self.new.get(name) or self.successors.get(name)
