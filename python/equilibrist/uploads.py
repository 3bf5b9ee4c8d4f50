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


def _depth(value: Any) -> int:
    return 1 + _depth(value[0]) if isinstance(value, list) and value else 0


def open_upload(source: Any) -> tuple[BinaryIO, str]:
    """A file, a data frame or a matrix as a stream, and its likely format."""
    if is_path(source):
        return open(Path(source).expanduser(), "rb"), FORMAT_OF_SUFFIX.get(Path(source).suffix.lower(), "csv")
    if hasattr(source, "to_csv"):
        # Row numbers say nothing. The row labels of a matchup matrix do, and so does an index that has a name.
        is_matrix = set(source.index) == set(source.columns)
        is_labelled = is_matrix or source.index.dtype.kind not in "iu" or any(source.index.names)
        text = source.to_csv(index=is_labelled)
    else:
        buffer = io.StringIO()
        csv.writer(buffer).writerows([["" if cell == "nan" else cell for cell in row] for row in plain(source)])
        text = buffer.getvalue()
    return io.BytesIO(text.encode()), "csv"


def game_definition(source: Any) -> Json | None:
    """The body that posts `source` as a game, or None if it is to be imported."""
    if isinstance(source, dict):
        return source
    if is_path(source):
        if Path(source).suffix.lower() != ".json":
            return None
        content = json.loads(Path(source).expanduser().read_bytes())
        is_ours = isinstance(content, dict) and (isinstance(content.get("players"), list) or "simulator" in content)
        return content if is_ours else None
    if hasattr(source, "to_csv"):
        return None
    payoffs = plain(source)
    if _depth(payoffs) < 2:
        raise TypeError(
            "A game comes from a path, a data frame, an array of payoffs, or a tuple of an array per player."
        )
    if _depth(payoffs) == 2:
        return None
    if isinstance(source, tuple):
        payoffs = _interleave(payoffs)
    players, level = [], payoffs
    for player in range(_depth(payoffs) - 1):
        players.append({"name": f"player {player + 1}", "strategies": [str(k + 1) for k in range(len(level))]})
        level = level[0]
    return {"players": players, "payoffs": payoffs}


def _interleave(arrays: Any) -> Any:
    """An array for each player, as one array whose last axis is the player."""
    if not isinstance(arrays[0], list):
        return list(arrays)
    if len(set(map(len, arrays))) > 1:
        raise ValueError("The players' arrays of payoffs must all have the same shape.")
    return [_interleave(parts) for parts in zip(*arrays, strict=True)]
