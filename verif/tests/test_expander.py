"""gemel_random_expander gives Trivium's key stream, a word at a time."""

import subprocess

import pytest

from gemel_dv.designs.module import Module
from gemel_dv.designs.sources import gather
from gemel_verif.lint import lint

TOP = "gemel_random_expander"
# eSTREAM's set 2, vector 0, and set 1, vector 0, whose key has only K73 set.
PUBLISHED = {0: "fbe0bf265859051b517a2e4e239fc97f", 1 << 72: "38eb86ff730d7a9caf8df13a4420540d"}
WORDS = 20

BENCH = """
module bench #(parameter int WIDTH = 1, WORDS = 1, parameter logic [79:0] SEED = 0);
  logic aclk = 0, aresetn = 0, seed_valid_i = 0, random_ready_i = 0, random_valid_o;
  logic [79:0] seed_i;
  logic [WIDTH-1:0] random_o;
  gemel_random_expander #(WIDTH) dut (.*);
  always #1 aclk = !aclk;
  always @(negedge aclk) random_ready_i = 1'($random);

  task automatic take(int words);
    while (words > 0) @(posedge aclk) begin
      if (random_valid_o && random_ready_i) $display("%h", random_o);
      if (random_valid_o && random_ready_i) words--;
      if (!random_valid_o && random_o !== 0) $fatal(1, "bits show that are not valid");
    end
  endtask

  task automatic sow(logic [79:0] seed);
    @(negedge aclk) {seed_valid_i, seed_i} = {1'b1, seed};
    @(negedge aclk) {seed_valid_i, seed_i} = {1'b0, 80'hx};
  endtask

  initial begin
    @(posedge aclk) aresetn <= 1;
    repeat (1200) @(posedge aclk) if (random_valid_o !== 0) $fatal(1, "valid with no seed");
    sow(~SEED);
    take(1);
    sow(SEED);
    take(WORDS);
    $finish(0);
  end
endmodule
"""


def trivium(key, iv, skipped, count):
    """Bits of the key stream, as a number with the first one lowest. s[i] is the standard's s_i."""
    state = key | iv << 93 | 0b111 << 285
    s, stream = [0, *(state >> i & 1 for i in range(288))], 0
    for step in range(skipped + count):
        t1, t2, t3 = s[66] ^ s[93], s[162] ^ s[177], s[243] ^ s[288]
        stream |= (t1 ^ t2 ^ t3) << step
        t1 ^= s[91] & s[92] ^ s[171]
        t2 ^= s[175] & s[176] ^ s[264]
        t3 ^= s[286] & s[287] ^ s[69]
        s = [0, t3, *s[1:93], t1, *s[94:177], t2, *s[178:288]]
    return stream >> skipped


@pytest.mark.parametrize("key", PUBLISHED)
def test_the_model_is_trivium(key):
    assert trivium(key, 0, 1152, 128).to_bytes(16, "little").hex() == PUBLISHED[key]


@pytest.mark.parametrize("width", [10, 133])
def test_words_are_the_key_streams(tmp_path, width):
    seed, steps = 0x9E3779B97F4A7C15F39D, min(width, 64)
    (tmp_path / "bench.sv").write_text(BENCH)
    settings = [f"-Pbench.{s}" for s in (f"WIDTH={width}", f"WORDS={WORDS}", f"SEED=80'd{seed}")]
    files = ["bench.sv", *gather(TOP).write(tmp_path)]
    subprocess.run(["iverilog", "-g2012", *settings, *files], cwd=tmp_path, check=True)
    output = subprocess.check_output(["vvp", "a.out"], cwd=tmp_path, text=True, timeout=60)

    skipped = -(-1152 // steps) * steps
    streams = [trivium(seed, iv, skipped, WORDS * steps) for iv in range(-(-width // 64))]
    expected = [
        sum((stream >> steps * word) % 2**steps << 64 * i for i, stream in enumerate(streams))
        for word in range(WORDS)
    ]
    assert [int(line, 16) for line in output.split()[1:]] == [w % 2**width for w in expected]


def test_it_draws_no_warning():
    assert lint(Module(TOP, gather(TOP), {"WIDTH": 65})) == []
