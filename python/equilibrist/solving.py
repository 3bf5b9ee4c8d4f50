"""The three ways to answer a job's queries: `solve`, an ask-and-tell `Run`, and `work` on other machines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from typing import Any

from .calls import Simulator, name_of, params_style
from .dispatch import Dispatcher
from .errors import Problem
from .executors import check_executor
from .fields import Json, split_fields
from .games import Game, Result
from .leases import Lease, Taker
from .outcomes import BadOutcome, read_outcome
from .params import OwnParams
from .progress import Progress, Setting
from .reply import Reply
from .resuming import Launch
from .service import Folder, Service, connect
from .tag import Tag

# Leases renew themselves, so they can be short, and the work of a node that dies is soon offered again.
LEASE_MS = 60_000

# How long `work` waits for a job that has not been posted yet.
FIRST_WAIT_SECONDS = 5

# How long one request of `ask` waits for work.
ASK_SECONDS = 10


def solve(
    simulate: Simulator,
    *,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: Setting = None,
    resume: bool = False,
    fresh: bool = False,
    continue_from: Result | str | None = None,
    url: str | None = None,
    token: str | None = None,
    state: Folder | None = None,
    **fields: Any,
) -> Result:
    """Calls `simulate(profile, seed)` until the goal is met, and returns what was found.

    `fields` are those of a game and of a job, in snake case: `players`, `range`, `goal`, `epsilon`, `max_queries` and
    so on. `executor` spreads the calls, and `workers` says how many it runs at once if it is not Python's own.

    Each call is a new run, unless `resume=True` takes up the latest run of a function of this name, or `continue_from`
    names one. Either is your word that the payoffs are unchanged. `fresh=True` disregards earlier runs altogether.

    `url` and `token` name a running service. Without them one is started, with its database in the folder `state`.
    """
    if not callable(simulate):
        raise TypeError("solve takes a function (profile, seed) -> utilities. For a file or an array, use load.")
    if fresh and (resume or continue_from):
        raise ValueError("fresh=True starts over, so it cannot go with resume= or continue_from=.")
    params = OwnParams.of(fields)
    for each in params.of_designs:
        params_style(simulate, each)
    check_executor(executor, simulate, params)
    service = connect(url, token, state)
    game, job = _external(service, fields)
    display = Progress(progress)
    launch = Launch(service, game, job, Tag.of(name_of(simulate), game, job, params), display.say)
    result = launch.afresh() if fresh else launch.begin(resume, continue_from)
    taker = Taker(service.connection, result.job["gameId"], params)
    taker.stream_owners.update(launch.earlier_streams)
    try:
        with display.watching(service.connection, result.id):
            Dispatcher(taker, simulate, executor, workers, display.say, is_only_taker=not taker.stream_owners).run()
    except Problem as problem:
        # A result that ends the job is refused too, and the job says why.
        if problem.code != "impossible":
            raise
    display.finish(result.wait().job)
    return result


def _external(service: Service, fields: Json) -> tuple[Json, Json]:
    game, job = split_fields(fields, service.connection.goal_fields)
    game["simulator"] = {"type": "external", "leaseMs": LEASE_MS, **game.get("simulator", {})}
    return game, job


class Run:
    """A job whose queries you answer yourself. Iterating over it asks for leases until the job ends."""

    def __init__(self, service: Service, result: Result, params: OwnParams) -> None:
        self.game_id: str = result.job["gameId"]
        self.job_id = result.id
        self._service = service
        self._taker = Taker(service.connection, self.game_id, params)

    @property
    def job(self) -> Json:
        """The job as it is now."""
        return self._service.job(self.job_id).job

    @property
    def done(self) -> bool:
        """Whether `ask` has found that the job has ended."""
        return self._taker.jobs_have_ended

    @property
    def held(self) -> list[Lease]:
        """The leases that have been neither told nor released."""
        return self._taker.held

    def ask(self, max_queries: int | None = None, wait: float | None = None) -> Lease | None:
        """The next lease, which renews itself until it is told. None once the job has ended, or after `wait` seconds.

        A job waits for the results of each round. So give a `wait` when you ask while you hold other leases.
        """
        lease = self._taker.take(max_queries, ASK_SECONDS if wait is None else wait)
        if wait is None and not (lease or self.done) and self.held:
            Progress(None).say("The job waits for the leases in run.held. Tell their results, or release them.")
        while wait is None and not (lease or self.done):
            lease = self._taker.take(max_queries, ASK_SECONDS)
        return lease

    def tell(self, lease: Lease, results: Iterable[Any]) -> None:
        """Stores what the simulator returned for each query of the lease, in order."""
        if hasattr(results, "columns") or hasattr(results, "keys"):
            raise TypeError("The results must be a list or an array in the lease's order, with no labels of their own.")
        results = list(results)
        if len(results) != len(lease):
            raise ValueError(f"The lease has {len(lease)} queries, and there are {len(results)} results.")
        outcomes = []
        for (profile, seed), returned in zip(lease.queries, results, strict=True):
            try:
                outcomes.append(read_outcome(returned, profile, lease.seats, lease.metrics))
            except BadOutcome as fault:
                raise ValueError(f"At profile {profile!r} with seed {seed}, {fault}.") from None
        self._taker.report(lease, outcomes)

    def release(self, lease: Lease) -> None:
        """Gives back a lease that could not be run. Its queries are offered again at once."""
        self._taker.report(lease, [None] * len(lease), "lost")

    def result(self, progress: Setting = None) -> Result:
        """Waits for the job to end, and returns what it found."""
        with Progress(progress).watching(self._service.connection, self.job_id):
            return self._service.job(self.job_id).wait()

    def cancel(self) -> Result:
        """Ends the job now, and returns what it has found."""
        return self._service.job(self.job_id).cancel()

    def __iter__(self) -> Iterator[Lease]:
        return iter(self.ask, None)

    def __repr__(self) -> str:
        return f"<Run of {self.job_id} on {self.game_id}>"


def start(
    *,
    resume: bool = False,
    continue_from: Result | str | None = None,
    url: str | None = None,
    token: str | None = None,
    state: Folder | None = None,
    **fields: Any,
) -> Run:
    """Starts a job as `solve` does, and leaves its queries to an ask-and-tell loop or to `work`.

    There is no function to go by, so `resume=True` takes up the latest run of the same `name`.
    """
    if resume and not fields.get("name"):
        raise ValueError("resume=True finds the earlier run by its name=. Give one, or pass continue_from=.")
    params = OwnParams.of(fields)
    service = connect(url, token, state)
    game, job = _external(service, fields)
    launch = Launch(service, game, job, Tag.of("", game, job, params), Progress(None).say)
    # With neither a function nor a name, nothing ties a run to an earlier one.
    result = launch.begin(resume, continue_from) if continue_from or "name" in game else launch.afresh()
    return Run(service, result, params)


def work(
    simulate: Simulator,
    game_id: str,
    *,
    executor: Executor | None = None,
    workers: int | None = None,
    idle: float = 0,
    follow: bool = False,
    params: Json | None = None,
    designs: Any = None,
    url: str | None = None,
    token: str | None = None,
    state: Folder | None = None,
) -> int:
    """Answers the queries of a game's jobs, as one of any number of takers, and returns how many it ran.

    It returns once the game has had no unfinished job for `idle` seconds. `token` may be the service's worker token.
    With `follow`, it moves on to the newest game that extends this one. `params` and `designs` are those that the game
    was started with, and are needed only if JSON cannot carry them as they are.
    """
    own_params = OwnParams.of({"params": params, "designs": designs})
    check_executor(executor, simulate, own_params)
    taker = Taker(connect(url, token, state).connection, game_id, own_params, follow=follow)
    say = Progress(None).say
    if idle > 0:
        say(f"Answering the jobs of {game_id}, until it has had none for {idle:g} seconds.")
    dispatcher = Dispatcher(taker, simulate, executor, workers, say, is_only_taker=False)
    dispatcher.run(max(idle, FIRST_WAIT_SECONDS), idle)
    return dispatcher.queries_run


def forecast(
    *,
    continue_from: Result | str | None = None,
    url: str | None = None,
    token: str | None = None,
    state: Folder | None = None,
    **fields: Any,
) -> Reply:
    """How many queries `solve` would need with these fields. It runs none."""
    service = connect(url, token, state)
    definition, job = _external(service, fields)
    if continue_from:
        earlier = service.job(continue_from) if isinstance(continue_from, str) else continue_from
        definition["extends"], job["continueFrom"] = earlier.job["gameId"], earlier.id
    game = Game(service.connection, service.connection.call("POST", "/v1/games", definition))
    try:
        return Reply(service.connection.call("POST", "/v1/jobs?dryRun=true", {**job, "gameId": game.id}))
    finally:
        game.delete()
