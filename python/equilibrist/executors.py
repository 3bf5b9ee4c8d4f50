"""Finds out whether an executor can run the simulator, before any query depends on it."""

from __future__ import annotations

import secrets
from concurrent.futures import Executor

from .calls import Simulator, name_of
from .errors import EquilibristError
from .params import OwnParams

NO_EXECUTOR = (
    "executor= takes a concurrent.futures.Executor, and {kind} is none: {reason}. A batch scheduler such as "
    "submitit would also queue a job for every few calls. Call equilibrist.start, and let each of the scheduler's "
    "jobs run equilibrist.work."
)

CANNOT_LOAD = (
    "The executor's workers cannot load {function}, so no query was run. {error}\n"
    "A process pool needs a function that it can pickle and import: define it at the top level of a module, not as a "
    'lambda or in a notebook. In a script, call solve under `if __name__ == "__main__":`. On a cluster, install that '
    "module and this package on the workers."
)


def _load(*sent: object) -> None:
    """Reaching this function shows that its arguments could be loaded."""


def check_executor(executor: Executor | None, function: Simulator, params: OwnParams) -> None:
    """It also makes a process pool fork, which is safe only before the dispatcher's threads start."""
    if executor is None:
        return
    kind = type(executor).__name__
    if not hasattr(executor, "submit"):
        raise TypeError(NO_EXECUTOR.format(kind=kind, reason="it has no submit"))
    # The token keeps Dask from answering out of its cache.
    future = executor.submit(_load, function, params, secrets.token_hex(8))
    if not hasattr(future, "add_done_callback"):
        if hasattr(future, "cancel"):
            future.cancel()
        raise TypeError(NO_EXECUTOR.format(kind=kind, reason="its jobs do not tell when they are done"))
    try:
        future.result()
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise EquilibristError(CANNOT_LOAD.format(function=name_of(function), error=cause)) from error
