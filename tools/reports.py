"""Results on disk (build/reports/NAME.json) and as tables on the terminal."""

import json
import platform
import re
import subprocess
from collections.abc import Iterable, Sequence
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

from tools import BUILD, ROOT

REPORTS = BUILD / "reports"


def _origin() -> dict[str, str]:
    cpu = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    describe = ["git", "describe", "--always", "--dirty"]
    commit = subprocess.run(describe, cwd=ROOT, capture_output=True, text=True).stdout.strip()
    return {
        "machine": f"{cpu[1]}, {platform.machine()}" if cpu else platform.machine(),
        "commit": commit or "unknown",
        "date": datetime.now(timezone.utc).date().isoformat(),
    }


def _replace(path: Path, content: object) -> None:
    partial = path.with_suffix(".partial")
    partial.write_text(json.dumps(content, indent=1) + "\n")
    partial.replace(path)


def write_report(name: str, results: object) -> Path:
    """Write NAME.json, and beside it NAME.origin.json with the machine, commit and date."""
    REPORTS.mkdir(parents=True, exist_ok=True)
    _replace(REPORTS / f"{name}.origin.json", _origin())
    _replace(REPORTS / f"{name}.json", results)
    return REPORTS / f"{name}.json"


def read_report(name: str) -> Any:
    """The content of NAME.json, or None if its target has not been run."""
    path = REPORTS / f"{name}.json"
    return json.loads(path.read_text()) if path.exists() else None


def format_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
