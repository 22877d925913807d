"""A RAM as three wide cells, which run much quicker than a register and a multiplexer a word."""

from itertools import count, islice
from typing import Any

from gemel_formal.engine.verdicts import NotProved

# Yosys commands that mark every memory to be kept whole, and that map all the others.
KEEP_WHOLE = "setattr -set whole 1 m:*"
MAP_THE_REST = "memory_map -attr !whole"

_PLAIN = {"RD_PORTS": 1, "WR_PORTS": 1, "RD_CLK_ENABLE": 0, "WR_CLK_ENABLE": 1, "OFFSET": 0}


def _cell(kind: str, parameters: dict[str, str], **pins: list[int]) -> dict[str, Any]:
    return {"type": kind, "parameters": parameters, "connections": pins}


def replace_memories(module: Any) -> None:
    """In a module of Yosys's JSON. A memory becomes a register, a read and a write."""
    cells, names = module["cells"], module["netnames"]
    nets = [bit for net in names.values() for bit in net["bits"] if isinstance(bit, int)]
    unused = count(max([1, *nets]) + 1)
    for name in [name for name, cell in cells.items() if cell["type"] == "$mem_v2"]:
        memory = cells.pop(name)
        given, pins = memory["parameters"], memory["connections"]
        plain = _PLAIN | {"SIZE": 2 ** len(pins["RD_ADDR"])}
        if any(int(given[key], 2) != plain[key] for key in plain) or set(given["INIT"]) != {"x"}:
            raise NotProved(f"the memory {name} is not a plain RAM, and has no model here")
        size = plain["SIZE"] * len(pins["RD_DATA"])
        now, after = (list(islice(unused, size)) for _ in range(2))
        names[name] = {"bits": now, "hide_name": 0, "attributes": {}}
        names[f"{name}$after"] = {"bits": after, "hide_name": 1, "attributes": {}}
        edge, word = {"CLK_POLARITY": given["WR_CLK_POLARITY"]}, pins["WR_DATA"] + pins["WR_EN"]
        cells[name] = _cell("$dff", edge, CLK=pins["WR_CLK"], D=after, Q=now)
        cells[f"{name}$read"] = _cell("$bmux", {}, A=now, S=pins["RD_ADDR"], Y=pins["RD_DATA"])
        cells[f"{name}$write"] = _cell("write", {}, A=now, B=word, S=pins["WR_ADDR"], Y=after)
