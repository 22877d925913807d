"""Faults to plant in the masked cores."""

from gemel_formal.planted import Bug

TWO_SHARES_MEET = Bug(
    "planted: two shares meet in one gate",
    "gemel_masked_adder.sv",
    "a_i ^ b_i ^ carry;",
    "a_i ^ b_i ^ {1'b0, ^carry};",
)
# These keep the function, but for the missing register, so only a probe can find them.
LEAKS = (
    TWO_SHARES_MEET,
    Bug(
        "planted: a register is missing",
        "gemel_masked_and.sv",
        "inner_q ^ crossed_q;",
        "inner_q ^ ((a_i[s] & b_i[1-s]) ^ random_i);",
    ),
    Bug(
        "planted: a random bit is used twice",
        "gemel_hight_masked_cipher.sv",
        "random_i[4+q]",
        "random_i[q]",
    ),
    Bug(
        "planted: one share overwrites the other",
        "gemel_masked_refresh.sv",
        "value_i[s] ^ random_i;",
        "value_i[s] ^ random_i; else value_q <= value_o[1-s];",
    ),
)
# No single probe finds this one. The leakage test's comparison of blocks must.
ONE_SHARING = Bug(
    "planted: a message has one sharing of the key",
    "gemel_hight_masked.sv",
    "else if (done_q) {key_q",
    "else if (1'b0) {key_q",
)

WRONG_WITH_MASKS = Bug(
    "planted: a product across the domains is missing",
    "gemel_masked_and.sv",
    "(a_i[s] & b_i[1-s]) ^ random_i",
    "(s == 0 ? a_i[s] & b_i[1-s] : '0) ^ random_i",
)
WRONG_WITHOUT_MASKS = Bug(
    "planted: the last round rotates",
    "gemel_hight_masked_cipher.sv",
    "!whitening_q && count_q != 5'd31",
    "!whitening_q",
)
# By configuration.
IN_STREAM_CORES = {
    "hight-masked": Bug(
        "planted: CBC is taken for ECB",
        "gemel_hight_masked.sv",
        "cfg_mode_i != Ecb &&",
        "cfg_mode_i > 3'd1 &&",
    ),
    "kmac-masked": Bug(
        "planted: the strings' block is not filled up",
        "gemel_kmac_loader.sv",
        "header_last_i || place_d == rate_i",
        "place_d == rate_i",
    ),
}
