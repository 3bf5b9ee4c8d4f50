"""Gets the job for one call: a new one, or with the user's word one that goes on from earlier samples.

Each new job has a game of its own, so two calls at the same time never answer each other's queries.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from dataclasses import replace

from .errors import Problem
from .fields import Json, other_arguments
from .games import Game, Result, has_ended
from .service import Service
from .tag import Tag

# A local service runs every unfinished job. Beyond this many with no takers, the oldest are cancelled, and can still
# be resumed.
MOST_ABANDONED = 16


def _tag_of(game: Game) -> Tag:
    return Tag.parse(game.definition.get("simulator", {}).get("tag"))


def _is_complete(result: Result) -> bool:
    return result.job["status"] in ("succeeded", "exhausted")


class Launch:
    def __init__(self, service: Service, game: Json, job: Json, tag: Tag, say: Callable[[str], None]) -> None:
        # See `Tag.streams`. It stays empty for a job that has no earlier samples.
        self.earlier_streams: dict[str, str] = {}
        self._service = service
        self._game = game
        self._job = job
        self._tag = tag
        self._say = say

    def begin(self, resume: bool, continue_from: Result | str | None) -> Result:
        if continue_from:
            earlier = self._service.job(continue_from if isinstance(continue_from, str) else continue_from.id)
            return self._go_on(earlier, is_unfinished=not has_ended(earlier.job))
        runs = self._earlier_runs()
        if not runs:
            return self.afresh()
        if resume:
            return self._go_on(runs[-1], is_unfinished=not _is_complete(runs[-1]))
        result = self.afresh()
        latest = runs[-1].job
        if not _is_complete(runs[-1]) and latest["queries"] > 0 and not latest.get("refuted"):
            self._say(
                f"This is a new run, as resume=True was not given. An unfinished one has {latest['queries']:,} "
                f'samples. If the payoffs are unchanged, continue_from="{latest["id"]}" takes them up.'
            )
        return result

    def afresh(self) -> Result:
        if self._service.is_local:
            abandoned = [result for result in self._service.jobs(status="running") if result.job.get("notice")]
            for result in abandoned[:-MOST_ABANDONED]:
                result.cancel()
        return self._post(self._tag, {}, self._job)

    def _earlier_runs(self) -> list[Result]:
        """The jobs of a function of this name under these rules, oldest first."""
        key = (self._tag.function, self._tag.rules)
        ids = {game.id for game in self._service.games() if ((tag := _tag_of(game)).function, tag.rules) == key}
        return [result for result in self._service.jobs() if result.job["gameId"] in ids] if ids else []

    def _go_on(self, earlier: Result, *, is_unfinished: bool) -> Result:
        """An unfinished run of the same question is finished within its budget. Any other is built on."""
        tag = _tag_of(earlier.game)
        self.earlier_streams = tag.streams
        if not is_unfinished or tag.question != self._tag.question:
            return self._build_on(earlier, tag, 0)
        is_same_job = tag.game == self._tag.game and not self._job.get("assumeUnchanged")
        if is_same_job and not has_ended(earlier.job):
            self._service.connection.call("DELETE", f"/v1/games/{earlier.job['gameId']}/leases")
            earlier = self._service.job(earlier.id)
        spent = tag.spent + earlier.job["queries"]
        if spent > 0:
            self._say(f"Resuming after {spent:,} queries.")
        if is_same_job and not has_ended(earlier.job):
            return earlier
        return self._build_on(earlier, tag, spent + earlier.job["aheadQueries"])

    def _build_on(self, earlier: Result, old: Tag, spent: int) -> Result:
        job = {**self._job, "continueFrom": earlier.id}
        if spent and "maxQueries" in job:
            job["maxQueries"] = max(1, job["maxQueries"] - spent)
        tag = replace(
            self._tag,
            spent=spent,
            streams=old.streams or self._tag.streams,
            params_altered=old.params_altered or self._tag.params_altered,
            floats=self._tag.floats if "players" in self._game else old.floats,
        )
        return self._post(tag, {"extends": earlier.job["gameId"]}, job, earlier)

    def _post(self, tag: Tag, base: Json, job: Json, earlier: Result | None = None) -> Result:
        connection = self._service.connection
        simulator = {**self._game["simulator"], "tag": str(tag)}
        body = {**({"name": tag.function} if tag.function else {}), **self._game, **base, "simulator": simulator}
        game = Game(connection, connection.call("POST", "/v1/games", body))
        try:
            if earlier and not has_ended(earlier.job):
                earlier.cancel()
            return Result(connection, connection.call("POST", "/v1/jobs", {**job, "gameId": game.id}))
        except Problem as problem:
            with contextlib.suppress(Problem):
                game.delete()
            if str(problem).startswith("body: unknown field"):
                raise Problem(f"{problem}\n{other_arguments(connection.goal_fields())}", problem.code) from None
            raise
