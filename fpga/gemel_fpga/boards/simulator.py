"""A board's top level in Verilator, behind a pseudo-terminal."""

import os
import signal
import subprocess
import sys
import tty
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from gemel_base.errors import UsageError
from gemel_base.workspace import Workspace
from gemel_fpga.boards import Board
from gemel_verif.executable import verilated

HARNESS = Path(__file__).with_name("simulator.cpp")

# The one parameter that differs from the bitstream's: a slower line would only add idle cycles.
CYCLES_PER_BIT = 4


def built(workspace: Workspace, board: Board) -> AbstractContextManager[Path]:
    module = board.design(CYCLES_PER_BIT).module
    defines = (
        f"-D{name}={module.parameters[name]}" for name in ("CYCLES_PER_BIT", "LEDS_ACTIVE_LOW")
    )
    folder = board.folder(workspace) / "simulator"
    return verilated(module, [HARNESS], folder, ["-CFLAGS", " ".join(defines)])


@contextmanager
def running(executable: Path) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    """The path of the simulated board's serial port, and the simulator's process."""
    # Holding the port open keeps the board's end alive between one client and the next.
    board_end, port = os.openpty()
    tty.setraw(port)
    try:
        with subprocess.Popen([executable], stdin=board_end, stdout=board_end) as simulator:
            try:
                yield os.ttyname(port), simulator
            finally:
                simulator.terminate()
    finally:
        os.close(board_end)
        os.close(port)


def serve(workspace: Workspace, board: Board, link_name: str) -> int:
    """Runs until interrupted, with a link to the port at a path that is the same each time."""
    link = Path(link_name) if link_name else board.folder(workspace) / "port"
    if link.exists() and not (link.is_symlink() and not link_name):
        raise UsageError(f"{link} already exists; choose another PORT")
    print(f"Building the simulator of {board.name}", flush=True)
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    with built(workspace, board) as executable, running(executable) as (port, simulator):
        link.unlink(missing_ok=True)
        link.symlink_to(port)
        try:
            print(f"The board is on {port} until Ctrl-C. In another terminal, try")
            print(f"  tools/run gemel selftest --device {link}", flush=True)
            return simulator.wait()
        finally:
            link.unlink(missing_ok=True)
