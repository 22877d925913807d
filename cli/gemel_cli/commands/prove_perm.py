"""Derives and proves LSH under the user's word permutation."""

from dataclasses import replace
from functools import partial

from gemel_base.errors import UsageError
from gemel_cli.commands.formal import run_and_print
from gemel_cli.settings import Settings
from gemel_cli.toolchain import provide
from gemel_formal.proof import Proof
from gemel_formal.software.algebra.permutation import (
    PROPERTIES,
    Permuted,
    parse_numbers,
    parse_permutation,
)
from gemel_formal.spec.lsh import LSH


def _supplied(
    settings: Settings, variable: str, derived: tuple[int, ...], limit: int
) -> tuple[int, ...]:
    if not (text := settings.text(variable)):
        return derived
    table = parse_numbers(variable, text, [len(derived)])
    if max(table) >= limit:
        raise UsageError(f"{variable} holds {max(table)}; its entries must be below {limit}")
    return table


def prove_perm(settings: Settings) -> int:
    width = settings.text("W")
    if width not in map(str, LSH):
        raise UsageError("W must be 32 (LSH-256) or 64 (LSH-512)")
    lsh = LSH[int(width)]
    step = Permuted.derive(lsh, [parse_permutation(settings.text("P"))])
    step = replace(
        step,
        sigma=_supplied(settings, "SIGMA", step.sigma, 16),
        tau=_supplied(settings, "TAU", step.tau, 16),
        gamma=_supplied(settings, "GAMMA", step.gamma, lsh.width),
    )
    tables = {"P": step.before, "sigma'": step.sigma, "tau'": step.tau, "gamma'": step.gamma}
    provide(settings, "yosys")
    for name, table in tables.items():
        print(f"{name:6} =", *table)
    print()

    target = f"lsh-{8 * lsh.width}, your P"
    proofs = [
        Proof("user", name, target, partial(prove, step)) for name, prove in PROPERTIES.items()
    ]
    return int(not all(result.passed for result in run_and_print(settings, proofs, fresh=True)))
