"""Rounding as it is taught at school. Python's own takes a half to the even neighbour."""

from decimal import ROUND_HALF_UP, Decimal

__all__ = ()


def to_whole(number: float) -> int:
    return int(Decimal(str(number)).quantize(Decimal(1), ROUND_HALF_UP))


def to_tenths(number: float) -> float:
    return to_decimals(number, 1)


def to_decimals(number: float, decimals: int) -> float:
    return float(Decimal(str(number)).quantize(Decimal(10) ** -decimals, ROUND_HALF_UP))
