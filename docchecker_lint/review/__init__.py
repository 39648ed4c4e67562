"""A verdict on every function of a text, for the Python API and the web page."""
