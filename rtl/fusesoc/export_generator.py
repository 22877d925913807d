"""A FuseSoC generator: one of Gemel's configurations as a single Verilog file."""

import subprocess
import sys
from pathlib import Path

from fusesoc.capi2.generator import Generator


def main() -> None:
    generator = Generator()
    settings = generator.config or {}
    if "config" not in settings or not set(settings) <= {"config", "parameters"}:
        sys.exit(f"gemel_export takes config, and optionally parameters; not {list(settings)}")
    overrides = (f"-G{name}={value}" for name, value in settings.get("parameters", {}).items())
    if subprocess.run(["gemel-dv", "export", settings["config"], *overrides]).returncode:
        sys.exit(1)
    (verilog,) = Path("build/export").glob("*.v")
    generator.add_files([str(verilog)], file_type="verilogSource")
    generator.write()


if __name__ == "__main__":
    main()
