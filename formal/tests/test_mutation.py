"""The measure of the proofs must be able to find them wanting."""

import random

import pytest

from gemel_base.designs.configs import config
from gemel_formal.engine.netlist.containment import stays_contained
from gemel_formal.engine.netlist.reader import Netlist
from gemel_formal.hardware.core_proofs import proof_of
from gemel_formal.mutation.campaign import Area, Trial
from gemel_formal.mutation.fault import Fault, Fires, bug_at
from gemel_formal.mutation.rtl_faults import Unit, units
from gemel_formal.planted import Bug, with_bug
from gemel_formal.software.kernels.compilers import source_tree


@pytest.fixture(scope="module")
def design():
    return config("keccak-200").design()


def test_a_fault_survives_without_its_proof_and_not_with_it(design, tmp_path):
    def status(name, proofs):
        area = Area("primitive", list(units([design], proofs)), [Fires.VALUE])
        return Trial(area, 1, 0, tmp_path / name).run().status

    assert status("with", [proof_of("iterated", design)]) == "refuted"
    assert status("without", []) == "survived"


@pytest.mark.parametrize(
    ("wrong", "equivalent"),
    [("!busy_q && ready_q;", True), ("!busy_q ^ (block_i[31:0] == 32'h5eed1e55);", False)],
)
def test_only_a_harmless_fault_is_equivalent(design, tmp_path, wrong, equivalent):
    fault = Fault("", Bug("", "gemel_keccak_permute.sv", "!busy_q;", wrong), [])
    assert Unit(design, []).is_equivalent(fault, tmp_path) == equivalent


@pytest.mark.parametrize(
    ("right", "wrong", "contained"),
    [
        ("cycle_q <= '0;", "cycle_q <= 5'd1;", True),
        ("cycle_q + 1'b1;", "cycle_q + 1'b1 + 5'(block_i[31:0] == 32'h5eed1e55);", False),
        ("busy_q  <= 1'b0;", "busy_q <= 1'b1;", False),
    ],
)
def test_a_register_may_differ_only_while_nothing_reads_it(
    design, tmp_path, right, wrong, contained
):
    faulty = with_bug(design, Bug("", "gemel_keccak_permute.sv", right, wrong))
    sides = (Netlist(each.module, tmp_path) for each in (design, faulty))
    assert stays_contained(*sides, *design.roles["clear"], tmp_path, 60) == contained


@pytest.mark.parametrize(("stuck", "contained"), [("8'h80", True), ("8'h40", False)])
def test_a_change_may_hide_behind_a_wide_register(tmp_path, stuck, contained):
    """The mask's top bit is clear only where the padding's 1 covers it, or the data is wiped."""
    design = config("lsh-256-interleaved").design()
    mask = "~(8'hff >> used_bits)"
    faulty = with_bug(design, Bug("", "gemel_lsh_lane_input.sv", mask, f"{mask} | {stuck}"))
    sides = (Netlist(each.module, tmp_path) for each in (design, faulty))
    assert stays_contained(*sides, *design.roles["reset"], tmp_path, 60) == contained


@pytest.mark.parametrize(
    ("fires", "trigger"),
    [(Fires.VALUE, "== 32'h"), (Fires.LANE, " == "), (Fires.PARAMETER, "if STATE_WIDTH == 200")],
)
def test_a_rare_fault_has_its_trigger_and_is_still_rtl(design, tmp_path, fires, trigger):
    unit = Unit(design, [])
    faults = (unit.draw(fires, random.Random(seed), tmp_path) for seed in range(20))
    assert unit.is_well_formed(next(f for f in faults if trigger in f.bug.name), tmp_path)


def test_a_fault_goes_into_its_own_file_where_two_have_one_name(tmp_path):
    bug = bug_at("simd/x86/vector.h", "/*", slice(0, 2), "{} planted", "is changed")
    root = source_tree(bug, tmp_path)
    changed = [p.parent.name for p in root.rglob("vector.h") if "planted" in p.read_text()]
    assert changed == ["x86"] and (root / "simd/arm/vector.h").exists()
