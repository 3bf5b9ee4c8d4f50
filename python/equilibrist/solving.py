"""The three ways to answer a job's queries: `solve`, an ask-and-tell `Run`, and `work` on other machines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from typing import Any

from .calls import BadOutcome, Simulator, params_style, read_outcome
from .dispatch import Dispatcher
from .errors import JobFailed, Problem
from .fields import Json, split_fields
from .fingerprint import fingerprint, name_of
from .games import Game, Result
from .leases import Lease, Taker
from .progress import Progress, Setting
from .reply import Reply
from .resuming import Launch, Tag
from .service import Folder, Service, connect

# Leases renew themselves, so they can be short, and the work of a node that dies is soon offered again.
LEASE_MS = 60_000

# How long `work` waits for a job that has not been posted yet.
FIRST_WAIT_SECONDS = 5

# How long one request of `ask` waits for work.
ASK_SECONDS = 10

# A function may count its calls or fill a cache. This maps its fingerprint after a broken run to the one before.
_fingerprints_before: dict[str, str] = {}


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

    After Ctrl-C, an exception or a crash, the same call resumes, unless `fresh` is set. `resume=True` also builds on
    a run that is complete, asked another question, or ran an edited function whose payoffs are the same.
    `continue_from` names the run to build on.

    `url` and `token` name a running service. Without them one is started, with its database in the folder `state`.
    """
    if not callable(simulate):
        raise TypeError("solve takes a function (profile, seed) -> utilities. For a file or an array, use load.")
    if fresh and (resume or continue_from):
        raise ValueError("fresh=True starts over, so it cannot go with resume= or continue_from=.")
    game, job = _external(fields)
    for design in game.get("designs") or [{}]:
        params_style(simulate, {**game["simulator"].get("params", {}), **design.get("params", {})})
    service = connect(url, token, state)
    display = Progress(progress)
    code = fingerprint(simulate)
    code = _fingerprints_before.get(code, code)
    launch = Launch(service, game, job, Tag.of(name_of(simulate), code, game, job), display.say)

    def finish(result: Result) -> Result:
        taker = Taker(service.connection, result.job["gameId"])
        try:
            with display.watching(service.connection, result.id):
                Dispatcher(taker, simulate, executor, workers, display.say).run()
        except Problem as problem:
            # A result that ends the job is refused too, and the job says why.
            if problem.code != "impossible":
                raise
        display.finish(result.wait().job)
        return result

    try:
        try:
            return finish(
                _job_of(service, launch, continue_from, resume)
                or (launch.afresh() if fresh else launch.resume_if_same())
            )
        except JobFailed as failure:
            if resume or not launch.has_resumed or failure.code != "conflict":
                raise
        display.say(f"Starting afresh, since {name_of(simulate)} no longer gives the results that were saved.")
        return finish(launch.afresh())
    except BaseException:
        _fingerprints_before[fingerprint(simulate)] = code
        raise


def _external(fields: Json) -> tuple[Json, Json]:
    game, job = split_fields(fields)
    game["simulator"] = {"type": "external", "leaseMs": LEASE_MS, **game.get("simulator", {})}
    return game, job


def _job_of(service: Service, launch: Launch, continue_from: Result | str | None, resume: bool) -> Result | None:
    """The job that builds on earlier samples, if the user asked for that."""
    if continue_from:
        return launch.build_on(service.job(continue_from if isinstance(continue_from, str) else continue_from.id))
    return launch.resume() if resume else None


class Run:
    """A job whose queries you answer yourself. Iterating over it asks for leases until the job ends."""

    def __init__(self, service: Service, result: Result) -> None:
        self.game_id: str = result.job["gameId"]
        self.job_id = result.id
        self._service = service
        self._taker = Taker(service.connection, self.game_id)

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
        results = list(results)
        if len(results) != len(lease):
            raise ValueError(f"The lease has {len(lease)} queries, and there are {len(results)} results.")
        outcomes = []
        for (profile, seed), returned in zip(lease.queries, results, strict=True):
            try:
                outcomes.append(read_outcome(returned, len(profile), lease.metrics))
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

    There is no function to recognise, so it resumes only with `resume=True`: the latest run of the same `name`.
    """
    game, job = _external(fields)
    if resume and "name" not in game:
        raise ValueError("resume=True finds the earlier run by its name=. Give one, or pass continue_from=.")
    service = connect(url, token, state)
    launch = Launch(service, game, job, Tag.of("", "", game, job), Progress(None).say)
    return Run(service, _job_of(service, launch, continue_from, resume) or launch.afresh())


def work(
    simulate: Simulator,
    game_id: str,
    *,
    executor: Executor | None = None,
    workers: int | None = None,
    idle: float = 0,
    url: str | None = None,
    token: str | None = None,
    state: Folder | None = None,
) -> int:
    """Answers the queries of a game's jobs, as one of any number of takers, and returns how many it ran.

    It returns once the game has had no unfinished job for `idle` seconds. `token` may be the service's worker token.
    """
    taker = Taker(connect(url, token, state).connection, game_id)
    dispatcher = Dispatcher(taker, simulate, executor, workers, Progress(None).say)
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
    definition, job = _external(fields)
    service = connect(url, token, state)
    if continue_from:
        earlier = service.job(continue_from) if isinstance(continue_from, str) else continue_from
        definition["extends"], job["continueFrom"] = earlier.job["gameId"], earlier.id
    game = Game(service.connection, service.connection.call("POST", "/v1/games", definition))
    try:
        return Reply(service.connection.call("POST", "/v1/jobs?dryRun=true", {**job, "gameId": game.id}))
    finally:
        game.delete()
