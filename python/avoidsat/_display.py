"""Answers as a notebook shows them."""

import html
import re
from collections.abc import Mapping, Sequence
from typing import Any

MOST_ROWS_SHOWN = 200

_SYMBOLS = {"*": "", "max": r"\max"}
_RELATIONS = {"formula": "=", "lower_formula": r"\ge", "upper_formula": r"\le"}
_QUANTITIES = {"fixed": r"\text{weight}", "game": r"\text{moves}"}


def latex(keys: Mapping[str, Any]) -> str | None:
    """The answer's formula or value as LaTeX mathematics, if it has one."""
    command = keys["command"]
    name = _QUANTITIES.get(command, rf"\operatorname{{{command}}}")
    if "slope" in keys:
        value = f"{keys['slope']}n{keys['intercept']:+}"
        value = re.sub(r"^0n\+|\+0$|^1(?=n)", "", value)
        return rf"{name} = {value} \quad (n \ge {keys['from']})"
    given = ["formula"] if "formula" in keys else [key for key in _RELATIONS if key in keys]
    if given:
        bounds = (f"{name} {_RELATIONS[key]} {_typeset(keys[key])}" for key in given)
        return r", \quad ".join(bounds) + _range(keys.get("least", []))
    if command in ("ex", "sat", "ssat") and "lower" in keys and "upper" in keys:
        lower, upper = keys["lower"], keys["upper"]
        return f"{name} = {lower}" if lower == upper else rf"{lower} \le {name} \le {upper}"
    return None


def _typeset(formula: str) -> str:
    for plain, symbol in _SYMBOLS.items():
        formula = formula.replace(plain, symbol)
    return re.sub(r"n(\d)", r"n_{\1}", formula)


def _range(least: Sequence[int]) -> str:
    names = ["h", "w"] if len(least) == 2 else [f"n_{{{i + 1}}}" for i in range(len(least))]
    needs = [rf"{name} \ge {side}" for name, side in zip(names, least, strict=True) if side > 1]
    return rf" \quad ({', '.join(needs)})" if needs else ""


def card(heading: str, formula: str | None, account: Sequence[str], svgs: Sequence[str]) -> str:
    parts = [f"<p><b>{html.escape(heading)}</b></p>"]
    parts += [f"<p>$${html.escape(formula)}$$</p>"] if formula else []
    parts.append(f"<p>{'<br>'.join(map(html.escape, account))}</p>")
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
