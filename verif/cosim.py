"""`make cosim`: a user's file through a core, or a user's core through the stream bench."""

import os
import re
import shlex
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from tools import BUILD, user_rtl, variables
from tools.command import UsageError, run_main
from tools.configs import Config, config, configs
from tools.reports import format_table
from verif import options, suite
from verif.model import CORES
from verif.simulator import Design, Outcome, simulate

MAX_FILE_BYTES = 16 << 20
MAX_OUTPUT_BYTES = 1 << 20
SHOWN_BYTES = 64
VARIABLES = "RTL TOP CONFIG ALG FILE KEY IV DECRYPT LENGTH SIM SEED QUICK"
USAGE = "use ALG=lsh-256-256 FILE=path, or RTL=core.sv TOP=module"


def _algorithms(row: Config) -> list[str]:
    return CORES[row.module](row.parameters, Random()).algorithms if row.module in CORES else []


def algorithm_named(name: str) -> str:
    spelling = name.lower().replace("_", "-").replace("shake-", "shake")
    spelling = {"lsh-256": "lsh-256-256", "lsh-512": "lsh-512-512"}.get(spelling, spelling)
    known = sorted({name for row in configs("cosim") for name in _algorithms(row)})
    if spelling not in known:
        raise UsageError(f"the cores have no algorithm {name!r}; choose from {', '.join(known)}")
    return spelling


def _shipped_design(algorithm: str) -> Design:
    name = variables.text("CONFIG")
    for row in [config(name)] if name else configs("cosim"):
        if algorithm in _algorithms(row):
            return Design.of(row)
    raise UsageError(f"configuration {name} does not compute {algorithm}")


def _hex(name: str, size: int, wanted: bool, algorithm: str) -> str:
    digits = "".join(variables.text(name).split()).lower().removeprefix("0x")
    if not wanted:
        if digits:
            raise UsageError(f"{algorithm} takes no {name}")
        return "00" * size
    if not re.fullmatch("[0-9a-f]*", digits):
        raise UsageError(f"{name} must be hexadecimal")
    if len(digits) != 2 * size:
        raise UsageError(f"{algorithm} needs {name} of {2 * size} hex digits, not {len(digits)}")
    return digits


def _file_job(algorithm: str, scratch: Path) -> dict[str, Any]:
    is_cipher, is_xof = algorithm.startswith("hight"), algorithm.startswith("shake")
    for name, applies in (("LENGTH", is_xof), ("DECRYPT", is_cipher)):
        if variables.text(name) and not applies:
            raise UsageError(f"{algorithm} takes no {name}")
    length = variables.integer("LENGTH", 64 if algorithm == "shake256" else 32, least=1)
    if length > MAX_OUTPUT_BYTES:
        raise UsageError(f"LENGTH is at most {MAX_OUTPUT_BYTES} bytes in simulation")
    job = {
        "algorithm": algorithm,
        "key": _hex("KEY", 16, is_cipher, algorithm),
        "iv": _hex("IV", 8, is_cipher and algorithm != "hight-ecb", algorithm),
        "decrypt": variables.switch("DECRYPT"),
        "bits": 8 * length,
        **{name: str(scratch / name) for name in ("input", "rtl", "model")},
    }
    path = Path(os.environ["FILE"]).expanduser()
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise UsageError(f"{path} is over {MAX_FILE_BYTES >> 20} MiB, the limit for simulation")
    if algorithm in ("hight-ecb", "hight-cbc") and len(data) % 8:
        raise UsageError(f"{algorithm} needs whole 8-byte blocks, and {path} has {len(data)} bytes")
    (scratch / "input").write_bytes(data)
    return job


def _shown(result: Path) -> str:
    value = result.read_bytes()
    if len(value) > SHOWN_BYTES:
        return f"{value[: SHOWN_BYTES // 2].hex()}... ({len(value)} bytes)"
    return value.hex() or "(empty)"


def _verdict(outcome: Outcome) -> int:
    names = filter(variables.text, VARIABLES.split())
    given = [shlex.quote(f"{name}={os.environ[name]}") for name in names]
    for failure in dict.fromkeys(outcome.failures.values()):
        tests = [test for test, text in outcome.failures.items() if text == failure]
        print(f"FAIL {', '.join(tests)}: {failure}")
    if outcome.failures:
        print(f"  log:       {outcome.folder / 'sim.log'}")
        print(f"  reproduce: make cosim {' '.join(given)} WAVES=1")
    if variables.switch("WAVES"):
        print(f"Waves: {outcome.folder / 'dump.fst'}")
    return int(bool(outcome.failures))


def stream_file(algorithm: str, foreign: bool) -> Outcome:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        job = _file_job(algorithm, scratch)
        plan = replace(options.plan(), foreign=foreign, algorithms=[algorithm], file_job=job)
        design = Design.of(user_rtl.user_config()) if foreign else _shipped_design(algorithm)
        size = (scratch / "input").stat().st_size
        print(f"Streaming {size} bytes through {design.top} as {algorithm}", flush=True)
        outcome = simulate(design, "file", plan, options.simulator(), ["one_file"], run_name="file")
        if "cycles" in outcome.findings.measured:
            print(f"RTL     {_shown(scratch / 'rtl')}")
            print(f"model   {_shown(scratch / 'model')}")
            print(f"kernel  {outcome.findings.kernel}")
            print(f"cycles  {outcome.findings.measured['cycles']}")
        if not outcome.failures:
            if (scratch / "rtl").stat().st_size > SHOWN_BYTES:
                print(f"output  {shutil.copy(scratch / 'rtl', BUILD / 'cosim-output.bin')}")
            print("result  match")
    return outcome


def bench_core(algorithms: list[str]) -> Outcome:
    design = Design.of(user_rtl.user_config())
    plan = replace(options.plan(), foreign=True, algorithms=algorithms)
    plan = replace(plan, thorough=not variables.switch("QUICK"))
    print(f"Running the stream bench on {design.top}", flush=True)
    tests = suite.runnable(suite.TESTS["stream"], True, plan)
    outcome = simulate(design, "stream", plan, options.simulator(), tests, run_name="bench")
    found = outcome.findings
    row = design.top, found.kernel or "-", found.cases, found.measured.get("cycles_per_block", "-")
    header = "core", "golden kernel", "cases", "cycles a block", "result"
    print(format_table(header, [(*row, "FAIL" if outcome.failures else "pass")]))
    return outcome


def main() -> int:
    options.require_simd()
    algorithms = [algorithm_named(name) for name in variables.text("ALG").replace(",", " ").split()]
    foreign = bool(variables.text("RTL") or variables.text("TOP"))
    if variables.text("FILE") and len(algorithms) == 1:
        outcome = stream_file(algorithms[0], foreign)
    elif foreign and not variables.text("FILE"):
        outcome = bench_core(algorithms)
    else:
        raise UsageError(USAGE)
    return _verdict(outcome)


if __name__ == "__main__":
    run_main(main)
