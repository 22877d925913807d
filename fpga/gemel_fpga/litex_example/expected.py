"""All that the example's firmware must report, and the cycles of the bare cores."""

from random import Random

import gemel
from gemel import hight
from gemel_base.designs.configs import config
from gemel_verif.firmware.expected import Status, number
from gemel_verif.models import model_of
from gemel_verif.models.timing import timing_of

MESSAGE = bytes(i * 2654435761 >> 24 & 0xFF for i in range(16384))
KEY, IV = MESSAGE[100:116], MESSAGE[200:208]
UNTOUCHED = b"\xee"
GUARD = 3 * UNTOUCHED

# Each timed algorithm's length, and the row that its core has in a 64-bit accelerator.
TIMED = {
    "lsh-256-256": (16384, "lsh-256-resumable"),
    "sha3-256": (16384, "sha3-full"),
    "hight-ctr": (2048, "hight-iterative"),
}


def _ctr(data: bytes) -> bytes:
    return hight.new(KEY, hight.MODE_CTR, IV).encrypt(data)


def _timed(algorithm: str) -> bytes:
    data = MESSAGE[: TIMED[algorithm][0]]
    return _ctr(data) if algorithm == "hight-ctr" else gemel.new(algorithm, data).digest()


def _both_hashes(data: bytes) -> bytes:
    return gemel.new("lsh-256-224", data).digest() + gemel.new("shake256", data).digest(37)


def _of_transfers() -> dict[str, bytes]:
    return {
        "reset": 5 * UNTOUCHED + bytes(1000) + 5 * UNTOUCHED,
        "interrupt": gemel.new("shake128", MESSAGE[:5000]).digest(333),
        "early interrupt": gemel.new("shake128").digest(1),
        "failure": bytes(64) + 6 * UNTOUCHED,
        "nowhere": bytes([Status.UNSUPPORTED] * 8),
        "mailbox": bytes(64),
        "long job": _timed("sha3-256"),
    }


def expected_reports(dma: bool, with_library: bool) -> dict[str, bytes]:
    runs = {"registers": True, "cold": dma, "twice": dma, "software": with_library}
    pieces = (MESSAGE[at : at + length] for at in range(16) for length in range(19))
    outputs = {
        **{f"{name} {run}": _timed(name) for name in TIMED for run in runs if runs[run]},
        "init": b"",
        "alignments": b"".join(_ctr(piece) + GUARD for piece in pieces),
        "lengths": b"".join(_both_hashes(MESSAGE[n : 2 * n]) + GUARD for n in range(126, 138)),
        "in place": MESSAGE[:1] + hight.new(KEY, hight.MODE_CBC, IV).decrypt(MESSAGE[1:401]),
        "shake": gemel.new("shake128", MESSAGE[:34]).digest(3 * 168),
        **(_of_transfers() if dma else {}),
    }
    errors = {"failure": Status.FAILED, "nowhere": Status.UNSUPPORTED}
    return outputs | {f"{name} status": number(errors.get(name, Status.OK)) for name in outputs}


def bare_cycles(algorithm: str) -> int:
    """Its blocks at the sustained rate that the regression holds the core to, with no latency."""
    length, row = TIMED[algorithm]
    design = config(row).design()
    core = model_of(design, Random(0))
    blocks = length // core.block_bytes(algorithm) + (algorithm != "hight-ctr")  # and the padding
    return blocks * timing_of(design, core, core.message(algorithm, length)).block
