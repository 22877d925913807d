"""`make formal`, and the proofs of `make test`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

from gemel_base.designs.design import Design
from gemel_base.errors import UsageError
from gemel_base.reports import write_report
from gemel_cli.settings import Settings
from gemel_formal.proof import Proof, Tier, with_supports
from gemel_formal.runner import HEADER, Result, run_all
from gemel_fpga.boards import board, names


def run_and_print(settings: Settings, proofs: Sequence[Proof], fresh: bool) -> list[Result]:
    runner, results = settings.runner(), []
    settings.refuse_the_rest()
    print(HEADER, flush=True)
    for result in run_all(settings.workspace, runner, proofs, fresh):
        print(result, flush=True)
        results.append(result)
    return results


def run_and_report(settings: Settings, proofs: Sequence[Proof], name: str, narrowed: bool) -> int:
    results = run_and_print(settings, proofs, settings.switch("FRESH"))
    write_report(settings.workspace, name, list(map(asdict, results)), narrowed=narrowed)
    counts = Counter(result.result for result in results)
    failed = sum(not result.passed for result in results)
    print(f"\n{counts['proved']} proved, {counts['rejected']} planted bugs rejected")
    print(f"{name}: {len(results) - failed} passed, {failed} failed")
    return int(failed > 0)


def board_designs() -> list[Design]:
    return [board(name).design() for name in names()]


def _matches(proof: Proof, words: Sequence[str]) -> bool:
    return all(word in f"{proof.family} {proof.property} {proof.target}".lower() for word in words)


def _prove(settings: Settings, tier: Tier, words: Sequence[str]) -> int:
    from gemel_formal.families import all_proofs  # it needs the built library

    every = all_proofs(board_designs())
    known = with_supports(proof for proof in every if proof.tier <= tier)
    chosen = [proof for proof in known if _matches(proof, words)]
    if not chosen:
        raise UsageError(f"no proof matches FILTER={' '.join(words)!r}; ALL=1 widens the choice")
    within = {proof.name() for proof in known}
    left_out = [p for p in with_supports(every) if _matches(p, words) and p.name() not in within]
    # Rejecting planted bugs says nothing about the code that the user asked for.
    if all(proof.planted for proof in chosen) and not all(proof.planted for proof in left_out):
        raise UsageError(f"the proofs that match FILTER={' '.join(words)!r} run only with ALL=1")
    status = run_and_report(settings, chosen, "formal", narrowed=tier is Tier.QUICK or bool(words))
    if left_out and tier is Tier.DEFAULT:
        print(f"Not run: {len(left_out)} of the matching lines; ALL=1 runs them")
    return status


def formal(settings: Settings) -> int:
    tier = Tier.ALL if settings.switch("ALL") else Tier.DEFAULT
    return _prove(settings, tier, settings.text("FILTER").lower().split())


def quick(settings: Settings) -> int:
    return _prove(settings, Tier.QUICK, [])
