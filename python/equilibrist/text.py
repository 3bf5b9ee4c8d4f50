"""Numbers and other values of a reply, as text."""

from __future__ import annotations

import math
import re
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Decimal, localcontext
from typing import Any

BOUNDS = ("estimate", "lower", "upper")


def is_interval(value: Any) -> bool:
    return isinstance(value, dict) and all(key in value for key in BOUNDS)


def number(value: float, digits: int = 4) -> str:
    return str(int(value)) if abs(value) < 1e15 and value == int(value) else f"{float(f'{value:.{digits}g}'):.15g}"


def _rounded(value: float, power: int, rounding: str) -> str:
    with localcontext() as context:
        context.prec = 700
        rounded = Decimal(f"{value:.15g}").quantize(Decimal(1).scaleb(power), rounding) + 0
    if -10 < power < 10:
        return f"{rounded:f}"
    return f"{rounded:g}" if rounded else "0"


def upper_bound(value: float) -> str:
    return _rounded(value, math.floor(math.log10(abs(value))) - 2, ROUND_CEILING) if value else "0"


def _at_one_precision(estimate: float | None, lower: float | None, upper: float | None) -> list[str]:
    known = [part for part in (estimate, lower, upper) if part is not None]
    scale = (upper - lower) / 2 if lower is not None and upper is not None else 0
    power = math.floor(math.log10(abs(scale) or max(map(abs, known), default=0) / 100 or 1)) - 1
    if all(isinstance(part, int) for part in known):
        power = 0
    parts = [(estimate, ROUND_HALF_EVEN), (lower, ROUND_FLOOR), (upper, ROUND_CEILING)]
    return ["?" if part is None else _rounded(part, power, rounding) for part, rounding in parts]


def interval(value: dict[str, Any]) -> str:
    """`estimate [lower, upper]`, with as many digits as the width calls for. The bounds are rounded outwards."""
    estimate, lower, upper = (value[key] for key in BOUNDS)
    if lower is not None and lower == upper:
        return number(lower, 6)
    text = "{} [{}, {}]".format(*_at_one_precision(estimate, lower, upper))
    low, high = value.get("likely") or (None, None)
    if (low, high) in ((None, None), (lower, upper)):
        return text
    _, low, high = _at_one_precision(None, low, high)
    return f"{text} (likely {low} to {high})"


def printable(text: str) -> str:
    """Names come from files, and must not steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda match: f"\\x{ord(match[0]):02x}", text)


def inline(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return number(value)
    if is_interval(value):
        return interval(value) + (" (asymptotic)" if value.get("asymptotic") else "")
    if isinstance(value, list):
        separator = " | " if value and isinstance(value[0], dict | list) else ", "
        return separator.join("?" if part is None else inline(part) for part in value) or "none"
    if isinstance(value, dict):
        return ", ".join(f"{printable(str(name))}: {inline(part)}" for name, part in value.items())
    return "" if value is None else printable(str(value))


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.1f} s" if seconds < 10 else f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:,.0f} h"
