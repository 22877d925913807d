"""An elaborated module, with a copy of every file that it was read from.

Tools only ever read that copy. A result is therefore about exactly the bytes in its cache key,
whatever happens to the originals meanwhile.
"""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

# Where the copy holds the files that are not Gemel's. It is also the one include folder.
USER_FOLDER = "user"
CONVERTED = ".ghdl.v"  # how the name of a file that GHDL wrote ends

Overrides = Mapping[str, int | str]  # a string is SystemVerilog, such as 4'b1010


@dataclass(frozen=True, repr=False)
class Sources:
    files: Mapping[str, bytes]  # by plain relative names, included files too
    order: tuple[str, ...]  # those to compile
    defines: Mapping[str, str] = field(default_factory=dict)
    origins: Mapping[str, Path] = field(default_factory=dict)  # of the user's files
    doubts: tuple[str, ...] = ()  # where a simulator would see another circuit in its VHDL

    def __repr__(self) -> str:
        content = repr((sorted(self.files.items()), self.order, sorted(self.defines.items())))
        return f"Sources({hashlib.sha256(content.encode()).hexdigest()})"

    @staticmethod
    def of_text(name: str, verilog: str) -> "Sources":
        return Sources({name: verilog.encode()}, (name,))

    def write(self, folder: Path) -> list[Path]:
        """Make the copy, and give the files to compile."""
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        return [folder / name for name in self.order]

    def edited(self, name: str, content: bytes) -> "Sources":
        return replace(self, files={**self.files, name: content})

    def in_language(self, language: str) -> "Sources":
        """Old code may use a word of SystemVerilog's, such as `bit` or `do`, as a name."""
        files = dict(self.files)
        for name in set(self.order) & set(self.origins) if language == "verilog" else ():
            files[name] = b'`begin_keywords "1364-2005" ' + files[name] + b"\n`end_keywords\n"
        return replace(self, files=files)

    @property
    def has_vhdl(self) -> bool:
        return any(name.endswith(CONVERTED) for name in self.order)

    def place(self, name: str, line: int) -> str:
        """A line of the copy, in the user's terms. GHDL puts most places above the statement."""
        if not name.endswith(CONVERTED):
            return f"{self.origins.get(name, name)}:{line}"
        above = self.files[name].split(b"\n")[:line]
        while len(above) > 1 and above[-1].startswith(b"    "):
            above.pop()
        found = len(above) > 1 and re.fullmatch(rb"  /\* (\S+):(\d+):\d+ +\*/", above[-2])
        if found and (origin := self.origins.get(found[1].decode())):
            return f"{origin}:{int(found[2])}"
        return f"GHDL's Verilog for {self.origins[name]}"

    def in_users_terms(self, message: str, folder: Path) -> str:
        """A tool's message, with each copy's name replaced by its original's."""
        for name, origin in self.origins.items():
            message = re.sub(
                rf"(?:{re.escape(str(folder))}/)?{re.escape(name)}(?::(\d+)(?::\d+)?)?",
                lambda found: self.place(name, int(found[1])) if found[1] else str(origin),  # noqa: B023
                message,
            )
        return message


@dataclass(frozen=True)
class Port:
    direction: Literal["input", "output", "inout"]
    width: int
    # The declared indices of its highest and lowest bit, as in [left:right].
    left: int
    right: int
    dimensions: tuple[range, ...] = ()  # an unpacked array's indices, from its highest bits down


@dataclass(frozen=True)
class Instance:
    module: str
    parameters: Mapping[str, int]


@dataclass(frozen=True)
class Module:
    top: str
    sources: Sources
    overrides: Overrides = field(default_factory=dict)
    # What elaboration found. All of it follows from the fields above.
    ports: Mapping[str, Port] = field(default_factory=dict, repr=False)
    parameters: Mapping[str, int] = field(default_factory=dict, repr=False)
    instances: Mapping[str, Instance] = field(default_factory=dict, repr=False)  # at any depth
    settable: Sequence[str] = field(default=(), repr=False)  # the parameters that are not local

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]

    def read_slang(self, folder: Path) -> str:
        """Copy the sources, and give the command with which a Yosys in that folder reads them."""
        self.sources.write(folder)
        words = ["read_slang --unroll-limit 100000 --single-unit --top", self.top]
        words += [f"-G {name}={value}" for name, value in self.overrides.items()]
        words += [f"-D {name}={value}" for name, value in self.sources.defines.items()]
        if self.sources.origins:
            # Older Verilog often has `<= #1`, and uses a wire before it declares it.
            words += ["-I", USER_FOLDER, "--ignore-timing --allow-use-before-declare"]
            words.append("--ignore-assertions --timescale 1ns/1ps")
        return " ".join([*words, *self.sources.order])

    def flattened(self, folder: Path, but_for: str = "") -> str:
        """Yosys commands that leave one flat module, with the logic that is never used removed.

        A RAM stays a memory, which a later synthesis can make block RAM. An instance of the module
        `but_for` stays a flat module of its own.
        """
        read = self.read_slang(folder)
        if but_for:
            read += f" --keep-hierarchy; setattr -mod -set keep_hierarchy 1 {but_for}$*; flatten; "
            read += f"setattr -mod -unset keep_hierarchy; hierarchy -top {self.top}"
        return f"{read}; proc; memory -nomap; memory_map -rom-only; opt -full; wreduce; opt"

    def as_netlist(self, name: str, verilog: str) -> "Module":
        """The same ports and parameter values, in Verilog that a tool made of this module."""
        return replace(self, sources=Sources.of_text(name, verilog), overrides={}, instances={})
