"""Plants faults in the RTL and the C, and sees that the proofs catch them."""

from dataclasses import asdict

from gemel_base.errors import UsageError
from gemel_base.reports import format_table
from gemel_base.workspace import private_folder
from gemel_cli.commands.formal import board_designs
from gemel_cli.settings import Settings
from gemel_cli.toolchain import provide
from gemel_formal.families import source_proofs
from gemel_formal.mutation.campaign import Trial, areas
from gemel_formal.mutation.tally import tally
from gemel_formal.proof import with_supports
from gemel_formal.runner import run_all

USUAL_FAULTS = 30  # in each area


def mutate_proofs(settings: Settings) -> int:
    seed, count = settings.integer("SEED"), settings.integer("FAULTS", USUAL_FAULTS)
    pattern, runner, workspace = settings.pattern("FILTER"), settings.runner(), settings.workspace
    settings.refuse_the_rest()
    provide(settings, "yosys", "clang")
    boards, outcomes = board_designs(), []
    proofs = with_supports(source_proofs(boards))
    with private_folder(workspace.build / "mutate-proofs" / f"seed-{seed}") as folder:
        every = {
            f"{area.name}-{number}": Trial(area, seed, number, folder / f"{area.name}-{number}")
            for area in areas(boards, proofs, folder)
            for number in range(count)
        }
        if not (trials := [trial for name, trial in every.items() if pattern.search(name)]):
            raise UsageError(f"no fault matches FILTER; their names are like {next(iter(every))}")
        for o in runner.map(Trial.run, trials, Trial.lost):
            print(f"{o.area}-{o.number}: {o.status}: {o.subject}: {o.fault}", flush=True)
            outcomes.append(o)

    # A proof that fails anyway has caught nothing.
    catchers = {outcome.caught_by for outcome in outcomes}
    print("\nChecking that the same proofs pass with no fault", flush=True)
    for result in run_all(workspace, runner, [p for p in proofs if p.name() in catchers], False):
        if not result.passed:
            raise UsageError(f"with no fault planted:\n{result}")

    records = list(map(asdict, outcomes))
    narrowed = len(trials) < len(every) or count < USUAL_FAULTS
    settings.report("mutate-proofs", records, narrowed=narrowed)
    print(f"\n{format_table(*tally(records))}")
    return int(any(outcome.status == "survived" for outcome in outcomes))
