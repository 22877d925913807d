"""The tables of `make bench-arm`."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypedDict

from gemel_bench.timings import TOLERANCE

Table = tuple[list[str], list[list[str]]]


class Figure(TypedDict):
    cpu: str
    unit: str  # "instructions" or "cycles"
    job: str
    kind: str
    name: str
    per_byte: float
    default: bool


_OURS, _PERMUTED = r"(lsh|keccak|hight).*", r"lsh\d+_neon"
# What is compared. Each side is the best whose "job name" matches.
_COMPARISONS = [
    ("LSH-256: P against none", f"lsh-256 {_PERMUTED}", "lsh-256 .*_plain"),
    ("LSH-512: P against none", f"lsh-512 {_PERMUTED}", "lsh-512 .*_plain"),
    ("LSH-256: NEON against general registers", f"lsh-256 {_PERMUTED}", "lsh-256 .*_portable"),
    ("LSH-512: NEON against general registers", f"lsh-512 {_PERMUTED}", "lsh-512 .*_portable"),
    ("LSH-256: many against one", f"lsh-256-many {_OURS}", f"lsh-256 {_OURS}"),
    ("LSH-512: many against one", f"lsh-512-many {_OURS}", f"lsh-512 {_OURS}"),
    ("SHA3-256: many against one", f"sha3-256-many {_OURS}", f"sha3-256 {_OURS}"),
    ("SHA3-256 against SHA-256 without its instructions", f"sha3-256 {_OURS}", "sha-256 [^,]*"),
    ("SHA3-256 against SHA-256 with them", f"sha3-256 {_OURS}", "sha-256 .*instructions"),
    ("SHA3-256 against SHA-512 at its best", f"sha3-256 {_OURS}", "sha-512 .*"),
    ("One SHA3-256 against the peer", f"sha3-256 {_OURS}", f"sha3-256 (?!{_OURS}).*"),
    ("Four against the peer", f"sha3-256(-many)? {_OURS}", f"sha3-256(-many)? (?!{_OURS}).*"),
]


def _of(unit: str, figures: Sequence[Figure]) -> tuple[list[Figure], list[str]]:
    """The figures in that unit, and their CPUs."""
    own = [figure for figure in figures if figure["unit"] == unit]
    return own, list(dict.fromkeys(figure["cpu"] for figure in own))


def _by_cpu(unit: str, figures: Sequence[Figure], cell: Callable[[Figure], str]) -> Table:
    own, cpus = _of(unit, figures)
    lines: dict[tuple[str, str], dict[str, str]] = {}
    for figure in own:
        lines.setdefault((figure["job"], figure["name"]), {})[figure["cpu"]] = cell(figure)
    jobs = [job for job, _ in lines]
    order = sorted(lines, key=lambda key: jobs.index(key[0]))
    rows = [[*key, *(lines[key].get(cpu, "") for cpu in cpus)] for key in order]
    return ["job", "kernel or peer", *cpus], rows


def instructions_table(figures: Sequence[Figure]) -> Table:
    return _by_cpu("instructions", figures, lambda f: f"{f['per_byte']:.1f}")


def cycles_table(figures: Sequence[Figure]) -> Table:
    return _by_cpu("cycles", figures, lambda f: f"{f['per_byte']:.2f}{'*' if f['default'] else ''}")


def comparisons(figures: Sequence[Figure]) -> Table:
    own, cpus = _of("cycles", figures)

    def best(cpu: str, pattern: str) -> float | None:
        named = (f for f in own if re.fullmatch(pattern, f"{f['job']} {f['name']}"))
        return min((f["per_byte"] for f in named if f["cpu"] == cpu), default=None)

    rows = []
    for title, first, second in _COMPARISONS:
        pairs = [(best(cpu, first), best(cpu, second)) for cpu in cpus]
        cells = [f"{other / ours:.2f}" if ours and other else "" for ours, other in pairs]
        if any(cells):
            rows.append([title, *cells])
    return ["comparison", *cpus], rows


def behind(figures: Sequence[Figure]) -> Iterator[str]:
    """A line for each default that another kernel beats. Many messages can also go one by one."""
    kernels = [f for f in _of("cycles", figures)[0] if f["kind"] == "kernel"]
    for job, cpu in dict.fromkeys((f["job"], f["cpu"]) for f in kernels):
        single = job.removesuffix("-many")
        rivals = [f for f in kernels if f["cpu"] == cpu and f["job"] in (job, single)]
        best = min(rivals, key=lambda f: f["per_byte"])
        marked = sorted((f for f in rivals if f["default"]), key=lambda f: f["job"] != job)
        if marked and (ratio := marked[0]["per_byte"] / best["per_byte"]) > TOLERANCE:
            name = marked[0]["name"]
            yield f"{job} on {cpu}: the default, {name}, is {ratio - 1:.0%} behind {best['name']}."
