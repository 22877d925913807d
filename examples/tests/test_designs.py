"""Each example design is proved and cosimulated, and is refuted once a bug is planted in it."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

EXAMPLES = Path(__file__).parents[1]


def test_a_round_is_proved_for_the_constants_that_occur(project):
    assert "every round, each with its own constant" in project.dv("prove keccak_round.toml")
    project.edit("keccak_round.sv", "8b8b89030280", "8b8b89030281")
    assert "round 17: result word 0 is" in project.dv("prove keccak_round.toml", passes=False)


def test_a_round_may_ignore_constant_bits_that_are_never_set(project):
    project.edit("keccak_round.sv", "[4:0]   number", "[7:0]   number")
    project.edit("keccak_round.sv", "Constants[8*number+:8]", "number & 8'h8b")
    project.edit("keccak_round.toml", "index =", "constant =")
    project.dv("prove keccak_round.toml")


def test_a_rare_bug_gets_its_inputs_its_round_and_a_bench(project):
    output = project.dv("prove cipher.toml --junit out/proof.xml --json out/proof.json")
    assert "latency 33;" in output and "Tied: test_mode = 0." in output
    assert output.count("proved for any number of operations") == 2
    assert json.loads((project.path / "out/proof.json").read_text())["passed"]

    bug = "^ k[23:16] ^ (pt[31:0] == 32'h5eed1e55)"
    project.edit("cipher.v", "^ k[23:16]", bug)
    output = project.dv("prove cipher.toml --junit out/proof.xml", passes=False)
    assert re.search(r"REFUTED .*first difference: state 0, word 2.* block: \w{8}5eed1e55", output)
    assert ElementTree.parse(project.path / "out/proof.xml").find(".//failure") is not None
    assert project.replay(output) != 0
    project.edit("cipher.v", bug, "^ k[23:16]")
    assert project.replay(output) == 0


@pytest.mark.parametrize(
    ("file", "right", "wrong", "verdict"),
    [
        ("cipher.toml", 'order = "bytes-reversed"', "", 'is proved with order = "bytes-reversed"'),
        (
            "cipher.toml",
            "hight-encrypt",
            "hight-decrypt",
            'is proved with computes = "hight-encrypt"',
        ),
        ("cipher.toml", "test_mode = 0", "", "Free in every cycle: test_mode.* REFUTED"),
        ("cipher.toml", "order =", "hold = false\norder =", "only up to the start.* REFUTED"),
        (
            "cipher.v",
            "round == 6'd31",
            "1'b0",
            "REFUTED no progress: .* finished never comes",
        ),
        # Only a second operation shows this one.
        ("cipher.v", "round == 6'd31", "finished || round == 6'd31", "REFUTED"),
        (
            "cipher.v",
            "always @(posedge clk)\n",
            "always @(negedge clk)\n",
            "NOT PROVED .*both edges",
        ),
        ("cipher.v", "assign busy", "assign ct[0] = pt[0];\nassign busy", "NOT PROVED .*drivers"),
    ],
)
@pytest.mark.long
def test_what_is_wrong_with_a_cipher_is_said(project, file, right, wrong, verdict):
    project.edit(file, right, wrong)
    assert re.search(verdict, project.dv("prove cipher.toml", passes=False))


def test_a_latency_that_depends_on_data_fails_a_line(project):
    late = "always @(posedge clk) again <= rst_n && round == 6'd31 && k[0];\n  assign busy"
    project.edit("cipher.v", "assign busy", f"reg again;\n  {late}")
    project.edit("cipher.v", "round == 6'd31;", "again || round == 6'd31 && !k[0];")
    project.edit("cipher.toml", "order =", "operations = 1\norder =")
    output = project.dv("prove cipher.toml", passes=False)
    assert re.search(r"latency 33 to 34.*: proved only for one operation after a reset", output)
    assert re.search(r"same time for all data \(.*\): REFUTED finished comes in cycle", output)


def test_code_that_synthesis_does_not_read_is_refused(project):
    hidden = "`ifndef SYNTHESIS\ninitial force rst_n = 0;\n`endif\nendmodule"
    project.edit("cipher.v", "endmodule", hidden)
    output = project.dv("prove cipher.toml", passes=False)
    assert re.search(r"NOT PROVED \S+/cipher.v:60: a simulator reads other code", output)


@pytest.mark.parametrize(("address", "passes"), [("finished ? 6 : 14", True), ("round + 6", False)])
def test_a_read_out_of_range_must_not_matter(project, address, passes):
    rom = "reg zeros[0:6]; integer i; initial for (i = 0; i < 7; i = i + 1) zeros[i] = 0;"
    project.edit("cipher.v", "assign busy", f"{rom} assign busy")
    project.edit("cipher.v", "k[103:96], x0}", f"k[103:96], x0}} ^ zeros[{address}]")
    output = project.dv("prove cipher.toml", passes=passes)
    assert passes or re.search(r"NOT PROVED \S+/cipher.v:57: .* undefined", output)


def test_a_step_that_serves_only_even_steps_must_say_so(project):
    source = EXAMPLES.parent / "rtl/lsh/gemel_lsh_step.sv"
    ports = "\n".join(f'{role} = "{role}_i"' for role in ("state", "message", "constants"))
    (project.path / "even.toml").write_text(
        f'computes = "lsh-step"\nsources = ["{source}"]\ntop = "gemel_lsh_step"\n'
        f'[ports]\n{ports}\nresult = "state_o"\n[tie]\nodd_i = 0\n'
    )
    assert 'It is proved with steps = "even"' in project.dv("prove even.toml", passes=False)
    project.dv("cosim even.toml --simulator icarus --quick", passes=False)
    project.edit("even.toml", "top =", 'steps = "even"\ntop =')
    assert "proved for every even step" in project.dv("prove even.toml")
    project.dv("cosim even.toml --simulator icarus --quick")


@pytest.mark.long
def test_a_core_that_is_loaded_a_word_at_a_time(project):
    project.dv("prove permutation.toml")
    project.edit("permutation.sv", "lanes <= next;", "lanes <= next ^ lanes;")
    project.edit("permutation.toml", "latency", "operations = 1\nlatency")
    assert "first difference: round 1" in project.dv("prove permutation.toml", passes=False)


def test_a_stream_is_proved_for_every_length_or_for_those_stated(project):
    assert "proved for every length, any number" in project.dv("prove counter_mode.toml")
    project.edit("counter_mode.sv", "counter_q + 1'b1", "counter_q")
    project.dv("prove counter_mode.toml", passes=False)
    project.edit("counter_mode.toml", "order", "lengths = [1, 8]\norder")
    assert "proved for lengths of 1, 8 bytes, any number" in project.dv("prove counter_mode.toml")


@pytest.mark.long
def test_a_streams_rare_carry_is_found(project):
    project.edit(
        "counter_mode.sv", "counter_q <= counter_q + 1'b1", "counter_q[31:0] <= counter_q + 1'b1"
    )
    assert re.search(
        r"REFUTED .* iv: \w{8}ffffffff", project.dv("prove counter_mode.toml", passes=False)
    )


def test_c_is_proved_right_and_constant_time(project):
    assert project.dv("prove block.toml").count("): proved") == 3


@pytest.mark.parametrize(
    ("name", "file", "right", "wrong"),
    [
        ("keccak_round", "keccak_round.sv", "^ ~moved", "^ moved"),
        ("permutation", "permutation.toml", "latency = 19", "latency = 18"),
        ("counter_mode", "counter_mode.sv", " && !m_tvalid;", ";"),  # only stalls show it
    ],
)
def test_cosim_passes_each_and_catches_a_bug(project, name, file, right, wrong):
    project.dv(f"cosim {name}.toml --simulator icarus --quick")
    project.edit(file, right, wrong)
    output = project.dv(f"cosim {name}.toml --simulator icarus --quick", passes=False)
    assert (
        re.search("FAIL (steps|random_data)", output)
        and f"reproduce: gemel-dv cosim {name}.toml" in output
    )


def test_cosim_takes_vector_files(project):
    # From TTAK.KO-12.0040/R1.
    case = "KEY = 00112233445566778899aabbccddeeff\nPT = 7766554433221100\nCT = d8e643e5729fce23\n"
    (project.path / "HIGHT_ECB_KAT.rsp").write_text(case)
    command = "cosim cipher.toml --simulator icarus --quick --vectors HIGHT_ECB_KAT.rsp"
    project.dv(command)
    project.edit("HIGHT_ECB_KAT.rsp", "ce23", "ce24")
    assert "FAIL vector_files: result byte 7 is 23" in project.dv(command, passes=False)
    assert "has no case that" in project.dv(command.replace("cipher", "counter_mode"), passes=False)


def test_make_takes_the_users_paths_and_options(project, make):
    project.edit("cipher.toml", 'include = ["inc"]', "")
    project.edit("cipher.v", "7'h5a", "`FIRST")
    variables = {"DESIGN": "cipher.toml", "INCLUDE": "inc", "DEFINES": "FIRST=90", "JSON": "a.json"}
    where = {"root": project.path, "env": {"PWD": str(project.path)}}
    assert "): proved" in make("-C", EXAMPLES.parent, "prove", **where, **variables)
    assert (project.path / "a.json").exists()


def test_the_driver_serves_a_users_own_test(tmp_path):
    env = {name: value for name, value in os.environ.items() if "PYTEST" not in name}
    command = [sys.executable, EXAMPLES / "cocotb/check_cipher.py", tmp_path]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


STREAM_PORTS = """
clock = "aclk"
reset = "!aresetn"
start = "cfg_valid_i"
ready = "cfg_ready_o"
input_stream = "s_axis"
output_stream = "m_axis"
"""


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (
            "lsh/gemel_lsh_step.sv",
            """computes = "lsh-step"
            [ports]
            state = ["state_i[255:0]", "state_i[511:256]"]
            message = "message_i"
            constants = "constants_i"
            odd = "odd_i"
            result = "state_o"
            """,
        ),
        (
            "lsh/gemel_lsh.sv",
            f"""computes = "lsh-256-224"
            lengths = [9]
            [ports] {STREAM_PORTS} [tie]
            abort_i = 0
            s_axis_tuser = 0
            cfg_output_bits_i = 224
            cfg_save_i = 0
            cfg_restore_i = 0""",
        ),
        (
            "hight/gemel_hight.sv",
            f"""computes = "hight-cbc-decrypt"
            parameters = {{ DATA_WIDTH = 32 }}
            lengths = [8, 16]
            hold = false
            [ports] {STREAM_PORTS}
            key = "cfg_key_i"
            iv = "cfg_iv_i"
            [tie]
            abort_i = 0
            s_axis_tuser = 0
            cfg_mode_i = 1
            cfg_decrypt_i = 1""",
        ),
    ],
    ids=["step", "hash", "cipher"],
)
@pytest.mark.long
def test_gemels_own_cores_pass_as_anybodys(project, source, text):
    path = EXAMPLES.parent / "rtl" / source
    (project.path / "own.toml").write_text(f'sources = ["{path}"]\ntop = "{path.stem}"\n{text}\n')
    project.dv("prove own.toml")
    project.dv("cosim own.toml --simulator icarus --quick")


def test_old_verilog_may_use_a_later_keyword_as_a_name(project):
    project.edit("cipher.v", "reg [5:0] round;", "reg [5:0] round;\n  wire bit = 0;")
    assert "NOT PROVED" in project.dv("prove cipher.toml", passes=False)
    project.edit("cipher.toml", "order =", 'language = "verilog"\norder =')
    project.dv("prove cipher.toml")
