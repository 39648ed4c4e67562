"""From the text of a doc comment, in any dialect, to claims."""
