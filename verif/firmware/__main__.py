"""`make firmware`: checks all that the firmware reports, and prints what the hardware buys."""

import hashlib
from enum import IntEnum

import gemel
from gemel import hight
from tools.command import run_main
from tools.reports import format_table, write_report
from verif.firmware import simulation

MESSAGE = bytes(range(256)) * 4
KEY, IV = MESSAGE[:16], MESSAGE[16:24]
TIMED = ("lsh-256-256", "lsh-512-512", "sha3-256", "hight-ctr")


class Status(IntEnum):
    """gemel_accel_status."""

    OK, ARGUMENT, NOT_FOUND, UNSUPPORTED, ORDER, TIMEOUT, FAILED = range(7)


def _number(value: int) -> bytes:
    return value.to_bytes(4, "little")


def _expected() -> dict[str, bytes]:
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
        "odd ctr": hight.new(KEY, hight.MODE_CTR, IV).encrypt(MESSAGE[1:22]),
        "cbc decrypt": hight.new(KEY, hight.MODE_CBC, IV).decrypt(MESSAGE[:24]),
        "stream hash": hashlib.sha3_256(MESSAGE[:200]).digest(),
        "stream cipher": hight.new(KEY, hight.MODE_CBC, IV).encrypt(MESSAGE[:8]),
        "save": gemel.new("lsh-256-224", MESSAGE[:256]).export_state()[-64:],
        "save inside a block": bytes(64),
        "restore": gemel.new("lsh-256-224", MESSAGE[:133]).digest(),
        "after the abort": hashlib.sha3_256(b"abc").digest(),
    }
    statuses = dict.fromkeys(["init", *outputs], Status.OK) | {
        "save inside a block": Status.FAILED,
        "not found": Status.NOT_FOUND,
        "no such mode": Status.UNSUPPORTED,
        "wrong length": Status.ARGUMENT,
        "ragged ecb": Status.ARGUMENT,
        "no job": Status.ORDER,
        "second job": Status.ORDER,
        "endless job": Status.TIMEOUT,
    }
    interrupts = {"interrupt when idle": _number(0), "interrupt when busy": _number(1)}
    return (
        outputs | {f"{name} status": _number(code) for name, code in statuses.items()} | interrupts
    )


def main() -> int:
    found, expected = simulation.run(), _expected()
    wrong = [name for name in expected if found.get(name) != expected[name]]
    for name in wrong:
        reported = found[name][:32].hex() if name in found else "nothing"
        print(f"firmware: {name}: expected {expected[name][:32].hex()}, got {reported}")
    if wrong:
        return 1

    def cycles(name: str, way: str) -> int:
        return int.from_bytes(found[f"{name} {way} cycles"], "little")

    rows = [
        (name, len(MESSAGE), cycles(name, "software"), cycles(name, "hardware")) for name in TIMED
    ]
    fields = ("algorithm", "bytes", "software_cycles", "accelerator_cycles")
    write_report("firmware", [dict(zip(fields, row)) for row in rows])
    header = ("algorithm", "bytes", "portable C, cycles", "accelerator, cycles", "speed-up")
    print(format_table(header, [(*row, f"{row[2] / row[3]:.0f}x") for row in rows]))
    print(f"firmware: {len(expected)} checks passed on a simulated PicoRV32")
    return 0


if __name__ == "__main__":
    run_main(main)
