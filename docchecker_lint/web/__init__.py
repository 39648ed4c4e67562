"""The page of `docchecker serve`."""
