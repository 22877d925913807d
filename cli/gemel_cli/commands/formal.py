"""Chooses and runs the proofs of Gemel's own cores and library."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace

from gemel_base.designs.configs import config
from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.errors import UsageError
from gemel_cli.commands.designs import chosen_config, chosen_configs
from gemel_cli.settings import Settings
from gemel_cli.toolchain import provide
from gemel_formal.hardware import netlists
from gemel_formal.proof import Proof, Tier, with_supports
from gemel_formal.runner import HEADER, Result, run_all
from gemel_fpga.boards import board, names


def run_and_print(settings: Settings, proofs: Sequence[Proof], fresh: bool) -> list[Result]:
    runner, results = settings.runner(), []
    settings.refuse_the_rest()
    provide(settings, "yosys")
    print(HEADER, flush=True)
    for result in run_all(settings.workspace, runner, proofs, fresh):
        print(result, flush=True)
        results.append(result)
    return results


def run_and_report(settings: Settings, proofs: Sequence[Proof], name: str, narrowed: bool) -> int:
    results = run_and_print(settings, proofs, settings.switch("FRESH"))
    settings.report(name, list(map(asdict, results)), narrowed=narrowed)
    counts = Counter(result.result for result in results)
    failed = sum(not result.passed for result in results)
    print(f"\n{counts['proved']} proved, {counts['rejected']} planted bugs rejected")
    print(f"{name}: {len(results) - failed} passed, {failed} failed")
    return int(failed > 0)


def board_designs() -> list[Design]:
    return [board(name).design() for name in names()]


def _matches(proof: Proof, words: Sequence[str]) -> bool:
    return all(word in f"{proof.family} {proof.property} {proof.target}".lower() for word in words)


def _every_proof(settings: Settings, tier: Tier) -> list[Proof]:
    from gemel_formal.families import all_proofs, proofs_of  # they need the built library

    if tier is not Tier.QUICK and (design := chosen_config(settings)):
        changed = ", ".join(f"{name}={value}" for name, value in settings.parameters().items())
        return proofs_of(
            replace(design, name=f"{design.name} with {changed}") if changed else design
        )
    provide(settings, "yosys", "clang", *["aarch64-conda-linux-gnu-gcc"] * (tier is Tier.ALL))
    return all_proofs(board_designs())


def _prove(settings: Settings, tier: Tier, words: Sequence[str]) -> int:
    every = _every_proof(settings, tier)
    filter_, all_ = ("FILTER=", "ALL=1") if settings.by_make else ("--filter ", "--all")
    known = with_supports(proof for proof in every if proof.tier <= tier)
    chosen = [proof for proof in known if _matches(proof, words)]
    if not chosen:
        raise UsageError(f"no proof matches {filter_}{' '.join(words)!r}; {all_} widens the choice")
    within = {proof.name() for proof in known}
    left_out = [p for p in with_supports(every) if _matches(p, words) and p.name() not in within]
    # Rejecting planted bugs says nothing about the code that the user asked for.
    if all(proof.planted for proof in chosen) and not all(proof.planted for proof in left_out):
        raise UsageError(f"the proofs that match {filter_}{' '.join(words)!r} run only with {all_}")
    narrowed = tier is Tier.QUICK or bool(words or settings.text("CONFIG"))
    status = run_and_report(settings, chosen, "formal", narrowed)
    if left_out and tier is Tier.DEFAULT:
        print(f"Not run: {len(left_out)} of the matching lines; {all_} runs them")
    return status


def formal(settings: Settings) -> int:
    tier = Tier.ALL if settings.switch("ALL") else Tier.DEFAULT
    return _prove(settings, tier, settings.text("FILTER").lower().split())


def quick(settings: Settings) -> int:
    return _prove(settings, Tier.QUICK, [])


def prove_netlists(settings: Settings) -> int:
    family, proofs = settings.choice("FAMILY", netlists.CELL_MODELS), list[Proof]()
    for design in chosen_configs(settings, "ecp5", Kind.STREAM_CORE):
        usual = "ice40" if "ice40" in config(design.name).flows else "ecp5"
        proofs += netlists.proofs(design, family or usual)
    return run_and_report(
        settings, proofs, "prove-netlists", bool(family or settings.text("CONFIG"))
    )
