"""Turns keyword arguments into the fields of the HTTP API. The service checks them."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

Json = dict[str, Any]

# Where the keyword arguments of `solve` belong. Any other is a field of the job.
GAME_FIELDS = {"name", "players", "range", "metrics", "constantSum", "designs", "simulator", "payoffs"}
SIMULATOR_FIELDS = {"params", "failures", "leaseMs"}
GOAL_FIELDS = {"player", "top", "mix", "kind", "rho", "weights", "extreme", "metric", "concept", "tolerance"}


def camel_case(name: str) -> str:
    return re.sub(r"_([a-z])", lambda match: match[1].upper(), name)


def snake_case(name: str) -> str:
    return re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", name)


def other_arguments() -> str:
    """The service lists only a job's fields when it refuses an unknown one. This sentence has the rest."""
    of_game, of_goal = (sorted(map(snake_case, names)) for names in (GAME_FIELDS | SIMULATOR_FIELDS, GOAL_FIELDS))
    return f"Those are the job's. The game's are {', '.join(of_game)}. Beside a goal there are {', '.join(of_goal)}."


def named(arguments: Mapping[str, Any]) -> Json:
    """The arguments under the API's names. None means that one was left out."""
    return {camel_case(name): value for name, value in arguments.items() if value is not None}


def plain(value: Any) -> Any:
    """Plain JSON data, from NumPy's and pandas' types, tuples and ranges too."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {_as_text(plain(key)): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range | type({}.keys())):
        return [plain(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    if value is None or isinstance(value, str | int | float):
        return value
    raise TypeError(f"{value!r} cannot be sent to the service. Use numbers, strings, lists and dictionaries.")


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
    for field, inner in [("players", "strategies"), ("metrics", "range"), ("designs", "params")]:
        if isinstance(game.get(field), dict):
            game[field] = [named({"name": name, inner: value}) for name, value in game[field].items()]
    return game


def split_fields(arguments: Mapping[str, Any]) -> tuple[Json, Json]:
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
        fields["goal"] = {**goal, **take(GOAL_FIELDS)}
    return game, fields
