"""The registers of the accelerator or the subsystem, by name, over AXI4-Lite."""

import logging
from typing import Any

from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiProt, AxiResp

from gemel_base.designs.registers import ACCELERATOR, SUBSYSTEM, read_registers

MAP = read_registers(ACCELERATOR, SUBSYSTEM)


def bits(register: str, *flags: str, **choices: str) -> int:
    """A register's value from the names of its one-bit fields and of its other fields' values."""
    fields, values = MAP[register]["fields"], MAP[register].get("values", {})
    chosen = (values[field][name] << fields[field][0] for field, name in choices.items())
    return sum(1 << fields[flag][0] for flag in flags) + sum(chosen)


class RegisterPort:
    def __init__(self, dut: Any) -> None:
        logging.getLogger(f"cocotb.{dut._name}").setLevel(logging.ERROR)
        self.dut, self.prot = dut, AxiProt.NONSECURE
        self.clocking = (dut.aclk, dut.aresetn, False)
        self.bus = AxiLiteMaster(AxiLiteBus.from_prefix(dut, "s_axil"), *self.clocking)

    async def try_write(self, register: str, value: int | bytes, skip: int = 0) -> bool:
        data = value.to_bytes(4, "little") if isinstance(value, int) else value
        reply = await self.bus.write(MAP[register]["offset"] + skip, data, self.prot)
        return bool(reply.resp == AxiResp.OKAY)

    async def write(self, register: str, value: int | bytes) -> None:
        assert await self.try_write(register, value), f"the write to {register} was refused"

    async def try_read(self, register: str) -> bytes | None:
        reply = await self.bus.read(MAP[register]["offset"], 4, self.prot)
        assert reply.resp == AxiResp.OKAY or not any(reply.data)
        return bytes(reply.data) if reply.resp == AxiResp.OKAY else None

    async def read(self, register: str) -> int:
        data = await self.try_read(register)
        assert data is not None, f"the read of {register} was refused"
        return int.from_bytes(data, "little")

    async def send(self, message: bytes, unused_bits: int = 0) -> None:
        words = [message[at : at + 4] for at in range(0, len(message), 4)] or [b""]
        for word in words[:-1]:
            await self.write("DATA_IN", word)
        await self.write("LAST_BITS", 8 * len(words[-1]) - unused_bits)
        await self.write("DATA_LAST", words[-1].ljust(4, b"\xff"))

    async def receive(self, length: int) -> bytes:
        words = [await self.read("DATA_OUT") for _ in range(0, length, 4)]
        return b"".join(word.to_bytes(4, "little") for word in words)
