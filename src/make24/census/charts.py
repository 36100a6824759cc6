"""The chart of a study: solvable hands against target."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from io import BytesIO
from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, SymmetricalLogLocator

from make24.files.writing import PathLike, whole_file
from make24.messages import Message, text
from make24.model.cards import Number
from make24.model.errors import BadInput

INK, BLUE, RED, GREEN = "#2b3440", "#5b8fc9", "#c8372d", "#1c7c54"
MAX_BARS = 250  # past this, bars would be thinner than their gaps
FEW_BARS = 5  # fewer get room at the sides, or they would be slabs
MAX_VECTOR_DOTS = 5000  # more are drawn as pixels, to keep the file small
MAX_NAMED_TARGETS = 8
MAX_FINELY_TICKED = 10_000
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
    marked: Number  # the target that is asked about
    _: KW_ONLY
    deck: bool  # it counts deals, not hands
    log: bool  # the targets are on a logarithmic axis

    @property
    def has_bars(self) -> bool:
        """Or else it has dots."""
        return len(self.counts) <= MAX_BARS and not self.log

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
    if chart.has_bars:
        width = 0.78 * np.diff(targets).min(initial=np.ptp(targets) or 1)
        colours = [
            RED if target == chart.marked else GREEN if count == chart.hands else BLUE
            for target, count in chart.counts.items()
        ]
        axes.bar(targets, counts, width, color=colours)
        if len(targets) < FEW_BARS:
            axes.set_xlim(targets[0] - 2 * width, targets[-1] + 2 * width)
    else:
        size, as_pixels = 7 if len(targets) <= MAX_BARS else 3, len(targets) > MAX_VECTOR_DOTS
        axes.plot(targets, counts, ".", color=BLUE, markersize=size, rasterized=as_pixels)
    if chart.log:
        axes.set_xscale("symlog", linthresh=10, linscale=0.6)  # linear near 0, which has no log
        first, last = targets[0], targets[-1]
        axes.set_xlim(first - 0.5 - abs(first) * 0.1, last + 0.5 + abs(last) * 0.1)


def _point_out(axes: Axes, chart: Chart) -> None:
    """What the legend names: the line of all hands, the perfect targets and the marked one."""
    label = text("census.all_deals" if chart.deck else "census.all_hands", total=chart.hands)
    axes.axhline(chart.hands, color=INK, linestyle=":", label=label)
    if perfect := [target for target, count in chart.counts.items() if count == chart.hands]:
        if len(perfect) <= MAX_NAMED_TARGETS:
            label = text("census.legend_perfect", targets=perfect)
        else:
            label = text("census.legend_many_perfect", number=len(perfect))
        heights = [chart.hands] * len(perfect)
        axes.plot(np.array(perfect, float), heights, "D", color=GREEN, ms=5, label=label)
    if chart.marked in chart.counts:
        solvable = chart.counts[chart.marked]
        code = "census.legend_deals" if chart.deck else "census.legend_hands"
        label = text(code, target=chart.marked, count=solvable)
        axes.plot(float(chart.marked), solvable, "o", color=RED, mec="white", ms=8, label=label)


def _label_axes(axes: Axes, chart: Chart) -> None:
    axes.set_xlabel(text("census.axis_log_target" if chart.log else "census.axis_target"))
    axes.set_ylabel(text("census.axis_deals" if chart.deck else "census.axis_hands"))
    axes.set_ylim(0 if chart.has_bars else -0.02 * chart.hands, chart.hands * 1.06)
    sizes = [max(target, -target) for target in chart.counts]
    if len(sizes) < FEW_BARS:
        axes.set_xticks(np.array(list(chart.counts), float))
    elif chart.log and max(sizes) > 10 * max(min(sizes), 1):
        # Round numbers between the powers of ten get a tick too, unless those are many.
        steps = [1, 2, 5] if max(sizes) <= MAX_FINELY_TICKED else [1]
        axes.xaxis.set_major_locator(SymmetricalLogLocator(subs=steps, linthresh=10, base=10))
    else:
        axes.margins(x=0.01)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter("{x:,.10g}")
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_title(str(chart.title), loc="left", pad=28, fontweight="bold", wrap=True)
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, frameon=False, borderaxespad=0.2)
