"""Known answers through a core's gate-level netlist, in as few cycles as will do."""

import hashlib
from typing import Any

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge
from cocotbext.axi import AxiStreamBus, AxiStreamSink, AxiStreamSource

import gemel
from gemel import hight

# From KCMVP's LSH-256-224 ShortMsg file, and the second example of TTAK.KO-12.0040/R1.
LSH_224_OF_6C74 = bytes.fromhex("ba98e22d28a98def2a1d795c39d50758956433791dae8fbdccef4312")
KEY = bytes.fromhex("00112233445566778899aabbccddeeff")
PLAINTEXT, CIPHERTEXT = bytes.fromhex("7766554433221100"), bytes.fromhex("d8e643e5729fce23")
LONG = bytes(range(141))  # more than one block of either hash


def _cases(dut: Any) -> list[tuple[dict[str, int], bytes, bytes]]:
    """Each one's configuration, input and output."""
    if hasattr(dut, "cfg_key_i"):
        secrets = {"key": int.from_bytes(KEY, "little"), "iv": int.from_bytes(PLAINTEXT, "little")}
        cbc, ctr = (hight.new(KEY, mode, PLAINTEXT) for mode in (hight.MODE_CBC, hight.MODE_CTR))
        return [
            (secrets, PLAINTEXT, CIPHERTEXT),
            (secrets | {"decrypt": 1}, CIPHERTEXT, PLAINTEXT),
            (secrets | {"mode": 1}, LONG[:16], cbc.encrypt(LONG[:16])),
            (secrets | {"mode": 2}, LONG[:13], ctr.encrypt(LONG[:13])),
        ]
    if hasattr(dut, "cfg_mode_i"):
        return [({"mode": 1}, LONG, hashlib.sha3_256(LONG).digest())]
    return [
        ({"output_bits": 224}, b"\x6c\x74", LSH_224_OF_6C74),
        ({"output_bits": 256}, LONG, gemel.new("lsh-256", LONG).digest()),
    ]


@cocotb.test(timeout_time=50, timeout_unit="us")
async def known_answers(dut: Any) -> None:
    names = ("mode", "decrypt", "key", "iv", "output_bits", "restore", "save")
    settings = {name: dut[f"cfg_{name}_i"] for name in names if hasattr(dut, f"cfg_{name}_i")}
    for port in (dut.aresetn, dut.abort_i, dut.cfg_valid_i, *settings.values()):
        port.value = 0
    clocking = (dut.aclk, dut.aresetn, False)
    source = AxiStreamSource(AxiStreamBus.from_prefix(dut, "s_axis"), *clocking)
    sink = AxiStreamSink(AxiStreamBus.from_prefix(dut, "m_axis"), *clocking)
    for port in (dut.s_axis_tdata, dut.s_axis_tkeep, dut.s_axis_tlast, dut.s_axis_tuser):
        port.value = 0
    Clock(dut.aclk, 10, "ns").start(start_high=False)
    await ClockCycles(dut.aclk, 3)
    dut.aresetn.value = 1

    for configuration, message, expected in _cases(dut):
        for name, port in settings.items():
            port.value = configuration.get(name, 0)
        dut.cfg_valid_i.value = 1
        await RisingEdge(dut.aclk)
        while not dut.cfg_ready_o.value:
            await RisingEdge(dut.aclk)
        dut.cfg_valid_i.value = 0
        await source.send(message)
        found = bytes((await sink.recv()).tdata)
        assert found == expected, f"the netlist gave {found.hex()}, not {expected.hex()}"
