"""The chart of a study: solvable hands against target."""

from __future__ import annotations

from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from make24.files.writing import PathLike, whole_file
from make24.model.cards import Number
from make24.model.errors import BadInput

INK, BLUE, RED, GREEN = "#2b3440", "#5b8fc9", "#c8372d", "#1c7c54"
MAX_BARS = 250  # past this, bars would be thinner than their gaps


def chart_format(path: PathLike) -> str:
    kind = Path(path).suffix.lower().lstrip(".")
    if kind not in ("png", "svg", "pdf"):
        raise BadInput(f"a chart's file name must end in .png, .svg or .pdf, unlike {path}")
    return kind


class Chart(NamedTuple):
    title: str
    counts: dict[Number, int]
    hands: int
    unit: str

    def picture(self, kind: str) -> bytes:
        picture = BytesIO()
        undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(kind)
        with rc_context({"svg.hashsalt": "make24", "font.size": 10, "text.color": INK}):
            _figure(self).savefig(picture, format=kind, dpi=150, metadata=undated)
        return picture.getvalue()

    def save(self, path: PathLike) -> None:
        picture = self.picture(chart_format(path))
        with whole_file(path) as file:
            file.write(picture)


def _figure(chart: Chart) -> Figure:
    if max(-min(chart.counts), max(chart.counts)) > 1e300:
        raise BadInput("these targets are too large to draw")
    figure = Figure(figsize=(9, 4.4), layout="constrained")
    axes = figure.subplots()
    targets = np.array(list(chart.counts), float)
    counts = np.array(list(chart.counts.values()), float)
    if len(targets) <= MAX_BARS:
        width = 0.78 * np.diff(targets).min(initial=np.ptp(targets) or 1)
        colours = [
            RED if target == 24 else GREEN if count == chart.hands else BLUE
            for target, count in chart.counts.items()
        ]
        axes.bar(targets, counts, width, color=colours)
    else:
        # Most of the story is among the small targets, so the scale gives them room.
        axes.plot(targets, counts, ".", color=BLUE, markersize=3, rasterized=len(targets) > 5000)
        if np.ptp(targets) > 2 * abs(targets).min():
            axes.set_xscale("symlog", linthresh=10, linscale=0.6)
            axes.set_xlim(
                targets[0] - 0.5 - abs(targets[0]) * 0.1, targets[-1] + 0.5 + abs(targets[-1]) * 0.1
            )
    axes.axhline(chart.hands, color=INK, linestyle=":", label=f"all {chart.hands:,} {chart.unit}")
    if perfect := [target for target, count in chart.counts.items() if count == chart.hands]:
        named = ", ".join(map(str, perfect)) if len(perfect) <= 8 else f"{len(perfect):,} targets"
        heights = [chart.hands] * len(perfect)
        axes.plot(
            np.array(perfect, float), heights, "D", color=GREEN, ms=5, label=f"perfect: {named}"
        )
    if 24 in chart.counts:
        label = f"24: {chart.counts[24]:,} {chart.unit}"
        axes.plot(24, chart.counts[24], "o", color=RED, markeredgecolor="white", ms=8, label=label)
    logarithmic = axes.get_xscale() != "linear"
    axes.set(xlabel="Target" + " (log scale)" * logarithmic, ylabel=f"Solvable {chart.unit}")
    axes.set_ylim(-0.02 * chart.hands * logarithmic, chart.hands * 1.06)
    if not logarithmic:
        axes.margins(x=0.01)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter("{x:,.10g}")
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_title(chart.title, loc="left", pad=28, fontweight="bold", wrap=True)
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, frameon=False, borderaxespad=0.2)
    return figure
