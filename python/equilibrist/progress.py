"""Shows how a job is getting on."""

from __future__ import annotations

import contextlib
import sys
import threading
from collections.abc import Callable, Iterator

from .connection import Connection
from .errors import EquilibristError
from .fields import Json
from .text import duration, printable, upper_bound

# None shows a line in a terminal or a notebook, and logs one now and then elsewhere. A function is given the job.
Setting = bool | Callable[[Json], object] | None

LIVE_SECONDS = 0.5
LOG_SECONDS = 30.0


def describe(job: Json) -> str:
    parts = [f"{job['progress']['fraction']:.0%}", f"{job['queries']:,} queries"]
    if job["achievedEpsilon"] is not None:
        parts.append(f"ε = {upper_bound(job['achievedEpsilon'])}")
    if job["progress"]["etaSeconds"] is not None:
        parts.append(f"about {duration(job['progress']['etaSeconds'])} left")
    return printable(job.get("notice") or ", ".join(parts))


class Progress:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._is_live = setting is True or sys.stderr.isatty() or "ipykernel" in sys.modules
        self._width = 0
        self._warned: set[str] = set()

    def say(self, message: str) -> None:
        """Tells what happens to the user's samples, which `progress=False` does not silence."""
        self._erase()
        print(message, file=sys.stderr, flush=True)

    @contextlib.contextmanager
    def watching(self, connection: Connection, job_id: str) -> Iterator[None]:
        done = threading.Event()
        seconds = LIVE_SECONDS if self._is_live or callable(self._setting) else LOG_SECONDS

        def watch() -> None:
            while self._setting is not False and not done.wait(seconds):
                with contextlib.suppress(EquilibristError):
                    self._show(connection.call("GET", f"/v1/jobs/{job_id}"))

        thread = threading.Thread(target=watch, name="equilibrist-progress", daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join(1)
            self._erase()

    def finish(self, job: Json) -> None:
        if callable(self._setting):
            self._setting(job)

    def _show(self, job: Json) -> None:
        if callable(self._setting):
            self._setting(job)
            return
        for warning in job["warnings"] if job["status"] == "running" else []:
            if warning not in self._warned:
                self._warned.add(warning)
                self.say(f"Warning: {printable(warning)}")
        if self._is_live:
            line = describe(job)
            print(f"\r{line:{self._width}}", end="", file=sys.stderr, flush=True)
            self._width = len(line)
        else:
            self.say(describe(job))

    def _erase(self) -> None:
        if self._width > 0:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)
            self._width = 0
