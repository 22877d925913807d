"""Bugs to plant in the RTL, by the family that must reject them. The first of each is quick."""

from gemel_formal.planted import Bug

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
