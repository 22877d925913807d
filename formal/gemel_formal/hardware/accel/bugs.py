"""Bugs planted in the accelerator, which its proof must refute."""

from gemel_formal.planted import Bug
from gemel_formal.proof import Tier

_INVERTED = Bug(
    "planted: a written word is inverted",
    "gemel_accel.sv",
    right="s_axis_tdata : packed_data",
    wrong="s_axis_tdata : ~packed_data",
)
_READ_TWICE = Bug(
    "planted: one word in 2^32 is read twice",
    "gemel_word_unpacker.sv",
    right="upper_q <= !ends_beat",
    wrong="upper_q <= !ends_beat && word_o != 32'h5eed5eed",
)
_SECOND_CORE = Bug(
    "planted: START reaches a second core",
    "gemel_cores.sv",
    right="start_i && core == c",
    wrong="start_i && core[0] == 1'(c)",
)
_WITHDRAWN = Bug(
    "planted: a response is withdrawn",
    "gemel_axil_port.sv",
    right=" || (s_axil_rvalid && !s_axil_rready)",
    wrong="",
)
_ENDLESS = Bug(
    "planted: an access waits for ever",
    "gemel_axil_port.sv",
    right="(refuse_i || patience_q == '0)",
    wrong="refuse_i",
)
_MIXED_KEY = Bug(
    "planted: one byte replaces a word of a used key",
    "gemel_accel.sv",
    right="used_bytes_q[w] & ~strobe",
    wrong="'0",
)

BUGS = [
    (Tier.QUICK, _INVERTED),
    (Tier.DEFAULT, _READ_TWICE),
    (Tier.DEFAULT, _MIXED_KEY),
    (Tier.ALL, _SECOND_CORE),
    (Tier.ALL, _WITHDRAWN),
    (Tier.ALL, _ENDLESS),
]
