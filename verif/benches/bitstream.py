"""A bitstream turned back into Verilog, seen only through its pins, at the real baud rate."""

import struct
from typing import Any

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import FallingEdge, Timer

import gemel
from fpga.boards import board
from gemel._device import frames
from gemel._device.link import DATA, FIRST, LAST, OK

BOARD = board("icebreaker")
BIT_NS = 10**9 // BOARD.baud
SEQUENCE = 0xC0  # one that needs an escape in both directions


async def _send(dut: Any, data: bytes) -> None:
    for byte in data:
        for bit in range(10):
            dut.rx_i.value = (1 << 9 | byte << 1) >> bit & 1
            await Timer(BIT_NS, "ns")


async def _receive_frame(dut: Any) -> bytes:
    received = bytearray()
    while received.count(frames.DELIMITER) < 2:
        await FallingEdge(dut.tx_o)
        await Timer(BIT_NS // 2, "ns")
        byte = 0
        for bit in range(9):
            await Timer(BIT_NS, "ns")
            byte |= int(dut.tx_o.value) << bit
        assert byte >> 8, "no stop bit"
        received.append(byte & 0xFF)
    return bytes(received[1:-1])


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def a_request(dut: Any) -> None:
    dut.rx_i.value = 1
    Clock(dut.clk_i, 2 * round(5e11 / BOARD.clock_hz), "ps", impl="gpi").start(start_high=False)
    await Timer(5, "us")
    assert (dut.led_pass_o.value, dut.led_fail_o.value) == (1, 0), "the red LED starts lit"
    await FallingEdge(dut.led_pass_o)

    reply = cocotb.start_soon(_receive_frame(dut))
    request = struct.pack("<BBHH", SEQUENCE, DATA | FIRST | LAST, 0, 256) + b"abc"
    await _send(dut, frames.encode(request))
    assert frames.decode(await reply) == bytes(
        [SEQUENCE, *gemel.new("lsh-256", b"abc").digest(), OK]
    )
    assert (dut.led_pass_o.value, dut.led_fail_o.value) == (0, 1)
