"""Rounding as it is taught at school. Python's own takes a half to the even neighbour."""

from decimal import ROUND_HALF_UP, Decimal

__all__ = ()


def to_whole(number: float) -> int:
    return int(Decimal(str(number)).quantize(Decimal(1), ROUND_HALF_UP))


def to_tenths(number: float) -> float:
    return float(Decimal(str(number)).quantize(Decimal("0.1"), ROUND_HALF_UP))
