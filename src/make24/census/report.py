"""Findings, charts and a table as self-contained HTML."""

from __future__ import annotations

from base64 import b64encode
from dataclasses import replace
from html import escape
from itertools import islice

from make24.census.charts import Chart
from make24.census.tables import Table
from make24.messages import Message

MAX_FOLDED_ROWS = 1001

_STYLE = """
body { font: 17px/1.55 system-ui, sans-serif; color: #2b3440; background: #fff;
       max-width: 56rem; margin: 2.5rem auto; padding: 0 1rem }
h1 { font-size: 2.2rem; line-height: 1.15; margin-bottom: .3rem }
h2 { margin: 2.5rem 0 .4rem }
img { width: 100%; height: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { text-align: right; padding: .2rem 1rem; border-bottom: 1px solid #dde2e8 }
tr:last-child td { font-weight: 700; color: #c8372d }
"""


def page(question: Message, answer: Message, parts: dict[Message, str], table: Table) -> str:
    sections = "".join(f"<h2>{_html(title)}</h2>{part}" for title, part in parts.items())
    better = Message("census.title_better")
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{_html(question)}</title><style>{_STYLE}</style><main>"
        f"<h1>{_html(question)}</h1><p>{_html(answer)}</p>{sections}"
        f"<h2>{_html(better)}</h2>{table.html()}</main></html>\n"
    )


def section(findings: list[Message], chart: Chart) -> str:
    picture = b64encode(chart.picture("svg")).decode()
    code = "census.caption_deals" if chart.deck else "census.caption_hands"
    return (
        f"<p>{' '.join(map(_html, findings))}</p>"
        f'<img src="data:image/svg+xml;base64,{picture}" '
        f'alt="{_html(Message(code, title=chart.title))}">'
    )


def folded(table: Table, rows: int) -> str:
    """The start of a table of so many rows, hidden until it is clicked."""
    title = Message("census.table" if rows <= MAX_FOLDED_ROWS else "census.table_start")
    start = replace(table, rows=islice(table.rows, MAX_FOLDED_ROWS))
    return f"<details><summary>{_html(title)}</summary>{start.html()}</details>"


def _html(message: Message) -> str:
    return escape(str(message))
