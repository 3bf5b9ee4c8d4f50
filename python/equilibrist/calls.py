"""Calls the user's function. This part runs wherever the executor puts it."""

from __future__ import annotations

import inspect
import math
import pickle
import time
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .fields import Json

Simulator = Callable[..., Any]
Query = tuple[list[Any], int]
# The utilities and the metrics of one query.
Outcome = tuple[list[float], list[float]]

# Calls that prove much slower than expected are cut short after this long, so that those done get stored.
LONGEST_SECONDS = 2.0

# These can be iterated, but not as a number for each seat.
NO_LISTS = (str, bytes, dict, set)


class BadOutcome(ValueError):
    """What a simulator returned is not what the game needs."""


@dataclass
class Calls:
    """The outcomes of the first queries of a list, and what stopped the next one, if anything did."""

    outcomes: list[Outcome] = field(default_factory=list)
    seconds: float = 0.0
    error: BaseException | None = None
    # Pickling drops the error's own.
    traceback: str = ""

    def __getstate__(self) -> Json:
        try:
            pickle.loads(pickle.dumps(self.error))
        except Exception:
            return {**vars(self), "error": RuntimeError(f"{type(self.error).__name__}: {self.error}")}
        return vars(self)


def _numbers(values: Any, count: int, what: str) -> list[float]:
    try:
        numbers = [] if isinstance(values, NO_LISTS) else list(map(float, values))
    except (TypeError, ValueError):
        numbers = []
    if len(numbers) != count or not math.isfinite(sum(numbers)):
        raise BadOutcome(f"it returned {values!r:.200}, where the game needs a list of {count} finite numbers, {what}")
    return numbers


def read_outcome(returned: Any, seats: int, metrics: Sequence[str]) -> Outcome:
    """A simulator returns its utilities, or `{"utilities": …, "metrics": …}` with the metrics in order or by name."""
    if not metrics and not isinstance(returned, dict):
        return _numbers(returned, seats, "a utility per seat"), []
    needed = ["utilities", "metrics"] if metrics else ["utilities"]
    if not isinstance(returned, dict) or any(key not in returned for key in needed):
        shape = ", ".join(f'"{key}": […]' for key in needed)
        raise BadOutcome(f"it returned {returned!r:.200}, where the game needs {{{shape}}}")
    values = returned["metrics"] if metrics else []
    if isinstance(values, Mapping):
        values = [values.get(name) for name in metrics]
    utilities = _numbers(returned["utilities"], seats, "a utility per seat")
    return utilities, _numbers(values, len(metrics), f"the metrics {', '.join(metrics)}")


def params_style(function: Simulator, names: Iterable[str]) -> str:
    """How a function takes parameters with these names: as `params=`, as "keywords", or as a "third" argument."""
    keywords = dict.fromkeys(names)
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return "third" if keywords else "keywords"

    def takes(*arguments: Any, **named: Any) -> bool:
        try:
            signature.bind([], 0, *arguments, **named)
        except TypeError:
            return False
        return True

    declared = signature.parameters.get("params")
    if declared and (keywords or declared.default is declared.empty) and takes(params={}):
        return "params"
    if takes(**keywords):
        return "keywords"
    # An argument that has a default, or the name of a parameter, is meant for one value and not for all of them.
    if takes({}) and not takes() and not keywords.keys() & signature.parameters.keys():
        return "third"
    wanted = ", ".join(["profile", "seed", *keywords])
    raise TypeError(f"The simulator takes {signature}. It must take ({wanted}) or (profile, seed, params).")


def run_calls(function: Simulator, queries: list[Query], params: Json, metrics: list[str], lease_id: str) -> Calls:
    """`lease_id` only makes the arguments unique: Dask would answer a repeated query from its cache."""
    calls = Calls()
    started = time.perf_counter()
    try:
        style = params_style(function, params)
        arguments = [params] if style == "third" else []
        keywords = {"params": {"params": params}, "keywords": params, "third": {}}[style]
        for profile, seed in queries:
            returned = function(profile.copy(), seed, *arguments, **keywords)
            calls.outcomes.append(read_outcome(returned, len(profile), metrics))
            if time.perf_counter() - started > LONGEST_SECONDS:
                break
    except BaseException as error:
        calls.error = error
        calls.traceback = traceback.format_exc()
    calls.seconds = time.perf_counter() - started
    return calls
