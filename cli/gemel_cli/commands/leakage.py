"""A t-test on the masked cores' switching, and on controls that must fail it."""

from functools import partial
from typing import Any

from gemel_base.designs.configs import config
from gemel_base.designs.design import Design
from gemel_base.errors import UsageError, unknown
from gemel_base.reports import format_table
from gemel_base.workspace import Workspace, private_folder
from gemel_cli.commands.designs import chosen_config
from gemel_cli.settings import Settings
from gemel_cli.table import SETTINGS
from gemel_cli.toolchain import provide
from gemel_formal.engine.netlist.probing.gates import read_gates
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.hardware.masking import leakage as t_test

CONTROL_TRACES = 2000
UNMASKED_TWINS = {"hight-masked": "hight-iterative", "kmac-masked": "kmac"}
_LARGEST_T = 1e9  # JSON has no infinity


def _measure(workspace: Workspace, traces: int, seed: int, design: Design) -> list[dict[str, Any]]:
    with private_folder(workspace.build / "leakage" / design.name) as folder:
        gates = read_gates(design, folder)
    records = []
    for masks in ("on", "zero") if design.is_masked else ("none",):
        count = traces if masks == "on" else CONTROL_TRACES
        found = t_test.t_values(gates, count, masks == "on", seed)
        cycles, blocks = ([max(-_LARGEST_T, min(t, _LARGEST_T)) for t in part] for part in found)
        peak, limit = max(map(abs, cycles + blocks)), t_test.threshold(len(cycles + blocks), count)
        records.append(
            {
                "config": design.name,
                "masks": masks,
                "traces": count // 2 * 2,
                "cycles": len(cycles),
                "largest_t": round(max(map(abs, cycles)), 2),
                "between_blocks": round(max(map(abs, blocks)), 2) if blocks else "-",
                "threshold": round(limit, 2),
                "verdict": "leaks" if peak >= limit else "no leak found",
                "passed": (peak < limit) == (masks == "on"),
                "t": [round(t, 2) for t in cycles],
            }
        )
    return records


def _job(workspace: Workspace, traces: int, seed: int, design: Design) -> list[dict[str, Any]]:
    try:
        return _measure(workspace, traces, seed, design)
    except NotProved as error:
        raise UsageError(str(error)) from None


def leakage(settings: Settings) -> int:
    chosen = chosen_config(settings)
    masked = [chosen] if chosen else [config(name).design() for name in UNMASKED_TWINS]
    if (names := [design.name for design in masked])[0] not in UNMASKED_TWINS:
        raise unknown("masked configuration", names[0], UNMASKED_TWINS)
    traces = settings.integer("TRACES")
    run = partial(_job, settings.workspace, traces, settings.integer("SEED"))
    runner = settings.runner()
    settings.refuse_the_rest()
    provide(settings, "yosys")
    print(f"Simulating {traces} traces of {' and '.join(names)}", flush=True)
    designs = [each for d in masked for each in (d, config(UNMASKED_TWINS[d.name]).design())]
    records = [record for found in runner.map(run, designs) for record in found]
    settings.report(
        "leakage", records, narrowed=bool(chosen) or traces < SETTINGS["TRACES"].default
    )

    keys = ["config", "masks", "traces", "cycles", "largest_t", "between_blocks"]
    keys += ["threshold", "verdict"]
    lines = ([*map(r.get, keys), "pass" if r["passed"] else "FAIL"] for r in records)
    header = [key.replace("_", " ") for key in (*keys, "result")]
    print(f"\n{format_table(header, lines)}")
    return int(not all(record["passed"] for record in records))
