"""VHDL, through the GHDL on PATH."""

import os
import re

import pytest

AROUND = """module around (input clk, rst_n, start, input [199:0] din, output done,
               output [199:0] dout);
  Rounds #(.LAST(18 - 1)) u (.*);
endmodule
"""
INSIDE = "module flag #(parameter N = 0) (input a, output y); assign y = N == 3 && a; endmodule\n"


@pytest.mark.ghdl
def test_a_vhdl_core_is_proved_simulated_and_refuted(project):
    text = (project.path / "rounds.vhd").read_text().replace("a round", "één round")
    (project.path / "rounds.vhd").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert re.search(r"GHDL \S+ is trusted.*proved for any", project.dv("prove rounds.toml"))
    project.dv("cosim rounds.toml --simulator icarus --quick")
    assert "REFUTED" in project.dv("prove rounds.toml -G LAST=16", passes=False)
    project.edit("rounds.vhd", "2,128)", "2,129)")
    output = project.dv("prove rounds.toml", passes=False)
    assert "first difference: round 17, word 0" in output and project.replay(output) != 0


@pytest.mark.ghdl
def test_verilog_round_vhdl_round_verilog(project):
    (project.path / "around.sv").write_text(AROUND + INSIDE)
    component = "component flag generic (N : natural); port (a : in std_logic; y : out std_logic);"
    project.edit(
        "rounds.vhd",
        "  signal state ",
        f"{component} end component;\n  signal ended : std_logic;\n  signal state ",
    )
    project.edit(
        "rounds.vhd", "  done <=", "  u : flag generic map (3) port map (ended, done);\n  ended <="
    )
    project.edit("rounds.vhd", ":= 17)", ":= 3)")
    project.dv("init around.sv rounds.vhd")
    project.dv("prove around.toml")
    project.edit(
        "around.sv", "endmodule", "  Rounds other (.clk, .rst_n, .start, .din);\nendmodule"
    )
    assert "each Rounds the same generics" in project.dv("prove around.toml", passes=False)


@pytest.mark.ghdl
def test_a_package_in_another_library(project):
    (project.path / "sizes.vhd").write_text("package sizes is constant N : natural := 17; end;\n")
    project.edit("rounds.vhd", "library ieee;", "library ieee, common;")
    project.edit("rounds.vhd", ":= 17)", ":= common.sizes.N)")
    project.edit("rounds.toml", "top", 'libraries = { common = ["sizes.vhd"] }\ntop')
    project.dv("prove rounds.toml")


DONE = "  done <= '1' when phase = finished else '0';"
HIDDEN = "-- pragma translate_off\n{}\n-- pragma translate_on\n"


@pytest.mark.ghdl
@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ("done <= '1' when phase = finished;", "latch"),
        ("done <= finished;", "can't match"),
        ("process (clk) begin done <= start; end process;", 'signal "start" is missing'),
        ("done <= start xor done;", "combinational loop.* done"),
        (HIDDEN.format("done <= '1';") + DONE, "more than assertions"),
    ],
)
def test_a_message_has_vhdls_file_and_line(project, wrong, cause):
    line = (project.path / "rounds.vhd").read_text().splitlines().index(DONE) + 1
    project.edit("rounds.vhd", DONE, wrong)
    assert re.search(f"rounds.vhd:{line}:.*{cause}", project.dv("prove rounds.toml", passes=False))


@pytest.mark.ghdl
def test_cosim_refuses_what_a_vhdl_simulator_would_read_differently(project):
    project.edit("rounds.vhd", DONE, f"process (start) begin {DONE} end process;")
    output = project.dv("cosim rounds.toml --simulator icarus --quick", passes=False)
    assert 'signal "phase" is missing' in output


@pytest.mark.ghdl
def test_assertions_may_be_hidden_from_synthesis(project):
    project.edit("rounds.vhd", DONE, HIDDEN.format("assert number < 18;") + DONE)
    project.dv("prove rounds.toml")


@pytest.mark.ghdl
def test_a_negative_operand_of_rem_is_not_misread(project):
    project.edit("rounds.vhd", "if number = LAST then", "if (number - 18) rem 32 = 31 then")
    assert re.search(
        r"NOT PROVED .*rounds.vhd:50: .*undefined", project.dv("prove rounds.toml", passes=False)
    )


def test_an_old_ghdl_is_refused_with_the_reason(project, monkeypatch):
    (project.path / "ghdl").write_text("#!/bin/sh\necho 'GHDL 2.0.0 (Debian 2.0.0+dfsg-6.2)'\n")
    (project.path / "ghdl").chmod(0o755)
    monkeypatch.setenv("PATH", f"{project.path}:{os.environ['PATH']}")
    output = project.dv("prove rounds.toml", passes=False)
    assert re.search("GHDL 2.0.0, and VHDL needs 5 or later.*when others", output)
