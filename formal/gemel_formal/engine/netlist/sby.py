"""Runs a SymbiYosys job and turns its verdict into a proof's."""

import re
import subprocess
from pathlib import Path

from gemel_base.tools import require_tool
from gemel_formal.engine.verdicts import NotProved, Refuted

TIMEOUT_SECONDS = 900


def run(job: Path, folder: Path, task: str | None = None) -> None:
    """Return only on a pass. The job's own `timeout` option bounds the time."""
    work = folder / (task or "sby")
    command = [require_tool("sby"), "-f", "-d", str(work), job.name, *([task] if task else [])]
    log = subprocess.run(command, cwd=job.parent, capture_output=True, text=True)
    verdict = re.search(r"DONE \((\w+), rc=", log.stdout)
    if verdict and verdict[1] == "PASS" and log.returncode == 0:
        return
    traces = sorted(work.glob("engine_*/trace.vcd"))
    if verdict and verdict[1] == "FAIL" and traces and "Unreached cover" not in log.stdout:
        failed = re.search(r"failed assertion (\S+)", log.stdout)
        raise Refuted(f"assertion {failed[1] if failed else ''} fails", traces[0])
    (folder / "sby.log").write_text(log.stdout + log.stderr)
    raise NotProved(f"SymbiYosys: {verdict[1] if verdict else 'no verdict'}; see {folder}/sby.log")
