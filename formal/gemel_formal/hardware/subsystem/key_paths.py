"""The keys and the entropy have no path out of the subsystem but through three registers.

The netlist is the whole subsystem's, with its real cores. So no handshake, address, length or
other bit of STATUS depends on a key, and the proof by SymbiYosys says what enters those three.
"""

import re
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_formal.engine.netlist.by_role import ByRole
from gemel_formal.engine.verdicts import NotProved, Refuted
from gemel_formal.hardware.secrecy import reach

_SECRET_ROLES = ("key", "key_mask", "random")
_LOADED_KEY = r"u_keys\.g_share\[\d\]\.loaded_q"
_EXITS = {
    "the data of a read": r"(u_port\.)?s_axil_rdata",
    "the DMA's queue of output": r"u_writer\.u_fifo\.g_lane\[\d+\]\.bytes_q.*",
    "MATCH": "matched_q",
}


def _named(netlist: ByRole, pattern: str) -> set[int]:
    return {i for i, flop in enumerate(netlist.flops) if re.fullmatch(pattern, flop.name)}


def prove_key_paths(design: Design, folder: Path) -> str:
    netlist = ByRole(design, folder)
    built = design.parameters
    has_macs = built["HMAC"] or built["KMAC"]
    loaded = _named(netlist, _LOADED_KEY)
    if len(loaded) < (256 * has_macs + 128 * built["HIGHT"]) * (1 + built["MASKED"]):
        raise NotProved(f"the loaded key is no longer in {_LOADED_KEY}")
    exits = {name: _named(netlist, pattern) for name, pattern in _EXITS.items()}
    secret, reached = reach(netlist, _SECRET_ROLES, loaded, set[int]().union(*exits.values()))
    if reached:
        trace = folder / "registers.txt"
        trace.write_text("\n".join(sorted({netlist.flops[i].name for i in secret})))
        raise Refuted(f"a key reaches {', '.join(map(design.port, reached))}", trace)
    for name, flops in exits.items():
        if has_macs and not flops & secret:
            raise NotProved(f"vacuous: no key reaches {name}")
    return f"netlist, {len(secret)} of {len(netlist.flops)} flip-flops"
