"""The exact rules, one in each module. A module's docstring is the rule's explanation."""

from docchecker_lint.rules import (
    missing_parameter,
    stale_behaviour,
    stale_exception,
    stale_name,
    stale_parameter,
    stale_return,
    stale_type,
    stale_value,
)

# Where two rules object on one topic, the earlier one speaks.
RULES = [
    stale_parameter.RULE,
    missing_parameter.RULE,
    stale_return.RULE,
    stale_type.RULE,
    stale_exception.RULE,
    stale_value.RULE,
    stale_name.RULE,
    stale_behaviour.RULE,
]
