"""A reply of the service, which prints as a table and converts to a data frame."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .fields import Json
from .layout import Block, as_html, as_text, is_table, lay_out
from .text import is_interval, number

if TYPE_CHECKING:
    import pandas

PROVENANCE = {"gameId", "jobId", "jobStatus", "goal", "delta", "asymptotic", "note", "next", "total"}


class Reply(dict[str, Any]):
    """The JSON of the HTTP API as a dictionary, with the API's own field names."""

    def to_pandas(self, field: str | None = None) -> pandas.DataFrame:
        """A row for each of the reply's `items` or `distribution`, or of the list named by `field`, or else one row.

        An estimated number `x` becomes the columns `x`, `x_lower` and `x_upper`, and its likely interval
        `x_likely_lower` and `x_likely_upper`. A profile becomes a tuple.
        """
        try:
            import pandas
        except ImportError as error:
            raise ImportError("to_pandas needs pandas: pip install pandas") from error
        frame = pandas.DataFrame([_flatten("", row) for row in _rows(self, field)])
        frame.attrs.update({key: value for key, value in self.items() if key in PROVENANCE})
        return frame

    def _blocks(self) -> list[Block]:
        return [*self._caveats(), *lay_out(self)]

    def _caveats(self) -> list[str]:
        if self.get("refuted") or not self.get("delta"):
            return []
        limit = ", but only in the limit of many samples" if self.get("asymptotic") else ""
        return [f"With probability at least {number(100 * (1 - self['delta']), 12)}%, all [bounds] hold{limit}."]

    def __repr__(self) -> str:
        return as_text(self._blocks())

    def _repr_html_(self) -> str:
        return as_html(self._blocks())

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))


def _rows(reply: Json, field: str | None) -> list[Json]:
    if is_table("designs", reply.get("designs")) and field != "designs":
        return [{"design": each["design"], **row} for each in reply["designs"] for row in _rows(each, field)]
    if field == "curves":
        owners = ("player", "parameter")
        return [{key: curve.get(key) for key in owners} | point for curve in reply[field] for point in curve["points"]]
    if field := field or next((key for key in ("items", "distribution") if key in reply), None):
        return list(reply[field])
    return [{key: value for key, value in reply.items() if key not in PROVENANCE}]


def _flatten(name: str, value: Any) -> Json:
    prefix = name and f"{name}_"
    if name in ("play", "otherPlay_play"):
        return {name: value}
    if name and is_interval(value):
        return {name: value["estimate"], **_flatten(name, {key: value[key] for key in value if key != "estimate"})}
    if name.rpartition("_")[2] == "likely" and isinstance(value, list):
        return {f"{prefix}lower": value[0], f"{prefix}upper": value[1]}
    if is_table(name, value):
        return {name: value}
    if isinstance(value, list) and not (value and isinstance(value[0], dict)):
        return {name: tuple(value)}
    if isinstance(value, dict | list):
        parts = value.items() if isinstance(value, dict) else enumerate(value)
        return {column: cell for key, part in parts for column, cell in _flatten(f"{prefix}{key}", part).items()}
    return {name: value}
