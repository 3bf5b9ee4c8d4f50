"""Games and the results of jobs, as objects that answer queries."""

from __future__ import annotations

import os
import sys
import threading
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .connection import Connection
from .errors import JobFailed
from .fields import Json, named, query_string, split_fields
from .layout import MOST_ROWS, Block, Table, as_html, as_text, lay_out
from .queries import Queries, read_all
from .reply import Reply
from .text import duration, inline, printable, upper_bound
from .uploads import open_upload

if TYPE_CHECKING:
    import pandas

LIKELY = "A likely interval is asymptotic, and no part of the guarantee."

UNSEEDED = "The simulator was not seen to repeat itself. Drawing all its randomness from the seed often saves queries."


def has_ended(job: Json) -> bool:
    return job["status"] not in ("queued", "running")


def _examples(game: Json) -> list[str]:
    return [printable(example) for example in (game.get("lastFile") or {}).get("examples", [])]


def say_how_read(game: Json) -> None:
    """Shows a log's first matches, so that a script's user sees at once if its columns were misread."""
    if examples := _examples(game):
        print(f"Read {printable(game['name'])} as: {'; '.join(examples)}", file=sys.stderr)


def _choices(player: Json) -> str:
    if player.get("parameters"):
        return inline({name: f"{low} to {high}" for name, (low, high) in player["parameters"].items()})
    if player.get("interval"):
        return "{} to {}".format(*player["interval"])
    names = [str(name) for name in player["strategies"]]
    return inline(names[:MOST_ROWS] + ([f"… ({len(names):,} in all)"] if len(names) > MOST_ROWS else []))


class Game(Queries):
    """A game in the service. `definition` is its JSON in the HTTP API."""

    def __init__(self, connection: Connection, definition: Json) -> None:
        self._connection = connection
        self.definition = definition
        self.id: str = definition["id"]
        self._path = f"/v1/games/{self.id}"

    def _players(self) -> list[Json]:
        return list(self.definition["players"])

    def append(self, source: Any, **options: Any) -> Game | Reply:
        """Adds a file or a data frame to a game that was loaded from samples, and returns the game.

        `rows="new"` adds every row. `rows="whole"` says that they are all the matches so far. With `dry_run=True`
        nothing is stored, and the reply says what would be added.
        """
        stream, likely_format = open_upload(source)
        with stream:
            path = f"{self._path}/observations{query_string({'format': likely_format, **options})}"
            reply = self._connection.call("POST", path, stream)
        if named(options).get("dryRun"):
            return Reply(reply["lastFile"])
        self.definition = reply
        say_how_read(reply)
        return self

    def export(self, path: str | os.PathLike[str], **options: Any) -> None:
        """Writes the payoffs or estimates for Gambit (.nfg) or for gameanalysis (.json)."""
        likely_format = "gameanalysis" if Path(path).suffix.lower() == ".json" else "nfg"
        reply = self._connection.send("GET", f"{self._path}/export{query_string({'format': likely_format, **options})}")
        Path(path).write_bytes(reply.body)

    def run(self, **fields: Any) -> Result:
        """Runs a job that needs no Python function: on a simulator that the service calls, or on this game's table."""
        game, job = split_fields(fields, self._connection.goal_fields)
        started = self._connection.call("POST", "/v1/jobs", {**game, **job, "gameId": self.id})
        return Result(self._connection, started).wait()

    def rename(self, name: str) -> None:
        self.definition = self._connection.call("PATCH", self._path, {"name": name})

    def delete(self) -> None:
        """Deletes the game, its jobs and their samples."""
        self._connection.call("DELETE", self._path)

    def _blocks(self) -> list[Block]:
        game = self.definition
        source = f"{game['observed']['observations']:,} observations" if game.get("observed") else game["kind"]
        rows = [[inline(player["name"]), str(player["count"]), _choices(player)] for player in game["players"]]
        return [
            f"{printable(game['name'])}: {source}.",
            *_examples(game),
            Table(["player", "seats", "strategies"], rows),
        ]

    def __repr__(self) -> str:
        return as_text(self._blocks())

    def _repr_html_(self) -> str:
        return as_html(self._blocks())


class Result(Queries):
    """What a job found. `job` and `answer` are their JSON in the HTTP API."""

    def __init__(self, connection: Connection, job: Json) -> None:
        self._connection = connection
        self.job = job
        self.id: str = job["id"]
        self._path = f"/v1/jobs/{self.id}"
        self._answer: Reply | None = None

    @property
    def answer(self) -> Reply:
        """The answer to the job's goal. It is final if the job's status is "succeeded"."""
        if self._answer is None or not has_ended(self.job):
            self._answer = self._read_answer()
        return self._answer

    @cached_property
    def game(self) -> Game:
        return Game(self._connection, self._connection.call("GET", f"/v1/games/{self.job['gameId']}"))

    def _players(self) -> list[Json]:
        return self.game._players()

    def _read_answer(self, **paging: Any) -> Reply:
        return self._with_numbers(read_all(self._connection, f"{self._path}/answer", **paging), self.job["goal"])

    def wait(self) -> Result:
        """Waits for the job to end, and raises JobFailed if it fails."""
        while not has_ended(self.job):
            self.job = self._connection.send("GET", f"{self._path}?wait=30", until=threading.Event()).json()
            self._answer = None
        if self.job["status"] != "failed":
            return self
        failure = JobFailed.from_reply(self.job["error"])
        failure.result = self
        raise failure

    def cancel(self) -> Result:
        """Ends the job, and keeps its samples."""
        self.job = self._connection.call("POST", f"{self._path}/cancel")
        self._answer = None
        return self

    def history(self) -> Reply:
        """The queries and the ε after each round."""
        return read_all(self._connection, f"{self._path}/history")

    def save_samples(self, path: str | os.PathLike[str]) -> None:
        """Writes every sample of a job with `keep_samples=True`, as CSV."""
        Path(path).write_bytes(self._connection.send("GET", f"{self._path}/samples").body)

    def to_pandas(self, field: str | None = None) -> pandas.DataFrame:
        """The answer as a data frame; see `Reply.to_pandas`."""
        return (self._utilities_asked_for() or self.answer).to_pandas(field)

    def _utilities_asked_for(self, **paging: Any) -> Reply | None:
        """All utilities with their statistics, if they are the job's goal."""
        if self.job["goal"]["type"] != "utilities" or not self.job["hasTable"]:
            return None
        names = [design["name"] for design in self.game.definition.get("designs", [])]
        if not names:
            return self.utilities(**paging)
        return Reply(designs=[{"design": name, **self.utilities(design=name, **paging)} for name in names])

    def _heading(self) -> list[str]:
        job = self.job
        time = duration(job["progress"]["elapsedSeconds"])
        lines = [f"{job['title']}: {job['queries']:,} queries in {time}, seed {job['seed']}."]
        if job["status"] != "succeeded":
            reached = job["achievedEpsilon"]
            epsilon = "with no ε proved" if reached is None else f"at ε = {upper_bound(reached)}"
            lines.append(f"Its status is {job['status']}, {epsilon}.")
        lines += [f"Warning: {warning}" for warning in job["warnings"]]
        if job["status"] in ("succeeded", "exhausted") and job["checkQueries"] and not job["repeatable"]:
            lines.append(UNSEEDED)
        lines.append(f"Refuted: {job['refuted']}" if job.get("refuted") else job.get("guarantee", ""))
        return [printable(line) for line in lines if line]

    def _blocks(self) -> list[Block]:
        shown = self._utilities_asked_for(limit=MOST_ROWS) or self._answer or self._read_answer(limit=MOST_ROWS)
        blocks = lay_out(self._without_heading(shown))
        footnote = ["", LIKELY] if "(likely " in as_text(blocks) else []
        return [*self._heading(), "", *blocks, *footnote]

    def _without_heading(self, reply: Reply) -> Json:
        """The reply without the refutation and the warnings, which the heading has."""
        note = reply.get("note") or ""
        for warning in self.job["warnings"]:
            note = f" {note}".replace(f" {warning}", "").strip()
        return {**reply, "refuted": None, "note": note or None}

    def __repr__(self) -> str:
        return as_text(self._blocks())

    def _repr_html_(self) -> str:
        return as_html(self._blocks())
