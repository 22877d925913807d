"""A netlist against its RTL, where synthesis has chosen how a register powers on."""

import pytest

from gemel_base.designs.elaboration import elaborate
from gemel_base.designs.module import Sources
from gemel_base.designs.wiring import Wire
from gemel_formal.engine.netlist.reader import Netlist
from gemel_formal.engine.netlist.sequential import declared_state, matching_power_on, prove_same
from gemel_formal.engine.verdicts import Refuted

RESET = Wire("clear", 0, 1)
LOADS = "always_ff @(posedge clk) if (load) {q} <= {d};"
RTL = f"logic [2:0] q; {LOADS.format(q='q', d='{data[1:0], data[0] | ~data[0]}')} assign out = q;"


def netlist(body, folder):
    ports = "input clk, clear, load, input [31:0] data, output [2:0] out"
    text = f"module core({ports}); {body} endmodule".encode()
    return Netlist(elaborate("core", Sources({"core.sv": text}, ("core.sv",)), {}), folder)


def compare(loaded, folder):
    """The other side has a constant, a flip-flop that powers on as 1, and one that does not."""
    body = f"logic [1:0] r = 1; {LOADS.format(q='r', d=loaded)} assign out = {{r, 1'b1}};"
    rtl, made = netlist(RTL, folder), netlist(body, folder)
    sides = (rtl, matching_power_on(rtl, made)), (made, declared_state(made))
    return prove_same(sides, RESET, folder, 60)


def test_the_rtl_starts_as_the_netlist_does(tmp_path):
    assert compare("data[1:0]", tmp_path).endswith("induction")


def test_a_difference_on_one_word_is_still_found(tmp_path):
    with pytest.raises(Refuted):
        compare("data[1:0] ^ 2'(data == 32'h5eed1e55)", tmp_path)
