"""A frame may hold a key, so the link's receiver forgets each one, whatever became of it."""

import subprocess

import pytest

from gemel._device import frames
from gemel_base.designs.sources import gather

PAYLOAD = bytes(range(1, 251)) * 4
GOOD = frames.encode(PAYLOAD)
# The bytes on the line, whether a reset follows, and what must come out.
CASES = {
    "good": (GOOD, False, PAYLOAD),
    "damaged": (GOOD[:500] + GOOD[501:], False, PAYLOAD[:1]),
    "too long": (frames.encode(2 * PAYLOAD), False, PAYLOAD[:1]),
    "too short": (b"\xc0key\xc0", False, b""),
    "cut off by a reset": (GOOD[:-1], True, b""),
}

BENCH = """
module bench #(parameter int LENGTH = 1, RESETS = 0);
  logic clk_i = 0, rst_ni = 0, valid_i = 0, ready_i = 1, valid_o, last_o, damaged_o;
  logic [7:0] data_i, data_o, line[LENGTH];
  gemel_link_receiver dut (.*);
  always #1 clk_i = !clk_i;
  always @(posedge clk_i) if (valid_o) $write("%h", data_o);

  task automatic send(logic [7:0] data);
    @(negedge clk_i) {valid_i, data_i} = {1'b1, data};
    repeat (7) @(negedge clk_i) valid_i = 0;
  endtask

  initial begin
    $readmemh("line.hex", line);
    repeat (2) @(negedge clk_i);
    rst_ni = 1;
    foreach (line[i]) send(line[i]);
    rst_ni = !RESETS;
    do @(negedge clk_i); while (dut.passing_q);
    repeat (1024 / 8) send(8'hc0);  // empty frames, which must not hold the wipe up
    for (int i = 0; i < 1024; i++) if (dut.buffer[i] !== 0) $fatal(1, "byte %0d is kept", i);
    if (data_o !== 0 || dut.crc_q !== '1) $fatal(1, "a register keeps a part of the frame");
    $finish(0);
  end
endmodule
"""


@pytest.mark.parametrize("case", CASES)
def test_a_frame_is_passed_on_and_forgotten(tmp_path, case):
    line, resets, expected = CASES[case]
    (tmp_path / "bench.sv").write_text(BENCH)
    (tmp_path / "line.hex").write_text(line.hex("\n"))
    settings = [f"-Pbench.LENGTH={len(line)}", f"-Pbench.RESETS={int(resets)}"]
    files = [*gather("gemel_link_receiver").write(tmp_path), "bench.sv"]
    subprocess.run(["iverilog", "-g2012", *settings, *files], cwd=tmp_path, check=True)
    done = subprocess.run(["vvp", "a.out"], cwd=tmp_path, capture_output=True, timeout=60)
    assert (done.returncode, done.stdout.decode()) == (0, expected.hex())
