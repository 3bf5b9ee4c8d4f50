"""Keeps a function busy with a game's leases.

One thread fetches leases and submits their queries as tasks, and a few others report each lease when its tasks are
done. The caller's thread only waits or, with no executor, runs the tasks. So Ctrl-C never breaks into a request.
"""

from __future__ import annotations

import contextlib
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

from .calls import BadOutcome, Calls, Outcome, Query, Simulator, run_calls
from .errors import SimulatorError
from .leases import Lease, Taker
from .pace import Pace

# How long one request waits for work. Stopping waits for that request, since it may bring a lease to give back.
POLL_SECONDS = 1.0

REPORTING_THREADS = 4

# On stopping, a service that is away gets this long to come back and take the last results.
LAST_REPORT_SECONDS = 15


@dataclass(eq=False)
class Assignment:
    """A lease under way."""

    lease: Lease
    outcomes: list[Outcome | None]
    unfinished_tasks: int
    futures: list[Future[Calls]] = field(default_factory=list)
    missing: str = "stopped"


class Dispatcher:
    def __init__(
        self,
        taker: Taker,
        function: Simulator,
        executor: Executor | None,
        workers: int | None,
        say: Callable[[str], None],
    ) -> None:
        self.queries_run = 0
        self._taker = taker
        self._function = function
        self._executor = executor
        self._say = say
        self._pace = Pace(executor, workers)
        self._reporters = ThreadPoolExecutor(REPORTING_THREADS, "equilibrist-report")
        # The tasks for the caller's thread. None tells it to stop.
        self._own_tasks: queue.SimpleQueue[tuple[Future[Calls], Callable[[], Calls]] | None] = queue.SimpleQueue()
        # It guards all that follows.
        self._changed = threading.Condition()
        self._running: set[Assignment] = set()
        self._reporting = 0
        self._queries_under_way = 0
        self._is_stopping = False
        self._error: BaseException | None = None

    def run(self, first_wait: float = 0, idle: float = 0) -> None:
        """Works until the game has had no unfinished job for `idle` seconds, or for `first_wait` before any lease."""
        if isinstance(self._executor, ProcessPoolExecutor):
            # The pool forks at its first task, which is safe only before our threads start.
            self._executor.submit(int)
        fetcher = threading.Thread(target=self._fetch, args=(first_wait, idle), name="equilibrist-fetch", daemon=True)
        fetcher.start()
        try:
            self._run_own_tasks()
        except BaseException as interrupt:
            self._stop(interrupt)
        try:
            self._wind_down(fetcher)
        finally:
            self._taker.close()
            self._reporters.shutdown(wait=False)
        if self._error:
            raise self._error

    def _run_own_tasks(self) -> None:
        while not self._is_stopping:
            # Without a time limit, Windows would not deliver Ctrl-C.
            with contextlib.suppress(queue.Empty):
                task = self._own_tasks.get(timeout=0.5)
                if task and task[0].set_running_or_notify_cancel():
                    task[0].set_result(task[1]())

    def _stop(self, error: BaseException | None = None) -> None:
        with self._changed:
            self._error = self._error or error
            self._is_stopping = True
            self._changed.notify_all()
        self._own_tasks.put(None)

    def _fetch(self, first_wait: float, idle: float) -> None:
        leave_at = time.monotonic() + first_wait
        try:
            while self._wait_for_room():
                may_leave = time.monotonic() >= leave_at
                lease = self._taker.take(self._pace.lease_size(), POLL_SECONDS, while_running=may_leave)
                if lease:
                    self._submit(lease)
                if not self._taker.jobs_have_ended:
                    leave_at = time.monotonic() + idle
                elif may_leave:
                    self._stop()
        except BaseException as error:
            self._stop(error)

    def _wait_for_room(self) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._is_stopping or self._pace.wants_more(self._queries_under_way))
            return not self._is_stopping

    def _submit(self, lease: Lease) -> None:
        size = self._pace.task_size(len(lease))
        starts = range(0, len(lease), size)
        assignment = Assignment(lease, [None] * len(lease), len(starts))
        with self._changed:
            self._running.add(assignment)
            self._queries_under_way += len(lease)
        for start in starts:
            queries = lease.queries[start : start + size]
            future = self._start_task(lease, queries)
            assignment.futures.append(future)
            future.add_done_callback(partial(self._on_task_done, assignment, start, len(queries)))

    def _start_task(self, lease: Lease, queries: list[Query]) -> Future[Calls]:
        arguments = (self._function, queries, lease.params, lease.metrics, lease.id)
        future: Future[Calls] = Future()
        if self._is_stopping:
            future.cancel()
        elif self._executor is None:
            self._own_tasks.put((future, partial(run_calls, *arguments)))
        else:
            try:
                return self._executor.submit(run_calls, *arguments)
            except Exception as error:
                self._stop(error)
                future.cancel()
        return future

    def _on_task_done(self, assignment: Assignment, start: int, count: int, future: Future[Calls]) -> None:
        with self._changed:
            if assignment not in self._running:
                return
            if not future.cancelled():
                self._take_outcomes(assignment, start, future)
            if self._executor:
                self._queries_under_way -= count
            assignment.unfinished_tasks -= 1
            if assignment.unfinished_tasks == 0:
                self._report_soon(assignment)
            self._changed.notify_all()

    def _take_outcomes(self, assignment: Assignment, start: int, future: Future[Calls]) -> None:
        error = future.exception()
        if error is None:
            calls = future.result()
            done = len(calls.outcomes)
            assignment.outcomes[start : start + done] = calls.outcomes
            self.queries_run += done
            if done > 0:
                self._pace.record(done, calls.seconds)
            is_failure = isinstance(calls.error, Exception)
            error = _simulator_error(assignment.lease, start + done, calls) if is_failure else calls.error
        # Ctrl-C may end a pool's processes too, which says nothing about the queries that they were running.
        if isinstance(error, Exception) and not isinstance(self._error, KeyboardInterrupt):
            assignment.missing = "lost"
        if error:
            self._stop(error)

    def _report_soon(self, assignment: Assignment) -> None:
        self._running.remove(assignment)
        self._reporting += 1
        self._reporters.submit(self._report, assignment)

    def _report(self, assignment: Assignment) -> None:
        try:
            self._taker.report(assignment.lease, assignment.outcomes, assignment.missing)
        except BaseException as error:
            self._stop(error)
        with self._changed:
            self._reporting -= 1
            if not self._executor:
                # A lone caller asks only after it has told. Otherwise the job would draw ahead for a second one.
                self._queries_under_way -= len(assignment.lease)
            self._changed.notify_all()

    def _wind_down(self, fetcher: threading.Thread) -> None:
        """Calls off the tasks that have not begun, and stores the outcomes of all others."""
        self._cancel_tasks()
        fetcher.join(2 * POLL_SECONDS)
        self._cancel_tasks()
        try:
            if self._executor and self._error:
                self._wait_for_running_tasks()
        finally:
            with self._changed:
                for assignment in list(self._running):
                    self._report_soon(assignment)
                self._changed.wait_for(lambda: self._reporting == 0, LAST_REPORT_SECONDS)

    def _cancel_tasks(self) -> None:
        with self._changed:
            futures = [future for assignment in self._running for future in assignment.futures]
        for future in futures:
            future.cancel()

    def _wait_for_running_tasks(self) -> None:
        with self._changed:
            if not self._changed.wait_for(lambda: not self._running, 1):
                self._say("Waiting for the calls under way, to keep their samples. Press Ctrl-C to drop them.")
            while self._running:
                self._changed.wait(0.5)


def _simulator_error(lease: Lease, position: int, calls: Calls) -> SimulatorError:
    profile, seed = lease.queries[position]
    cause = calls.error
    place = f"The simulator failed at profile {profile!r} with seed {seed}"
    place += f" and params {lease.params!r:.500}" if lease.params else ""
    if isinstance(cause, BadOutcome):
        error = SimulatorError(f"{place}: {cause}.")
    else:
        is_remote = cause is None or cause.__traceback__ is None
        where = f"\n\nIn the worker:\n{calls.traceback}" if is_remote else ""
        error = SimulatorError(f"{place}: {type(cause).__name__}: {cause}{where}")
        error.__cause__ = cause
    error.profile, error.seed, error.params = profile, seed, lease.params
    return error
