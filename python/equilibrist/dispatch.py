"""Keeps a function busy with a game's leases.

One thread fetches leases and submits their queries as tasks, and a few others report each lease when its tasks are
done. The caller's thread only waits or, with no executor, runs the tasks. So Ctrl-C never breaks into a request.
"""

from __future__ import annotations

import contextlib
import queue
import secrets
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from .calls import Calls, Simulator, Task, draws_on, run_task
from .errors import SimulatorError
from .generators import Stream
from .leases import Lease, Taker
from .outcomes import BadOutcome, Outcome
from .pace import Pace

# How long one request waits for work. Stopping waits for that request, since it may bring a lease to give back.
POLL_SECONDS = 1.0

REPORTING_THREADS = 4

# On stopping, a service that is away gets this long to come back and take the last results.
LAST_REPORT_SECONDS = 15

COPIED_GENERATOR = (
    "The simulator draws from a generator ({kind}) that was made outside the call. Another worker, or an earlier run, "
    "has a copy in the same state, so they repeat each other and the samples are not independent. Make the generator "
    "inside the function, from its seed: random.Random(seed) or numpy.random.default_rng(seed)."
)


@dataclass(eq=False)
class Assignment:
    """A lease under way."""

    lease: Lease
    outcomes: list[Outcome | None]
    unfinished_tasks: int
    futures: list[Future[Calls]] = field(default_factory=list)
    missing: str = "stopped"
    # The lasting generators that its calls drew from, each with a task that did.
    streams: dict[Stream, Task] = field(default_factory=dict)


class Dispatcher:
    def __init__(
        self,
        taker: Taker,
        function: Simulator,
        executor: Executor | None,
        workers: int | None,
        say: Callable[[str], None],
        *,
        is_only_taker: bool,
    ) -> None:
        """`is_only_taker` says that no other process has drawn, or will draw, samples of the job."""
        self.queries_run = 0
        self._taker = taker
        self._function = function
        self._executor = executor
        self._say = say
        self._pace = Pace(executor, workers)
        self._reporters = ThreadPoolExecutor(REPORTING_THREADS, "equilibrist-report")
        # The tasks for the caller's thread. None tells it to stop.
        self._own_tasks: queue.SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = queue.SimpleQueue()
        # It guards all that follows.
        self._changed = threading.Condition()
        self._running: set[Assignment] = set()
        self._reporting = 0
        self._queries_under_way = 0
        self._is_stopping = False
        self._error: BaseException | None = None
        in_one_process = executor is None or isinstance(executor, ThreadPoolExecutor)
        self._watched_run = None if in_one_process and is_only_taker else secrets.token_hex(8)
        # Set from when a generator is found to be a copy until that proves harmless.
        self._suspects_copies = False

    def run(self, first_wait: float = 0, idle: float = 0) -> None:
        """Works until the game has had no unfinished job for `idle` seconds, or for `first_wait` before any lease."""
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
            self._changed.wait_for(lambda: self._is_stopping or self._has_room())
            return not self._is_stopping

    def _has_room(self) -> bool:
        return not self._suspects_copies and self._pace.wants_more(self._queries_under_way)

    def _submit(self, lease: Lease) -> None:
        size = self._pace.task_size(len(lease))
        starts = range(0, len(lease), size)
        assignment = Assignment(lease, [None] * len(lease), len(starts))
        with self._changed:
            self._running.add(assignment)
            self._queries_under_way += len(lease)
        for start in starts:
            queries = lease.queries[start : start + size]
            task = Task(self._function, queries, lease.params, lease.seats, lease.metrics, lease.id, self._watched_run)
            future = self._start_task(task)
            assignment.futures.append(future)
            future.add_done_callback(partial(self._on_task_done, assignment, start, task))

    def _start_task(self, task: Task) -> Future[Calls]:
        future: Future[Calls] = Future()
        if self._is_stopping:
            future.cancel()
        elif self._executor is None:
            self._own_tasks.put((future, partial(run_task, task)))
        else:
            try:
                return self._executor.submit(run_task, task)
            except Exception as error:
                self._stop(error)
                future.cancel()
        return future

    def _on_task_done(self, assignment: Assignment, start: int, task: Task, future: Future[Calls]) -> None:
        with self._changed:
            if assignment not in self._running:
                return
            if not future.cancelled():
                self._take_outcomes(assignment, start, task, future)
            if self._executor:
                self._queries_under_way -= len(task.queries)
            assignment.unfinished_tasks -= 1
            if assignment.unfinished_tasks == 0:
                self._report_soon(assignment)
            self._changed.notify_all()

    def _take_outcomes(self, assignment: Assignment, start: int, task: Task, future: Future[Calls]) -> None:
        error = future.exception()
        if error is None:
            calls = future.result()
            done = len(calls.outcomes)
            assignment.outcomes[start : start + done] = calls.outcomes
            self.queries_run += done
            if done > 0:
                assignment.streams |= dict.fromkeys(calls.streams, replace(task, queries=task.queries[:done]))
                self._pace.record(done, calls.seconds)
            is_failure = isinstance(calls.error, Exception)
            error = _simulator_error(assignment.lease, start + done, calls) if is_failure else calls.error
        # Ctrl-C may end a pool's processes too, which says nothing about the queries that they were running.
        if isinstance(error, Exception | SystemExit) and not isinstance(self._error, KeyboardInterrupt):
            assignment.missing = "lost"
        if error:
            self._stop(error)

    def _may_store(self, assignment: Assignment) -> bool:
        """Whether its outcomes are free of another generator's draws. While that is in doubt, it waits."""
        for stream, task in assignment.streams.items():
            if self._watched_run and self._taker.is_copy(stream):
                with self._changed:
                    if self._watched_run and not self._suspects_copies:
                        self._suspects_copies = True
                        self._own_tasks.put((Future(), partial(self._judge_copies, task, stream.kind)))
                    self._changed.wait_for(lambda: self._is_stopping or not self._suspects_copies)
                    return not self._suspects_copies
        return True

    def _judge_copies(self, task: Task, kind: str) -> None:
        """Copies of a generator do no harm if each call seeds it. Running one task twice tells."""
        if self._executor.submit(draws_on, task, kind).result() if self._executor else draws_on(task, kind):
            error = SimulatorError(COPIED_GENERATOR.format(kind=kind))
            (error.profile, error.seed), error.params = task.queries[0], task.params
            raise error
        with self._changed:
            self._suspects_copies, self._watched_run = False, None
            self._changed.notify_all()

    def _report_soon(self, assignment: Assignment) -> None:
        self._running.remove(assignment)
        self._reporting += 1
        self._reporters.submit(self._report, assignment)

    def _report(self, assignment: Assignment) -> None:
        try:
            outcomes = assignment.outcomes if self._may_store(assignment) else [None] * len(assignment.lease)
            self._taker.report(assignment.lease, outcomes, assignment.missing)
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
