"""Calls the user's function. This part runs wherever the executor puts it."""

from __future__ import annotations

import contextlib
import functools
import inspect
import math
import pickle
import threading
import time
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from .fields import Json
from .generators import Stream, census, moved, restoring_globals, seed_globals
from .outcomes import Outcome, read_outcome

Simulator = Callable[..., Any]
Query = tuple[list[Any], int]

# Calls that prove much slower than expected are cut short after this long, so that those done get stored.
LONGEST_SECONDS = 2.0


@dataclass
class Task:
    """Some queries of one lease, and all that is needed to run them."""

    function: Simulator
    queries: list[Query]
    params: Json
    seats: list[str]
    metrics: list[str]
    # It makes the task unique: Dask would answer a repeated query from its cache.
    lease_id: str
    # The name of the run, if the generators that the calls draw from are to be reported.
    watched_run: str | None


@dataclass
class Calls:
    """The outcomes of the first queries of a list, and what stopped the next one, if anything did."""

    outcomes: list[Outcome] = field(default_factory=list)
    seconds: float = 0.0
    error: BaseException | None = None
    # Pickling drops the error's own.
    traceback: str = ""
    # The generators that outlive a call, and that these calls drew from.
    streams: list[Stream] = field(default_factory=list)

    def __getstate__(self) -> Json:
        try:
            pickle.loads(pickle.dumps(self.error))
        except Exception:
            return {**vars(self), "error": RuntimeError(f"{type(self.error).__name__}: {self.error}")}
        return vars(self)


def name_of(function: Any) -> str:
    while isinstance(function, functools.partial):
        function = function.func
    return str(getattr(function, "__qualname__", type(function).__qualname__))


def own_copy(profile: list[Any]) -> list[Any]:
    """A profile that the simulator may change."""
    return [strategy.copy() if type(strategy) is dict else strategy for strategy in profile]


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


def run_task(task: Task, longest_seconds: float = LONGEST_SECONDS) -> Calls:
    calls = Calls()
    with census().task(task.watched_run) as is_alone:
        # Threads share the global generators, so seeding them for one call would disturb the others.
        seeds_globals = is_alone and threading.current_thread() is threading.main_thread()
        before = census().states() if task.watched_run else {}
        started = time.perf_counter()
        try:
            with restoring_globals() if seeds_globals else contextlib.nullcontext():
                _call(task, calls.outcomes, seeds_globals, started + longest_seconds)
        except BaseException as error:
            calls.error = error
            calls.traceback = traceback.format_exc()
        calls.seconds = time.perf_counter() - started
        if before:
            calls.streams = moved(before, census().states())
    return calls


def _call(task: Task, outcomes: list[Outcome], seeds_globals: bool, deadline: float) -> None:
    params = dict(task.params)
    style = params_style(task.function, params)
    arguments = [params] if style == "third" else []
    keywords = {"params": {"params": params}, "keywords": params, "third": {}}[style]
    for profile, seed in task.queries:
        if seeds_globals:
            seed_globals(seed)
        returned = task.function(own_copy(profile), seed, *arguments, **keywords)
        outcomes.append(read_outcome(returned, profile, task.seats, task.metrics))
        if time.perf_counter() > deadline:
            return


def draws_on(task: Task, kind: str) -> bool:
    """Whether a generator of this kind goes on from call to call. One that each call seeds ends a repeat as before."""
    census().search()
    run_task(task, math.inf)
    return any(stream.kind == kind for stream in run_task(task, math.inf).streams)
