"""All that the example's firmware must report, and the cycles of the bare cores."""

from random import Random

import gemel
from gemel import hight
from gemel_base.designs.configs import config
from gemel_fpga.litex_example.simulation import System
from gemel_verif.firmware.expected import Status, as_word
from gemel_verif.models import model_of
from gemel_verif.models.timing import timing_of

MESSAGE = bytes(i * 2654435761 >> 24 & 0xFF for i in range(16384))
MAC_KEY, KEY, IV = MESSAGE[68:100], MESSAGE[100:116], MESSAGE[200:208]
HMAC = "hmac-lsh-256-256"
UNTOUCHED = b"\xee"
GUARD = 3 * UNTOUCHED

# Each timed algorithm's length, and the row that its core has in a 64-bit accelerator.
TIMED = {
    "lsh-256-256": (16384, "lsh-256-resumable"),
    HMAC: (16384, "lsh-256-resumable"),
    "sha3-256": (16384, "sha3-full"),
    "hight-ctr": (2048, "hight-iterative"),
}


def _ctr(data: bytes) -> bytes:
    return hight.new(KEY, hight.MODE_CTR, IV).encrypt(data)


def _timed(algorithm: str) -> bytes:
    data = MESSAGE[: TIMED[algorithm][0]]
    if algorithm == HMAC:
        return gemel.hmac("lsh-256-256", MAC_KEY, data).digest()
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


def _of_keys(system: System) -> dict[str, bytes]:
    tag, text = gemel.hmac("lsh-256-256", MAC_KEY, MESSAGE[:190]).digest(), _ctr(MESSAGE[:80])
    if system.parameters.get("KMAC"):
        kmac = gemel.kmac(256, MAC_KEY, MESSAGE[:190], digest_size=32, customization=b"gemel")
        tag = kmac.digest()
    scattered = bytearray(124 * UNTOUCHED)
    for at, piece in ((40, text[:3]), (1, text[3:4]), (50, text[4:74]), (9, text[74:])):
        scattered[at : at + len(piece)] = piece
    refusals = "DENIED ORDER ARGUMENT ARGUMENT DENIED FAILED ORDER "
    refusals += "DENIED DENIED DENIED MISMATCH FAILED DENIED"
    return {
        "load": b"",
        "mac": tag + bytes([Status.OK, Status.OK, Status.MISMATCH, Status.MISMATCH]),
        "pieces": bytes(scattered),
        "not allowed": bytes(Status[name] for name in refusals.split()),
    }


def timed_on(system: System) -> list[str]:
    return [name for name in TIMED if system.has_hmac or name != HMAC]


def expected_reports(system: System) -> dict[str, bytes]:
    dma, with_library = system.dma, system.with_library
    runs = {"registers": True, "cold": dma, "twice": dma, "software": with_library}
    pieces = (MESSAGE[at : at + length] for at in range(16) for length in range(19))
    outputs = {
        **{f"{name} {run}": _timed(name) for name in timed_on(system) for run in runs if runs[run]},
        "init": b"",
        "alignments": b"".join(_ctr(piece) + GUARD for piece in pieces),
        "lengths": b"".join(_both_hashes(MESSAGE[n : 2 * n]) + GUARD for n in range(126, 138)),
        "in place": MESSAGE[:1] + hight.new(KEY, hight.MODE_ECB).decrypt(MESSAGE[1:401]),
        "shake": gemel.new("shake128", MESSAGE[:34]).digest(3 * 168),
        **(_of_transfers() | _of_keys(system) if dma else {}),
    }
    errors = {"failure": Status.FAILED, "nowhere": Status.UNSUPPORTED}
    calls = [*outputs, "exit", *["boot", "first boot"] * dma]
    if system.has_hmac:
        outputs["first hello"] = gemel.hmac("sha3-256", b"key", b"hello").digest()
    return outputs | {f"{name} status": as_word(errors.get(name, Status.OK)) for name in calls}


def bare_cycles(algorithm: str) -> int:
    """Its blocks at the sustained rate that the regression holds the core to, with no latency."""
    length, row = TIMED[algorithm]
    if algorithm == HMAC:  # the key's block twice, and the inner digest's
        algorithm, length = "lsh-256-256", length + 3 * 128
    design = config(row).design()
    core = model_of(design, Random(0))
    blocks = length // core.block_bytes(algorithm) + (algorithm != "hight-ctr")  # and the padding
    return blocks * timing_of(design, core, core.message(algorithm, length)).block
