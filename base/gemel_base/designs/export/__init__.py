"""One of Gemel's designs as a single file, for somebody else's flow."""

import re
import shlex
from dataclasses import dataclass

from gemel_base.designs.design import Design
from gemel_base.designs.export.flat import flat_verilog
from gemel_base.designs.export.readable import readable_systemverilog

SUFFIXES = {"verilog": ".v", "systemverilog": ".sv"}


@dataclass(frozen=True)
class Export:
    design: Design
    form: str = "verilog"
    prefix: str = ""  # of every module and package
    name: str = ""  # of the top module, in place of its own

    @property
    def top(self) -> str:
        return self.name or self.prefix + self.design.top

    @property
    def identity(self) -> str:
        """What tells two exports of one configuration apart."""
        return f"{self.top} with {self._settings}"

    @property
    def _settings(self) -> str:
        overrides = self.design.module.overrides.items()
        return ", ".join(f"{name}={value}" for name, value in overrides) or "defaults"

    def command(self, *more: str) -> str:
        words = ["gemel-dv", "export", self.design.name]
        for name, value in self.design.module.overrides.items():
            words += ["-G", f"{name}={value}"]
        words += ["--form", self.form] * (self.form != "verilog")
        words += ["--prefix", self.prefix] * bool(self.prefix)
        words += ["--top", self.name] * bool(self.name)
        return shlex.join([*words, *more])

    def text(self) -> str:
        module = self.design.module
        if self.form == "verilog":
            body = flat_verilog(module, self.top)
        else:
            body = readable_systemverilog(module, self.top, self.prefix)
        return (
            f"// Gemel's {self.design.top} ({self._settings}), from this command:\n"
            f"//   {self.command()}\n"
            f"// Its top module is {self.top}, and its sources have the digest {module.digest}.\n"
            f"// SPDX-License-Identifier: Apache-2.0\n\n{body}"
        )


def identity_of(text: str) -> str:
    """That of the export in a file. It is empty if the file holds anything else."""
    found = re.match(r"// Gemel's \w+ \((.*)\), from (?s:.*?)^module (\w+)", text, re.MULTILINE)
    return f"{found[2]} with {found[1]}" if found else ""
