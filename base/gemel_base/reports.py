"""Results on disk (build/reports/NAME.json) and as tables on the terminal."""

import json
import os
import platform
import re
import subprocess
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime, timezone
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from gemel_base.errors import UsageError
from gemel_base.workspace import ROOT, Workspace, write_whole

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def _origin() -> dict[str, str]:
    cpu = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    describe = ["git", "describe", "--always", "--dirty"]
    commit = ""
    if (ROOT / ".git").exists():  # an installed copy may lie in somebody else's repository
        commit = subprocess.run(describe, cwd=ROOT, capture_output=True, text=True).stdout.strip()
    return {
        "machine": f"{cpu[1]}, {platform.machine()}" if cpu else platform.machine(),
        "commit": commit or "unknown",
        "date": datetime.now(timezone.utc).date().isoformat(),
    }


def write_report(
    workspace: Workspace, name: str, results: object, *, narrowed_by: str = ""
) -> Path:
    """Write NAME.json, and beside it NAME.origin.json with the machine, commit and date.

    A narrowed run gives its command. It writes NAME-narrowed.json, and leaves the whole run's
    report as it is. It is also kept in narrowed/ until the same command runs again.
    """
    stems, origin = [name], _origin()
    if narrowed_by:
        digest = zlib.crc32(os.fsencode(narrowed_by))
        stems = [f"narrowed/{name}.{digest:08x}", f"{name}-narrowed"]
        origin["command"] = narrowed_by
    for stem in stems:
        for suffix, content in ((".origin.json", origin), (".json", results)):
            path = workspace.reports / f"{stem}{suffix}"
            write_whole(path, f"{json.dumps(content, indent=1)}\n".encode())
    return path


def narrowed_reports(workspace: Workspace, name: str) -> list[str]:
    """Their names, the oldest first."""
    paths = workspace.reports.glob(f"narrowed/{name}.????????.json")
    return [f"narrowed/{path.stem}" for path in sorted(paths, key=lambda p: p.stat().st_mtime_ns)]


def write_junit(path: Path, suites: Mapping[str, Mapping[str, str | None]]) -> None:
    """Each suite has each test's failure, or None if it passed."""
    root = ElementTree.Element("testsuites")
    for name, tests in suites.items():
        failures = sum(failure is not None for failure in tests.values())
        counts = {"tests": str(len(tests)), "failures": str(failures)}
        suite = ElementTree.SubElement(root, "testsuite", counts, name=name)
        for test, failure in tests.items():
            case = ElementTree.SubElement(suite, "testcase", classname=name, name=test)
            if failure is not None:
                summary = failure.split("\n")[0]
                ElementTree.SubElement(case, "failure", message=summary).text = failure
    text = ElementTree.tostring(root, encoding="unicode")
    legal = _NOT_IN_XML.sub(lambda found: ascii(found[0])[1:-1], text)
    write_whole(path, f"<?xml version='1.0' encoding='utf-8'?>\n{legal}".encode())


@contextmanager
def reading_report(workspace: Workspace, name: str) -> Iterator[Any]:
    """The content of NAME.json, or None if its target has not been run.

    Content that the block cannot make sense of is refused as damaged.
    """
    path = workspace.reports / f"{name}.json"
    try:
        yield json.loads(path.read_bytes()) if path.exists() else None
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError) as error:
        cause = f"{type(error).__name__}: {error}"
        raise UsageError(f"{path} is damaged ({cause}); delete it and rerun its target") from None


def format_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
