"""Replies write every strategy as text. This turns those that were given as numbers back into numbers."""

from __future__ import annotations

import json
from typing import Any

from .fields import Json

# Fields that hold one player's strategies: one, a list of them, or a dictionary by strategy.
STRATEGY_FIELDS = {"strategy", "strategies", "from", "to", "by", "top", "playNext", "mix", "adversarialValues"}
STRATEGY_FIELDS |= {"challenger", "champion", "anchor"}


class NumberRestorer:
    def __init__(self, players: list[Json]) -> None:
        self._is_numeric = {player["name"]: bool(player.get("numeric") or player.get("interval")) for player in players}
        self._seats = [player["name"] for player in players for _ in range(player["count"])]

    def restore(self, reply: Json, player: str | None) -> None:
        """`player` is the one whom the reply is about, if it is about one."""
        if any(self._is_numeric.values()):
            self._visit(reply, player or self._seats[0])

    def _visit(self, value: Any, player: str) -> None:
        if isinstance(value, list):
            for item in value:
                self._visit(item, player)
        if not isinstance(value, dict):
            return
        player = value.get("player", player)
        for key, part in value.items():
            if key == "profile" and isinstance(part, list):
                value[key] = [self._convert(name, seat) for name, seat in zip(part, self._seats, strict=True)]
            elif key == "mix" and isinstance(part, list):
                value[key] = [self._convert(mix, owner) for mix, owner in zip(part, self._is_numeric, strict=True)]
            elif key in STRATEGY_FIELDS:
                value[key] = self._convert(part, player)
            elif key not in ("metrics", "play"):
                self._visit(part, player)

    def _convert(self, names: Any, player: str) -> Any:
        if not self._is_numeric[player]:
            return names
        if isinstance(names, dict):
            return {json.loads(name): part for name, part in names.items()}
        if isinstance(names, list):
            return [self._convert(name, player) for name in names]
        return json.loads(names) if isinstance(names, str) else names
