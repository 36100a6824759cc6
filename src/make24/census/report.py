"""Findings, charts and a table as self-contained HTML."""

from __future__ import annotations

from base64 import b64encode
from html import escape

from make24.census.charts import Chart
from make24.census.tables import Table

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


def page(question: str, answer: str, parts: dict[str, str], table: Table) -> str:
    sections = "".join(f"<h2>{escape(title)}</h2>{part}" for title, part in parts.items())
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(question)}</title><style>{_STYLE}</style><main>"
        f"<h1>{escape(question)}</h1><p>{escape(answer)}</p>{sections}"
        f"<h2>The targets that do better</h2>{table.html()}</main></html>\n"
    )


def section(findings: list[str], chart: Chart) -> str:
    picture = b64encode(chart.picture("svg")).decode()
    caption = escape(f"Solvable {chart.unit} against target, for {chart.title}")
    return (
        f"<p>{escape(' '.join(findings))}</p>"
        f'<img src="data:image/svg+xml;base64,{picture}" alt="{caption}">'
    )
