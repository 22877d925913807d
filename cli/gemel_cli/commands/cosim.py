"""A user's design through its bench, or a user's file through a stream core."""

import os
import re
from dataclasses import replace
from pathlib import Path
from random import Random

from gemel import vectorfile
from gemel_base.designs.configs import config, configs
from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.errors import UsageError
from gemel_base.reports import format_table
from gemel_base.workspace import private_folder, write_whole
from gemel_cli.commands.designs import chosen_config, described_hardware
from gemel_cli.commands.results import ResultFiles
from gemel_cli.commands.simulation import HEADER, chosen_plan, chosen_simulator, require_simd
from gemel_cli.settings import Settings
from gemel_cli.toolchain import provide
from gemel_verif import suite
from gemel_verif.models import model_of
from gemel_verif.models.core import CipherCore
from gemel_verif.models.message import Message
from gemel_verif.plan import FileJob, Plan
from gemel_verif.simulator import SIMULATORS, Outcome, simulate

MAX_FILE_BYTES = 16 << 20
SHOWN_BYTES = 64


def _algorithms(design: Design) -> list[str]:
    return model_of(design, Random()).algorithms if design.kind is Kind.STREAM_CORE else []


def _spelling(name: str) -> str:
    spelling = name.lower().replace("_", "-")
    spelling = re.sub(r"(shake|kmac|xof)-", r"\1", spelling)
    return {"lsh-256": "lsh-256-256", "lsh-512": "lsh-512-512"}.get(spelling, spelling)


def _shipped_design(settings: Settings, algorithm: str) -> Design:
    if design := chosen_config(settings):
        return design
    known = set()
    for row in (*configs("cosim"), config("kmac")):
        if algorithm in (offered := _algorithms(row.design())):
            return row.design(settings.parameters())
        known.update(offered)
    choices = ", ".join(sorted(known))
    raise UsageError(f"the cores have no algorithm {algorithm!r}; choose from {choices}")


def _hex(settings: Settings, name: str, size: int | None, algorithm: str) -> bytes:
    """With no size, any whole number of bytes will do but none."""
    typed = settings.spelling(name)
    digits = "".join(settings.text(name).split()).lower().removeprefix("0x")
    if not re.fullmatch("[0-9a-f]*", digits):
        raise UsageError(f"{typed} must be hexadecimal")
    if size is None and (not digits or len(digits) % 2):
        raise UsageError(f"{algorithm} needs {typed}, of two hex digits for each byte")
    if size and len(digits) != 2 * size:
        raise UsageError(f"{algorithm} needs {typed} of {2 * size} hex digits, not {len(digits)}")
    return bytes.fromhex(digits)


def _file_job(settings: Settings, design: Design, algorithm: str, folder: Path) -> FileJob:
    core = model_of(design, Random())
    message = Message(algorithm, b"")
    if isinstance(core, CipherCore):
        key, decrypt = _hex(settings, "KEY", 16, algorithm), settings.switch("DECRYPT")
        message = replace(message, key=key, decrypt=decrypt)
        if algorithm != "hight-ecb":
            message = replace(message, iv=_hex(settings, "IV", 8, algorithm))
    if algorithm.startswith("kmac"):
        message = replace(message, key=_hex(settings, "KEY", None, algorithm))
    if algorithm.startswith(("kmac", "cshake")):
        message = replace(message, custom=os.fsencode(settings.raw("CUSTOM")))
    if not core.fits(message):
        limits = (f"{name}={design.parameters[name]}" for name in ("KEY_BYTES", "CUSTOM_BYTES"))
        raise UsageError(
            f"the key or the customization is too long for a core with {' and '.join(limits)}; "
            f"{settings.spelling('PARAMS')} raises those"
        )
    if core.is_extendable(algorithm):
        usual = 64 if algorithm.endswith("256") else 32
        message = replace(message, output_bits=8 * settings.integer("LENGTH", usual))
    path = settings.located(settings.raw("FILE"))
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise UsageError(f"{path} is over {MAX_FILE_BYTES >> 20} MiB, the limit for simulation")
    if core.whole_blocks_only(algorithm) and len(data) % 8:
        raise UsageError(f"{algorithm} needs whole 8-byte blocks, and {path} has {len(data)} bytes")
    return FileJob(replace(message, data=data), folder)


def _shown(value: bytes) -> str:
    if len(value) > SHOWN_BYTES:
        return f"{value[: SHOWN_BYTES // 2].hex()}... ({len(value)} bytes)"
    return value.hex() or "(empty)"


def _stream_file(settings: Settings, design: Design, algorithm: str) -> Outcome:
    workspace, simulator = settings.workspace, chosen_simulator(settings)
    with private_folder(workspace.build / "sim/answers") as folder:
        job = _file_job(settings, design, algorithm, folder)
        plan = replace(chosen_plan(settings), algorithms=(algorithm,), file_job=job)
        settings.refuse_the_rest(f"to a file under {algorithm}")
        provide(settings, SIMULATORS[simulator.name])
        size = len(job.message.data)
        print(f"Streaming {size} bytes through {design.top} as {algorithm}", flush=True)
        bench = "gemel_verif.benches.file"
        outcome = simulate(workspace, design, bench, ["one_file"], plan, simulator, "file")
        if "cycles" not in outcome.findings.measured:
            return outcome
        rtl, model = ((folder / name).read_bytes() for name in ("rtl", "model"))
    print(f"RTL     {_shown(rtl)}")
    print(f"model   {_shown(model)}")
    print(f"kernel  {outcome.findings.kernel}")
    print(f"cycles  {outcome.findings.measured['cycles']}")
    if not outcome.failures:
        if len(rtl) > SHOWN_BYTES:
            write_whole(workspace.build / "cosim-output.bin", rtl)
            print(f"output  {workspace.build / 'cosim-output.bin'}")
        print("result  match")
    return outcome


def _bench_core(settings: Settings, design: Design, plan: Plan) -> Outcome:
    simulator, files = chosen_simulator(settings), ResultFiles(settings)
    plan = replace(plan, thorough=not settings.switch("QUICK"))
    if not (tests := suite.tests_of(design, plan, settings.pattern("FILTER"))):
        raise suite.no_test_matches()
    settings.refuse_the_rest("to the bench on your own core")
    provide(settings, SIMULATORS[simulator.name])
    print(f"Running the bench on {design.top}: {', '.join(tests)}", flush=True)
    outcome = suite.Job(settings.workspace, design, tests, plan, simulator, "bench").run()
    found = outcome.findings
    row = design.top, found.kernel or "-", found.cases, found.measured.get("cycles_per_block", "-")
    print(format_table(HEADER, [(*row, "FAIL" if outcome.failures else "pass")]))
    if skipped := found.measured.get("skipped"):
        print(f"Skipped: {skipped} cases of the vector files, which are not for these ports.")
    facts = {"seed": plan.seed, "kernel": found.kernel, "cases": found.cases, **found.measured}
    files.write(design.top, outcome.tests, facts)
    return outcome


def _verdict(settings: Settings, outcome: Outcome) -> int:
    for failure in dict.fromkeys(outcome.failures.values()):
        tests = [test for test, text in outcome.failures.items() if text == failure]
        print(f"FAIL {', '.join(tests)}: {failure}")
    if outcome.failures:
        print(f"  log:       {outcome.folder / 'sim.log'}")
        print(f"  reproduce: {settings.command_line(WAVES=1)}")
    if settings.switch("WAVES"):
        print(f"Waves: {outcome.folder / 'dump.fst'}")
    return int(bool(outcome.failures))


def _vector_files(settings: Settings) -> tuple[Path, ...]:
    paths = settings.paths("VECTORS")
    for path in paths:
        try:
            vectorfile.read(path)
        except ValueError as error:
            raise UsageError(str(error)) from None
    return tuple(path.resolve() for path in paths)


def _stream_core(settings: Settings, design: Design | None) -> Outcome:
    algorithms = [_spelling(name) for name in settings.text("ALG").replace(",", " ").split()]
    has_file = bool(settings.text("FILE"))
    if len(algorithms) != 1 if has_file else not design:
        one, file = map(settings.spelling, ("ALG", "FILE"))
        raise UsageError(f"name a description, or else one {one}, such as sha3-256, and a {file}")
    design = design or _shipped_design(settings, algorithms[0])
    for algorithm in algorithms:
        if algorithm not in (offered := _algorithms(design)):
            has = f"; it has {', '.join(offered)}" if offered else ""
            raise UsageError(f"{design.top} does not compute {algorithm}{has}")
    if has_file:
        return _stream_file(settings, design, algorithms[0])
    return _bench_core(
        settings, design, replace(chosen_plan(settings), algorithms=tuple(algorithms))
    )


def cosim(settings: Settings) -> int:
    require_simd()
    design = described_hardware(settings) if settings.text("DESIGN") else None
    for doubt in design.module.sources.doubts if design else ():
        raise UsageError(f"{doubt}; cosim runs only what GHDL synthesizes")
    if not design or design.kind is Kind.STREAM_CORE:
        return _verdict(settings, _stream_core(settings, design))
    plan = Plan(settings.integer("SEED"), vector_files=_vector_files(settings))
    return _verdict(settings, _bench_core(settings, design, plan))
