"""Finds or starts a service, and puts games into it."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from . import local_service
from .connection import Address, Connection
from .fields import query_string, split_fields
from .games import Game, Result, say_how_read
from .queries import read_all
from .uploads import game_definition, is_path, open_upload

Folder = str | os.PathLike[str]


class Service:
    """A running Equilibrist. Get one from `connect`."""

    def __init__(self, connection: Connection, *, is_local: bool) -> None:
        self.connection = connection
        self.is_local = is_local

    @property
    def url(self) -> str:
        """Its dashboard is at this address too."""
        return self.connection.address.url

    @property
    def token(self) -> str | None:
        return self.connection.address.token

    def games(self) -> list[Game]:
        return [Game(self.connection, game) for game in read_all(self.connection, "/v1/games")["items"]]

    def game(self, id: str) -> Game:
        return Game(self.connection, self.connection.call("GET", f"/v1/games/{quote(id, safe='')}"))

    def jobs(self, **filters: Any) -> list[Result]:
        """The jobs, oldest first: all of them, or those with a `game_id=` or a `status=`."""
        return [Result(self.connection, job) for job in read_all(self.connection, "/v1/jobs", **filters)["items"]]

    def job(self, id: str) -> Result:
        return Result(self.connection, self.connection.call("GET", f"/v1/jobs/{quote(id, safe='')}"))

    def load(self, source: Any, *, player_axis: int | None = None, **options: Any) -> Game:
        """See `equilibrist.load`."""
        definition = None if options.get("format") else game_definition(source, player_axis)
        if definition is not None:
            game, others = split_fields({**definition, **options}, self.connection.goal_fields)
            return Game(self.connection, self.connection.call("POST", "/v1/games", {**game, **others}))
        stream, likely_format = open_upload(source)
        defaults = {"format": likely_format, "name": Path(source).stem if is_path(source) else None}
        with stream:
            path = f"/v1/games/import{query_string({**defaults, **options})}"
            loaded = Game(self.connection, self.connection.call("POST", path, stream))
        say_how_read(loaded.definition)
        return loaded

    def __repr__(self) -> str:
        return f"<Equilibrist at {self.url}>"


def connect(url: str | None = None, token: str | None = None, state: Folder | None = None) -> Service:
    """The service at `url`, or else a local one with its database in the folder `state`.

    The variables EQUILIBRIST_URL, EQUILIBRIST_TOKEN and EQUILIBRIST_STATE give the defaults. A local service runs
    until the Python process that started it ends.
    """
    if url and state:
        raise ValueError("url= names a running service, and state= the folder of a local one. Pass one of the two.")
    url = url or (None if state else os.environ.get("EQUILIBRIST_URL"))
    if not url:
        folder = Path(state or local_service.default_state()).expanduser().resolve()
        return Service(Connection(partial(local_service.locate, folder)), is_local=True)
    base = (url if "://" in url else f"http://{url}").rstrip("/")
    address = Address(base, token or os.environ.get("EQUILIBRIST_TOKEN"))
    return Service(Connection(lambda: address), is_local=False)


def load(
    source: Any, *, url: str | None = None, token: str | None = None, state: Folder | None = None, **options: Any
) -> Game:
    """A game that needs no simulator, from any of these:

    - the path of a log, a matchup matrix, or a game of Gambit's, gameanalysis's or Equilibrist's own;
    - a data frame or a two-dimensional array, which is read as the same table in a CSV file would be;
    - known payoffs: a tuple of an array for each player, or one array whose first or last axis is the player. Where
      both could be, `player_axis=0` or `player_axis=-1` says which.

    `options` are those of an import, such as `range=(0, 1)`. Known payoffs take `players=` and `name=`.
    """
    return connect(url, token, state).load(source, **options)
