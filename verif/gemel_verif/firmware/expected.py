"""All that the firmware must report."""

import hashlib
from enum import IntEnum

import gemel
from gemel import hight

MESSAGE = bytes(range(256)) * 4
KEY, IV = MESSAGE[:16], MESSAGE[16:24]
TIMED = ("lsh-256-256", "lsh-512-512", "sha3-256", "hight-ctr")


class Status(IntEnum):
    """gemel_accel_status."""

    OK, ARGUMENT, NOT_FOUND, UNSUPPORTED, ORDER, TIMEOUT, FAILED, DENIED, MISMATCH = range(9)


def as_word(value: int) -> bytes:
    return value.to_bytes(4, "little")


def expected_reports() -> dict[str, bytes]:
    both_ways = {
        # From KCMVP's ShortMsg file, and from TTAK.KO-12.0040/R1.
        "empty lsh": bytes.fromhex(
            "f3cd416a03818217726cb47f4e4d2881c9c29fd445c18b66fb19dea1a81007c1"
        ),
        "tta": bytes.fromhex("d8e643e5729fce23"),
        "lsh-256-256": gemel.new("lsh-256-256", MESSAGE).digest(),
        "lsh-512-512": gemel.new("lsh-512-512", MESSAGE).digest(),
        "sha3-256": hashlib.sha3_256(MESSAGE).digest(),
        "hight-ctr": hight.new(KEY, hight.MODE_CTR, IV).encrypt(MESSAGE),
    }
    shake = gemel.new("shake128", MESSAGE[: sum(range(20))])
    shake.update_bits(b"\xf5", 3)
    outputs = {
        **{
            f"{name} {way}": both_ways[name]
            for name in both_ways
            for way in ("hardware", "software")
        },
        "odd pieces": shake.digest(339),
        "shake on demand": hashlib.shake_128(MESSAGE[:34]).digest(523),
        "squeeze from half a state": bytes(16),
        "engine stalls": bytes(32),
        "odd ctr": hight.new(KEY, hight.MODE_CTR, IV).encrypt(MESSAGE[1:22]),
        "cbc decrypt": hight.new(KEY, hight.MODE_CBC, IV).decrypt(MESSAGE[:24]),
        **dict.fromkeys(
            ("stream hash", "after the reset", "engine", "after the refusal"),
            hashlib.sha3_256(MESSAGE[:200]).digest(),
        ),
        "stream cipher": hight.new(KEY, hight.MODE_CBC, IV).encrypt(MESSAGE[:8]),
        "save": gemel.new("lsh-256-224", MESSAGE[:256]).export_state()[-64:],
        "save inside a block": bytes(64),
        "restore": gemel.new("lsh-256-224", MESSAGE[:133]).digest(),
        "after the abort": hashlib.sha3_256(b"abc").digest(),
    }
    statuses = dict.fromkeys(["init", "reset", *outputs], Status.OK) | {
        "save inside a block": Status.FAILED,
        "not found": Status.NOT_FOUND,
        "old map": Status.NOT_FOUND,
        "no such mode": Status.UNSUPPORTED,
        "wrong length": Status.ARGUMENT,
        "ragged ecb": Status.ARGUMENT,
        "no job": Status.ORDER,
        "second job": Status.ORDER,
        "endless job": Status.TIMEOUT,
        "absorb after squeezing": Status.ORDER,
        "squeeze too much": Status.ARGUMENT,
        "squeeze from half a state": Status.FAILED,
        "stalled stream": Status.TIMEOUT,
        "open packet": Status.ORDER,
        "engine stalls": Status.TIMEOUT,
        "no engine": Status.ARGUMENT,
        "engine refuses": Status.UNSUPPORTED,
    }
    others = {
        "interrupt when idle": as_word(0),
        "interrupt when busy": as_word(1),
        # Clean both buffers, barrier, start, poll until it is idle, barrier, invalidate.
        "hooks": b"Cc|S???|I",
        "hooks of a stall": b"Cc|SX?|I",
    }
    return outputs | {f"{name} status": as_word(code) for name, code in statuses.items()} | others
