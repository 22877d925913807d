"""`gemel kat`: runs vector files and counts what passed, failed and was skipped."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from .._engine import Engine
from .._kat import record_count, verdicts
from .._library import UnsupportedError
from ..vectorfile import Case, Location, Skipped
from ..vectorfile._acvp import paired
from ..vectorfile._formats import SUFFIXES, read_source
from ..vectorfile._naming import known_algorithm
from ..vectorfile._reading import Choices, Reading, Source, suffix_of
from .common import open_engine
from .folders import files_below, is_special
from .output import Progress, describe, say, warn
from .request import answer_request

_FAILURES_SHOWN = 5
# What a failure may be tried again with: the choice, its flag, and its values.
_ALTERNATIVES = (
    ("byte_order", "--byte-order", ("kisa", "printed")),
    ("bit_order", "--bit-order", ("low", "high")),
    ("monte", "--monte", ("nist", "kcmvp")),
)


class _File(NamedTuple):
    path: Path
    answers: Path | None
    is_named: bool  # by the user, rather than found in a folder


class _Failure(NamedTuple):
    case: Case
    where: Location
    problem: str


def _counts(tally: Counter[str]) -> str:
    return ", ".join(f"{tally[outcome]} {outcome}" for outcome in ("passed", "failed", "skipped"))


def _scan(folder: str) -> Iterator[_File | Exception]:
    is_empty = True
    for found in files_below(folder):
        if isinstance(found, OSError):
            yield found
        elif suffix_of(Path(found)) not in SUFFIXES:
            continue
        elif is_special(found):
            yield ValueError(f"{found}: not a regular file")
        else:
            yield _File(*paired(Path(found)), is_named=False)
        is_empty = False
    if is_empty:
        yield ValueError(f"{folder}: the folder has no {', '.join(SUFFIXES)} file")


def _files(options: Namespace) -> list[_File | Exception]:
    names = options.files
    if options.output is not None or options.answers is not None:
        if len(names) != 1 or Path(names[0]).is_dir():
            raise ValueError("--output and --answers go with a single file")
        answers = None if options.answers is None else Path(options.answers)
        return [_File(Path(names[0]), answers, is_named=True)]

    files: list[_File | Exception] = []
    for name in names:
        files += _scan(name) if Path(name).is_dir() else [_File(*paired(Path(name)), is_named=True)]
    return list(dict.fromkeys(files))  # a prompt and its answers each stand for the pair


def _cure(reading: Reading, engine: Engine, failures: list[_Failure]) -> str:
    """Names the flag, if any, under which these cases pass."""
    failed = {failure.case.where: failure.case for failure in failures}
    for choice, flag, values in _ALTERNATIVES:
        for value in values:
            if getattr(reading.choices, choice) == value or choice not in reading.open_choices:
                continue
            with suppress(ValueError):
                other = read_source(reading.source, replace(reading.choices, **{choice: value}))  # type: ignore[arg-type]
                retried = [case for case in other.cases if failed.get(case.where, case) != case]
                problems = [found for case in retried for _, found in verdicts(engine, case)]
                if len(retried) == len(failed) and not any(problems):
                    return f"; it passes with {flag} {value}"
    return ""


def _check(file: _File, reading: Reading, engine: Engine, quiet: bool) -> Counter[str]:
    tally: Counter[str] = Counter()
    skips: Counter[str] = Counter()
    shown: list[_Failure] = []
    with Progress(len(reading.cases), unit="case") as progress:
        for case in reading.cases:
            try:
                for where, problem in verdicts(engine, case):
                    tally["failed" if problem else "passed"] += 1
                    if problem and len(shown) < _FAILURES_SHOWN:
                        shown.append(_Failure(case, where, problem))
            except UnsupportedError as reason:
                skips[str(reason)] += record_count(case)
            progress.advance(1)

    if file.is_named and not tally:
        raise ValueError(f"{file.path}: no usable case: {'; '.join(list(skips)[:_FAILURES_SHOWN])}")
    tally["skipped"] = sum(skips.values())
    if shown or not quiet:
        name = f"{file.path} with {file.answers.name}" if file.answers else file.path
        say(f"{name}: {_counts(tally)}")
        for note in reading.notes:
            say(f"  note: {note}")
        cure = _cure(reading, engine, shown) if shown else ""
        for failure in shown:
            say(f"  {failure.where}: FAILED: {failure.problem}{cure}")
        for text, count in skips.items():
            say(f"  skipped {count}: {text}")
    return tally


def _run_file(file: _File, choices: Choices, engine: Engine, options: Namespace) -> Counter[str]:
    is_req = suffix_of(file.path) == ".req"
    if is_req and not file.is_named:
        reading = Reading(Source(file.path, "", "\n"), choices, is_request=True)
    else:
        reading = read_source(Source.load(file.path), replace(choices, answers=file.answers))

    if options.output is not None or (is_req and file.is_named):
        answer_request(reading, engine, options.output)
        return Counter(answered=1)
    if reading.is_request:
        advice = "name it to answer it" if is_req else "-o answers it, and --answers checks it"
        reading.cases = [Skipped(Location(file.path), f"a request; {advice}")]
    return _check(file, reading, engine, options.quiet)


def run(options: Namespace) -> int:
    forced = None if options.algorithm is None else known_algorithm(options.algorithm)
    choices = Choices(forced, options.byte_order, options.bit_order, options.monte)
    files = _files(options)

    total: Counter[str] = Counter()
    with open_engine(options) as engine:
        for file in files:
            try:
                if isinstance(file, Exception):
                    raise file
                total.update(_run_file(file, choices, engine, options))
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
