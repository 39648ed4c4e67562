"""The rules' names, in their order of precedence. They stand apart so that settings are read without the rules."""

RULE_NAMES = (
    "stale-parameter",
    "missing-parameter",
    "stale-return",
    "stale-type",
    "stale-exception",
    "stale-value",
    "stale-name",
    "stale-behaviour",
    "stale-claim",
)
