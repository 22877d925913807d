"""Each kind of check fails on a bug of its kind, and says where the bug is."""

import json
import re
from dataclasses import replace

import pytest

from gemel_base.designs import mutants
from gemel_base.designs.configs import config
from gemel_cli.commands import mutate
from gemel_formal.hardware import mutant_equivalence
from gemel_formal.planted import planted_bugs, with_bug
from gemel_verif.plan import Plan
from gemel_verif.simulator import Outcome, Simulator
from gemel_verif.suite import Job

BUGS = {bug.name: bug for bug in planted_bugs("regress")}


def failure_of(workspace, bug):
    _, name, test = BUGS[bug].caught_by.split(": ")
    design = replace(with_bug(config(name).design(), BUGS[bug]), name=f"bug-{bug}")
    plan = Plan(thorough=test == "errors")
    return Job(workspace, design, [test], plan, Simulator("icarus"), "run").run().failures[test]


@pytest.mark.parametrize("bug", BUGS)
def test_bug_is_caught_and_explained(workspace, bug):
    failure = failure_of(workspace, bug)
    assert BUGS[bug].says in failure
    # Each also says when, and what was sent.
    assert re.search(r"\n  time: +[1-9]\d* ns\n", failure)
    assert re.search(r"\n  (input|state|block): +([0-9a-f]{2}|\(empty\))", failure)


def test_a_failure_gives_the_whole_stimulus(workspace):
    # The first known answer is the standard's. The core's first output beat is taken in cycle 39.
    failure = failure_of(workspace, "hight-delta")
    assert failure.endswith(
        "  time:      405 ns\n"
        "  settings:  mode=0 decrypt=0\n"
        "  key:       00112233445566778899aabbccddeeff\n"
        "  iv:        0000000000000000\n"
        "  input:     7766554433221100"
    )


def test_a_test_that_never_ran_is_a_failure(tmp_path):
    (tmp_path / "results.xml").write_text("<testsuites><testcase name='one'/></testsuites>")
    assert list(Outcome.read(tmp_path, ["one", "two"]).failures) == ["two"]


def test_mutation_catches_faults_and_calls_no_real_one_equivalent(workspace, tmp_path):
    design = config("hight-iterative-ecb").design()
    statuses = [record["status"] for record in mutate.campaign(workspace, 5, 1, design)]
    assert "survived" not in statuses
    assert statuses.count("caught") >= 3

    mutants.choose(design, 1, 1, tmp_path)
    module = json.loads((tmp_path / "original.json").read_text())["modules"][design.top]
    flag = module["ports"]["m_axis_tuser"]["bits"]
    cell = next(name for name, c in module["cells"].items() if c["connections"].get("Q") == flag)
    stuck = f"mutate -mode const0 -module {design.top} -cell {cell} -port Q -portbit 0"
    assert not mutant_equivalence.is_equivalent(design, mutants.Mutant(1, stuck), tmp_path)
    assert mutant_equivalence.is_equivalent(
        design, mutants.Mutant(2, "mutate -mode none"), tmp_path
    )


def test_a_serial_primitive_is_excused_only_with_the_right_bytes_on_time(tmp_path, monkeypatch):
    design = config("hight-tiny").design()
    mutants.choose(design, 1, 1, tmp_path)
    modules = json.loads((tmp_path / "original.json").read_text())["modules"]
    (name,) = set(modules) - {design.top}

    def inverted(register):
        bits, cells = modules[name]["netnames"][register]["bits"], modules[name]["cells"]
        cell = next(key for key, c in cells.items() if c["connections"].get("Q") == bits)
        command = f"mutate -mode inv -module {name} -cell {cell} -port D -portbit 0"
        return mutants.Mutant(1, command)

    nothing = mutants.Mutant(2, f"mutate -mode none -module {name}")
    assert mutant_equivalence.is_equivalent(design, nothing, tmp_path)
    assert not mutant_equivalence.is_equivalent(design, inverted("subkey_q"), tmp_path)
    waits = mutant_equivalence._sound_waits[design.module.digest]
    monkeypatch.setitem(waits, next(iter(waits)), {99})
    assert not mutant_equivalence.is_equivalent(design, nothing, tmp_path)


@pytest.mark.parametrize(
    "name", ["lsh-256-compact", pytest.param("lsh-256", marks=pytest.mark.long)]
)
def test_induction_excuses_only_a_write_to_a_dead_register(tmp_path, monkeypatch, name):
    design = config(name).design()
    mutants.choose(design, 1, 1, tmp_path)
    cells = json.loads((tmp_path / "original.json").read_text())["modules"][design.top]["cells"]
    source = "rtl/lsh/gemel_lsh_compress.sv"
    line = (
        design.module.sources.files[source]
        .decode()
        .partition("!ready_q || block_strb_i")[0]
        .count("\n")
        + 1
    )
    enable = next(
        name
        for name, cell in cells.items()
        if cell["type"] == "$logic_or" and f"{source}:{line}." in cell["attributes"].get("src", "")
    )

    def is_proved(mode):
        command = f"mutate -mode {mode} -module {design.top} -cell {enable} -port Y -portbit 0"
        return mutant_equivalence._by_induction(design, mutants.Mutant(1, command), tmp_path)

    assert is_proved("const1") and not is_proved("const0")
    # A register that is wrongly called dead must prove nothing.
    monkeypatch.setattr(mutant_equivalence, "_dead_registers", lambda *_: {"message_q": 1})
    assert not is_proved("const0") and not is_proved("const1")
