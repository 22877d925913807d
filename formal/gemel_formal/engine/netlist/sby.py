"""Writes and runs a SymbiYosys job, and turns its verdict into a proof's."""

import re
import subprocess
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gemel_base.designs.module import Module
from gemel_base.tools import require_tool
from gemel_formal.engine.verdicts import NotProved, Refuted

SMT, PDR, BMC = "smtbmc bitwuzla", "abc pdr", "abc bmc3 -g"


@dataclass(frozen=True)
class Task:
    mode: str  # prove, cover or bmc
    macros: str = ""
    depth: int = 0
    engine: str = SMT
    seconds: int = 900

    def options(self) -> Iterator[str]:
        yield from (f"mode {self.mode}", f"timeout {self.seconds}")
        yield from [f"depth {self.depth}"] if self.depth else []
        yield from ["aigsmt none", "vcd_sim on"] if self.engine != SMT else []


def write(job: Path, tasks: Mapping[str, Task], read: str, then: str, files: Iterable[str]) -> None:
    """Each task runs `read` with its own macros. A search by ABC runs only when it is asked for."""
    lines = ["[tasks]", *(name + " default" * (t.engine != BMC) for name, t in tasks.items())]
    lines += ["", "[options]", *(f"{n}: {line}" for n, t in tasks.items() for line in t.options())]
    lines += ["", "[engines]", *(f"{name}: {task.engine}" for name, task in tasks.items())]
    lines += ["", "[script]"]
    for name, task in tasks.items():
        lines.append(" -D ".join([f"{name}: {read}", *task.macros.split()]))
    job.write_text("\n".join([*lines, then, "", "[files]", *files, ""]))


def write_for(harness: Module, job: Path, tasks: Mapping[str, Task]) -> Path:
    """A net that nothing drives is free in every cycle."""
    then = f"setundef -undriven -anyseq\nprep -flatten -top {harness.top}"
    write(job, tasks, harness.read_slang(job.parent), then, harness.sources.files)
    return job


def prove(job: Path, task: str, *searches: str) -> None:
    """A failed induction may start from a state that cannot be reached; a search cannot."""
    try:
        run(job, task)
    except NotProved:
        for search in searches:
            with suppress(NotProved):
                run(job, search)
        raise


def run(job: Path, task: str) -> None:
    """Return only on a pass. The task's own `timeout` option bounds the time."""
    folder, work = job.parent, job.parent / task
    command = [require_tool("sby"), "-f", "-d", str(work), job.name, task]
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
