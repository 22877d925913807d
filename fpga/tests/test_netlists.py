"""Checks of synthesis itself: the cores' gate-level netlists, and the iCEBreaker's bitstream."""

import os
import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from gemel_base.designs.configs import config
from gemel_base.workspace import ROOT
from gemel_base.yosys import yosys
from gemel_fpga.boards import bitstream, board
from gemel_fpga.families import FAMILIES
from gemel_verif.plan import Plan
from gemel_verif.simulator import Simulator, simulate

CELL_MODELS = {"ice40": "ice40/cells_sim.v", "ecp5": "lattice/cells_sim_ecp5.v"}


def run(*command, cwd=ROOT):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def failures(workspace, name, design, netlist, family, bench, test):
    """Simulates Verilog text on Icarus, with Yosys's models of the family's cells."""
    models = Path(shutil.which("yosys")).resolve().parents[1] / "share/yosys" / CELL_MODELS[family]
    defines = ("-DNO_INCLUDES", "-DNO_ICE40_DEFAULT_ASSIGNMENTS")
    cells = run("iverilog", "-E", *defines, "-I", models.parent, "-o", "-", models)
    module = design.module.as_netlist("gates.v", f"{cells}\n`default_nettype wire\n{netlist}")
    gates = replace(design, name=name, module=module)
    return simulate(workspace, gates, bench, [test], Plan(), Simulator("icarus")).failures


@pytest.mark.parametrize(
    ("name", "family"),
    [("lsh-256-small", "ice40"), ("sha3-256", "ecp5"), ("hight-iterative", "ecp5")],
)
def test_gate_level_known_answers(workspace, tmp_path, name, family):
    design, path = config(name).design(), tmp_path / "gates.v"
    # Icarus is much quicker on single wires than on vectors that are driven bit by bit.
    script = f"{design.module.read_slang(tmp_path)}; {FAMILIES[family].synthesize}"
    script += f" -top {design.top}; splitnets; opt_clean -purge; write_verilog -noattr gates.v"
    yosys(script, tmp_path)

    def check(variant, netlist):
        bench = "gemel_verif.benches.netlist", "known_answers"
        return failures(workspace, f"{name}.{variant}", design, netlist, family, *bench)

    assert not check("gates", path.read_text())
    if name == "hight-iterative":
        one_xor_inverted = path.read_text().replace("16'h6996", "16'h9669", 1)
        assert check("planted", one_xor_inverted)


def test_the_icebreaker_bitstream_answers_on_its_pins(workspace, tmp_path):
    if not shutil.which("icebox_vlog"):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("icebox_vlog is not on PATH; on Debian: apt install fpga-icestorm")
    icebreaker = board("icebreaker")
    shutil.copy(ROOT / bitstream.build(workspace, icebreaker).path, tmp_path / "packed.bin")
    run("yowasp-iceunpack", "packed.bin", "unpacked.asc", cwd=tmp_path)
    pins = icebreaker.folder(workspace) / "work/pins.pcf"
    verilog = run("icebox_vlog", "-s", "-d", "sg48", "-p", pins, "unpacked.asc", cwd=tmp_path)

    def check(name, netlist):
        bench = "gemel_fpga.boards.pin_bench", "a_request"
        return failures(workspace, name, icebreaker.design(), netlist, "ice40", *bench)

    # icebox_vlog declares each port again as a wire, which only an old-style header allows.
    header = re.search(r"module chip \((.*)\);", verilog)
    old_style = f"module gemel_board ({', '.join(icebreaker.pins)}); {header[1].replace(',', ';')};"
    verilog = verilog.replace(header[0], old_style)
    assert not check("icebreaker", verilog)

    # With its input stuck high the board still passes its self-test, but hears no request.
    deaf = re.sub(r"(?m)^(assign .*)\brx_i\b", r"\g<1>1'b1", verilog)
    assert deaf != verilog
    assert check("icebreaker.planted", deaf)
