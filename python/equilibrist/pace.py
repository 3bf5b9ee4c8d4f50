"""Sizes leases and an executor's tasks from the measured speed of the calls. Every constant here is tuning."""

from __future__ import annotations

import math
import time
from concurrent.futures import Executor, ThreadPoolExecutor

# A lease should keep all workers busy for about this long: a crash loses little, and so do the requests.
LEASE_SECONDS = 0.2
MOST_GROWTH = 16

# The next lease is fetched while the workers still have this much to do.
FETCH_SECONDS = 0.04

# With no executor, a second lease is held only if calls are so quick that the requests take as long as they do.
QUICK_SECONDS = 0.0001

# A task should take this long, which is many times what an executor spends on it.
THREAD_TASK_SECONDS = 0.005
REMOTE_TASK_SECONDS = 0.05

# Where the number of workers is not known, it is guessed as somewhat more than were seen at work.
FIRST_GUESS = 8
HEADROOM = 1.5


class Pace:
    def __init__(self, executor: Executor | None, workers: int | None) -> None:
        known = 1 if executor is None else workers or getattr(executor, "_max_workers", None)
        self._is_guess = not known
        self._workers: int = known or FIRST_GUESS
        self._is_serial = executor is None
        self._task_seconds = THREAD_TASK_SECONDS if isinstance(executor, ThreadPoolExecutor) else REMOTE_TASK_SECONDS
        self._query_seconds = math.inf
        self._queries = 0
        self._busy_seconds = 0.0
        self._busy_since = time.monotonic()

    def record(self, queries: int, seconds: float) -> None:
        latest = max(seconds / queries, 1e-7)
        self._query_seconds = latest if self._queries == 0 else 0.8 * self._query_seconds + 0.2 * latest
        self._queries += queries
        self._busy_seconds += seconds
        elapsed = time.monotonic() - self._busy_since
        if self._is_guess and elapsed > max(1, 2 * self._query_seconds):
            self._workers = max(FIRST_GUESS, math.ceil(HEADROOM * self._busy_seconds / elapsed))
            self._busy_seconds, self._busy_since = 0, time.monotonic()

    def wants_more(self, queries_under_way: int) -> bool:
        if not self._is_serial:
            return queries_under_way < self._workers + int(self._workers * FETCH_SECONDS / self._query_seconds)
        return queries_under_way <= (self.lease_size() if self._query_seconds < QUICK_SECONDS else 0)

    def lease_size(self) -> int:
        """A slow query gets a lease of its own, so that its result is stored as soon as it is known."""
        if self._query_seconds > LEASE_SECONDS:
            return 1
        return min(int(self._workers * LEASE_SECONDS / self._query_seconds), MOST_GROWTH * self._queries)

    def task_size(self, lease_size: int) -> int:
        if self._is_serial:
            return lease_size
        return max(1, min(lease_size // self._workers, int(self._task_seconds / self._query_seconds)))
