"""gemel_random_expander gives Trivium's key stream, a word at a time, alone and to each core."""

import subprocess

import pytest

import gemel
from gemel import hight
from gemel_base.designs.configs import config
from gemel_base.designs.module import Module
from gemel_base.designs.sources import gather
from gemel_verif.lint import lint

TOP = "gemel_random_expander"
# eSTREAM's set 2, vector 0, and set 1, vector 0, whose key has only K73 set.
PUBLISHED = {0: "fbe0bf265859051b517a2e4e239fc97f", 1 << 72: "38eb86ff730d7a9caf8df13a4420540d"}
WORDS = 20
SEED = 0x9E3779B97F4A7C15F39D
KEY, MASK, MESSAGE = bytes(range(16)), bytes(range(100, 116)), b"two twin blocks."

# Each masked core's settings in its mode 2, and its answer.
CORES = {
    "hight-masked": (
        ".cfg_decrypt_i(1'b0), .cfg_iv_i(64'd0)",
        lambda: hight.new(KEY, hight.MODE_CTR, bytes(8)).encrypt(MESSAGE),
    ),
    "kmac-masked": (
        ".cfg_output_bits_i(128), .cfg_key_bytes_i(16'd16), .cfg_name_i('0), .cfg_custom_i('0),"
        ".cfg_name_bytes_i(16'd0), .cfg_custom_bytes_i(16'd0)",
        lambda: gemel.kmac(128, KEY, MESSAGE, digest_bits=128).digest(),
    ),
}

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

# The message is on offer before the expander has its seed.
JOINED = """
module bench #(int WIDTH = 1, logic [127:0] SEED = 0, KEY = 0, MASK = 0, TEXT = 0);
  logic aclk = 0, aresetn = 0, seed_valid_i = 0, cfg_valid_i = 1, cfg_ready_o, valid, ready;
  logic s_axis_tvalid = 1, s_axis_tready, s_axis_tlast = 0, m_axis_tvalid, m_axis_tlast;
  logic [63:0] m_axis_tdata;
  logic [WIDTH-1:0] word;
  gemel_random_expander #(WIDTH) u_expander (
    .seed_i(80'(SEED)), .random_valid_o(valid), .random_ready_i(ready), .random_o(word), .*
  );
  CORE u_core (
    .abort_i(1'b0), .idle_o(), .cfg_mode_i(2), .cfg_key_i(KEY), .cfg_key_mask_i(MASK), SETTINGS,
    .random_valid_i(valid), .random_ready_o(ready), .random_i(word),
    .s_axis_tdata(TEXT[64*s_axis_tlast+:64]), .s_axis_tkeep(8'hff), .s_axis_tuser(3'd0),
    .m_axis_tready(1'b1), .m_axis_tkeep(), .m_axis_tuser(), .*
  );
  always #1 aclk = !aclk;

  always @(posedge aclk) begin
    {aresetn, seed_valid_i} <= {1'b1, $time == 101};
    if (aresetn) begin
      if (cfg_ready_o) cfg_valid_i <= 0;
      if (s_axis_tvalid && s_axis_tready) {s_axis_tvalid, s_axis_tlast} <= {!s_axis_tlast, 1'b1};
      if (valid && ready) $display("%h", word);
      if (m_axis_tvalid) $display("=%h", m_axis_tdata);
      if (m_axis_tvalid && m_axis_tlast) $finish(0);
    end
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


def words_of(width, count):
    steps = min(width, 64)
    skipped = -(-1152 // steps) * steps
    streams = [trivium(SEED, iv, skipped, count * steps) for iv in range(-(-width // 64))]
    return [
        sum((stream >> steps * word) % 2**steps << 64 * i for i, stream in enumerate(streams))
        % 2**width
        for word in range(count)
    ]


def printed(folder, bench, files, **parameters):
    (folder / "bench.sv").write_text(bench)
    settings = [f"-Pbench.{name}=128'd{value}" for name, value in parameters.items()]
    command = ["iverilog", "-g2012", *settings, *files, *gather(TOP).write(folder), "bench.sv"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return subprocess.check_output(["vvp", "a.out"], cwd=folder, text=True, timeout=300).split()


@pytest.mark.parametrize("width", [1, 64, 133, *CORES])
def test_words_are_the_key_streams(tmp_path, width):
    width = config(width).design().width("random") if width in CORES else width
    _, *words = printed(tmp_path, BENCH, [], WIDTH=width, WORDS=WORDS, SEED=SEED)
    assert [int(word, 16) for word in words] == words_of(width, WORDS)


@pytest.mark.parametrize("name", CORES)
def test_a_core_takes_each_word_once_and_answers(tmp_path, name):
    design, (settings, answer) = config(name).design(), CORES[name]
    bench = JOINED.replace("CORE", design.top).replace("SETTINGS", settings)
    key, mask, text = (int.from_bytes(value, "little") for value in (KEY, MASK, MESSAGE))
    given = {"WIDTH": design.width("random"), "KEY": key ^ mask, "MASK": mask, "TEXT": text}
    lines = printed(tmp_path, bench, design.module.sources.write(tmp_path), SEED=SEED, **given)
    words = [int(line, 16) for line in lines if line[0] != "="]
    assert len(words) > 200 and words == words_of(given["WIDTH"], len(words))
    assert b"".join(bytes.fromhex(line[1:])[::-1] for line in lines if line[0] == "=") == answer()


def test_it_draws_no_warning():
    assert lint(Module(TOP, gather(TOP), {"WIDTH": 65})) == []
