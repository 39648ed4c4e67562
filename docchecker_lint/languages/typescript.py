from docchecker_lint.languages.javascript import JavaScript


class TypeScript(JavaScript):
    name = "typescript"
    grammar = ("tree_sitter_typescript", "language_typescript")


LANGUAGE = TypeScript()
