"""What an FPGA engineer takes away: parameters, exports, core files and the manual's examples."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from gemel_base.designs.configs import config
from gemel_base.designs.export import Export
from gemel_base.designs.module import Module
from gemel_base.designs.sources import gather
from gemel_base.errors import UsageError
from gemel_base.workspace import ROOT, Workspace
from gemel_formal.planted import Bug, with_bug
from gemel_verif import lint


def described(source, top, like, more=""):
    path, computes = source.with_suffix(".toml"), config(like).description.interface.name
    path.write_text(f'computes = "{computes}"\ntop = "{top}"\nsources = ["{source.name}"]\n{more}')
    return path


def sources(module):
    return [ROOT / name for name in gather(module).order]


@pytest.mark.parametrize("tool", lint.TOOLS)
@pytest.mark.parametrize(
    ("module", "name", "value"),
    [
        ("gemel_lsh", "DATA_WIDTH", 24),
        ("gemel_lsh", "WORD_WIDTH", 16),
        ("gemel_lsh", "WORD_WIDTH", 128),
        ("gemel_lsh", "MIX_UNITS", 3),
        ("gemel_lsh", "MIX_UNITS", 32),
        ("gemel_lsh", "DOUBLE_BUFFER", 2),
        ("gemel_lsh", "SAVE_STATE", 2),
        ("gemel_sha3", "DATA_WIDTH", 128),
        ("gemel_sha3", "DATA_WIDTH", 0),
        ("gemel_sha3", "ROUNDS_PER_CYCLE", 0),
        ("gemel_sha3", "EARLY_STOP", 2),
        ("gemel_sha3", "MODES", 0),
        ("gemel_sha3", "MODES", 0x81),
        ("gemel_sha3", "ROUNDS_PER_CYCLE", 3),
        ("gemel_keccak_permute", "STATE_WIDTH", 100),
        ("gemel_keccak_permute", "ROUNDS", 25),
        ("gemel_hight", "DATA_WIDTH", 24),
        ("gemel_hight", "MODES", 8),
        ("gemel_hight", "PIPELINED", 2),
        ("gemel_hight", "ROUNDS_PER_CYCLE", 0),
        ("gemel_hight", "HOLD_KEY", 1),
        ("gemel_hight", "SHARED_ROUND", 2),
        ("gemel_kmac", "KEY_BYTES", 1025),
        ("gemel_random_expander", "WIDTH", 0),
        ("gemel_accel", "STREAM_WIDTH", 128),
        ("gemel_subsystem", "BURST_BEATS", 3),
        ("gemel_board", "HIGHT_TINY", 1),
    ],
)
def test_bad_parameter_stops_elaboration(tool, module, name, value):
    accepted, lines = lint.complaints(tool, Module(module, gather(module), {name: value}))
    assert not accepted and f"{name} must" in "".join(lines)


@pytest.mark.parametrize(
    "name", ["lsh-256", "sha3-full", "hight-iterative", "kmac-masked", "accel"]
)
def test_each_parameter_of_a_row_is_refused_in_one_line_with_its_range(name):
    for parameter in (row := config(name)).design().module.settable:
        for value in (-1, 4096):
            # The accelerator has LSH_MIX_UNITS for a core's MIX_UNITS, and so on.
            own = f"({parameter}|{parameter.partition('_')[2] or parameter})"
            with pytest.raises(UsageError, match=rf"with {parameter}={value}: .*{own}.* must .*\d"):
                row.design({parameter: value})


@pytest.mark.parametrize(
    ("name", "algorithm"), [("lsh-256-small", "lsh-256"), ("sha3-256", "sha3-256")]
)
def test_export_is_verilog_2005_and_hashes(make, tmp_path, name, algorithm):
    verilog, data = tmp_path / "core.v", tmp_path / "data"
    verilog.write_text(Export(config(name).design(), name=f"exported_{algorithm[:3]}").text())
    data.write_bytes(bytes(range(150)))
    subprocess.run(["iverilog", "-g2005", "-t", "null", verilog], check=True)
    variables = {"DESIGN": described(verilog, f"exported_{algorithm[:3]}", name), "ALG": algorithm}
    assert "result  match" in make("cosim", **variables, FILE=data, SIM="icarus")


def test_a_users_core_gets_the_stream_bench(make, tmp_path):
    verilog = tmp_path / "mine.v"
    verilog.write_text(Export(config("hight-iterative-ecb").design(), name="mine").text())
    path = described(verilog, "mine", "hight-iterative-ecb", "variant = { MODES = 1 }")
    assert re.search(r"mine .* 32\S* +pass", make("cosim", DESIGN=path, QUICK=1))
    # With no variant, it is held to all three modes, and it has only one.
    path = described(verilog, "mine", "hight-iterative-ecb")
    output = make("cosim", DESIGN=path, QUICK=1, FILTER="tail|noise", passes=False)
    assert "on mine: tails, noise\n" in output and "FAIL lengths" not in output
    assert "reproduce: make cosim DESIGN=" in output


@pytest.mark.long
def test_an_exported_core_is_proved_in_each_of_its_algorithms(make, tmp_path):
    verilog = tmp_path / "mine.v"
    narrow = config("hight-iterative-ecb").design({"DATA_WIDTH": 16})
    verilog.write_text(Export(narrow, name="mine").text())
    path = described(verilog, "mine", "hight-iterative-ecb", "variant.MODES = 1\nlengths = [8, 16]")
    output = make("prove", DESIGN=path)
    assert len(re.findall(r"^mine computes hight-ecb-..crypt .*: proved", output, re.M)) == 2
    path.write_text(path.read_text().replace("MODES = 1", "MODES = 3"))
    output = make("prove", DESIGN=path, passes=False)
    assert re.search(r"hight-cbc-encrypt .*: REFUTED", output)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("variant.MODE = 1", "unknown parameter 'MODE'; did you mean MODES?"),
        ("variant.DATA_WIDTH = 16", "input_data must be a whole port of 16 bits"),
        ('ports.key = "cfg_iv_i"', "cfg_iv_i has two roles"),
        ('ports.key = "cfg_key_i[63:0]"', "key must be a whole port of 128 bits"),
        ('order = "bytes-reversed"', "has no order"),
        ("latency = 3", "latency does not apply"),
    ],
)
def test_a_core_that_does_not_fit_gemels_interface_is_refused(refusal, tmp_path, line, cause):
    source = Path(shutil.copy(ROOT / "rtl/hight/gemel_hight.sv", tmp_path))
    assert cause in refusal(
        "cosim", DESIGN=described(source, "gemel_hight", "hight-iterative", line)
    )


def test_the_core_files_have_only_keys_that_older_fusesocs_know():
    """Before 2.4.4, FuseSoC passes over a core that has any other, such as `license`."""
    texts = [path.read_text() for path in ROOT.glob("rtl/*/*.core")]
    keys = {key for text in texts for key in re.findall(r"^(\w+):", text, re.MULTILINE)}
    sections = {"filesets", "generate", "generators", "parameters", "targets"}
    assert keys == {"name", "description", *sections}


def fusesoc(folder, *words):
    """Gives the names of the source files that it set up."""
    command = ["fusesoc", "--cores-root", ROOT / "rtl", "run", *words]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return {path.name for path in folder.rglob("*") if path.suffix in (".sv", ".v")}


@pytest.mark.parametrize(
    ("core", "top", "setting"),
    [
        *((core, f"gemel_{core}", "--DATA_WIDTH=32") for core in ("lsh", "sha3", "hight")),
        ("lsh_interleaved", "gemel_lsh_interleaved", ""),
        ("accel", "gemel_accel", "--STREAM_WIDTH=64"),
        ("subsystem", "gemel_subsystem", "--AXI_DATA_WIDTH=128"),
        ("link", "gemel_board", "--CYCLES_PER_BIT=27"),
    ],
)
def test_core_file_lints_under_fusesoc(tmp_path, core, top, setting):
    copied = fusesoc(tmp_path, "--target", "lint", f"gemel:crypto:{core}", *setting.split())
    assert copied >= {path.name for path in sources(top)}


@pytest.mark.parametrize("name", ["checkers", "kmac", "masking", "subsystem"])
def test_a_core_file_lists_its_whole_folder(name):
    folder = ROOT / "rtl" / name
    listed = re.findall(r"- (\w+\.sv)", (folder / f"gemel_{name}.core").read_text())
    assert set(listed) == {path.name for path in folder.glob("*.sv")}


@pytest.mark.parametrize(("core", "top"), [("accel", "gemel_accel"), ("link", "gemel_board")])
def test_vivados_project_is_set_up(tmp_path, core, top):
    fusesoc(tmp_path, "--target", "vivado", "--setup", f"gemel:crypto:{core}", "--LSH512=1")
    (project,) = tmp_path.rglob(f"gemel_crypto_{core}_0.1.0.tcl")
    script = project.read_text()
    assert f"set_property top {top}" in script and "LSH512=1" in script
    read = re.findall(r"read_verilog -sv \{(.*)\}", script)
    subprocess.run(
        ["verilator", "--lint-only", "--top", top, *read], cwd=project.parent, check=True
    )


@pytest.mark.parametrize(
    ("core", "top", "export"),
    [("accel", "gemel_accel", "accel-wide.v"), ("link", "gemel_board", "board-small.v")],
)
@pytest.mark.long
def test_quartuss_project_holds_only_the_export(tmp_path, core, top, export):
    assert fusesoc(tmp_path, "--target", "quartus", "--setup", f"gemel:crypto:{core}") == {export}
    (project,) = tmp_path.rglob(f"gemel_crypto_{core}_0_1_0.tcl")
    script = project.read_text()
    assert f"TOP_LEVEL_ENTITY {top}" in script
    (verilog,) = re.findall(r"VERILOG_FILE (\S+)", script)
    command = ["iverilog", "-g2005", "-t", "null", "-s", top, verilog]
    subprocess.run(command, cwd=project.parent, check=True)


@pytest.mark.parametrize("core", ["lsh", "lsh_interleaved", "sha3", "hight", "kmac"])
def test_manuals_instantiation_names_every_port(tmp_path, core):
    page = (ROOT / f"docs/{core.removeprefix('lsh_')}-core.md").read_text()
    (example,) = re.findall(r"```systemverilog\n(.*?)```", page, re.DOTALL)
    (tmp_path / "example.sv").write_text(f"module example;\n{example}endmodule\n")
    # The example's signals are implicit one-bit nets here, so only the names can be judged.
    command = ["verilator", "--lint-only", "-Wno-fatal", "-Werror-PINMISSING", "--top", "example"]
    subprocess.run([*command, *sources(f"gemel_{core}"), tmp_path / "example.sv"], check=True)


@pytest.mark.long
def test_synth_counts_a_users_module(make, tmp_path):
    def synthesize(ports, body, **variables):
        module = f"module mine #(parameter N = 2) ({ports});\n{body}\nendmodule\n"
        (tmp_path / "mine.v").write_text(module)
        return make("synth", RTL=tmp_path / "mine.v", TOP="mine", FAMILY="xc7", **variables)

    ports, body = "input clk, input [N-1:0] a, output reg q", "always @(posedge clk) q <= ^a;"
    # One LUT and one flip-flop, and the harness's flip-flop for each input bit.
    assert re.search(r"mine +xc7 +1 +3 ", synthesize(ports, body))
    assert re.search(r"mine +xc7 +1 +5 ", synthesize(ports, body, PARAMS="N=4"))
    assert "needs a clock port" in synthesize("input a, output q", "assign q = a;", passes=False)


def test_a_clean_lint_is_not_reused_for_an_edited_design(tmp_path):
    workspace, design = Workspace(tmp_path), config("hight-round").design()
    assert lint.lint_design(workspace, design) == []
    unused_wire = Bug("unused", "gemel_hight_round.sv", "endmodule", "logic spare;\nendmodule")
    for _ in range(2):
        assert "spare" in "".join(lint.lint_design(workspace, with_bug(design, unused_wire)))
