"""`make mutate`: plant faults in the stream cores, and see that the regression catches them."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from typing import Any

from tools import BUILD, variables
from tools.command import UsageError, run_main
from tools.configs import STREAM_CORES, Config, config, configs
from tools.reports import format_table, write_report
from verif import mutants, options
from verif.equivalence import is_equivalent
from verif.simulator import Simulator, simulate

GOAL = 0.95
STATUSES = ("caught", "equivalent", "survived")


def campaign(row: Config, count: int) -> list[dict[str, Any]]:
    """The quick traffic catches most faults; the rest get the thorough, and then a proof."""
    folder = BUILD / "mutate" / row.name
    folder.mkdir(parents=True, exist_ok=True)
    plan = replace(options.plan(), parameters=dict(row.parameters), vectors=None)
    faults = mutants.choose(row, count, plan.seed, folder)
    design = mutants.plant(row, faults, folder)

    caught: dict[str, str] = {}
    for thorough in (False, True):
        left = [fault for fault in faults if f"fault_{fault.number}" not in caught]
        if not left:
            break
        # The faultless design runs last: it must pass, and so shows that no failure lingers.
        numbers = [*(fault.number for fault in left), 0]
        outcome = simulate(
            design,
            "faults",
            replace(plan, thorough=thorough, faults=numbers),
            Simulator(),
            [f"fault_{number}" for number in numbers],
        )
        if "fault_0" in outcome.failures or outcome.unfinished:
            raise UsageError(f"{row.name} fails with no fault on; see {outcome.folder / 'sim.log'}")
        caught |= outcome.failures

    def record(fault: mutants.Fault) -> dict[str, Any]:
        failure = caught.get(f"fault_{fault.number}")
        if failure:
            status = "caught"
        else:
            status = "equivalent" if is_equivalent(row, fault, folder) else "survived"
        return {
            "config": row.name,
            "fault": str(fault),
            "source": fault.source,
            "status": status,
            "caught_by": failure and failure.split(":")[0],
        }

    print(f"  {row.name}: {len(caught)} of {len(faults)} caught", flush=True)
    return [record(fault) for fault in faults]


def main() -> int:
    options.require_simd()
    rows = [config(name)] if (name := variables.text("CONFIG")) else configs("mutate")
    if rows[0].module not in STREAM_CORES:
        raise UsageError(f"{rows[0].name} is not a stream core")
    count = variables.integer("FAULTS", 60, least=1)
    if count >= 2**mutants.SELECT_BITS:
        raise UsageError(f"FAULTS must be below {2**mutants.SELECT_BITS}")
    print(f"Planting {count} faults in each of {', '.join(row.name for row in rows)}", flush=True)
    with ProcessPoolExecutor(variables.jobs()) as pool:
        records = [r for found in pool.map(campaign, rows, [count] * len(rows)) for r in found]
    write_report("mutate", records)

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


if __name__ == "__main__":
    run_main(main)
