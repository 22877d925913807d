"""Linked machine code and its data, as objdump shows them and as a loader would relocate them."""

import re
import subprocess
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from gemel_base.tools import require_tool
from gemel_formal.engine.code.machine import UNSET
from gemel_formal.engine.logic.bits import constant, from_bytes
from gemel_formal.engine.verdicts import NotProved

_SECTION = re.compile(r"^ +\d+ (\S+) +(\w+) +(\w+) +\w+ +(\w+) .*\n(.*)", re.MULTILINE)
_SYMBOL = re.compile(r"^([0-9a-f]{16}) (.{7}) (\S+)\t\w+ (.* )?([^\s@]+)\S*$", re.MULTILINE)
_RELOCATION = re.compile(r"^([0-9a-f]{16}) R_(?:X86_64|AARCH64)_(\w+) +(\S+)", re.MULTILINE)
_ADDRESSES = ("RELATIVE", "GLOB_DAT", "JUMP_SLOT", "64", "ABS64")  # relocations that store one
_FIXED_ONCE_LOADED = (".got", ".data.rel.ro")
_IMPORTS_AT = 1 << 36


@dataclass(frozen=True)
class Section:
    name: str
    address: int
    content: bytes
    writable: bool


class Program:
    def __init__(self, library: Path, objdump: str = "objdump", needs: Path | None = None) -> None:
        """`needs` is a shared library that the first one calls, and that lies apart from it."""
        self._objdump, self.compiler = require_tool(objdump, "install binutils"), "unknown"
        self.sections: list[Section] = []
        self.symbols: dict[str, int] = {}
        self.imports: dict[int, str] = {}  # the functions that neither defines, by their addresses
        # address -> (text, address of the next instruction)
        self.code: dict[int, tuple[str, int]] = {}
        self._relocated: dict[int, int | None] = {}  # None is a value that is not known
        self._labels: dict[int, str] = {}
        self._exported: dict[str, int] = {}
        self._versions: dict[tuple[str, str], int] = {}  # by name and version
        files = [needs, library] if needs else [library]
        for file in files:
            self._read_sections(file)
            self._read_symbols(file)
            self._read_code(file)
        for file in files:
            self._relocate(file)

    def _dump(self, file: Path, *options: str) -> str:
        done = subprocess.run([self._objdump, *options, file], capture_output=True, text=True)
        if done.returncode and "not a dynamic object" not in done.stderr:
            raise NotProved(f"objdump failed: {done.stderr.strip()}")
        return done.stdout

    def _read_sections(self, file: Path) -> None:
        headers, image = self._dump(file, "-f", "-h"), file.read_bytes()
        self.format: str = re.findall(r"file format (\S+)", headers)[0]
        for name, *numbers, flags in _SECTION.findall(headers):
            size, address, offset = (int(number, 16) for number in numbers)
            content = image[offset : offset + size] if "CONTENTS" in flags else bytes(size)
            if name == ".comment":
                # The start-up files leave gcc's name in a library that clang built.
                found = re.findall(rb"(GCC|clang)[^\0]*? (\d+\.\d+)\.\d+", content)
                self.compiler = b" ".join(max(found, default=[b"unknown"])).decode().lower()
            elif "ALLOC" in flags and "THREAD_LOCAL" not in flags:
                if any(each.address <= address < self._end(each) for each in self.sections):
                    raise NotProved(f"the section {name} of {file} overlaps another")
                writable = "READONLY" not in flags and not name.startswith(_FIXED_ONCE_LOADED)
                self.sections.append(Section(name, address, content, writable))

    @staticmethod
    def _end(section: Section) -> int:
        return section.address + len(section.content)

    def _read_symbols(self, file: Path) -> None:
        for address, flags, section, version, name in _SYMBOL.findall(self._dump(file, "-t", "-T")):
            # An indirect function, with an i, is only the code that chooses the real one.
            if section[0] != "*" and name[0] not in ".$" and "i" not in flags:
                self.symbols[name] = int(address, 16)
                self._labels.setdefault(int(address, 16), name)
                if "D" in flags:
                    label = "".join(version.split()[:1]).strip("()")
                    self._versions[name, label] = int(address, 16)
                    if "(" not in version:  # which marks one that is not the default
                        self._exported[name] = int(address, 16)

    def _read_code(self, file: Path) -> None:
        syntax = ["-M", "intel"] if "x86" in self.format else []
        listing = self._dump(file, "-d", "-z", "--no-show-raw-insn", *syntax)
        for part in listing.split("Disassembly of section"):
            lines = re.findall(r"^ *([0-9a-f]+):\t(.*)", part, re.MULTILINE)
            addresses = [int(address, 16) for address, _ in lines]
            ends = [self._end(each) for last in addresses[-1:] if (each := self.section_at(last))]
            texts = (text for _, text in lines)
            self.code |= dict(zip(addresses, zip(texts, addresses[1:] + ends)))

    def _relocate(self, file: Path) -> None:
        for place, kind, value in _RELOCATION.findall(self._dump(file, "-R")):
            name, version, addend = re.findall(r"([^@+-]+)@*(.*?)([+-]0x\w+|)$", value)[0]
            versioned = self._versions.get((name, version))
            if name != "*ABS*" and not versioned and name not in self._exported:
                self._exported[name] = _IMPORTS_AT + (len(self.imports) << 16)
                self.imports[self._exported[name]] = name
            address = (versioned or self._exported.get(name, 0)) + int(addend or "0", 16)
            self._relocated[int(place, 16)] = address if kind in _ADDRESSES else None

    def section_at(self, address: int) -> Section | None:
        return next((s for s in self.sections if s.address <= address < self._end(s)), None)

    def cells_of(self, section: Section) -> list[int]:
        cells = list(from_bytes(section.content))
        for place, value in self._relocated.items():
            if 0 <= (start := 8 * (place - section.address)) < len(cells):
                cells[start : start + 64] = (UNSET,) * 64 if value is None else constant(value, 64)
        return cells

    @cached_property
    def _starts(self) -> list[int]:
        return sorted(self._labels)

    def symbol_at(self, address: int) -> tuple[str, int]:
        """The nearest one below, and the offset from it."""
        if not (index := bisect_right(self._starts, address)):
            return "", address
        return self._labels[self._starts[index - 1]], address - self._starts[index - 1]
