"""`make bench-cuda`: check the GPU back ends on a GPU, and time them."""

import subprocess
from typing import TypedDict

from gemel_bench.cuda import FOLDER
from gemel_dv.base.reports import format_table, write_report
from gemel_dv.base.workspace import Workspace

TIMED_BYTES = 1 << 30
ROUTES = {"device": "on the device", "pinned": "pinned memory", "ordinary": "ordinary memory"}


class Rate(TypedDict):
    gpu: str
    subject: str
    mode: str
    route: str
    gbit_s: float


def read_rates(output: str) -> list[Rate]:
    gpu, *lines = output.splitlines()
    return [
        Rate(gpu=gpu, subject=subject, mode=mode, route=route, gbit_s=float(rate))
        for subject, mode, route, rate in (line.split("\t") for line in lines)
    ]


def table(rates: list[Rate]) -> tuple[list[str], list[list[object]]]:
    lines: dict[tuple[str, str], dict[str, str]] = {}
    for rate in rates:
        cells = lines.setdefault((rate["subject"], rate["mode"]), dict.fromkeys(ROUTES, ""))
        cells[rate["route"]] = f"{rate['gbit_s']:,.0f}"
    header = [f"Gbit/s, {rates[0]['gpu']}", "mode", *ROUTES.values()]
    return header, [[*key, *cells.values()] for key, cells in lines.items()]


def report(workspace: Workspace) -> int:
    if subprocess.run(FOLDER / "gemel_cuda_check").returncode:
        return 1
    command = [str(FOLDER / "gemel_cuda_time"), str(TIMED_BYTES)]
    timed = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if timed.returncode:
        return 1
    rates = read_rates(timed.stdout)
    print(format_table(*table(rates)))
    write_report(workspace, "bench-cuda", rates)
    return 0
