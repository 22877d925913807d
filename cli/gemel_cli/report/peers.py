"""Other open cores on the ECP5, as lines of synth.json. docs/choosing-a-core.md has the method."""

from typing import Any


def _peer(name: str, lut: int, mhz: float, block_bits: int, cycles: int) -> dict[str, Any]:
    rate = mhz * block_bits / cycles
    return {
        "config": name,
        "lut": lut,
        "fmax_mhz": mhz,
        "cycles_per_block": cycles,
        "mbit_s": round(rate),
        "mbit_s_per_lut": rate / lut,
    }


PEER_CORES = [
    _peer("GMUCERG/SHAKE", 9046, 76.6, 1088, 24),
    _peer("OpenSoCPlus/hight_crypto_core", 1213, 82.2, 64, 35),
]
