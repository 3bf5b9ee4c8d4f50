"""The errors that the package raises."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar

from .fields import Json, snake_case
from .text import printable

if TYPE_CHECKING:
    from .games import Result

SomeProblem = TypeVar("SomeProblem", bound="Problem")

# What each of the service's remedies comes to in Python.
HINTS = {
    "widen-range": "Call again with a wider range= (or metrics=) and resume=True, which keeps the samples.",
    "declare-failures": 'To make that statement, call again with failures="independent" and resume=True.',
    "repair-simulator": "Once the simulator works, call again with resume=True, which keeps the samples.",
    "assume-unchanged": (
        "For a new run, leave out resume= and continue_from=. If the function still plays the same game, add "
        "assume_unchanged=True."
    ),
    "start-afresh": "For a new run, leave out resume= and continue_from=.",
}


class EquilibristError(Exception):
    """The base of every error of this package."""


class ServiceUnavailable(EquilibristError):
    """The service could not be started or reached."""


class Problem(EquilibristError):
    """The service refused a request. `code` tells the kinds apart, as in the HTTP API.

    If it asks how to read a file, `choices` has the answers. Each has a `label`, and the `options` to call again with.
    """

    def __init__(self, detail: str, code: str = "internal") -> None:
        super().__init__(detail)
        self.code = code
        self.choices: list[Json] = []

    @classmethod
    def from_reply(cls: type[SomeProblem], reply: Json) -> SomeProblem:
        choices = reply.get("choices", [])
        lines = [reply["detail"], *map(_as_arguments, choices), HINTS.get(reply.get("remedy", ""))]
        problem = cls("\n".join(filter(None, lines)), reply["code"])
        problem.choices = choices
        return problem


def _as_arguments(choice: Json) -> str:
    arguments = ", ".join(f"{snake_case(name)}={value!r}" for name, value in choice["options"].items())
    return printable(f"  {arguments}: {choice['label']}")


class JobFailed(Problem):
    """The job ended without an answer. `result` has what it found until then."""

    result: Result


class SimulatorError(EquilibristError):
    """The simulator raised an exception, which is this one's `__cause__`, or returned something unusable."""

    profile: list[Any]
    seed: int
    params: dict[str, Any]
