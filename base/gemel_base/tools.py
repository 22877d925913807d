"""Finds the outside programs, tells their versions apart, and runs them."""

import importlib.metadata
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from gemel_base.errors import UsageError

_HEARTBEAT_SECONDS = 30
_CAUSE = re.compile(r"\b(error|fatal)\b[-:\w]*:|syntax error", re.IGNORECASE)


class ToolError(UsageError):
    def __init__(self, tool: str, log: Path) -> None:
        self.log, lines = log, _lines(log)
        errors = list(filter(_CAUSE.search, lines)) or lines[-1:]
        self.cause = next((line for line in errors if re.search(r"\w:\d+:", line)), errors[0])
        super().__init__(f"{tool} failed: {self.cause} (see {log})")


def require_tool(name: str, how_to_get_it: str = "run make without TOOLS=system") -> str:
    if path := shutil.which(name):
        return path
    raise UsageError(f"{name} is not on PATH; {how_to_get_it}")


def identity(*names: str) -> list[object]:
    """For a cache key: it changes when a program or a Python package of these names does."""
    found: list[object] = [sys.prefix, sys.version]
    for name in names:
        if path := shutil.which(name):
            status = Path(path).stat()
            found.append((path, status.st_size, status.st_mtime_ns))
        with suppress(importlib.metadata.PackageNotFoundError):
            found.append((name, importlib.metadata.version(name)))
    return found


def _lines(log: Path) -> list[str]:
    return [line.strip() for line in log.read_text(errors="replace").strip().split("\n")]


def _show_progress(tool: subprocess.Popen[bytes], log: Path) -> None:
    live, start = sys.stdout.isatty(), time.monotonic()
    while True:
        try:
            tool.wait(1 if live else _HEARTBEAT_SECONDS)
            break
        except subprocess.TimeoutExpired:
            line = f"  {time.monotonic() - start:4.0f} s  {_lines(log)[-1][:68]}"
            print(f"{line}\033[K" if live else line, end="\r" if live else "\n", flush=True)
    if live:
        print("\033[K", end="")


def run_tool(
    command: Sequence[str | Path], log: Path, *, title: str = "", seconds: float | None = None
) -> None:
    """Run it in the log's folder. With a title, show the end of the log for as long as it runs."""
    name = str(command[0])
    with (
        log.open("w") as output,
        subprocess.Popen(
            [require_tool(name), *command[1:]], cwd=log.parent, stdout=output, stderr=output
        ) as tool,
    ):
        if title:
            print(f"{title} ({log})", flush=True)
            _show_progress(tool, log)
        try:
            tool.wait(seconds)
        except subprocess.TimeoutExpired:
            tool.kill()
            raise UsageError(f"{name} timed out after {seconds} s (see {log})") from None
    if tool.returncode:
        raise ToolError(Path(name).name, log)
