import pytest

from docchecker_lint.comments.tongue import is_foreign


@pytest.mark.parametrize(
    "text",
    [
        "Ob der Editor gerade den Fokus hat.",
        "Suma el precio y el impuesto.",
        "Soma o preço e o imposto.",
        "Calcule l'impôt, s'il n'y a pas d'erreur.",
        "Zwraca sumę w groszach.",
        "Restituisce i prezzi.",
        "Возвращает True, если заголовок Accept допускает JSON.",
        "将节点编译为 PHP。",
    ],
)
def test_other_languages(text):
    assert is_foreign(text)


@pytest.mark.parametrize(
    "text",
    [
        "Adds x and y.",
        "Appends `el`.",
        "Calls die() on failure.",
        "The length of the Bézier curve.",
        "Scales by π.",
        "",
    ],
)
def test_english(text):
    assert not is_foreign(text)
