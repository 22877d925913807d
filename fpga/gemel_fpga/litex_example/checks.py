"""Runs the example's own firmware on a system, and sees that its ROM and checkers can refuse."""

from gemel_base.errors import UsageError
from gemel_base.workspace import Workspace
from gemel_fpga.litex_example.sealing import HEADER_BYTES, TAG_BYTES, sealed
from gemel_fpga.litex_example.simulation import EXAMPLE, HERE, Machine, System, machine_of
from gemel_verif.firmware.expected import Status, as_word
from gemel_verif.firmware.program import LIBRARY, Reports, reports_in


def _require_live_checkers(machine: Machine) -> None:
    try:
        machine.run(machine.compile([HERE / "mistake.c"]))
    except UsageError as error:
        if not any(why in str(error) for why in ("refused an access", "used with no job")):
            raise
    else:
        raise UsageError(f"the checkers of {machine.system} missed a planted mistake")


def _require_refusals(machine: Machine, flash: bytes) -> None:
    """One bit changes in each part of the image."""
    refusal = dict.fromkeys(("boot status", "exit status"), as_word(Status.MISMATCH))
    places = {
        "tag": TAG_BYTES - 1,
        "length": TAG_BYTES,
        "length's top byte": TAG_BYTES + 3,
        "counter": TAG_BYTES + HEADER_BYTES - 1,
        "firmware": len(flash) - 1,
    }
    for part, at in places.items():
        changed = flash[:at] + bytes([flash[at] ^ 1]) + flash[at + 1 :]
        if reports_in(machine.boot(changed)) != refusal:
            raise UsageError(f"the ROM of {machine.system} did not refuse a changed {part}")


def run(workspace: Workspace, system: System) -> Reports:
    """The reports from the boot of hello.c, a 16 KiB image, begin with `first`."""
    with machine_of(workspace, system) as machine:
        _require_live_checkers(machine)
        first = ""
        if system.dma:
            flash = sealed(machine.compile([EXAMPLE / "hello.c"]), system.has_hmac)
            _require_refusals(machine, flash)
            first = machine.boot(flash)
        files, flags = (LIBRARY, ["-DWITH_LIBRARY"]) if system.with_library else ([], [])
        found = reports_in(machine.run(machine.compile([EXAMPLE / "main.c", *files], *flags)))
        return {**found, **{f"first {name}": value for name, value in reports_in(first).items()}}
