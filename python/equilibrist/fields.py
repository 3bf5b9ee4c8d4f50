"""Turns keyword arguments into the fields of the HTTP API. The service checks them."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlencode

Json = dict[str, Any]

# Where the keyword arguments of `solve` belong. Any other is a field of the goal or of the job.
GAME_FIELDS = {"name", "players", "range", "metrics", "constantSum", "designs", "simulator", "payoffs"}
SIMULATOR_FIELDS = {"params", "failures", "leaseMs"}

# A call with no other fields need not ask the service which are a goal's, which takes it a while at first.
USUAL_JOB_FIELDS = {"epsilon", "delta", "maxQueries", "seed"}


def interval(low: float, high: float, step: float | None = None) -> Json:
    """As a player's strategies: every number from `low` to `high`, or with `step` a grid of them."""
    return named({"from": low, "to": high, "step": step})


def camel_case(name: str) -> str:
    return re.sub(r"_([a-z])", lambda match: match[1].upper(), name)


def snake_case(name: str) -> str:
    return re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", name)


def other_arguments(goal_fields: set[str]) -> str:
    """The service lists only a job's fields when it refuses an unknown one. This sentence has the rest."""
    of_game, of_goal = (sorted(map(snake_case, names)) for names in (GAME_FIELDS | SIMULATOR_FIELDS, goal_fields))
    return f"Those are the job's. The game's are {', '.join(of_game)}. Beside a goal there are {', '.join(of_goal)}."


def named(arguments: Mapping[str, Any]) -> Json:
    """The arguments under the API's names. None means that one was left out."""
    return {camel_case(name): value for name, value in arguments.items() if value is not None}


def plain(value: Any) -> Any:
    """Plain JSON data, from tuples, ranges, arrays and series too. A series with names for labels is a dictionary."""
    if hasattr(value, "tolist") and hasattr(value, "keys") and any(isinstance(label, str) for label in value.keys()):  # noqa: SIM118
        value = value.to_dict()
    elif hasattr(value, "tolist"):
        value = value.tolist()
    elif hasattr(value, "to_list"):
        value = value.to_list()
    if isinstance(value, Mapping):
        return {_as_text(plain(key)): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range | type({}.keys())):
        return [plain(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    if value is None or isinstance(value, str | int | float):
        return value
    raise TypeError(f"{value!r:.200} cannot be sent to the service. Use numbers, strings, lists and dictionaries.")


def to_json(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _as_text(value: Any) -> str:
    """A value as a query string has it: `0,1` for a list, and `deck:a,b;fee:0,9` for a dictionary of lists."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, dict):
        return ";".join(key if item is None else f"{key}:{_as_text(item)}" for key, item in value.items())
    if isinstance(value, list):
        separator = ";" if value and isinstance(value[0], list) else ","
        return separator.join(map(_as_text, value))
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def query_string(arguments: Mapping[str, Any]) -> str:
    text = urlencode({name: _as_text(plain(value)) for name, value in named(arguments).items()})
    return text and f"?{text}"


def _spelled_out(game: Json) -> Json:
    """Players, metrics and designs may be given as dictionaries by name."""
    if isinstance(game.get("players"), dict):
        game["players"] = [_player(name, choices) for name, choices in game["players"].items()]
    for field, inner in [("metrics", "range"), ("designs", "params")]:
        if isinstance(game.get(field), dict):
            game[field] = [named({"name": name, inner: value}) for name, value in game[field].items()]
    return game


def _player(name: str, choices: Any) -> Json:
    is_box = isinstance(choices, dict) and all(isinstance(ends, list) for ends in choices.values())
    return named({"name": name, "parameters" if is_box else "strategies": choices})


def split_fields(arguments: Mapping[str, Any], goal_fields: Callable[[], set[str]]) -> tuple[Json, Json]:
    """The bodies of a game and of its job."""
    fields = {name: plain(value) for name, value in named(arguments).items()}

    def take(names: set[str]) -> Json:
        return {name: fields.pop(name) for name in list(fields) if name in names}

    game = _spelled_out(take(GAME_FIELDS))
    if simulator := take(SIMULATOR_FIELDS):
        game["simulator"] = {**named(game.get("simulator", {})), **simulator}
    goal = fields.pop("goal", {})
    goal = {"type": goal} if isinstance(goal, str) else named(goal)
    if goal:
        beside = take(goal_fields()) if fields.keys() - USUAL_JOB_FIELDS else {}
        fields["goal"] = {**goal, **beside}
    return game, fields
