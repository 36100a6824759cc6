"""The chart of a study: solvable hands against target."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from io import BytesIO
from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from make24.files.writing import PathLike, whole_file
from make24.messages import Message, text
from make24.model.cards import USUAL_TARGET, Number
from make24.model.errors import BadInput

INK, BLUE, RED, GREEN = "#2b3440", "#5b8fc9", "#c8372d", "#1c7c54"
MAX_BARS = 250  # past this, bars would be thinner than their gaps
MAX_VECTOR_DOTS = 5000  # more are drawn as pixels, to keep the file small
MAX_NAMED_TARGETS = 8
MAX_DRAWN = 1e300


def chart_format(path: PathLike) -> str:
    kind = Path(path).suffix.lower().lstrip(".")
    if kind not in ("png", "svg", "pdf"):
        raise BadInput("census.chart_format", path=path)
    return kind


@dataclass(frozen=True)
class Chart:
    title: Message
    counts: dict[Number, int]
    hands: int
    _: KW_ONLY
    deck: bool  # it counts deals, not hands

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
    if max(-min(chart.counts), max(chart.counts)) > MAX_DRAWN:
        raise BadInput("census.too_large_to_draw")
    figure = Figure(figsize=(9, 4.4), layout="constrained")
    axes = figure.subplots()
    _draw_counts(axes, chart)
    _point_out(axes, chart)
    _label_axes(axes, chart)
    return figure


def _draw_counts(axes: Axes, chart: Chart) -> None:
    targets = np.array(list(chart.counts), float)
    counts = np.array(list(chart.counts.values()), float)
    if len(targets) <= MAX_BARS:
        width = 0.78 * np.diff(targets).min(initial=np.ptp(targets) or 1)
        colours = [
            RED if target == USUAL_TARGET else GREEN if count == chart.hands else BLUE
            for target, count in chart.counts.items()
        ]
        axes.bar(targets, counts, width, color=colours)
    else:
        # Most of the story is among the small targets, so the scale gives them room.
        axes.plot(
            targets,
            counts,
            ".",
            color=BLUE,
            markersize=3,
            rasterized=len(targets) > MAX_VECTOR_DOTS,
        )
        if np.ptp(targets) > 2 * abs(targets).min():
            axes.set_xscale("symlog", linthresh=10, linscale=0.6)
            axes.set_xlim(
                targets[0] - 0.5 - abs(targets[0]) * 0.1, targets[-1] + 0.5 + abs(targets[-1]) * 0.1
            )


def _point_out(axes: Axes, chart: Chart) -> None:
    """What the legend names: the line of all hands, the perfect targets and the usual one."""
    label = text("census.all_deals" if chart.deck else "census.all_hands", total=chart.hands)
    axes.axhline(chart.hands, color=INK, linestyle=":", label=label)
    if perfect := [target for target, count in chart.counts.items() if count == chart.hands]:
        if len(perfect) <= MAX_NAMED_TARGETS:
            label = text("census.legend_perfect", targets=perfect)
        else:
            label = text("census.legend_many_perfect", number=len(perfect))
        heights = [chart.hands] * len(perfect)
        axes.plot(np.array(perfect, float), heights, "D", color=GREEN, ms=5, label=label)
    if USUAL_TARGET in chart.counts:
        solvable = chart.counts[USUAL_TARGET]
        code = "census.legend_deals" if chart.deck else "census.legend_hands"
        label = text(code, target=USUAL_TARGET, solvable=solvable)
        axes.plot(USUAL_TARGET, solvable, "o", color=RED, mec="white", ms=8, label=label)


def _label_axes(axes: Axes, chart: Chart) -> None:
    logarithmic = axes.get_xscale() != "linear"
    axes.set_xlabel(text("census.axis_log_target" if logarithmic else "census.axis_target"))
    axes.set_ylabel(text("census.axis_deals" if chart.deck else "census.axis_hands"))
    axes.set_ylim(-0.02 * chart.hands if logarithmic else 0, chart.hands * 1.06)
    if not logarithmic:
        axes.margins(x=0.01)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter("{x:,.10g}")
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_title(str(chart.title), loc="left", pad=28, fontweight="bold", wrap=True)
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, frameon=False, borderaxespad=0.2)
