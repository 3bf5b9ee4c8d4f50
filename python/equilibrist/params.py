"""Hands the simulator the caller's own params.

The service keeps them as JSON, which has no tuples, arrays, infinities or keys other than text, and writes 2.0 as 2. So
a lease's params serve only to tell which design it is for.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from .fields import Json, plain

# JavaScript rounds whole numbers beyond this.
LARGEST_EXACT = 2**53


def _as_stored(params: Any) -> str:
    """One text for all the params that the service cannot tell apart."""
    doubles = json.loads(json.dumps(plain(params)), parse_int=float, parse_float=lambda text: float(text) + 0.0)
    return json.dumps(doubles, sort_keys=True)


def _survives_json(value: Any) -> bool:
    if type(value) is dict:
        # JavaScript moves the keys that are whole numbers to the front.
        return all(type(key) is str and not key.isdigit() and _survives_json(item) for key, item in value.items())
    if type(value) is list:
        return all(map(_survives_json, value))
    if type(value) is float:
        return value % 1 > 0
    return abs(value) <= LARGEST_EXACT if type(value) is int else value is None or type(value) in (str, bool)


def _by_name(params: Any) -> Json:
    if params is None:
        return {}
    if not hasattr(params, "keys") or not all(isinstance(name, str) for name in dict(params)):
        raise TypeError(f"Params must be a dictionary whose keys are names, not {params!r:.200}.")
    return dict(params)


class OwnParams:
    """`of_designs` has what the simulator gets in each design, or has one entry if there are no designs."""

    def __init__(self, of_designs: list[Json]) -> None:
        self.of_designs = of_designs
        self.are_altered = not all(map(_survives_json, of_designs))
        self._by_stored: dict[str, Json] = {}
        for params in of_designs:
            first = self._by_stored.setdefault(_as_stored(params), params)
            if first is not params and repr(sorted(first.items())) != repr(sorted(params.items())):
                raise TypeError(
                    f"Two designs have params that are the same in JSON: {first!r:.200} and {params!r:.200}. "
                    "Give one of them a value that differs in more than its type."
                )

    @staticmethod
    def of(fields: Mapping[str, Any]) -> OwnParams:
        """Takes the keyword arguments of `solve`."""
        shared = fields.get("params")
        shared = _by_name((fields.get("simulator") or {}).get("params") if shared is None else shared)
        designs = fields.get("designs") or {"": None}
        overlays = designs.values() if isinstance(designs, Mapping) else [design.get("params") for design in designs]
        return OwnParams([{**shared, **_by_name(overlay)} for overlay in overlays])

    def restore(self, stored: Json, *, were_altered: bool) -> Json:
        """The objects that a lease's params stand for. Params that JSON did not alter stand for themselves."""
        own = self._by_stored.get(_as_stored(stored))
        if own is not None:
            return dict(own)
        if were_altered:
            raise TypeError(
                f"This game's params came through JSON as {stored!r:.200}, which altered their keys or types. "
                "Pass the params= and designs= that it was started with."
            )
        return stored
