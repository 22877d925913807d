"""Bugs to plant in the RTL, by the family that must reject them. The first of each is quick."""

from gemel_formal.planted import Bug
from gemel_formal.proof import Tier

BUGS: dict[str, list[tuple[str, Bug]]] = {
    "step": [
        (
            "lsh-256-step",
            Bug(
                "planted: wrong for one word in 2^32",
                "gemel_lsh_mix.sv",
                "= x + y_o;",
                "= x + y_o + W'(x_i == 32'h5eed1e55);",
            ),
        ),
        (
            "keccak-round",
            Bug("misprint: chi without its NOT", "gemel_keccak_round.sv", "~moved[", "moved["),
        ),
        (
            "keccak-round",
            Bug(
                "misprint: rho by (t-1)(t+2)/2",
                "gemel_keccak_pkg.sv",
                "(t + 1) * (t + 2) / 2",
                "(t - 1) * (t + 2) / 2 + 64",
            ),
        ),
        (
            "hight-round",
            Bug(
                "misprint: SK[4r] and SK[4r+2] exchanged",
                "gemel_hight_round.sv",
                "subkeys_i[16*half+:16]",
                "{subkeys_i[16*half+8+:8], subkeys_i[16*(1-half)+:8]}",
            ),
        ),
    ],
    "operation": [
        (
            "hight-encrypt",
            Bug("planted: runs on when done", "gemel_hight_encrypt.sv", " && !done_o", ""),
        ),
        (
            "hight-encrypt",
            Bug(
                "planted: a start counts on an even round",
                "gemel_hight_encrypt.sv",
                "odd_q   <= 1'b0;\n      lfsr_q  <= First",
                "lfsr_q  <= First",
            ),
        ),
    ],
    "iterated": [
        (
            "keccak-200",
            Bug(
                "planted: absorbs while not ready",
                "gemel_keccak_permute.sv",
                "valid_i && ready_q && absorb_i",
                "valid_i && absorb_i",
            ),
        ),
        (
            "lsh-256-compress",
            Bug("planted: one step short", "gemel_lsh_compress.sv", "(Cycles - 2)", "(Cycles - 3)"),
        ),
        (
            "hight-cipher",
            Bug(
                "planted: subkeys run on in a stall",
                "gemel_hight_iterative.sv",
                "end else if (advance) begin\n      first_byte_q",
                "end else begin\n      first_byte_q",
            ),
        ),
        (
            "hight-cipher",
            Bug(
                "planted: wrong for one block in 2^32",
                "gemel_hight_iterative.sv",
                "tag_q   <= tag_i;",
                "tag_q   <= tag_i ^ TAG_WIDTH'(block_i[31:0] == 32'h5eed1e55);",
            ),
        ),
        (
            "hight-cipher",
            Bug(
                "planted: a clear keeps the last result",
                "gemel_hight_iterative.sv",
                "result_q <= '0;",
                "",
            ),
        ),
        (
            "hight-cipher-pipelined",
            Bug(
                "planted: never idle again",
                "gemel_hight_pipeline.sv",
                "{valid_q[Rounds:0], valid_i} == '0",
                "idle_o && !valid_i",
            ),
        ),
    ],
    "stream": [
        (
            "hight-iterative-ecb",
            Bug(
                "planted: a beat on offer is withdrawn",
                "gemel_stream_output.sv",
                "!m_axis_tvalid || m_axis_tready;",
                "!m_axis_tvalid || m_axis_tready || abort_i;",
            ),
        ),
        (
            "sha3-256",
            Bug(
                "planted: no room for the closing bit",
                "gemel_hash_pad.sv",
                "{tail, head[7]} != '0",
                "tail != '0",
            ),
        ),
        (
            "shake-buffered",
            Bug(
                "planted: a block of output is skipped",
                "gemel_squeeze_buffer.sv",
                "wanted_i && !copy_q &&",
                "wanted_i &&",
            ),
        ),
        (
            "lsh-256",
            Bug(
                "planted: the buffer keeps stale words",
                "gemel_lsh.sv",
                "clear || job_taken",
                "clear",
            ),
        ),
        (
            "hight-iterative",
            Bug(
                "planted: the counter carries the wrong way",
                "gemel_hight.sv",
                "swap_bytes(swap_bytes(chain_q) + 1'b1)",
                "chain_q + 1'b1",
            ),
        ),
        (
            "hight-iterative-ecb",
            Bug(
                "planted: the direction changes under a block",
                "gemel_hight.sv",
                "decrypt_q <= cfg_decrypt_i",
                "end if (cfg_valid_i && can_start) begin decrypt_q <= cfg_decrypt_i",
            ),
        ),
        (
            "hight-pipelined",
            Bug(
                "planted: ready waits for the pipeline's result",
                "gemel_hight.sv",
                ".ready_i  (result_ready),",
                ".ready_i  (result_ready && (result_valid || cipher_idle)),",
            ),
        ),
    ],
    "secrecy": [
        (
            "hight-iterative-ecb",
            Bug(
                "planted: abort keeps the key",
                "gemel_hight.sv",
                "if (clear) key_q",
                "if (!aresetn) key_q",
            ),
        ),
        (
            "hight-iterative-ecb",
            Bug(
                "planted: stalls on one block in 2^32",
                "gemel_hight.sv",
                "cipher_ready && !waiting_q",
                "cipher_ready && !waiting_q && block[31:0] != 32'h5eed1e55",
            ),
        ),
    ],
}

# In the tiny cores. For the family `iterated`, a core stands for its primitive.
TINY_BUGS: list[tuple[str, str, Tier, Bug]] = [
    (
        "iterated",
        "hight-tiny",
        Tier.DEFAULT,
        Bug(
            "planted: a stall loses the subkey",
            "gemel_hight_serial.sv",
            "passes || (advance && acts))",
            "passes || acts)",
        ),
    ),
    (
        "iterated",
        "hight-tiny",
        Tier.DEFAULT,
        Bug(
            "planted: wrong for one key in 2^32",
            "gemel_hight_serial.sv",
            "key_q <= key_i;",
            "key_q <= key_i ^ 128'(key_i[63:32] == 32'h5eed1e55);",
        ),
    ),
    (
        "iterated",
        "lsh-256-tiny",
        Tier.ALL,
        Bug(
            "planted: each block starts from the IV",
            "gemel_lsh_serial.sv",
            "{Load, 5'd0, 1'b0}",
            "{Load, 5'd0, 1'b1}",
        ),
    ),
    (
        "iterated",
        "sha3-256-tiny",
        Tier.ALL,
        Bug(
            "planted: a stall moves on through the digest",
            "gemel_keccak_serial.sv",
            "if (valid_o && ready_i) {index_q",
            "if (valid_o) {index_q",
        ),
    ),
    (
        "stream",
        "hight-tiny",
        Tier.DEFAULT,
        Bug(
            "planted: an empty beat may end a partial block",
            "gemel_hight_tiny.sv",
            "!last : inside_q",
            "!last : 1'b0",
        ),
    ),
    (
        "stream",
        "sha3-256-tiny",
        Tier.DEFAULT,
        Bug(
            "planted: a spill does not start a new block",
            "gemel_serial_hash.sv",
            "(s_axis_tlast && !spills)",
            "s_axis_tlast",
        ),
    ),
    (
        "secrecy",
        "lsh-256-tiny",
        Tier.DEFAULT,
        Bug(
            "planted: the wipe skips a word of the RAM",
            "gemel_lsh_serial.sv",
            "if (wiping) write_q <= 1'b1;",
            "if (wiping) write_q <= index_q != 7'd77;",
        ),
    ),
    (
        "secrecy",
        "sha3-256-tiny",
        Tier.ALL,
        Bug(
            "planted: a reset that is held stops the wipe",
            "gemel_serial_hash.sv",
            "(resetting_q && aresetn)",
            "resetting_q",
        ),
    ),
    (
        "secrecy",
        "lsh-256-tiny",
        Tier.DEFAULT,
        Bug("planted: a second abort restarts the wipe", "gemel_serial_hash.sv", " && !wiping", ""),
    ),
    (
        "stream",
        "lsh-256-tiny",
        Tier.DEFAULT,
        Bug(
            "planted: an abort is passed over as the wipe ends",
            "gemel_serial_hash.sv",
            "&& !wiping",
            "&& !wiping && !wiping_q",
        ),
    ),
]
