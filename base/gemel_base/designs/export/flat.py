"""A design as one Verilog-2005 module, for tools that cannot read Gemel's SystemVerilog."""

import re
import tempfile
from itertools import takewhile
from pathlib import Path

from gemel_base.designs.module import Module
from gemel_base.yosys import PLAIN_CELLS, yosys

# Those that the RTL has for a vendor's tool. Yosys's own notes are left out.
_ATTRIBUTES = "altera_attribute|async_reg|dont_touch|keep|preserve|syn_keep"
_OTHER_ATTRIBUTE = re.compile(
    rf"^ *\(\* (?!(?:{_ATTRIBUTES}) ).*\*\)\n|(?<=\S )\(\* .*? \*\) ", re.M
)
# Verilator sees a loop in a vector of which some bits are copies of others.
_SPLIT_NETS = (
    "select -set marked a:dont_touch a:async_reg; setattr -set keep 1 @marked; opt_clean -purge; "
    "splitnets -driver @marked %n; opt_clean -purge; setattr -unset keep @marked"
)


def _with_connections_sorted(verilog: str) -> str:
    """They come last, in an order that changes from one run of Yosys to the next."""
    *lines, end = verilog.splitlines(keepends=True)
    last = list(takewhile(re.compile(r"  assign .*;\n").fullmatch, reversed(lines)))
    return "".join([*lines[: len(lines) - len(last)], *sorted(last), end])


def flat_verilog(module: Module, top: str) -> str:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "widths.v").write_bytes(Path(__file__).with_name("widths.v").read_bytes())
        yosys(
            f"{module.flattened(folder)}; rename -top {top}; {PLAIN_CELLS}; "
            f"techmap -map widths.v; {_SPLIT_NETS}; write_verilog -noparallelcase out.v",
            folder,
        )
        return _with_connections_sorted(_OTHER_ATTRIBUTE.sub("", (folder / "out.v").read_text()))
