"""`make export`: one configuration as a single Verilog-2005 file, for older tools."""

import re
import subprocess
import tempfile
from pathlib import Path

from tools import BUILD, ROOT, variables
from tools.command import UsageError, require_tool, run_main
from tools.configs import Config, config

# No indexed selects, memories or internal-only cells: what is left is plain operators.
WRITE_VERILOG = "bmuxmap; demuxmap; bwmuxmap; opt_clean; write_verilog -noattr -noparallelcase"


def yosys(script: str) -> None:
    result = subprocess.run(
        [require_tool("yosys"), "-q", "-s", "-"],
        input=script,
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    if result.returncode:
        raise UsageError(f"Yosys failed: {' '.join((result.stdout + result.stderr).split()[-40:])}")


def elaborated(row: Config) -> str:
    """Yosys commands that leave one flat module, with the logic that is never used removed."""
    return f"{row.read_slang()}; proc; memory; opt -full; wreduce; opt"


def export(row: Config, top: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        yosys(f"{elaborated(row)}; rename -top {top}; {WRITE_VERILOG} {folder}/out.v")
        verilog = Path(folder, "out.v").read_text()
    settings = ", ".join(f"{name}={value}" for name, value in row.parameters.items()) or "defaults"
    return (
        f"// Gemel's {row.module} ({settings}), from `make export CONFIG={row.name}`.\n"
        f"// SPDX-License-Identifier: Apache-2.0\n{verilog}"
    )


def main() -> int:
    row = config(variables.text("CONFIG"))
    top = variables.text("TOP") or row.module
    if not re.fullmatch(r"[A-Za-z_]\w*", top, re.ASCII):
        raise UsageError(f"TOP must be a Verilog identifier, not {top!r}")
    path = BUILD / "export" / f"{row.name}.v"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(export(row, top))
    print(f"Wrote module {top} to {path}")
    return 0


if __name__ == "__main__":
    run_main(main)
