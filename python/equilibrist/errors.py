"""The errors that the package raises."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .games import Result


class EquilibristError(Exception):
    """The base of every error of this package."""


class ServiceUnavailable(EquilibristError):
    """The service could not be started or reached."""


class Problem(EquilibristError):
    """The service refused a request. `code` tells the kinds apart, as in the HTTP API."""

    def __init__(self, detail: str, code: str = "internal") -> None:
        super().__init__(detail)
        self.code = code


class JobFailed(Problem):
    """The job ended without an answer. `result` has what it found until then."""

    result: Result


class SimulatorError(EquilibristError):
    """The simulator raised an exception, which is this one's `__cause__`, or returned something unusable."""

    profile: list[Any]
    seed: int
    params: dict[str, Any]
