"""A study as HTML: one self-contained page, or a view for a notebook."""

from __future__ import annotations

from base64 import b64encode
from html import escape
from itertools import islice
from typing import TYPE_CHECKING

from make24.census.charts import chart
from make24.census.tables import Table

if TYPE_CHECKING:
    from make24.census.results import Study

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


def page(question: str, answer: str, parts: list[tuple[str, Study]], table: Table) -> str:
    sections = "".join(f"<h2>{escape(title)}</h2>{_section(study)}" for title, study in parts)
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(question)}</title><style>{_STYLE}</style><main>"
        f"<h1>{escape(question)}</h1><p>{escape(answer)}</p>{sections}"
        f"<h2>The targets that do better</h2>{table.html()}</main></html>\n"
    )


def notebook_view(study: Study) -> str:
    table = study.table()
    table.rows = islice(table.rows, 1001)
    title = "Table" if len(study.targets) <= 1001 else "Table of the first targets"
    return f"{_section(study)}<details><summary>{title}</summary>{table.html()}</details>"


def _section(study: Study) -> str:
    picture = b64encode(chart(study, "svg")).decode()
    caption = escape(f"Solvable hands against target, for {study.pool}")
    return (
        f"<p>{escape(' '.join(study.findings()))}</p>"
        f'<img src="data:image/svg+xml;base64,{picture}" alt="{caption}">'
    )
