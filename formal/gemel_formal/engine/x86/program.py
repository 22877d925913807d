"""A shared library's code and constants, as objdump prints them."""

import re
import subprocess
from pathlib import Path

from gemel_dv.base.tools import require_tool
from gemel_formal.engine.verdicts import NotProved


def _objdump(library: Path, *options: str) -> str:
    command = [require_tool("objdump", "install binutils"), *options, str(library)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def _section(library: Path, name: str) -> tuple[int, bytes]:
    dump = subprocess.run(["objdump", "-s", "-j", name, library], capture_output=True, text=True)
    rows = re.findall(r"^ ([0-9a-f]+) (.{35})", dump.stdout, re.MULTILINE)
    return int(rows[0][0], 16) if rows else 0, bytes.fromhex("".join(row for _, row in rows))


class Program:
    def __init__(self, library: Path) -> None:
        listing = _objdump(library, "-d", "-M", "intel", "--no-show-raw-insn")
        if "elf64-x86-64" not in listing[:1000]:
            raise NotProved(f"{library} is not x86-64 code")
        labels = re.findall(r"^([0-9a-f]+) <(.+)>:$", listing, re.MULTILINE)
        self.symbols = {name: int(address, 16) for address, name in labels}
        lines = re.findall(r"^ +([0-9a-f]+):\t(.*)", listing, re.MULTILINE)
        addresses = [int(address, 16) for address, _ in lines]
        # address -> (text, address of the next instruction)
        self.code = dict(zip(addresses, zip((text for _, text in lines), [*addresses[1:], 0])))
        self.constants_at, self.constants = _section(library, ".rodata")
        # The start-up files leave gcc's name in a library that clang built.
        note = _section(library, ".comment")[1].decode(errors="replace")
        compilers = re.findall(r"(GCC|clang)[^\0]* (\d+\.\d+)\.\d+", note)
        self.compiler = " ".join(max(compilers, default=["unknown"])).lower()
