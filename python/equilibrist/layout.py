"""Lays out any reply as lines and tables, for a terminal or a notebook."""

from __future__ import annotations

import html
import re
from dataclasses import dataclass
from typing import Any

from .fields import Json
from .text import inline, is_interval, number

MOST_ROWS = 20

# A table with more columns of intervals has no room for the likely ones.
MOST_COLUMNS_WITH_LIKELY = 2

# What the heading says already, or only a program wants.
UNSHOWN = {"gameId", "jobId", "jobStatus", "goal", "achievedEpsilon", "delta", "asymptotic", "next", "total"}
UNSHOWN |= {"totalCertain", "mean", "variance", "lower", "upper", "likely"}

# Fields that hold strategies, which are shown in full even where they are numbers.
NAMES = {"profile", "strategy", "strategies", "top", "from", "to"}

SENTENCES = {"note", "summary"}

# Fields that hold a list of sentences.
PARAGRAPHS = {"examples", "notes"}


@dataclass
class Table:
    header: list[str]
    rows: list[list[str]]


@dataclass
class Section:
    title: str
    blocks: list[Block]


Block = str | Table | Section


def is_table(key: str, value: Any) -> bool:
    if key == "mix" or not (isinstance(value, list) and value and isinstance(value[0], dict)):
        return False
    return key == "items" or not is_interval(value[0])


def _label(key: str) -> str:
    return "utility" if key == "estimate" else re.sub("[A-Z]", lambda capital: f" {capital[0].lower()}", key)


def _shown(fields: Json) -> Json:
    """An item that is itself an interval shows it as one field."""
    shown = {key: value for key, value in fields.items() if key not in UNSHOWN and value != {}}
    if is_interval(fields):
        shown["estimate"] = {key: fields.get(key) for key in ("estimate", "lower", "upper", "likely")}
    return shown


def _played(item: Json) -> str:
    strategy = inline(item["strategy"])
    named = f"({strategy})" if isinstance(item["strategy"], dict) else strategy
    return named if item["probability"] == 1 else f"{named} ({number(100 * item['probability'], 3)}%)"


def _cell(key: str, value: Any) -> str:
    if key == "play" and value:
        return " | ".join(", ".join(map(_played, of_player)) for of_player in value)
    if key == "otherPlay" and value:
        return f"{_cell('play', value['play'])}, with the value {number(value['value'])}"
    if key == "proved" and value is False:
        return "no, these are only the leaders by the estimates"
    if key in NAMES and not isinstance(value, dict) and value is not None:
        value = list(map(str, value)) if isinstance(value, list) else str(value)
    return inline(value)


def _table(items: list[Json], total: int | None) -> list[Block]:
    """A row for each item. A table inside an item follows, under the item's name or number."""
    rows = [_shown(item) for item in items[:MOST_ROWS]]
    if any(sum(map(is_interval, row.values())) > MOST_COLUMNS_WITH_LIKELY for row in rows):
        rows = [
            {key: {**cell, "likely": None} if is_interval(cell) else cell for key, cell in row.items()} for row in rows
        ]
    inner = [(place, row, key) for place, row in enumerate(rows, 1) for key in row if is_table(key, row[key])]
    inner_keys = {key for _, _, key in inner}
    keys = list(dict.fromkeys(key for row in rows for key in row if key not in inner_keys))
    blocks: list[Block] = [Table(list(map(_label, keys)), [[_cell(key, row.get(key)) for key in keys] for row in rows])]
    if total != len(rows):
        blocks.append("… and more." if total is None else f"… and {total - len(rows):,} more.")
    for place, row, key in inner:
        name = next(iter(row.values()))
        owner = inline(name) if isinstance(name, str) else f"row {place}"
        title = f"{_label(key)} of {owner}" if len(rows) > 1 else _label(key)
        blocks += ["", Section(title, _table(row[key], len(row[key])))]
    return blocks


def lay_out(reply: Json) -> list[Block]:
    blocks: list[Block] = []
    shown = _shown(reply)
    if shown.get("play"):
        # It says the same.
        shown.pop("mix", None)
    for key, value in shown.items():
        if key == "items":
            blocks += _table(value, reply.get("total") if reply.get("next") else len(value)) if value else ["None."]
        elif key == "designs" and is_table(key, value):
            # The answer to an ordinary goal, once for each design.
            for answer in value:
                rest = {name: part for name, part in answer.items() if name != "design"}
                blocks += [Section(f"design {inline(answer['design'])}", lay_out(rest)), ""]
        elif key == "curves":
            blocks.append(f'curves: {len(value)}, which to_pandas("curves") lists')
        elif is_table(key, value):
            blocks.append(Section(_label(key), _table(value, len(value))))
        elif key in SENTENCES:
            blocks.append(inline(value))
        elif key in PARAGRAPHS:
            blocks += map(inline, value)
        elif key == "better" and value is None:
            blocks.append("better: undecided")
        elif (
            not is_interval(value)
            and isinstance(value, dict)
            and any(isinstance(part, list) for part in value.values())
        ):
            blocks.append(Section(_label(key), lay_out(value)))
        elif value is not None:
            blocks.append(f"{_label(key)}: {_cell(key, value)}")
    return blocks


def _lines(block: Block) -> list[str]:
    if isinstance(block, str):
        return [block]
    if isinstance(block, Section):
        return [f"{block.title}:", *(line and f"  {line}" for inner in block.blocks for line in _lines(inner))]
    rows = [block.header, *block.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["   ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows]


def as_text(blocks: list[Block]) -> str:
    return "\n".join(line for block in blocks for line in _lines(block))


def _html_row(tag: str, cells: list[str]) -> str:
    return "<tr>" + "".join(f'<{tag} style="text-align:left">{html.escape(cell)}</{tag}>' for cell in cells) + "</tr>"


def _html(block: Block) -> str:
    if isinstance(block, str):
        return block and f"<p>{html.escape(block)}</p>"
    if isinstance(block, Section):
        return f'<p><b>{html.escape(block.title)}</b></p><div style="margin-left:1.5em">{as_html(block.blocks)}</div>'
    body = "".join(_html_row("td", row) for row in block.rows)
    return f"<table><thead>{_html_row('th', block.header)}</thead><tbody>{body}</tbody></table>"


def as_html(blocks: list[Block]) -> str:
    # The classes keep Jupyter from reading the text between two dollar signs as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(map(_html, blocks))}</div>'
