"""A memory as one wide register, with a cell for each read and each write.

Tools disagree about an address that is out of range. A simulator reads x and writes nothing, where
synthesis may cut the address short. Here such a read is undefined, and so is the word that such a
write could land on.
"""

from collections import defaultdict
from functools import partial
from itertools import count, islice
from typing import Any

from gemel_formal.engine.logic.bits import Bits, constant, is_constant, join, resize, split, to_int
from gemel_formal.engine.netlist.cells import Operands
from gemel_formal.engine.verdicts import NotProved

Cell = dict[str, Any]

KINDS = {"$meminit": "init", "$meminit_v2": "init", "$memrd": "read", "$memrd_v2": "read"}
KINDS["$memwr_v2"] = "write"


def _word_index(c: Operands, offset: int, size: int) -> tuple[Bits, int]:
    """The address's low bits, counted from the first word, and whether it is in range."""
    width = max(len(c.s), (offset + size).bit_length()) + 1
    index = c.logic.sub(resize(c.s, width), constant(offset, width))
    return index[: (size - 1).bit_length()], c.logic.less(index, constant(size, width))


def _read(offset: int, size: int, c: Operands) -> Bits:
    index, in_range = _word_index(c, offset, size)
    width = len(c.a) // size
    word = c.logic.look_up(index, lambda i: c.a[i * width : (i + 1) * width] or (0,) * width)
    return c.logic.select(in_range, word, c.undefined)


def _write(offset: int, size: int, c: Operands) -> Bits:
    """B holds the data, and then an enable for each of its bits."""
    index, in_range = _word_index(c, offset, size)
    data, enables = split(c.b, len(c.b) // 2)
    data, words = c.logic.select(in_range, data, c.undefined[: len(data)]), split(c.a, len(data))
    for i in range(size)[to_int(index) :][:1] if is_constant(index) else range(size):
        written = tuple(map(c.logic.mux, enables, data, words[i]))
        words[i] = c.logic.select(c.logic.equal(index, constant(i, len(index))), written, words[i])
    return join(words)


def _number(cell: Cell, parameter: str) -> int:
    return int(cell["parameters"][parameter], 2)


def _first_content(memory: Any, cells: list[Cell]) -> list[str]:
    width = memory["width"]
    content = ["x"] * (width * memory["size"])
    for cell in sorted(cells, key=lambda cell: _number(cell, "PRIORITY")):
        pins = cell["connections"]
        start = (int("0" + "".join(pins["ADDR"][::-1]), 2) - memory["start_offset"]) * width
        for i, bit in enumerate(pins["DATA"]):
            if pins.get("EN", "1" * width)[i % width] == "1" and 0 <= start + i < len(content):
                content[start + i] = bit
    return content


def _ports(module: Any) -> dict[tuple[str, str], list[Cell]]:
    """Takes the cells that use a memory out of the module. They are by memory and by kind."""
    ports = defaultdict(list)
    for name, cell in list(module["cells"].items()):
        if kind := KINDS.get(cell["type"]):
            memory = cell["parameters"]["MEMID"].removeprefix("\\")
            ports[memory, kind].append(module["cells"].pop(name))
    return ports


def replace_memories(module: Any) -> None:
    """In a module of Yosys's JSON. The cells that this adds bring their own models."""
    cells, names, ports = module["cells"], module["netnames"], _ports(module)
    nets = [bit for net in names.values() for bit in net["bits"] if isinstance(bit, int)]
    unused = count(max([1, *nets]) + 1)

    def new_wire(name: str, width: int, **attributes: str) -> list[int]:
        bits = list(islice(unused, width))
        names[name] = {"bits": bits, "hide_name": "$" in name, "attributes": attributes}
        return bits

    def add(kind: str, like: Cell, model: Any = None, undefined: int = 0, **pins: Any) -> None:
        attributes = memory["attributes"] | like["attributes"]
        own = {"type": kind, "connections": pins, "model": model, "undefined": undefined}
        cells[f"{name}${len(cells)}"] = like | own | {"attributes": attributes}

    for name, memory in module.get("memories", {}).items():
        offset, size, width = (memory[key] for key in ("start_offset", "size", "width"))
        reads = ports[name, "read"]
        writes = sorted(ports[name, "write"], key=lambda cell: _number(cell, "PORTID"))
        clocks = {(*c["connections"]["CLK"], _number(c, "CLK_POLARITY")) for c in writes}
        if (
            offset < 0
            or len(clocks) > 1
            or any(_number(cell, "WIDTH") != width for cell in reads + writes)
            or any(_number(cell, "CLK_ENABLE") != (cell in writes) for cell in reads + writes)
        ):
            raise NotProved(f"the memory {name} is not a plain RAM or ROM, and has no model here")

        def can_miss(cell: Cell) -> bool:
            return bool(offset or 2 ** len(cell["connections"]["ADDR"]) > size)  # noqa: B023

        now: list[Any] = _first_content(memory, ports[name, "init"])
        if writes:
            after = now = new_wire(name, len(now), init="".join(now[::-1]))
            for number, cell in enumerate(writes):
                pins, before = cell["connections"], after
                after = new_wire(f"{name}$after{number}", len(now))
                operands = {"A": before, "B": pins["DATA"] + pins["EN"], "S": pins["ADDR"]}
                model = partial(_write, offset, size)
                add("write", cell, model, width * can_miss(cell), **operands, Y=after)
            add("$dff", writes[0], CLK=writes[0]["connections"]["CLK"], D=after, Q=now)
        for cell in reads:
            pins, model = cell["connections"], partial(_read, offset, size)
            add("read", cell, model, width * can_miss(cell), A=now, S=pins["ADDR"], Y=pins["DATA"])
