"""A bitstream turned back into Verilog, seen only through its pins, at the real baud rate."""

import struct
import zlib
from typing import Any

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import FallingEdge, Timer

import gemel
from gemel_fpga.boards import board

BOARD = board("icebreaker")
BIT_NS = 10**9 // BOARD.baud
# The protocol is written out again from the manual, so that this also checks the manual.
DELIMITER = b"\xc0"
SEQUENCE = DELIMITER[0]  # one that needs an escape in both directions
WHOLE_MESSAGE, OK = 0x70, 0  # data that is both the first and the last


def _frame(payload: bytes) -> bytes:
    body = payload + zlib.crc32(payload).to_bytes(4, "little")
    escaped = body.replace(b"\xdb", b"\xdb\xdd").replace(DELIMITER, b"\xdb\xdc")
    return DELIMITER + escaped + DELIMITER


async def _send(dut: Any, data: bytes) -> None:
    for byte in data:
        for bit in range(10):
            dut.rx_i.value = (1 << 9 | byte << 1) >> bit & 1
            await Timer(BIT_NS, "ns")


async def _receive_frame(dut: Any) -> bytes:
    received = bytearray()
    while received.count(DELIMITER) < 2:
        await FallingEdge(dut.tx_o)
        await Timer(BIT_NS // 2, "ns")
        byte = 0
        for bit in range(9):
            await Timer(BIT_NS, "ns")
            byte |= int(dut.tx_o.value) << bit
        assert byte >> 8, "no stop bit"
        received.append(byte & 0xFF)
    return bytes(received)


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def a_request(dut: Any) -> None:
    dut.rx_i.value = 1
    Clock(dut.clk_i, 2 * round(5e11 / BOARD.clock_hz), "ps", impl="gpi").start(start_high=False)
    await Timer(5, "us")
    assert (dut.led_pass_o.value, dut.led_fail_o.value) == (1, 0), "the red LED starts lit"
    await FallingEdge(dut.led_pass_o)

    reply = cocotb.start_soon(_receive_frame(dut))
    request = struct.pack("<BBHH", SEQUENCE, WHOLE_MESSAGE, 0, 256) + b"abc"
    await _send(dut, _frame(request))
    assert await reply == _frame(bytes([SEQUENCE, *gemel.new("lsh-256", b"abc").digest(), OK]))
    assert (dut.led_pass_o.value, dut.led_fail_o.value) == (0, 1)
