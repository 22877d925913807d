"""`make prove-perm`: derive and prove LSH under the user's word permutation."""

from dataclasses import replace
from functools import partial

from gemel_formal.algebra.permutation import PROPERTIES, Permuted, parse_numbers, parse_permutation
from gemel_formal.proof import Proof
from gemel_formal.runner import run_all
from gemel_formal.spec.lsh import LSH
from tools import variables
from tools.command import UsageError, run_main


def _supplied(variable: str, derived: tuple[int, ...], limit: int) -> tuple[int, ...]:
    if not (text := variables.text(variable)):
        return derived
    table = parse_numbers(variable, text, [len(derived)])
    if max(table) >= limit:
        raise UsageError(f"{variable} holds {max(table)}; its entries must be below {limit}")
    return table


def main() -> int:
    width = variables.text("W")
    if width not in map(str, LSH):
        raise UsageError("W must be 32 (LSH-256) or 64 (LSH-512)")
    lsh = LSH[int(width)]
    step = Permuted.derive(lsh, [parse_permutation(variables.text("P"))])
    step = replace(
        step,
        sigma=_supplied("SIGMA", step.sigma, 16),
        tau=_supplied("TAU", step.tau, 16),
        gamma=_supplied("GAMMA", step.gamma, lsh.width),
    )
    tables = {"P": step.before, "sigma'": step.sigma, "tau'": step.tau, "gamma'": step.gamma}
    for name, table in tables.items():
        print(f"{name:6} =", *table)
    print()

    target = f"lsh-{8 * lsh.width}, your P"
    proofs = [
        Proof("user", name, target, partial(prove, step)) for name, prove in PROPERTIES.items()
    ]
    return not all(result.passed for result in run_all(proofs, fresh=True))


if __name__ == "__main__":
    run_main(main)
