"""The table of RTL configurations, rtl/configs.toml."""

import functools
import os
import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tools import ROOT
from tools.command import UsageError

TABLE = ROOT / "rtl/configs.toml"

# The public modules, by layer.
STREAM_CORES = ("gemel_lsh", "gemel_sha3", "gemel_hight")
PRIMITIVES = ("gemel_lsh_compress", "gemel_keccak_permute", "gemel_hight_cipher")
STEPS = ("gemel_lsh_step", "gemel_keccak_round", "gemel_hight_round")


def read_slang(top: str, parameters: Mapping[str, object], files: Iterable[str]) -> str:
    """The Yosys command that elaborates a module."""
    overrides = [f"-G {name}={value}" for name, value in parameters.items()]
    return " ".join(["read_slang --unroll-limit 100000 --top", top, *overrides, *files])


@dataclass(frozen=True)
class Config:
    name: str
    module: str
    parameters: Mapping[str, int] = field(default_factory=dict)  # only those that the row sets
    flows: tuple[str, ...] = ()
    files: Sequence[Path] = ()  # only for a module from outside the tree

    @property
    def sources(self) -> list[Path]:
        return list(self.files) or sources(self.module)

    def parameter(self, name: str) -> int:
        """The row's value, or else the module's default, which must be a literal."""
        if name in self.parameters:
            return self.parameters[name]
        text = _files()[self.module].read_text()
        default = re.search(rf"parameter\s+int\s+{name}\s*=\s*(?:'([bh]))?([0-9a-f]+)\b", text)
        if not default:
            raise KeyError(f"{self.module} has no literal default for {name}")
        return int(default[2], {"b": 2, "h": 16, None: 10}[default[1]])

    def read_slang(self) -> str:
        """For a Yosys that runs in the repository's root."""
        files = (os.path.relpath(path, ROOT) for path in self.sources)
        # Older Verilog often has `<= #1`, which every synthesis tool ignores.
        return read_slang(self.module, self.parameters, files) + " --ignore-timing" * bool(
            self.files
        )


@functools.cache
def _files() -> dict[str, Path]:
    return {path.stem: path for folder in ("rtl", "fpga") for path in (ROOT / folder).rglob("*.sv")}


def packages_first(files: Iterable[Path]) -> list[Path]:
    return sorted(files, key=lambda path: not path.stem.endswith("_pkg"))


def sources(module: str, *, missing_ok: bool = False) -> list[Path]:
    """A module's file and all that it needs, in compile order: one module or package a file."""
    ordered: dict[str, Path] = {}

    def visit(name: str) -> None:
        code = re.sub(r"//.*", "", _files()[name].read_text())
        for used in sorted(set(re.findall(r"\bgemel_\w+", code)) - {name}):
            if used in _files() and used not in ordered:
                visit(used)
        ordered[name] = _files()[name]

    if module in _files() or not missing_ok:
        visit(module)
    return packages_first(ordered.values())


def configs(flow: str | None = None) -> list[Config]:
    """The rows that join a flow, or all of them."""
    rows = [
        Config(name, row["module"], row.get("parameters", {}), tuple(row.get("flows", ())))
        for name, row in tomllib.loads(TABLE.read_text()).items()
    ]
    return [row for row in rows if flow is None or flow in row.flows]


def config(name: str) -> Config:
    """One row, by a name that the user may have typed."""
    rows = {row.name: row for row in configs()}
    try:
        return rows[name.strip().lower().replace("_", "-")]
    except KeyError:
        raise UsageError(f"unknown configuration {name!r}; choose from {', '.join(rows)}") from None
