from docchecker_lint.languages.typescript import TypeScript


class Tsx(TypeScript):
    grammar = ("tree_sitter_typescript", "language_tsx")


LANGUAGE = Tsx()
