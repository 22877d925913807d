"""Checks of synthesis itself: the cores' gate-level netlists, and the iCEBreaker's bitstream."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from fpga.boards import bitstream, board
from fpga.families import FAMILIES
from tools import BUILD, ROOT
from tools.configs import config
from verif.plan import Plan
from verif.simulator import Design, Simulator, simulate

FOLDER = BUILD / "netlists"
CELL_MODELS = {"ice40": "ice40/cells_sim.v", "ecp5": "lattice/cells_sim_ecp5.v"}


def run(*command, cwd=ROOT):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def failures(name, top, netlist, family, bench, test):
    """Simulates Verilog text on Icarus, with Yosys's models of the family's cells."""
    models = Path(shutil.which("yosys")).resolve().parents[1] / "share/yosys" / CELL_MODELS[family]
    source = FOLDER / f"{name}.v"
    defines = ("-DNO_INCLUDES", "-DNO_ICE40_DEFAULT_ASSIGNMENTS")
    run("iverilog", "-E", *defines, "-I", models.parent, "-o", source, models)
    source.write_text(f"{source.read_text()}\n`default_nettype wire\n{netlist}")
    return simulate(
        Design(name, top, [source]), bench, Plan(), Simulator("icarus"), [test]
    ).failures


@pytest.mark.parametrize(
    ("name", "family"),
    [("lsh-256-small", "ice40"), ("sha3-256", "ecp5"), ("hight-iterative", "ecp5")],
)
def test_gate_level_known_answers(name, family):
    FOLDER.mkdir(parents=True, exist_ok=True)
    row, path = config(name), FOLDER / f"{name}.synthesized.v"
    # Icarus is much quicker on single wires than on vectors that are driven bit by bit.
    script = f"{row.read_slang()}; {FAMILIES[family].synthesize} -top {row.module}; splitnets"
    run("yosys", "-q", "-p", f"{script}; opt_clean -purge; write_verilog -noattr {path}")

    def check(variant, netlist):
        return failures(
            f"{name}.{variant}", row.module, netlist, family, "netlist", "known_answers"
        )

    assert not check("gates", path.read_text())
    if name == "hight-iterative":
        one_xor_inverted = path.read_text().replace("16'h6996", "16'h9669", 1)
        assert check("planted", one_xor_inverted)


def test_the_icebreaker_bitstream_answers_on_its_pins():
    if not shutil.which("icebox_vlog"):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("icebox_vlog is not on PATH; on Debian: apt install fpga-icestorm")
    FOLDER.mkdir(parents=True, exist_ok=True)
    icebreaker = board("icebreaker")
    packed = Path(bitstream.build(icebreaker).path).name
    run("yowasp-iceunpack", packed, "unpacked.asc", cwd=icebreaker.folder)
    recover = ("icebox_vlog", "-s", "-d", "sg48", "-p", "pins.pcf", "unpacked.asc")
    verilog = run(*recover, cwd=icebreaker.folder)

    # icebox_vlog declares each port again as a wire, which only an old-style header allows.
    header = re.search(r"module chip \((.*)\);", verilog)
    old_style = f"module chip ({', '.join(icebreaker.pins)}); {header[1].replace(',', ';')};"
    verilog = verilog.replace(header[0], old_style)
    assert not failures("icebreaker", "chip", verilog, "ice40", "bitstream", "a_request")

    # With its input stuck high the board still passes its self-test, but hears no request.
    deaf = re.sub(r"(?m)^(assign .*)\brx_i\b", r"\g<1>1'b1", verilog)
    assert deaf != verilog
    assert failures("icebreaker.planted", "chip", deaf, "ice40", "bitstream", "a_request")
