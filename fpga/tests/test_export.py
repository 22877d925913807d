"""The export, in both forms, and the files that go beside it."""

import os
import re
import shlex
import subprocess

import pytest

from gemel_base.designs.configs import config
from gemel_base.designs.elaboration import elaborate
from gemel_base.designs.export import SUFFIXES, Export
from gemel_base.designs.module import Sources

both_forms = pytest.mark.parametrize("form", SUFFIXES)


def exported(folder, *words):
    return subprocess.run(
        ["gemel-dv", "export", *words], cwd=folder, capture_output=True, text=True
    )


def complaints(form, *paths):
    standard = "-g2005" if form == "verilog" else "-g2012"
    tools = ["verilator", "--lint-only", "--quiet"], ["iverilog", standard, "-Wall", "-t", "null"]
    runs = [subprocess.run([*tool, *paths], capture_output=True, text=True) for tool in tools]
    return "".join(run.stdout + run.stderr + "failed" * bool(run.returncode) for run in runs)


def declarations(text, attribute):
    """The kind and the last part of the name of everything that has this attribute."""
    marked = rf"\(\*[^\n]*\b{attribute}\b[^\n]*?\*\)(?:\s*\(\*.*\*\))*\s*(\w+) .*?(\w+) ?;"
    return set(re.findall(marked, text))


@both_forms
@pytest.mark.parametrize("name", ["hight-masked", "board-small"])
def test_it_passes_the_linters_and_keeps_the_vendors_attributes(tmp_path, form, name):
    path = tmp_path / f"core{SUFFIXES[form]}"
    path.write_text(text := Export(config(name).design(), form).text())
    assert not complaints(form, path)

    register, wire = ("reg", "wire") if form == "verilog" else ("logic", "logic")
    shares = {
        (register, f"{n}_q") for n in ("inner", "crossed", "value", "state", "key", "key_mask")
    }
    synchronizer = {(register, "synchronizer_q")}
    wanted = {
        "hight-masked": {
            "preserve": shares,
            "dont_touch": shares | {(wire, "data")},
            "syn_keep": {(wire, "data")},
        },
        "board-small": dict.fromkeys(("async_reg", "preserve", "altera_attribute"), synchronizer),
    }[name]
    assert {attribute: declarations(text, attribute) for attribute in wanted} == wanted


def test_the_linters_do_object_to_a_narrow_operand(tmp_path):
    (path := tmp_path / "t.v").write_text(
        "module t(input [3:0] a, output y);\nassign y = a == 2'h3;\nendmodule\n"
    )
    assert "WIDTHEXPAND" in complaints("verilog", path)


@both_forms
def test_the_header_gives_the_command_that_makes_the_same_files(tmp_path, form):
    words = ["-G", "MODES=3'b101", "-G", "DATA_WIDTH=0x10", "--form", form, "--prefix", "a_"]
    assert not exported(
        tmp_path, "hight_iterative", *words, "--mhz", "80", "--vivado-ip"
    ).returncode
    files = {path: path.read_text() for path in (tmp_path / "build/export").iterdir()}
    assert len(files) == 3
    for path, text in files.items():
        path.unlink()
        _, _, *again = shlex.split(text.splitlines()[1].lstrip("/# "))
        assert not exported(tmp_path, *again).returncode
        assert path.read_text() == text


def test_two_readable_exports_share_a_design_and_keep_their_parameters(tmp_path):
    design = config("hight-ctr-fast").design({"DATA_WIDTH": 16})
    texts = [Export(design, "systemverilog", prefix).text() for prefix in ("old_", "new_")]
    assert "// The input half of old_gemel_hight:" in texts[0]
    names = [set(re.findall(r"^(?:module|package) (\w+)", text, re.MULTILINE)) for text in texts]
    assert len(names[0]) == len(design.module.sources.order) and not names[0] & names[1]
    both = Sources.of_text("both.sv", "".join(texts))
    assert elaborate("old_gemel_hight", both, {}).parameters == design.module.parameters
    assert elaborate("new_gemel_hight", both, {"DATA_WIDTH": 32}).ports["s_axis_tdata"].width == 32


def test_a_flat_export_takes_parameters(make, workspace):
    make("export", CONFIG="hight-cipher", PARAMS="TAG_WIDTH=5")
    assert "input [4:0] tag_i;" in (workspace.build / "export/hight-cipher.v").read_text()


def test_a_file_of_the_users_is_never_overwritten(tmp_path):
    words = ["hight-iterative", "--form", "systemverilog", "-o", "core.sv"]
    for name in ("core.sdc", "core.tcl"):
        (tmp_path / name).write_text("mine")
    assert "core.tcl is not from an export" in exported(tmp_path, *words, "--vivado-ip").stderr
    assert not (tmp_path / "core.sv").exists()
    assert "Kept" in exported(tmp_path, *words).stdout
    assert {(tmp_path / name).read_text() for name in ("core.sdc", "core.tcl")} == {"mine"}
    assert "no AXI interface" in exported(tmp_path, "board-small", "--vivado-ip").stderr


def vendor_commands(script):
    """Tcl runs it, and each command that only a vendor's tool has gives back its own text."""
    program = (
        "set argc 0; proc unknown args {puts $args; return [join $args :]}; source $env(SCRIPT)\n"
    )
    environment = {"SCRIPT": str(script), "PATH": os.environ["PATH"]}
    run = subprocess.run(["tclsh"], input=program, env=environment, capture_output=True, text=True)
    assert not run.stderr
    return run.stdout


def test_the_vivado_script_names_every_axi_port_once(tmp_path):
    name = "my [core] $x"
    words = ["accel-wide", "--form", "systemverilog", "--vivado-ip", "--mhz", "125"]
    assert not exported(tmp_path, *words, "-o", f"{name}.sv").returncode
    commands = vendor_commands(tmp_path / f"{name}.tcl")
    mapped = re.findall(
        r"physical_name (\w+) \S*add_port_map:(\w+):\S*bus_interface:(\w+)", commands
    )
    assert sorted(port for port, _, _ in mapped) == sorted(
        config("accel-wide").design().module.ports
    )
    assert all(port == f"{bus}_{signal.lower()}" for port, signal, bus in mapped if "axi" in port)
    assert "value s_axil:s_axis:m_axis " in commands and "set_property range 4096 " in commands
    assert re.search(r"interface_mode master \S*:m_axis:", commands)
    assert "-period 8.000" in vendor_commands(tmp_path / "ip/gemel_accel/src/gemel_accel_ooc.xdc")
    assert (tmp_path / f"ip/gemel_accel/src/{name}.sv").exists()


def test_a_boards_constraints_cut_the_serial_line(tmp_path):
    exported(tmp_path, "board-small", "--form", "systemverilog", "-o", "board.sv")
    commands = vendor_commands(tmp_path / "board.sdc")
    assert "create_clock -name clk_i -period 10.000 get_ports:clk_i" in commands
    assert "set_false_path -from get_ports:rx_i" in commands
