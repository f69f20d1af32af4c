"""The two ways to write an amount. Amounts are always whole numbers."""


def dollars(amount: int) -> str:
    """
    >>> dollars(1000)
    '$1000'
    """
    return f"${amount}"


def points(amount: int) -> str:
    """
    >>> points(1), points(1000)
    ('1 point', '1000 points')
    """
    return "1 point" if amount == 1 else f"{amount} points"
