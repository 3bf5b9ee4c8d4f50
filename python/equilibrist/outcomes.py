"""Reads what a simulator returned. A list goes by position, and whatever has labels goes by them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

# The utilities and the metrics of one query.
Outcome = tuple[list[float], list[float]]

# These can be iterated, but not as a number for each seat.
NO_LISTS = (str, bytes, set, frozenset)


class BadOutcome(ValueError):
    """What a simulator returned is not what the game needs."""


def read_outcome(returned: Any, profile: list[Any], seats: Sequence[str], metrics: Sequence[str]) -> Outcome:
    """A simulator returns its utilities, or `{"utilities": …, "metrics": …}`. `seats` has each seat's player."""
    keys = returned.keys() if hasattr(returned, "keys") else ()
    if not metrics and "utilities" not in keys:
        return _numbers(returned, seats, "a utility per seat", profile), []
    if metrics and not ("utilities" in keys and "metrics" in keys):
        raise _bad(returned, '{"utilities": […], "metrics": […]}')
    utilities = _numbers(returned["utilities"], seats, "a utility per seat", profile)
    return utilities, _numbers(returned["metrics"], metrics, f"the metrics {', '.join(metrics)}") if metrics else []


def _bad(returned: Any, needed: str) -> BadOutcome:
    return BadOutcome(f"it returned {returned!r:.200}, where the game needs {needed}")


def _numbers(returned: Any, names: Sequence[str], what: str, profile: Sequence[Any] = ()) -> list[float]:
    values = returned if type(returned) is list else _in_order(returned, names, what, profile)
    try:
        numbers = list(map(float, values))
    except (TypeError, ValueError):
        numbers = []
    if len(numbers) != len(names) or not math.isfinite(sum(numbers)):
        raise _bad(returned, f"a list of {len(names)} finite numbers, {what}")
    return numbers


def _in_order(returned: Any, names: Sequence[str], what: str, profile: Sequence[Any]) -> Any:
    """The values in the order of `names`. Those of a dictionary, a pandas Series or a named tuple are looked up."""
    if hasattr(returned, "columns"):
        raise _bad(returned, f"{what}. Return the one row or column of that frame which has them")
    if set(getattr(returned, "_fields", ())) >= set(names):
        returned = returned._asdict()
    if not hasattr(returned, "keys"):
        return [] if isinstance(returned, NO_LISTS) else returned
    labels = list(returned.keys())
    are_distinct = len(set(names)) == len(names)
    if are_distinct and all(labels.count(name) == 1 for name in names):
        return [returned[name] for name in names]
    # The labels 0, 1, … are positions, unless they could be the strategies of a profile that has another order.
    could_be_strategies = labels != profile and all(label in profile for label in labels)
    if labels == list(range(len(names))) and not could_be_strategies:
        return [returned[label] for label in labels]
    by_name = f", or the labels {', '.join(names):.200}" if are_distinct else ""
    raise _bad(returned, f"{what}. Its labels do not say which is which: return a list in the game's order{by_name}")
