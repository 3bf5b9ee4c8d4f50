"""Decides whether a call starts afresh, takes up an unfinished job, or builds on an ended one.

Each call posts a game of its own, whose simulator's `tag` records what was asked and of which function. So the service
holds all that is needed to resume, from this machine or another.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace

from .errors import Problem
from .fields import Json, other_arguments
from .games import Game, Result, has_ended
from .service import Service

# A local service runs every unfinished job. Older ones than these are cancelled, and can still be resumed.
MOST_UNFINISHED = 16


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]


@dataclass(frozen=True)
class Tag:
    function: str
    fingerprint: str
    # What gives a sample its meaning: the seats and the parameters. Samples are never shared where this differs.
    rules: str
    # The strategies and the job's settings.
    question: str
    # All of the game.
    game: str
    # The queries that earlier jobs spent on the same question, and that its budget no longer has.
    spent: int = 0

    @staticmethod
    def of(function: str, fingerprint: str, game: Json, job: Json) -> Tag:
        players = game.get("players")
        seats = players and [isinstance(each, dict) and (each.get("name"), each.get("count", 1)) for each in players]
        rules = [game.get("name"), seats, game["simulator"].get("params"), game.get("designs")]
        return Tag(function[-200:], fingerprint, _digest(rules), _digest([players, job]), _digest(game))


@dataclass
class Saved:
    tag: Tag
    result: Result

    @property
    def is_complete(self) -> bool:
        return self.result.job["status"] in ("succeeded", "exhausted")


def _tag_of(game: Game) -> Tag | None:
    try:
        return Tag(**json.loads(game.definition["simulator"]["tag"]))
    except (KeyError, TypeError, ValueError):
        return None


class Launch:
    """Gets the job for one call of `solve` or `start`."""

    def __init__(self, service: Service, game: Json, job: Json, tag: Tag, say: Callable[[str], None]) -> None:
        self.has_resumed = False
        self._service = service
        self._game = game
        self._job = job
        self._tag = tag
        self._say = say

    def afresh(self) -> Result:
        self.has_resumed = False
        if self._service.is_local:
            for old in self._service.jobs(status="running")[:-MOST_UNFINISHED]:
                old.cancel()
        return self._post(self._tag, {}, self._job)

    def resume_if_same(self) -> Result:
        """Takes up an incomplete run of this very function and question, and otherwise starts afresh."""
        tag = self._tag
        related = self._related()
        same = self._latest(
            [it for it in related if (it[0].fingerprint, it[0].question) == (tag.fingerprint, tag.question)]
        )
        if same and not same.is_complete:
            try:
                return self._take_up(same)
            except Problem as refusal:
                if refusal.code not in ("invalid", "conflict", "impossible"):
                    raise
                fresh = self.afresh()
                self._say(f"Starting afresh, since the earlier samples cannot be used: {refusal}")
                return fresh
        fresh = self.afresh()
        other = self._latest(related)
        if other and not other.is_complete and other.result.job["queries"] > 0:
            cause = "the question" if other.tag.fingerprint == tag.fingerprint else f"{tag.function}, or data it uses,"
            self._say(
                f"Starting afresh, since {cause} has changed. An unfinished run has {other.result.job['queries']:,} "
                f'samples. If the payoffs are as they were, continue_from="{other.result.id}" builds on them.'
            )
        return fresh

    def resume(self) -> Result:
        """Builds on the latest run of a function of this name, which the user says has the same payoffs."""
        related = self._related()
        identical = [it for it in related if it[0].fingerprint == self._tag.fingerprint]
        saved = self._latest(identical) or self._latest(related)
        if not saved:
            return self.afresh()
        if saved.tag.question == self._tag.question and not saved.is_complete:
            return self._take_up(saved)
        return self.build_on(saved.result)

    def build_on(self, earlier: Result, spent: int = 0) -> Result:
        job = {**self._job, "continueFrom": earlier.id}
        if spent and "maxQueries" in job:
            job["maxQueries"] = max(1, job["maxQueries"] - spent)
        return self._post(replace(self._tag, spent=spent), {"extends": earlier.job["gameId"]}, job, earlier)

    def _take_up(self, saved: Saved) -> Result:
        result = saved.result
        if not has_ended(result.job):
            self._service.connection.call("DELETE", f"/v1/games/{result.job['gameId']}/leases")
            result = self._service.job(result.id)
        spent = saved.tag.spent + result.job["queries"]
        if has_ended(result.job) or saved.tag.game != self._tag.game:
            result = self.build_on(result, spent + result.job["aheadQueries"])
        self.has_resumed = True
        if spent > 0:
            self._say(f"Resuming after {spent:,} queries. To start over instead, pass fresh=True.")
        return result

    def _related(self) -> list[tuple[Tag, Game]]:
        """The games of a function of this name under these rules, oldest first."""
        tagged = [(tag, game) for game in self._service.games() if (tag := _tag_of(game))]
        return [
            (tag, game) for tag, game in tagged if (tag.function, tag.rules) == (self._tag.function, self._tag.rules)
        ]

    def _latest(self, games: list[tuple[Tag, Game]]) -> Saved | None:
        for tag, game in reversed(games):
            if jobs := self._service.jobs(game_id=game.id):
                return Saved(tag, jobs[-1])
        return None

    def _post(self, tag: Tag, base: Json, job: Json, earlier: Result | None = None) -> Result:
        connection = self._service.connection
        simulator = {**self._game["simulator"], "tag": json.dumps(asdict(tag), ensure_ascii=False)}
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
                raise Problem(f"{problem}\n{other_arguments()}", problem.code) from None
            raise
