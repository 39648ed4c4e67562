"""One module for each value of --format, each with a `write(report, description, stream)`."""

FORMATS = ("text", "json", "github", "sarif")
