"""`make bench-cuda`: check the GPU back ends on a GPU, and time them."""

import os
import subprocess
import sys
from importlib.util import find_spec
from typing import TypedDict

from gemel_base.errors import UsageError
from gemel_base.reports import format_table, write_report
from gemel_base.workspace import ROOT, Workspace
from gemel_bench.cuda import FOLDER

TIMED_BYTES = 4 << 30
# The first heading of each table that the timers print.
TABLES = {
    "hight": "HIGHT, Gbit/s",
    "calls": "one CTR update, microseconds",
    "hashes": "many messages, GB/s",
    "kt": "one message, GB/s",
    "python": "from Python",
}
PYTHON_TESTS = ("sw/cuda/tests", "formal/tests/test_ptx.py::test_against_a_gpu")


class Figure(TypedDict):
    gpu: str
    table: str
    row: str
    column: str
    value: float


def read_figures(gpu: str, lines: list[str]) -> list[Figure]:
    return [
        Figure(gpu=gpu, table=name, row=row, column=column, value=float(value))
        for name, row, column, value in (line.split("\t") for line in lines)
    ]


def table(name: str, figures: list[Figure]) -> tuple[list[str], list[list[object]]]:
    cells = {(f["row"], f["column"]): f["value"] for f in figures if f["table"] == name}
    rows, columns = (list(dict.fromkeys(key[axis] for key in cells)) for axis in (0, 1))

    def text(value: float | None) -> str:
        return "-" if value is None else f"{value:,.{int(value < 10)}f}"

    return [TABLES[name], *columns], [
        [r, *(text(cells.get((r, c))) for c in columns)] for r in rows
    ]


def _run(*command: object, capture: bool = False) -> list[str]:
    environment = {**os.environ, "GEMEL_LIBRARY": str(FOLDER / "libgemel.so")}
    words, output = list(map(str, command)), subprocess.PIPE if capture else None
    done = subprocess.run(words, cwd=ROOT, env=environment, stdout=output, text=True)
    if done.returncode:
        raise UsageError(f"this failed: {' '.join(words)}")
    return done.stdout.splitlines() if capture else []


def report(workspace: Workspace) -> int:
    _run(FOLDER / "gemel_cuda_check")
    gpu, *lines = _run(FOLDER / "gemel_cuda_time", TIMED_BYTES, capture=True)
    if libraries := [name for name in ("cupy", "torch") if find_spec(name)]:
        _run(sys.executable, "-m", "pytest", "-q", *PYTHON_TESTS)
        timer = (sys.executable, "-m", "gemel_bench.cuda_python", TIMED_BYTES, *libraries)
        lines += _run(*timer, capture=True)
    figures = read_figures(gpu, lines)
    print(gpu)
    for name in dict.fromkeys(figure["table"] for figure in figures):
        print("", format_table(*table(name, figures)), sep="\n")
    if not libraries:
        print(f"\nSKIPPED the Python route: install CuPy or PyTorch for {sys.executable}")
    write_report(workspace, "bench-cuda", figures)
    return 0
