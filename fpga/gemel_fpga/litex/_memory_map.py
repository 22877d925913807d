"""Which addresses the DMA may use. LiteX answers an access to any other as if all were well."""

import struct
from typing import Any

from migen import Constant

_REGISTERS = ("csr", "gemel")


def _spans(bus: Any, access: str) -> list[range]:
    """Neighbours are joined. Main RAM is no slave of the bus if the CPU has its own path to it."""
    names = {*bus.slaves, "main_ram"}.intersection(bus.regions).difference(_REGISTERS)
    spans: list[range] = []
    for region in sorted((bus.regions[name] for name in names), key=lambda each: each.origin):
        if access in region.mode:
            start = (
                spans.pop().start if spans and spans[-1].stop == region.origin else region.origin
            )
            spans.append(range(start, region.origin + region.size))
    return spans


def is_memory(bus: Any, access: str, address: Any, length: Any) -> Any:
    """Whether the bus's map allows that access, "r" or "w", to every byte of a burst."""
    allowed = 0
    for span in _spans(bus, access):
        # Verilog adds at the width of the widest operand, and must not drop the carry.
        end = Constant(span.stop, len(address) + 1)
        allowed = allowed | (address >= span.start) & (address + length <= end)
    return allowed


def driver_table(bus: Any) -> str:
    """The same for gemel_accel_litex.c, as the text of a C string."""
    rows = (
        struct.pack("<3Q", span.start, span.stop - 1, access == "w")
        for access in "rw"
        for span in _spans(bus, access)
    )
    return "".join(f"\\x{byte:02x}" for byte in b"".join(rows))
