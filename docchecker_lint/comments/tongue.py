"""Tells a doc in another human language from an English one, whose words alone the checks can weigh."""

import re

# The commonest words of the larger languages in Latin script, less those that are English or usual names in code.
_FOREIGN = """
    der die das dem ein eine einen einer und oder ist sind wird nicht mit von zu zur zum für auf wenn ob gibt
    el la los las un una unos unas que para por con como si su se es al
    le les une et est sont du dans pour avec qui pas sur au aux ce cette
    il gli della delle dei di che nel alla
    um uma ao da dos em na não são com
    het een van voor niet wordt naar
    się nie jest dla lub czy jeśli zwraca
    devuelve retorna retourne renvoie restituisce
    och att är för som og er til
    bir ve için ile bu yang dan untuk dari dengan
"""
_FOREIGN_WORDS = frozenset(_FOREIGN.split())
_ENGLISH_WORDS = frozenset("the of and is are this that with for from if it be by or which when not".split())  # noqa: SIM905
_PLAIN_WORD = re.compile(r"(?<![\w`.@\\$-])[^\W\d_]++(?![\w`(-])")


def is_foreign(text: str) -> bool:
    """Whether more of its words are of another language, by their letters or as common words, than common English."""
    words = _PLAIN_WORD.findall(text.lower())
    foreign = sum(word in _FOREIGN_WORDS or (len(word) > 1 and not word.isascii()) for word in words)
    return foreign > sum(word in _ENGLISH_WORDS for word in words)
