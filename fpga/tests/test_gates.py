"""Gate counts, in a library so small that the right count can be worked out by hand."""

import json

import pytest

from gemel_base.errors import UsageError
from gemel_cli.commands.synth import synth
from gemel_cli.settings import Settings

CELLS = """\
library (small) {
  cell (INV) { area : 2; pin (A) { direction : input; }
    pin (Y) { direction : output; function : "!A"; } }
  cell (BUF) { area : 4; pin (A) { direction : input; }
    pin (Y) { direction : output; function : "A"; } }
  cell (NAND) { area : 4; pin (A) { direction : input; } pin (B) { direction : input; }
    pin (Y) { direction : output; function : "!(A B)"; } }
  cell (NOR) { area : 8; pin (A) { direction : input; } pin (B) { direction : input; }
    pin (Y) { direction : output; function : "!(A+B)"; } }
  cell (DFF) { area : 20; ff (S, SN) { clocked_on : "C"; next_state : "D"; }
    pin (C) { direction : input; } pin (D) { direction : input; }
    pin (Q) { direction : output; function : "S"; } }
}
"""


@pytest.fixture
def count(tmp_path, monkeypatch):
    def run(process, cells=CELLS, family="asic"):
        monkeypatch.chdir(tmp_path)
        ports = "input clk, input [2:0] a, b, output logic [2:0] y"
        (tmp_path / "mine.sv").write_text(f"module mine ({ports}); {process} endmodule")
        (tmp_path / "my cells.lib").write_bytes(cells.encode())
        values = {"RTL": "mine.sv", "TOP": "mine", "FAMILY": family, "LIBERTY": "my cells.lib"}
        values["JSON"] = "gates.json"
        assert synth(Settings(values, given=values)) == 0
        found = json.loads((tmp_path / "gates.json").read_text())
        return found["gates"], found["in_flip_flops"]

    return run


@pytest.mark.parametrize(
    "cells", (CELLS, "\ufeff" + CELLS.replace("\n", "\r\n")), ids=("LF", "BOM")
)
def test_three_nands_and_three_flip_flops(count, cells):
    assert count("always_ff @(posedge clk) y <= ~(a & b);", cells) == (3 + 15, 15)


def test_a_cell_that_the_library_lacks_is_not_counted_as_nothing(count):
    with pytest.raises(UsageError, match="latches are not supported"):
        count("always_latch if (clk) y = a;")
    with pytest.raises(UsageError, match=r"no cell .* for \$"):
        count("assign y = b[0] ? a : 'z;")


def test_a_library_does_not_apply_to_an_fpga(count):
    with pytest.raises(UsageError, match="LIBERTY does not apply"):
        count("assign y = a;", family="ecp5")
