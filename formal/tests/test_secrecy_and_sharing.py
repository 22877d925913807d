"""The `secrecy` and `sharing` provers, on modules small enough to judge by eye."""

import pytest

from gemel_base.designs.description import Description
from gemel_base.designs.design import Design
from gemel_base.designs.elaboration import elaborate
from gemel_base.designs.interfaces import INTERFACES
from gemel_base.designs.module import Sources
from gemel_base.designs.wiring import Wire
from gemel_formal.engine.verdicts import NotProved, Refuted
from gemel_formal.hardware.secrecy import prove_secrecy
from gemel_formal.hardware.sharing import prove_sharing

CORE = """
module m (input clock, reset, abort, input_valid, input [31:0] input_data,
          output logic [31:0] output_data, output logic output_valid);
  logic [31:0] first_q, second_q;
  logic [7:0] words_q [2];
  logic busy_q;
  always_ff @(posedge clock) begin
    {first_q, second_q, output_data} <= {input_data, first_q, second_q ^ words_q[0]};
    words_q[busy_q] <= first_q[7:0] ^ words_q[!busy_q];
    {busy_q, output_valid} <= {input_valid, busy_q};
    if (reset || abort) {first_q, second_q, words_q[0], words_q[1]} <= 0;
    if (reset) output_data <= 0;
  end
endmodule
"""
MASKED = """
module m (input clock, input [15:0] block, block_mask, random,
          output [15:0] result, result_mask);
  for (genvar i = 0; i < 2; i++) begin : g_share
    (* keep *) logic [15:0] share_q;
  end
  wire [15:0] a = g_share[0].share_q, b = g_share[1].share_q;
  always_ff @(posedge clock) begin
    g_share[0].share_q <= (a & block) ^ (a & block_mask) ^ random;
    g_share[1].share_q <= (b & block) ^ (b & block_mask) ^ random;
  end
  assign {result, result_mask} = {a, b};
endmodule
"""


def design(interface, text, right="", wrong="", secret=()):
    """Each port has the role of its name."""
    assert right in text
    module = elaborate("m", Sources.of_text("m.sv", text.replace(right, wrong, 1)), {})
    roles = {name: (Wire(name, 0, port.width),) for name, port in module.ports.items()}
    return Design(
        "m", Description("", INTERFACES[interface], "m", {}, secret=secret), module, roles
    )


def secrecy(folder, *edit):
    return prove_secrecy(
        design("lsh-core", CORE, *edit, secret=("input_data", "output_data")), folder
    )


def test_the_secret_bits_are_counted(tmp_path):
    assert secrecy(tmp_path) == "netlist taint, 112 secret bits"


@pytest.mark.parametrize(
    ("right", "wrong", "verdict", "message"),
    [
        ("{input_valid,", "{input_valid && second_q != 32'h5eed1e55,", Refuted, "output_valid"),
        ("{input_valid,", "{words_q[1][7],", Refuted, "data reaches output_valid"),
        ("{first_q, second_q, words", "{first_q, second_q[30:0], words", Refuted, "clear second_q"),
        (", words_q[1]} <= 0", "} <= 0", Refuted, "abort does not clear words_q"),
        ("reset || abort", "reset || abort && !busy_q", Refuted, "abort does not clear"),
        ("if (reset) output_data <= 0;", "", Refuted, "reset does not clear output_data"),
        ("second_q ^ words_q[0]}", "32'd0}", NotProved, "vacuous"),
    ],
)
def test_a_leak_or_a_leftover_is_found(tmp_path, right, wrong, verdict, message):
    with pytest.raises(verdict, match=message):
        secrecy(tmp_path, right, wrong)


def test_right_shares_are_proved(tmp_path):
    assert "16 shared bits" in prove_sharing(design("keccak-masked-primitive", MASKED), tmp_path)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (" ^ (b & block_mask)", ""),
        (" ^ random;", ";"),
        ("^ random;", "^ random ^ ({random, block_mask} == 32'h5eed1e55);"),
        ("{a, b}", "{a, b & 16'h7fff}"),
    ],
)
def test_a_result_that_depends_on_the_masks_is_found(tmp_path, right, wrong):
    with pytest.raises(Refuted):
        prove_sharing(design("keccak-masked-primitive", MASKED, right, wrong), tmp_path)


def test_a_module_with_no_shares_is_no_proof(tmp_path):
    with pytest.raises(NotProved, match="vacuous"):
        prove_sharing(design("keccak-masked-primitive", MASKED.replace("g_share", "g")), tmp_path)
