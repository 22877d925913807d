"""`gemel kat`: runs vector files and counts what passed, failed and was skipped."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from .. import vectorfile
from .._engine import Engine
from .._kat import failure
from .._library import UnsupportedError
from ..vectorfile._infer import known_algorithm
from .common import open_engine
from .output import Progress, describe, say, warn
from .request import answer_request

_SUFFIXES = (".rsp", ".txt", ".json", ".req", ".fax")
_FAILURES_SHOWN = 5


def _counts(tally: Counter[str]) -> str:
    return ", ".join(f"{tally[outcome]} {outcome}" for outcome in ("passed", "failed", "skipped"))


def _is_request(path: Path) -> bool:
    return path.suffix.lower() == ".req"


def _files(names: list[str]) -> Iterator[tuple[Path, bool]]:
    """Each file, and whether the user named it."""
    for path in map(Path, names):
        if not path.is_dir():
            yield path, True
            continue
        found = [
            p for p in sorted(path.rglob("*")) if p.suffix.lower() in _SUFFIXES and p.is_file()
        ]
        if not found:
            raise ValueError(f"{path}: the folder has no {', '.join(_SUFFIXES)} file")
        yield from ((each, False) for each in found)


def _run_file(path: Path, named: bool, engine: Engine, options: Namespace) -> Counter[str]:
    cases: list[vectorfile.Case]
    if _is_request(path):
        cases = [vectorfile.Skipped(vectorfile.Location(path), "a request; name it to answer it")]
    else:
        cases = vectorfile.read(path, algorithm=options.algorithm, byte_order=options.byte_order)

    failures = []
    skips: Counter[str] = Counter()
    with Progress(len(cases), unit="case") as progress:
        for case in cases:
            try:
                problem = failure(engine, case, options.byte_order)
            except UnsupportedError as reason:
                skips[str(reason)] += 1
            else:
                if problem:
                    failures.append(f"{case.where}: FAILED: {problem}")
            progress.advance(1)

    skipped = sum(skips.values())
    if named and skipped == len(cases):
        raise ValueError(f"{path}: no usable case: {'; '.join(skips)}")
    tally = Counter(
        passed=len(cases) - len(failures) - skipped, failed=len(failures), skipped=skipped
    )
    if failures or not options.quiet:
        say(f"{path}: {_counts(tally)}")
        for line in failures[:_FAILURES_SHOWN]:
            say(f"  {line}")
        for text, count in skips.items():
            say(f"  skipped {count}: {text}")
    return tally


def run(options: Namespace) -> int:
    if options.algorithm is not None:
        known_algorithm(options.algorithm)
    files = list(_files(options.files))
    if options.output and not (len(files) == 1 and files[0][1] and _is_request(files[0][0])):
        raise ValueError("--output goes with a single .req file")

    total: Counter[str] = Counter()
    with open_engine(options) as engine:
        for path, named in files:
            try:
                if named and _is_request(path):
                    answer_request(path, engine, options)
                    total["answered"] += 1
                else:
                    total.update(_run_file(path, named, engine, options))
            except (OSError, ValueError) as error:
                warn(describe(error))
                total["errors"] += 1

    if total["answered"] + total["errors"] < len(files):
        errors = f"; {total['errors']} of the files could not be run" if total["errors"] else ""
        say(f"total: {_counts(total)}{errors}")
    if total["failed"] or total["errors"]:
        return 1
    if not total["passed"] and not total["answered"]:
        raise ValueError("no usable case in any file")
    return 0
