"""The instructions that a program executes, from qemu's trace."""

import subprocess
from array import array
from collections.abc import Mapping, Sequence
from pathlib import Path

from gemel_base.errors import UsageError

Trace = Sequence[int]  # the address of each instruction


def between_marks(
    command: list[str],
    program: Path,
    arguments: Sequence[str] = (),
    environment: Mapping[str, str] | None = None,
) -> tuple[list[Trace], str]:
    """What runs between each pair of calls to mark(), and the program's output."""
    usage = subprocess.run([command[0], "-h"], capture_output=True, text=True).stdout
    one_at_a_time = "-one-insn-per-tb" if "-one-insn-per-tb" in usage else "-singlestep"
    traces: list[Trace] = []
    inside = in_mark = False
    addresses = array("Q")
    with subprocess.Popen(
        [*command, one_at_a_time, "-d", "exec,nochain", program, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=environment or {},
    ) as process:
        assert process.stdout and process.stderr
        for line in process.stderr:
            if not line.endswith(b"] mark\n"):
                in_mark = False
                if inside and line.startswith(b"Trace"):
                    addresses.append(int(line.split(b"/")[1], 16))
            elif not in_mark:
                if inside:
                    traces.append(addresses)
                addresses, inside, in_mark = array("Q"), not inside, True
        output = process.stdout.read().decode()
    if process.returncode:
        raise UsageError(f"{program} failed: run it under {' '.join(command)} to see why")
    return traces, output
