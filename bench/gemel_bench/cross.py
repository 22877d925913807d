"""The ARM cross builds of `make bench-arm`."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from gemel_base.errors import UsageError
from gemel_base.tools import require_tool
from gemel_base.workspace import ROOT


@dataclass(frozen=True)
class Cross:
    debian_architecture: str
    triple: str
    flags: str
    emulator: str

    @property
    def folder(self) -> Path:
        return ROOT / f"build/sw-{self.debian_architecture}"

    def build(self, target: str) -> None:
        packages = f"gcc-{self.triple} and libc6-dev-{self.debian_architecture}-cross"
        compiler = require_tool(f"{self.triple}-gcc", f"on Debian, install {packages}")
        command: list[str | Path] = [
            ROOT / "sw/cmake/build.sh",
            self.folder,
            target,
            "-DCMAKE_SYSTEM_NAME=Linux",
            f"-DCMAKE_C_COMPILER={compiler}",
            f"-DCMAKE_C_FLAGS={self.flags}",
            "-DCMAKE_EXE_LINKER_FLAGS=-static",
            f"-DGEMEL_BENCH={ROOT}/bench",
            "-DGEMEL_WERROR=ON",
        ]
        if subprocess.run(command).returncode:
            raise UsageError(f"the build for {self.triple} failed")

    def emulate(self, cpu: str) -> list[str]:
        return [require_tool(self.emulator, "on Debian, install qemu-user"), "-cpu", cpu]


AARCH64 = Cross("arm64", "aarch64-linux-gnu", "", "qemu-aarch64")
ARM11 = Cross("armel", "arm-linux-gnueabi", "-mcpu=arm1176jzf-s -marm", "qemu-arm")
