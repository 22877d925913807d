"""Designs that are right only for a polite neighbour, or only for a while."""

import json
import re
from pathlib import Path

import pytest

STALLS = "logic [4:0] stalls;\n  always_ff @(posedge aclk) stalls <= m_tvalid ? stalls + 1 : 0;\n"
BLOCKS = "logic [2:0] blocks;\n  always_ff @(posedge aclk) blocks <= load ? 0 : blocks + taken;\n"
PIPED = """module piped (input logic clk, input logic [199:0] lanes, input logic [4:0] number,
              output logic [199:0] next);
  logic [199:0] lanes_q, made;
  logic [4:0] number_q;
  keccak_round u_round (.lanes(lanes_q), .number(number_q), .next(made));
  always_ff @(posedge clk) {lanes_q, number_q, next} <= {lanes, number, made};
endmodule
"""
# SHAKE128 of whole words, with an answer that has no end.
SQUEEZER = """module squeezer (input logic clk, rst, go, s_tvalid, s_tlast, m_tready,
                 input logic [63:0] s_tdata, output logic s_tready, m_tvalid,
                 output logic [63:0] m_tdata);
  logic [1599:0] state, block;
  logic [4:0] at;
  logic idle, pads, gives, writes, moves;
  assign {s_tready, m_tvalid} = {idle && !pads && !gives, idle && gives};
  assign writes = idle && (pads || s_tvalid && s_tready);
  assign moves = writes || m_tvalid && m_tready;
  assign m_tdata = state[64*at+:64];
  assign block = 1600'(pads ? 64'h1f : s_tdata) << 64 * at | 1600'(pads) << 1343;
  gemel_keccak_permute u_permute (
    .clk_i(clk), .clear_i(rst || go), .valid_i(moves), .absorb_i(writes), .block_i(block),
    .permute_i(pads || at == 20), .ready_o(), .idle_o(idle), .state_o(state));
  always_ff @(posedge clk) begin
    if (moves) at <= pads || at == 20 ? 0 : at + 1;
    if (writes) {pads, gives} <= {!pads && s_tlast, pads};
    if (rst || go) {at, pads, gives} <= 0;
  end
endmodule
"""


def counter_mode(right, wrong, more=""):
    edits = [("counter_mode.sv", right, wrong)]
    return "counter_mode", [*edits, ("counter_mode.sv", "  cipher u_", f"  {more}  cipher u_")]


# The design, its edits, and what the refutation says.
FAULTS = {
    "a beat is lost in a long stall": (
        *counter_mode("m_tvalid && !m_tready", "m_tvalid && !m_tready && stalls != 20", STALLS),
        "a beat is withdrawn before it is taken.*It is proved with backpressure = false",
    ),
    "the sixth block": (
        *counter_mode("counter_q + 1'b1", "counter_q + (blocks != 4)", BLOCKS),
        r"in cycle 2\d\d, m_tdata has",
    ),
    "valid waits for ready": (
        "counter_mode",
        [
            ("counter_mode.sv", "finished, taken;", "finished, taken, due;"),
            ("counter_mode.sv", "!finished &&", "!finished && !due &&"),
            ("counter_mode.sv", "(finished ||", "((finished || due) && m_tready ||"),
            (
                "counter_mode.sv",
                "if (load)",
                "due <= aresetn && (finished || due) && !m_tready;\nif (load)",
            ),
        ],
        "no progress: .* m_tvalid never comes.*It is proved with sink_waits = false",
    ),
    "a reset leaves a beat": (
        *counter_mode(
            "aresetn && (finished || m_tvalid && !m_tready)", "finished || m_tvalid && !m_tready"
        ),
        "a beat comes when none is owed|NOT PROVED",
    ),
    "an empty beat is full": (
        *counter_mode("{s_tdata, s_tkeep, s_tlast}", "{s_tdata, s_tkeep | 8'd1, s_tlast}"),
        "the answer is too long.*It is proved with empty_last = false",
    ),
    "one word in the fifth block": (
        *counter_mode(
            "{s_tdata, s_tkeep",
            "{s_tdata ^ 64'(blocks == 4 && s_tdata[31:0] == 32'h5eed1e55), s_tkeep",
            BLOCKS,
        ),
        "for rare data, m_tdata has",
    ),
    "a beat with no bytes and no keep": (
        "counter_mode",
        [("counter_mode.sv", "m_tkeep", "unnamed")] * 2,
        "the answer is too long.*It is proved with empty_last = false",
    ),
    "an early packet": (
        "counter_mode",
        [("counter_mode.toml", "order =", "early_input = true\norder =")],
        "a beat is taken before its start.*It is proved with early_input = false",
    ),
    "ready while at work": (
        "cipher",
        [("cipher.toml", '"!busy"', '"!finished"')],
        "It is proved with overlap = false",
    ),
}


def edited(project, name):
    design, edits, _ = FAULTS[name]
    for edit in edits:
        project.edit(*edit)
    return design


@pytest.mark.parametrize("name", FAULTS)
@pytest.mark.long
def test_a_fault_is_refuted(project, name):
    output = project.dv(f"prove {edited(project, name)}.toml", passes=False)
    assert re.search(FAULTS[name][2], output), output


@pytest.mark.parametrize("name", ["a beat is lost in a long stall", "one word in the fifth block"])
@pytest.mark.long
def test_the_replay_fails_until_the_design_is_right(project, name):
    right = (project.path / "counter_mode.sv").read_text()
    output = project.dv(f"prove {edited(project, name)}.toml", passes=False)
    assert "$var wire 64" in Path(re.search(r"trace: (\S+)", output)[1]).read_text()
    assert project.replay(output) != 0
    (project.path / "counter_mode.sv").write_text(right)
    assert project.replay(output) == 0


@pytest.mark.parametrize(
    "name", ["a beat is lost in a long stall", "an empty beat is full", "ready while at work"]
)
@pytest.mark.long
def test_cosim_makes_the_same_moves(project, name):
    output = project.dv(f"cosim {edited(project, name)}.toml --simulator icarus", passes=False)
    assert re.search(r"FAIL [\w, ]*handshakes", output)


@pytest.mark.long
def test_a_pipelined_step_gets_new_inputs_in_every_cycle(project):
    (project.path / "piped.sv").write_text(PIPED)
    project.edit("keccak_round.toml", 'top = "keccak_round"', 'top = "piped"\nlatency = 2')
    project.edit("keccak_round.toml", '.sv"]', '.sv", "piped.sv"]')
    project.edit("keccak_round.toml", "[ports]", '[ports]\nclock = "clk"')
    assert "with new inputs in every cycle" in project.dv("prove keccak_round.toml")
    project.dv("cosim keccak_round.toml --simulator icarus --quick")
    project.edit("piped.sv", ".number(number_q)", ".number")
    assert "It is proved with pipelined = false" in project.dv(
        "prove keccak_round.toml", passes=False
    )
    assert "FAIL handshakes" in project.dv(
        "cosim keccak_round.toml --simulator icarus --quick", passes=False
    )


@pytest.mark.long
def test_shake_is_proved_for_any_length_of_output(project):
    (project.path / "squeezer.sv").write_text(SQUEEZER)
    (project.path / "squeezer.toml").write_text(
        'computes = "shake128"\nsources = ["squeezer.sv"]\ntop = "squeezer"\n'
        "output_bytes = 8\nendless = true\noverlap = true\n"
        '[ports]\nclock = "clk"\nreset = "rst"\nstart = "go"\n'
        'input_stream = "s"\noutput_stream = "m"'
    )
    assert "proved for every length, any length of output" in project.dv("prove squeezer.toml")
    project.edit(
        "squeezer.sv", ".permute_i(pads || at == 20)", ".permute_i(pads || at == 20 && !gives)"
    )
    assert "m_tdata has" in project.dv("prove squeezer.toml", passes=False)


def test_a_search_that_cannot_close_states_its_bounds(project):
    """The count reaches an output, so no two states are alike."""
    count = "logic [31:0] count;\n  always_ff @(posedge aclk) count <= load ? 0 : count + taken;\n"
    for edit in counter_mode("s_tready = !busy", "s_tready = !(&count) && !busy", count)[1]:
        project.edit(*edit)
    project.edit("counter_mode.sv", "load ? 0", "!aresetn || load ? 0")
    project.edit("counter_mode.toml", "order =", "state_limit = 3000\norder =")
    output = project.dv("prove counter_mode.toml --json out.json")
    assert re.search(r"proved only for messages of 1, .* 24 bytes.*limit of 3000 states", output)
    (proof,) = json.loads((project.path / "out.json").read_text())["proofs"]
    assert not proof["is_complete"] and proof["bounds"].startswith("only for messages of 1")


def test_a_key_for_the_neighbours_needs_its_roles(project):
    project.edit("cipher.toml", "order =", "sink_waits = false\norder =")
    assert "sink_waits does not apply with these roles" in project.dv(
        "prove cipher.toml", passes=False
    )


def test_a_fault_that_does_not_replay_is_no_pass(project):
    """A mask that is stored and taken off again is harmless, but the search forgets what it was."""
    project.edit("counter_mode.sv", "input  logic         load,", "input logic load, noise,")
    project.edit("counter_mode.sv", "finished, taken;", "finished, taken, mask;")
    project.edit("counter_mode.sv", "<= {s_tdata,", "<= {s_tdata ^ 64'(noise),")
    project.edit("counter_mode.sv", "      counter_q <= c", "      mask <= noise;\n counter_q <= c")
    project.edit("counter_mode.sv", "+:8] ^ stream", "+:8] ^ 8'(mask && i == 0) ^ stream")
    assert "does not replay" in project.dv("prove counter_mode.toml", passes=False)
    project.edit("counter_mode.toml", "order =", "state_limit = 0\norder =")
    assert "proved only for messages of" in project.dv("prove counter_mode.toml")


def test_a_done_that_idle_inputs_can_raise_is_no_matter_of_timing(project):
    project.edit("cipher.v", "round == 6'd31;", "round == 6'd31 || !busy && !go && &pt[5:0];")
    assert "proved only" not in project.dv("prove cipher.toml", passes=False)
