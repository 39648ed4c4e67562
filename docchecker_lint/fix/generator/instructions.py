"""Explains a prompt to an instruction model, which no adapter has taught to read it."""

from docchecker_lint.fix.generator.prompts import Prompt, Task

_INSTRUCTIONS = {
    Task.REWRITE: "Code changed, as the lines `before => after` show. That made the words in [[ ]] of its comment "
    "wrong. Answer with the comment alone, corrected in as few words as will do.",
    Task.PARAMETER: "A function has a new parameter. Answer with its description alone, on one line, in the style of "
    "the other entry.",
    Task.SUMMARY: "Answer with one short sentence alone, which says what the function does, for its doc comment.",
}
_EXAMPLES = {
    Task.REWRITE: [
        ("min( => max(\nOld: Returns the [[cheapest]] offer, if any.\nNew:", "Returns the dearest offer, if any."),
        (
            "(path: str) => (url: str)\nOld: Opens the given [[path]] for reading.\nNew:",
            "Opens the given url for reading.",
        ),
    ],
    Task.PARAMETER: [
        ("fetch(retries: int = 3)\nfor _ in range(retries):\nurl: The page to get.\nretries:", "How often to try."),
    ],
    Task.SUMMARY: [("python: def area(r): return math.pi * r * r\nSummary:", "Return the area of a circle.")],
}


def conversation(prompt: Prompt) -> list[dict[str, str]]:
    turns = [text for example in _EXAMPLES[prompt.task] for text in example] + [prompt.text]
    turns[0] = f"{_INSTRUCTIONS[prompt.task]}\n\n{turns[0]}"  # not every model takes a system turn
    return [{"role": "assistant" if index % 2 else "user", "content": text} for index, text in enumerate(turns)]
