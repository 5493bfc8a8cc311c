"""Answers as a notebook shows them."""

import html
from collections.abc import Mapping, Sequence
from typing import Any

MOST_ROWS_SHOWN = 200


def card(heading: str, statement: str, svgs: Sequence[str]) -> str:
    """The statement is HTML already, and needs no script, so every notebook typesets it."""
    parts = [f"<p><b>{html.escape(heading)}</b></p>", f"<p>{statement}</p>"]
    style = "display:inline-block;vertical-align:top;background:white;margin:0 1em 0.5em 0"
    parts += [f'<div style="{style}">{svg[svg.index("<svg") :]}</div>' for svg in svgs]
    return f"<div>{''.join(parts)}</div>"


def table(rows: Sequence[Mapping[str, Any]], wanted: Sequence[str]) -> str:
    """Those of the wanted columns that some row has."""
    columns = [key for key in wanted if any(key in row for row in rows)]
    lines = ["".join(f"<th>{key}</th>" for key in columns)]
    for row in rows[:MOST_ROWS_SHOWN]:
        lines.append("".join(f"<td>{html.escape(str(row.get(key, '')))}</td>" for key in columns))
    more = f"<p>and {len(rows) - MOST_ROWS_SHOWN} more</p>" if len(rows) > MOST_ROWS_SHOWN else ""
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>{more}"
