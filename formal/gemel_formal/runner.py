"""Runs proofs in parallel, prints a line for each, and remembers those that passed."""

import gc
import hashlib
import json
import re
import shutil
import subprocess
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass, replace
from functools import cache
from pathlib import Path

from gemel_formal.proof import NotProved, Proof, Refuted
from tools import BUILD, ROOT, variables
from tools.command import UsageError

WORK = BUILD / "formal"
_HERE = Path(__file__).parent
_PROVER = [*_HERE.glob("*.py"), _HERE / "spec", _HERE / "engine"]
_TOOLS = ("yosys", "yosys-abc", "sby", "bitwuzla", "clang", "objdump")


@dataclass(frozen=True)
class Result:
    family: str
    property: str
    target: str
    method: str
    seconds: float
    result: str
    passed: bool
    detail: str = ""
    cached: bool = False

    def __str__(self) -> str:
        result = self.result + (" (cached)" if self.cached else "")
        line = (
            f"{self.property:52} {self.target:40} {self.method:44} {self.seconds:5.1f} s  {result}"
        )
        return line if self.passed else f"{line}\n    {self.detail}"


def folder_of(proof: Proof) -> Path:
    name = re.sub(r"[^a-z0-9]+", "-", f"{proof.target} {proof.property}".lower()).strip("-")
    return WORK / proof.family / name


def empty_folder(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


@cache
def _digest(path: Path) -> str:
    if path.is_dir():
        files = sorted(child for child in path.iterdir() if child.name != "__pycache__")
        return hashlib.sha256(" ".join(f.name + _digest(f) for f in files).encode()).hexdigest()
    return hashlib.sha256(path.read_bytes()).hexdigest()


@cache
def _tool_identity() -> str:
    paths = (Path(found).resolve() for name in _TOOLS if (found := shutil.which(name)))
    files = " ".join(f"{path} {path.stat().st_mtime}" for path in paths)
    return files + _digest(ROOT / "tools/toolsets/formal.txt")


def _fingerprint(proof: Proof) -> str:
    digests = [_digest(path) for path in (*sorted(_PROVER), *proof.inputs)]
    return hashlib.sha256(" ".join([_tool_identity(), *digests]).encode()).hexdigest()


def attempt(proof: Proof) -> Result:
    gc.disable()  # circuits are millions of tuples with no cycles, which it would scan in vain
    start, method, detail = time.monotonic(), "-", ""
    try:
        method = proof.run(empty_folder(folder_of(proof)))
        result = "BUG MISSED" if proof.planted else "proved"
    except Refuted as error:
        method, detail = "counterexample", str(error)
        result = "rejected" if proof.planted else "REFUTED"
    except (NotProved, UsageError, subprocess.SubprocessError) as error:
        result, detail = "NOT PROVED", str(error)
    seconds, passed = round(time.monotonic() - start, 1), result in ("proved", "rejected")
    return Result(
        proof.family, proof.property, proof.target, method, seconds, result, passed, detail
    )


def _resume(proof: Proof, fingerprint: str, fresh: bool) -> Result:
    record = folder_of(proof) / f"passed-{fingerprint}.json"
    if record.exists() and not fresh:
        return replace(Result(**json.loads(record.read_text())), cached=True)
    result = attempt(proof)
    if result.passed:
        partial = record.with_suffix(".partial")
        partial.write_text(json.dumps(asdict(result)))
        partial.replace(record)
    return result


def run_all(proofs: Sequence[Proof], fresh: bool) -> list[Result]:
    assert len({folder_of(proof) for proof in proofs}) == len(proofs), "two proofs share a name"
    fingerprints = [_fingerprint(proof) for proof in proofs]
    print(f"{'property':52} {'target':40} {'method':44} {'time':>7}  result", flush=True)
    results = []
    # A process a proof gives its memory back.
    with ProcessPoolExecutor(variables.jobs(), max_tasks_per_child=1) as pool:
        for result in pool.map(_resume, proofs, fingerprints, [fresh] * len(proofs)):
            print(result, flush=True)
            results.append(result)
    return results
