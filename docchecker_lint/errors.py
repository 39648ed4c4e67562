"""The failures that users can act on."""


class CannotCheckError(Exception):
    """The run cannot go on. The message is one line that names the cause and the remedy."""


class UnreadableSourceError(Exception):
    """One file cannot be analysed. The message is the reason given for skipping it."""
