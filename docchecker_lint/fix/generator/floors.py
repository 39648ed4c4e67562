"""The least chance that the generator must give each kind of answer.

They were set by reading fixes on the training repositories and on a part of the validation ones.
"""

from docchecker_lint.evidence.stems import stems_of

FOR_A_SURE_SUBSTITUTION = 0.05  # the new name is akin to the old, or is that of a parameter which was only renamed
FOR_A_SUBSTITUTION = 0.25
FOR_OTHER_WORDS = 0.55
FOR_AN_OFFERED_CUT = 1e-4  # the generator seldom thinks of one, but can tell when it leaves no sentence
FOR_A_DROPPED_SENTENCE = 0.03
FOR_ANOTHER_CUT = 0.3  # it need not keep to a phrase

_FOR_A_DESCRIPTION = 0.2
_FOR_ONE_THAT_SPELLS_THE_NAME = 0.1
_FOR_EACH_WORD_OF_A_COPY = 0.5
_FOR_A_TYPED_SUCCESSOR = 0.03
_FOR_A_SUCCESSOR = 0.23


def _spells(text: str, name: str) -> bool:
    """Whether each part of a name is there, if only as `max` is in "maximum"."""
    said, parts = stems_of(text), stems_of(name)
    if not parts:
        return name.lower() in text.lower()
    return all(any(word.startswith(part) or part.startswith(word) for word in said) for part in parts)


def for_a_new_parameter(text: str, name: str, *, is_copied: bool) -> float:
    least = _FOR_ONE_THAT_SPELLS_THE_NAME if _spells(text, name) else _FOR_A_DESCRIPTION
    return min(least, _FOR_EACH_WORD_OF_A_COPY ** len(text.split())) if is_copied else least


def for_a_successor(text: str, name: str, declared: str) -> float:
    """With an old description before it, the generator is tempted to keep that whatever the parameter has become."""
    return _FOR_A_TYPED_SUCCESSOR if declared and _spells(text, name) else _FOR_A_SUCCESSOR
