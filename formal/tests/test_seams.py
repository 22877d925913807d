"""Where one proof leans on another."""

from dataclasses import replace
from functools import partial

import pytest

from gemel_base.designs.configs import config
from gemel_base.designs.module import Instance
from gemel_base.errors import UsageError
from gemel_base.jobs import Runner
from gemel_base.workspace import Workspace
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.hardware.core_proofs import proof_of, system_proof
from gemel_formal.planted import Bug
from gemel_formal.proof import Tier, with_supports
from gemel_formal.runner import run_all


def test_a_system_leans_on_its_cores_and_their_primitives_as_they_are_in_it():
    system = config("accel-cipher-only").design()
    found = {p.family: p.inputs[0] for p in with_supports([system_proof(system)])}
    assert list(found) == ["iterated", "stream", "secrecy", "system"]
    assert found["stream"].parameters["DATA_WIDTH"] == 32
    assert found["iterated"].parameters.items() >= {"PIPELINED": 0, "TAG_WIDTH": 75}.items()


def test_a_primitive_outside_a_core_fails_its_system(tmp_path):
    system = config("accel-cipher-only").design()
    instances = {**system.module.instances, "u_extra": Instance("gemel_keccak_permute", {})}
    system = replace(system, module=replace(system.module, instances=instances))
    with pytest.raises(NotProved, match="u_extra is outside any stream core"):
        system_proof(system).run(tmp_path)


def test_a_proof_passes_only_with_those_that_it_leans_on(tmp_path):
    sound = proof_of("step", config("hight-round").design())
    bug = Bug("wrong", "gemel_hight_round.sv", "subkeys_i[16*half+:16]", "~subkeys_i[16*half+:16]")
    broken = replace(sound, property="broken", run=partial(sound.run_with, bug))
    middle = replace(sound, property="middle", leans_on=[broken])
    top = replace(sound, property="top", leans_on=[sound, middle], tier=Tier.QUICK)

    results = list(run_all(Workspace(tmp_path), Runner(2), [top], fresh=False))
    assert [r.result for r in results] == ["proved", "REFUTED", "NOT PROVED", "NOT PROVED"]
    assert "leans on a proof that failed: step: hight-round: middle" in results[-1].detail


def test_two_designs_cannot_share_one_proofs_name():
    first = proof_of("step", config("lsh-256-step").design())
    second = replace(first, inputs=[config("lsh-512-step").design()])
    with pytest.raises(UsageError, match="two proofs have the name"):
        with_supports([first, second])
