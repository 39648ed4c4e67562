"""A change to try the page on."""

from docchecker_lint.web.form import Form

_EARLIER = '''\
def total(prices, tax):
    """Add up the prices.

    Args:
        prices: What each item costs.
        tax: The share to add on top.
    """
    return sum(prices) * (1 + tax)


def cheapest(prices):
    """Return the lowest of the prices."""
    return sorted(prices)[0]
'''

EXAMPLE = Form("python", _EARLIER.replace("tax)", "rate)").replace("sorted(prices)[0]", "min(prices)"), _EARLIER)
