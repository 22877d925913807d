"""No result is stale, and no run disturbs another."""

import json
import re
import shutil
from functools import partial

import pytest

from gemel_base.cache import Snapshot, cached
from gemel_base.errors import UsageError
from gemel_base.jobs import Runner
from gemel_base.workspace import ROOT, Workspace, private_folder
from gemel_cli.commands.designs import described_design
from gemel_cli.settings import Settings
from gemel_formal.described.hardware import prove_hardware
from gemel_formal.proof import Proof
from gemel_formal.runner import run_all


@pytest.fixture
def checkout(tmp_path):
    """A copy to edit, with this one's library."""
    unwanted = shutil.ignore_patterns(".*", "build", "dist", "docs", "tests")
    copy = shutil.copytree(ROOT, tmp_path / "gemel", ignore=unwanted)
    (copy / "build").mkdir()
    (copy / "build/sw").symlink_to(ROOT / "build/sw")
    return copy


def edit(path, right, wrong):
    assert right in path.read_text()
    path.write_text(path.read_text().replace(right, wrong))


@pytest.mark.parametrize("absolute", [False, True])
def test_cosim_sees_an_edit_to_an_included_file(make, tmp_path, absolute):
    header, core = tmp_path / "a header.svh", tmp_path / f"core{absolute}.sv"
    header.write_text("`define FLIP 0\n")
    text = (ROOT / "rtl/hight/gemel_hight.sv").read_text()
    core.write_text(f'`include "{header if absolute else header.name}"\n{text}')
    edit(core, "key_q <= cfg_key_i", "key_q <= cfg_key_i ^ `FLIP")
    (tmp_path / "block").write_bytes(bytes(8))
    settings = {"ALG": "hight-ecb", "KEY": "00" * 16, "FILE": tmp_path / "block", "SIM": "icarus"}
    description = tmp_path / "core.toml"
    description.write_text(
        f'computes = "hight-core"\ntop = "gemel_hight"\nsources = ["{core.name}"]'
    )
    cosim = partial(make, "cosim", DESIGN=description, **settings)
    assert "result  match" in cosim()
    edit(header, "0", "1")
    assert "the RTL and the model differ" in cosim(passes=False)


@pytest.mark.long
def test_synth_sees_an_edit_to_an_included_file(make, tmp_path):
    (tmp_path / "width.vh").write_text("`define TOP_BIT 1\n")
    (tmp_path / "parity.v").write_text(
        '`include "width.vh"\nmodule parity (input clk, input [`TOP_BIT:0] a, output reg q);\n'
        "always @(posedge clk) q <= ^a;\nendmodule\n"
    )
    synth = partial(make, "synth", RTL=tmp_path / "parity.v", TOP="parity", FAMILY="xc7")
    assert re.search(r"xc7 +1 +3 ", synth())
    edit(tmp_path / "width.vh", "1", "3")
    assert re.search(r"xc7 +1 +5 ", synth())


@pytest.mark.long
def test_a_proof_sees_an_edit_to_the_code_that_calls_yosys(make, checkout):
    formal = partial(make, "formal", root=checkout, FILTER="specification hight-round")
    assert "(cached)" not in formal() and "proved (cached)" in formal()
    edit(checkout / "base/gemel_base/designs/module.py", "--single-unit", "--no-such-option")
    assert "NOT PROVED" in formal(passes=False)


def test_a_design_is_proved_as_it_was_when_the_run_began(tmp_path):
    source = tmp_path / "my_hight_round.sv"
    description = shutil.copy(ROOT / "examples/my_hight_round.toml", tmp_path)
    right = (ROOT / "examples/my_hight_round.sv").read_text()
    wrong = right.replace("^ subkeys_i[2]", "^ subkeys_i[0]")

    def prove(at_first, later):
        source.write_text(at_first)
        design = described_design(Settings({"DESIGN": description}))
        source.write_text(later)
        proof = Proof("test", "step", "round", partial(prove_hardware, design), [design])
        (result,) = run_all(Workspace(tmp_path), Runner(), [proof], fresh=False)
        return result.result

    assert prove(wrong, right) == prove(wrong, wrong) == "REFUTED"
    assert prove(right, wrong) == "proved"


def test_an_edit_during_a_job_is_never_cached_even_if_it_is_undone(tmp_path):
    source = tmp_path / "kernel.c"
    source.write_text("wrong")

    def read_a_passing_version(folder):
        source.write_text("right")
        source.write_text("wrong")
        return "proved"

    job = cached(tmp_path / "job", [Snapshot.of(source)], read_a_passing_version)
    with pytest.raises(UsageError, match=r"kernel\.c changed during the run"), job:
        pass
    with cached(tmp_path / "job", [Snapshot.of(source)], lambda _: "refuted") as entry:
        assert (entry.value, entry.reused) == ("refuted", False)


def test_a_folder_in_use_is_left_alone(tmp_path):
    def make_entry(key):
        return cached(tmp_path / "job", [key], lambda folder: (folder / "model").write_text(key))

    with make_entry("one") as one, make_entry("two") as two, make_entry("one") as again:
        assert [(entry.folder / "model").read_text() for entry in (one, two)] == ["one", "two"]
        assert again.reused and again.folder == one.folder
        with private_folder(tmp_path / "job") as third:
            assert third not in (one.folder, two.folder)


def test_a_narrowed_run_keeps_the_whole_runs_report(make, checkout):
    reports = checkout / "build/reports"
    reports.mkdir()
    for name in ("regress.json", "regress.xml"):
        (reports / name).write_text("whole")
    make("regress", root=checkout, CONFIG="hight-round", SIM="icarus", QUICK=1, SEED=7, SEEDS=2)
    assert {(reports / name).read_text() for name in ("regress.json", "regress.xml")} == {"whole"}
    rows = json.loads((reports / "regress-narrowed.json").read_text())
    assert [(row["seed"], row["result"]) for row in rows] == [(7, "pass"), (8, "pass")]
