"""Equilibria, regret and welfare of a game that exists only as a noisy simulator, with guaranteed bounds.

Start with `solve`. All mathematics is done by the Equilibrist service, which is started when none is named.
"""

from .errors import EquilibristError, JobFailed, Problem, ServiceUnavailable, SimulatorError
from .fields import interval
from .games import Game, Result
from .leases import Lease
from .reply import Reply
from .service import Service, connect, load
from .solving import Run, forecast, solve, start, work

__version__ = "0.3.0"

__all__ = [
    "EquilibristError",
    "Game",
    "JobFailed",
    "Lease",
    "Problem",
    "Reply",
    "Result",
    "Run",
    "Service",
    "ServiceUnavailable",
    "SimulatorError",
    "connect",
    "forecast",
    "interval",
    "load",
    "solve",
    "start",
    "work",
]
