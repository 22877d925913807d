"""A shared library's code and constants, as objdump prints them."""

import re
import subprocess
from pathlib import Path

from gemel_base.tools import require_tool
from gemel_formal.engine.verdicts import NotProved


class Program:
    def __init__(self, library: Path, objdump: str = "objdump") -> None:
        self._command = [require_tool(objdump, "install binutils"), str(library)]
        headers = self._dump("-f", "-h")
        self.format: str = re.findall(r"file format (\S+)", headers)[0]
        self._sections = re.findall(r"^ +\d+ (\S+)", headers, re.MULTILINE)
        syntax = ["-M", "intel"] if "x86" in self.format else []
        listing = self._dump("-d", "-z", "--no-show-raw-insn", *syntax)
        labels = re.findall(r"^([0-9a-f]+) <(.+)>:$", listing, re.MULTILINE)
        self.symbols = {name: int(address, 16) for address, name in labels}
        lines = re.findall(r"^ +([0-9a-f]+):\t(.*)", listing, re.MULTILINE)
        addresses = [int(address, 16) for address, _ in lines]
        # address -> (text, address of the next instruction)
        self.code = dict(zip(addresses, zip((text for _, text in lines), [*addresses[1:], 0])))
        self.constants_at, self.constants = self._section(".rodata")
        # The start-up files leave gcc's name in a library that clang built.
        note = self._section(".comment")[1].decode(errors="replace")
        compilers = re.findall(r"(GCC|clang)[^\0]*? (\d+\.\d+)\.\d+", note)
        self.compiler = " ".join(max(compilers, default=["unknown"])).lower()

    def _dump(self, *options: str) -> str:
        done = subprocess.run([*self._command, *options], capture_output=True, text=True)
        if done.returncode:
            raise NotProved(f"objdump failed: {done.stderr.strip()}")
        return done.stdout

    def _section(self, name: str) -> tuple[int, bytes]:
        if name not in self._sections:
            return 0, b""
        rows = re.findall(r"^ ([0-9a-f]+) (.{35})", self._dump("-s", "-j", name), re.MULTILINE)
        return int(rows[0][0], 16), bytes.fromhex("".join(row for _, row in rows))
