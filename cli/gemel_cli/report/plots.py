"""The plots, as SVG text that is the same for the same data."""

import io
import re
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from gemel_bench.timings import SIZES
from gemel_cli.report.peers import PEER_CORES

Rows = Sequence[Mapping[str, Any]]

SPEED_JOBS = {
    "lsh-256": "LSH-256",
    "lsh-512": "LSH-512",
    "sha3-256": "SHA3-256",
    "hight-ctr": "HIGHT-CTR",
}
OUR_BACKENDS = {"default": "#0b5cad", "avx2": "#56a0e0", "neon": "#56a0e0"}
PEER_COLOURS = ("#d55e00", "#009e73", "#cc79a7", "#7f7f7f", "#e69f00", "#5d3a9b")
# By a pattern in the core's name; the last one takes all that are left.
_CORE_COLOURS = {"lsh": "#0b5cad", "hight": "#009e73", "": "#d55e00"}


def best_builds(timings: Rows) -> Rows:
    """The timings with each peer's builds merged: a peer is the first word of its name."""
    best: dict[tuple[str, str, str, int], Mapping[str, Any]] = {}
    for t in timings:
        name = re.split("[ ,]", t["name"])[0] if t["kind"] == "peer" else t["name"]
        key = (t["job"], t["kind"], name, t["bytes"])
        if key not in best or t["gb_s"] > best[key]["gb_s"]:
            best[key] = {**t, "name": name}
    return list(best.values())


def _plain_log_ticks(axis: Any) -> None:
    axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,g}"))
    axis.set_minor_formatter(NullFormatter())


def _svg(figure: Figure) -> str:
    text = io.StringIO()
    with rc_context({"svg.hashsalt": "gemel", "svg.fonttype": "none"}):
        figure.savefig(
            text, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
        )
    return "<svg" + text.getvalue().partition("<svg")[2]


def _literal(label: str) -> str:
    """A peer's name is a user's text, and a pair of dollar signs would make it a formula."""
    return label.replace("$", r"\$")


def speed(timings: Rows) -> str:
    figure = Figure(figsize=(9, 6.5), layout="constrained")
    timings = best_builds(timings)
    peers = list(dict.fromkeys(t["name"] for t in timings if t["kind"] == "peer"))
    for axes, (job, title) in zip(figure.subplots(2, 2).flat, SPEED_JOBS.items()):
        lines: dict[tuple[str, str], dict[int, float]] = {}
        for t in timings:
            shown = t["kind"] == "peer" or (t["kind"] == "backend" and t["name"] in OUR_BACKENDS)
            if t["job"] == job and t["bytes"] >= 64 and shown:
                lines.setdefault((t["kind"], t["name"]), {})[t["bytes"]] = t["gb_s"]
        for (kind, name), points in lines.items():
            if kind == "peer":
                colour = PEER_COLOURS[peers.index(name) % len(PEER_COLOURS)]
                axes.plot(*zip(*points.items()), ".--", color=colour, label=_literal(name))
            else:
                axes.plot(
                    *zip(*points.items()), "o-", color=OUR_BACKENDS[name], label=f"Gemel, {name}"
                )
        axes.set(
            title=title if lines else f"{title}: not run",
            xscale="log",
            ylabel="GB/s",
            ylim=(0, None),
        )
        sizes = (64, 256, 4096, 1 << 20)
        axes.set_xticks(sizes, [SIZES[size] for size in sizes])
        axes.minorticks_off()
        axes.grid(alpha=0.25)
        if lines:
            axes.legend(fontsize=7.5)
    figure.supxlabel("message size", fontsize=10)
    return _svg(figure)


def area(results: Rows) -> str:
    figure = Figure(figsize=(8.5, 5), layout="constrained")
    axes = figure.subplots()
    routed = [row for row in results if row["family"] == "ecp5" and row["mbit_s"]]
    markers = {algorithm: cycle("osD^vPX*") for algorithm in _CORE_COLOURS}
    for rows, fill in ((routed, "full"), (PEER_CORES, "none")):
        for row in rows:
            algorithm = next(name for name in markers if re.search(name, row["config"].lower()))
            style: dict[str, Any] = {
                "color": _CORE_COLOURS[algorithm],
                "fillstyle": fill,
                "markersize": 8,
            }
            marker = next(markers[algorithm])
            axes.plot(row["lut"], row["mbit_s"], marker, label=row["config"], **style)
    figure.legend(loc="outside right center", fontsize=8.5, frameon=False)
    axes.set(
        xscale="log",
        yscale="log",
        xlabel="LUTs",
        ylabel="Mbit/s",
        title="Stream cores on ECP5, routed",
    )
    axes.margins(0.15)
    for axis in (axes.xaxis, axes.yaxis):
        _plain_log_ticks(axis)
    axes.grid(alpha=0.25)
    return _svg(figure)


def leakage(results: Rows) -> str:
    """A row of panels for each masked core: with its masks, with them at zero, and its twin."""
    titles = {"on": "{}", "zero": "{}, masks at zero", "none": "{}, unmasked"}
    figure = Figure(figsize=(9, 0.8 * len(results)), layout="constrained")
    for axes, row in zip(figure.subplots(len(results) // 3, 3).flat, results):
        axes.plot(row["t"], linewidth=0.7, color=OUR_BACKENDS["default"])
        for limit in (row["threshold"], -row["threshold"]):
            axes.axhline(limit, linestyle="--", linewidth=0.8, color=PEER_COLOURS[0])
        title = titles[row["masks"]].format(row["config"])
        axes.set_title(f"{title}\n{row['traces']:,} traces", fontsize=9)
    figure.supxlabel("cycle", fontsize=10)
    figure.supylabel("Welch's t", fontsize=10)
    return _svg(figure)
