"""The note that a call leaves in its game's simulator. So the service holds all that another process needs to know."""

from __future__ import annotations

import dataclasses
import hashlib
import json
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from .fields import Json
from .generators import census
from .params import OwnParams

# The service stores a tag of up to 1,000 characters.
LONGEST_NAME = 200
MOST_STREAMS = 12


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]


def _has_floats(player: Any) -> bool:
    strategies = player.get("strategies") if isinstance(player, dict) else None
    if isinstance(strategies, dict):
        return any(isinstance(number, float) for number in strategies.values())
    return isinstance(strategies, list) and all(isinstance(strategy, float) for strategy in strategies)


@dataclass(frozen=True)
class Tag:
    function: str = ""
    # What gives a sample its meaning: the seats and the parameters. Samples are never shared where this differs.
    rules: str = ""
    # The strategies and the job's settings.
    question: str = ""
    # All of the game.
    game: str = ""
    # The queries that earlier jobs spent on the same question, and that its budget no longer has.
    spent: int = 0
    params_altered: bool = False
    # In hexadecimal, a bit for each player whose strategies were given as floats.
    floats: str = "0"
    # The owner of each generator's origin, in the process that began to draw the samples.
    streams: dict[str, str] = field(default_factory=dict)

    @staticmethod
    def of(function: str, game: Json, job: Json, params: OwnParams) -> Tag:
        players = game["players"] if isinstance(game.get("players"), list) else []
        seats = [isinstance(each, dict) and (each.get("name"), each.get("count", 1)) for each in players]
        settings = {name: value for name, value in job.items() if name != "assumeUnchanged"}
        census().search()
        return Tag(
            function=function[-LONGEST_NAME:],
            rules=_digest([game.get("name"), seats, game["simulator"].get("params"), game.get("designs")]),
            question=_digest([players, settings]),
            game=_digest(game),
            params_altered=params.are_altered,
            floats=f"{sum(2**number for number, player in enumerate(players) if _has_floats(player)):x}",
            streams={stream.origin: stream.owner for stream in islice(reversed(census().states()), MOST_STREAMS)},
        )

    @staticmethod
    def parse(text: str | None) -> Tag:
        """A tag that is absent, or is not this package's, is blank."""
        names = {each.name for each in dataclasses.fields(Tag)}
        try:
            return Tag(**{name: value for name, value in json.loads(text or "").items() if name in names})
        except (AttributeError, ValueError):
            return Tag()

    def has_floats(self, player: int) -> bool:
        return bool(int(self.floats, 16) >> player & 1)

    def __str__(self) -> str:
        return json.dumps(vars(self), ensure_ascii=False, separators=(",", ":"))
