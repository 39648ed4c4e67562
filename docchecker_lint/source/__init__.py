"""From git to pairs of an old and a new function."""
