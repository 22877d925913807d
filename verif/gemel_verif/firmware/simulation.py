"""Builds the PicoRV32 system and its firmware, and runs one on the other."""

from pathlib import Path

import pythondata_cpu_picorv32

from gemel_base.designs.elaboration import elaborate
from gemel_base.designs.sources import gather
from gemel_base.workspace import Workspace, private_folder
from gemel_verif.executable import verilated
from gemel_verif.firmware.program import (
    HERE,
    LIBRARY,
    Reports,
    compile_firmware,
    memory_file,
    output_of,
    reports_in,
)


def run(workspace: Workspace) -> Reports:
    cpu = Path(pythondata_cpu_picorv32.data_location) / "picorv32.v"
    soc = elaborate("gemel_soc", gather("gemel_soc", [cpu, HERE / "gemel_soc.sv"]), {})
    harness, home = [HERE / "waivers.vlt", HERE / "harness.cpp"], workspace.build / "firmware"
    with (
        private_folder(home / "image") as folder,
        verilated(soc, harness, home / "soc", ["-Wall", "--timescale", "1ns/1ps"]) as program,
    ):
        image = compile_firmware([HERE / "main.c", HERE / "gemel_soc.c", *LIBRARY], folder)
        (folder / "firmware.hex").write_text(memory_file(image, 4))
        return reports_in(output_of([program, "+image=firmware.hex"], folder))
