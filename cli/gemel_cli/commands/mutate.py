"""Plants faults in the stream cores, and sees that the regression catches them."""

from functools import partial
from typing import Any

from gemel_base.designs import mutants
from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.reports import format_table
from gemel_base.workspace import Workspace, private_folder
from gemel_cli.commands.designs import chosen_configs
from gemel_cli.commands.simulation import require_simd
from gemel_cli.settings import Settings
from gemel_cli.toolchain import provide
from gemel_formal.hardware.mutant_equivalence import is_equivalent
from gemel_verif.mutation import GOAL, catch

USUAL_FAULTS = 60
STATUSES = ("caught", "equivalent", "survived")


def campaign(workspace: Workspace, count: int, seed: int, design: Design) -> list[dict[str, Any]]:
    """A fault that simulation does not catch gets a proof that it is harmless."""
    with private_folder(workspace.build / "mutate" / design.name) as folder:
        faults = mutants.choose(design, count, seed, folder)
        caught = catch(workspace, design, faults, seed, folder)

        def status(fault: mutants.Mutant) -> str:
            if fault.number in caught:
                return "caught"
            return "equivalent" if is_equivalent(design, fault, folder) else "survived"

        return [
            {
                "config": design.name,
                "fault": str(fault),
                "source": fault.source,
                "status": status(fault),
                "caught_by": caught.get(fault.number),
            }
            for fault in faults
        ]


def mutate(settings: Settings) -> int:
    require_simd()
    rows, name = chosen_configs(settings, "mutate", Kind.STREAM_CORE), settings.text("CONFIG")
    count = settings.integer("FAULTS", USUAL_FAULTS)
    run = partial(campaign, settings.workspace, count, settings.integer("SEED"))
    runner, records = settings.runner(), []
    settings.refuse_the_rest()
    provide(settings, "verilator", "yosys")
    print(f"Planting {count} faults in each of {', '.join(row.name for row in rows)}", flush=True)
    for row, found in zip(rows, runner.map(run, rows), strict=True):
        caught = sum(record["status"] == "caught" for record in found)
        print(f"  {row.name}: {caught} of {len(found)} caught", flush=True)
        records += found
    settings.report("mutate", records, narrowed=bool(name) or count < USUAL_FAULTS)

    for record in records:
        if record["status"] != "caught":
            print(f"{record['status']}: {record['config']}: {record['fault']}")
    groups = {row.name: [r["status"] for r in records if r["config"] == row.name] for row in rows}
    every = groups["all"] = [record["status"] for record in records]
    lines = ((name, len(got), *map(got.count, STATUSES)) for name, got in groups.items())
    print(f"\n{format_table(('core', 'planted', *STATUSES), lines)}")
    share = every.count("caught") / len(every)
    print(f"{share:.1%} caught; the goal is {GOAL:.0%}, with every other fault proved equivalent")
    return int(share < GOAL or "survived" in every)
