"""Runs the proofs. Options come from make's variables, through the environment."""

import sys
from collections import Counter
from dataclasses import asdict

from gemel_formal import twins
from gemel_formal.accel import proofs as accel
from gemel_formal.algebra import proofs as algebra
from gemel_formal.kernels import proofs as kernels
from gemel_formal.proof import Proof, Tier
from gemel_formal.rtl import proofs as rtl
from gemel_formal.runner import run_all
from tools import variables
from tools.command import UsageError, run_main
from tools.reports import write_report

FAMILIES = (algebra, rtl, accel, kernels, twins)


def _matches(proof: Proof, words: list[str]) -> bool:
    return all(word in f"{proof.family} {proof.property} {proof.target}".lower() for word in words)


def main() -> int:
    quick = "--quick" in sys.argv
    tier = Tier.QUICK if quick else Tier.ALL if variables.switch("ALL") else Tier.DEFAULT
    words = [] if quick else variables.text("FILTER").lower().split()
    proofs = [proof for family in FAMILIES for proof in family.proofs()]
    chosen = [proof for proof in proofs if proof.tier <= tier and _matches(proof, words)]
    if not chosen:
        raise UsageError(f"no proof matches FILTER={' '.join(words)!r}; ALL=1 widens the choice")

    results = run_all(chosen, fresh=variables.switch("FRESH"))
    if not (quick or words):
        write_report("formal", [asdict(result) for result in results])
    counts = Counter(result.result for result in results)
    failed = sum(not result.passed for result in results)
    print(f"\n{counts['proved']} proved, {counts['rejected']} planted bugs rejected")
    print(f"formal: {len(results) - failed} passed, {failed} failed")
    return failed > 0


if __name__ == "__main__":
    run_main(main)
