"""Bugs to plant in the interleaved core, each with the family that must reject it."""

from gemel_formal.planted import Bug
from gemel_formal.proof import Tier

_ROW = "lsh-256-interleaved"

LANE_BUGS: list[tuple[str, str, Tier, Bug]] = [
    (
        "iterated",
        _ROW,
        Tier.DEFAULT,
        Bug(
            "planted: a bit of the next lane's message leaks in",
            "gemel_lsh_ring.sv",
            "older5_q <= older4_q;",
            "older5_q <= older4_q ^ 512'(older3_q[0]);",
        ),
    ),
    (
        "iterated",
        _ROW,
        Tier.ALL,
        Bug(
            "planted: a lane rests when its neighbour does",
            "gemel_lsh_ring.sv",
            "rest_q[5] ? '0",
            "rest_q[5] || rest_q[6] ? '0",
        ),
    ),
    (
        "iterated",
        _ROW,
        Tier.ALL,
        Bug(
            "planted: wrong for one word in 2^32",
            "gemel_lsh_ring.sv",
            "{block_i, window_q",
            "{block_i ^ 128'(block_i[63:32] == 32'h5eed1e55), window_q",
        ),
    ),
    (
        "stream",
        _ROW,
        Tier.DEFAULT,
        Bug(
            "planted: another lane's fault raises the flag",
            "gemel_lsh_lane.sv",
            "writes_beat_q && malformed_i",
            "malformed_i",
        ),
    ),
    (
        "stream",
        _ROW,
        Tier.ALL,
        Bug(
            "planted: another lane's beat passes for padding",
            "gemel_lsh_lane.sv",
            "{56'b0, writes_one_q, 7'b0}",
            "{padded_i[63:8], writes_one_q, 7'b0}",
        ),
    ),
    (
        "stream",
        _ROW,
        Tier.ALL,
        Bug(
            "planted: a waiting lane is passed over",
            "gemel_lsh_turn_arbiter.sv",
            "!skip_q[0] ? '1 :",
            "!skip_q[0] ? '0 :",
        ),
    ),
    (
        "secrecy",
        _ROW,
        Tier.DEFAULT,
        Bug(
            "planted: the wipe ends early", "gemel_lsh_interleaved.sv", "Cycles = 11", "Cycles = 7"
        ),
    ),
]
