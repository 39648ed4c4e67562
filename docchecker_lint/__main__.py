"""Runs the command as `python -m docchecker_lint`."""

import sys

from docchecker_lint.cli import main

sys.exit(main())
