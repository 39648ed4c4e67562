"""The encoder that judges the claims which no rule settles."""

import os

SHIPPED_MODEL = os.path.join(os.path.dirname(__file__), "shipped")
