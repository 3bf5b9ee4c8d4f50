"""Keeps the simulator's random generators from giving two queries the same draws.

The global generators of `random` and NumPy are seeded for each query. Any other generator is the user's, and is only
watched. One that is made at import, or is sent along with the function, has a copy in each worker, and all the copies
give the same draws. No outcome need show that, since a win looks like any other win, but the copies' states do.
"""

from __future__ import annotations

import contextlib
import functools
import gc
import hashlib
import os
import pickle
import random
import secrets
import sys
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, compress, tee
from typing import Any

# A query's seed is below this. The global generators get it added, so that they differ from `Random(seed)`.
SEED_OFFSET = 2**31

MOST_WATCHED = 100

# A process searches for generators before its first few tasks of a run, and then for this share of its time.
FIRST_SEARCHES = 3
SEARCH_SHARE = 0.02


def _numpy_random() -> Any:
    """`numpy.random`, if the simulator may use it."""
    return getattr(sys.modules.get("numpy"), "random", None)


def seed_globals(seed: int) -> None:
    random.seed(SEED_OFFSET + seed)
    if numpy_random := _numpy_random():
        numpy_random.seed(SEED_OFFSET + seed)


@contextlib.contextmanager
def restoring_globals() -> Iterator[None]:
    numpy_random = _numpy_random()
    state, numpy_state = random.getstate(), numpy_random and numpy_random.get_state(legacy=False)
    try:
        yield
    finally:
        random.setstate(state)
        if numpy_random:
            numpy_random.set_state(numpy_state)
        elif imported_meanwhile := _numpy_random():
            imported_meanwhile.seed()


def _digest(value: object) -> str:
    return hashlib.sha256(pickle.dumps(value, 4)).hexdigest()[:10]


def _state_of(generator: Any) -> str:
    return _digest(random.Random.getstate(generator) if isinstance(generator, random.Random) else generator.state)


def _with_subclasses(kind: type) -> set[type]:
    return {kind}.union(*map(_with_subclasses, kind.__subclasses__()))


def _all_generators() -> list[Any]:
    kinds = _with_subclasses(random.Random) - {random.SystemRandom}
    if numpy_random := _numpy_random():
        kinds |= _with_subclasses(numpy_random.BitGenerator)
    # No Python code runs while the objects are listed. Another thread could then find its half-built tuple shared.
    objects, same_objects = tee(chain.from_iterable(map(gc.get_objects, range(3))))
    return list(compress(objects, map(kinds.__contains__, map(type, same_objects))))


@dataclass(frozen=True)
class Stream:
    """The draws of one generator. Two streams with one `origin` and different `owner`s are copies."""

    kind: str
    # A digest of the state in which the generator was first seen.
    origin: str
    owner: str


def _stream_of(generator: Any) -> Stream:
    module = "random" if isinstance(generator, random.Random) else "numpy.random"
    is_global = generator is getattr(random.random, "__self__", None)
    owner = secrets.token_hex(4)
    return Stream(module if is_global else f"{module}.{type(generator).__name__}", _state_of(generator), owner)


class Census:
    """The generators of this process, and the tasks that it is running."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._tasks = 0
        self._streams: dict[int, tuple[Any, Stream]] = {}
        self._run = ""
        self._searches = 0
        self._search_at = 0.0

    @contextlib.contextmanager
    def task(self, watched_run: str | None) -> Iterator[bool]:
        """Counts a task while it runs, and says whether it began alone."""
        with self._lock:
            is_alone = self._tasks == 0
            # A search during another task would find generators that last only for one of its calls.
            if watched_run and is_alone:
                self._search_if_due(watched_run)
            self._tasks += 1
        try:
            yield is_alone
        finally:
            with self._lock:
                self._tasks -= 1

    def _search_if_due(self, run: str) -> None:
        if run != self._run:
            self._run, self._searches = run, 0
        started = time.monotonic()
        if self._searches < FIRST_SEARCHES or started > self._search_at:
            self.search()
            self._searches += 1
            self._search_at = started + (time.monotonic() - started) / SEARCH_SHARE

    def search(self) -> None:
        new = [generator for generator in _all_generators() if id(generator) not in self._streams]
        found = {id(generator): (generator, _stream_of(generator)) for generator in new[:MOST_WATCHED]}
        self._streams = dict([*self._streams.items(), *found.items()][-MOST_WATCHED:])

    def states(self) -> dict[Stream, str]:
        return {stream: _state_of(generator) for generator, stream in self._streams.values()}


@functools.cache
def _census_of(pid: int) -> Census:
    return Census()


def census() -> Census:
    """A forked process has a census of its own."""
    return _census_of(os.getpid())


def moved(before: dict[Stream, str], after: dict[Stream, str]) -> list[Stream]:
    return [stream for stream, state in before.items() if after.get(stream, state) != state]
