"""Files, arrays and data frames, as the bodies of requests."""

from __future__ import annotations

import csv
import io
import json
import os
from pathlib import Path
from typing import Any, BinaryIO

from .fields import Json, plain

FORMAT_OF_SUFFIX = {".nfg": "nfg", ".json": "gameanalysis", ".jsonl": "jsonl", ".ndjson": "jsonl", ".pgn": "pgn"}


def is_path(source: Any) -> bool:
    return isinstance(source, str | os.PathLike)


def _shape(value: Any) -> list[int]:
    return [len(value), *_shape(value[0])] if isinstance(value, list) and value else []


def open_upload(source: Any) -> tuple[BinaryIO, str]:
    """A file, a data frame or a matrix as a stream, and its likely format."""
    if is_path(source):
        return open(Path(source).expanduser(), "rb"), FORMAT_OF_SUFFIX.get(Path(source).suffix.lower(), "csv")
    if hasattr(source, "write_csv"):
        text = source.write_csv()
    elif hasattr(source, "to_csv"):
        # Row numbers say nothing. The row labels of a matchup matrix do, and so does an index that has a name.
        is_matrix = set(source.index) == set(getattr(source, "columns", []))
        is_labelled = is_matrix or source.index.dtype.kind not in "iu" or any(source.index.names)
        text = source.to_csv(index=is_labelled)
    else:
        buffer = io.StringIO()
        csv.writer(buffer).writerows([["" if cell == "nan" else cell for cell in row] for row in plain(source)])
        text = buffer.getvalue()
    return io.BytesIO(text.encode()), "csv"


def game_definition(source: Any, player_axis: int | None) -> Json | None:
    """The body that posts `source` as a game, or None if it is to be imported."""
    if isinstance(source, dict):
        return source
    if is_path(source):
        if Path(source).suffix.lower() != ".json":
            return None
        content = json.loads(Path(source).expanduser().read_bytes())
        is_ours = isinstance(content, dict) and (isinstance(content.get("players"), list) or "simulator" in content)
        return content if is_ours else None
    if hasattr(source, "to_csv") or hasattr(source, "write_csv"):
        return None
    if hasattr(source, "collect"):
        raise TypeError("That frame is lazy, and has no rows yet. Pass frame.collect().")
    payoffs = plain(source)
    shape = _shape(payoffs)
    if len(shape) < 2:
        raise TypeError(
            "A game comes from a path, a data frame, an array of payoffs, or a tuple of an array per player."
        )
    if len(shape) == 2:
        return None
    if player_axis is None:
        player_axis = 0 if isinstance(source, tuple) else _player_axis(shape)
    if player_axis not in (0, -1):
        raise ValueError("player_axis must be 0, for an array per player, or -1, for the players' payoffs per cell.")
    if player_axis == 0:
        payoffs = _interleave(payoffs)
    players = [
        {"name": f"player {number}", "strategies": [str(k + 1) for k in range(size)]}
        for number, size in enumerate(_shape(payoffs)[:-1], 1)
    ]
    return {"players": players, "payoffs": payoffs}


def _player_axis(shape: list[int]) -> int:
    """An array has an axis for each player's strategies, and one more that is as long as there are players."""
    players = len(shape) - 1
    if shape[0] == shape[-1] == players:
        raise ValueError(
            f"Payoffs of shape {tuple(shape)} can be read in two ways. Pass player_axis=0 if they are an array for "
            "each player, as [A, B] is, or player_axis=-1 if each cell lists the players' payoffs."
        )
    return 0 if shape[0] == players else -1


def _interleave(arrays: Any) -> Any:
    """An array for each player, as one array whose last axis is the player."""
    if not isinstance(arrays[0], list):
        return list(arrays)
    if len(set(map(len, arrays))) > 1:
        raise ValueError("The players' arrays of payoffs must all have the same shape.")
    return [_interleave(parts) for parts in zip(*arrays, strict=True)]
