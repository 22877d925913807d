"""`gemel sum`, with the flags, messages and exit codes of `sha256sum --strict`."""

import os
from argparse import Namespace
from collections import Counter
from functools import partial

from .._engine import Engine
from .._names import HashName, parse_hash
from .arguments import DEFAULT_HASH
from .checklist import Entry, format_line, list_lines, parse_line, verdict_line
from .common import digest_size, open_engine
from .filehash import Job, hash_files
from .folders import files_below, is_special
from .output import describe, warn, write
from .streams import same_file

_SHORTEST_SAFE_BITS = 128
_WARNINGS = {
    "malformed": ("line is improperly formatted", "lines are improperly formatted"),
    "short": (
        f"checksum has fewer than {_SHORTEST_SAFE_BITS} bits; -l BITS accepts that length",
        f"checksums have fewer than {_SHORTEST_SAFE_BITS} bits; -l BITS accepts that length",
    ),
    "unreadable": ("listed file could not be read", "listed files could not be read"),
    "wrong": ("computed checksum did NOT match", "computed checksums did NOT match"),
}


def run(options: Namespace) -> int:
    misplaced: tuple[str, ...]
    if options.check:
        misplaced = ("tag", "binary", "zero", "recursive")
        problem = "is meaningless when verifying checksums"
    else:
        misplaced = ("ignore_missing", "quiet", "status", "strict", "warn")
        problem = "is meaningful only when verifying checksums"
    for flag in misplaced:
        if getattr(options, flag):
            raise ValueError(f"the --{flag.replace('_', '-')} option {problem}")

    algorithm = parse_hash(DEFAULT_HASH if options.algorithm is None else options.algorithm)
    names = options.files or [os.curdir if options.recursive else "-"]
    with open_engine(options) as engine:
        if options.check:
            results = [_check_list(name, algorithm, engine, options) for name in names]
            return 0 if all(results) else 1
        return 0 if _print_list(names, algorithm, engine, options) else 1


def _with_folders_opened(names: list[str]) -> tuple[list[str], bool]:
    """The files, and whether every folder could be listed."""
    files, complete = [], True
    for name in names:
        if name == "-" or not os.path.isdir(name):  # noqa: PTH112
            files.append(name)
            continue
        for found in files_below(name):
            if isinstance(found, OSError):
                warn(describe(found))
                complete = False
            elif is_special(found):
                warn(f"{found}: not a regular file, so it is left out")
            elif not same_file(found, 1):  # a list cannot hold its own checksum
                files.append(found)
    return files, complete


def _print_list(names: list[str], algorithm: HashName, engine: Engine, options: Namespace) -> bool:
    start = partial(engine.hasher, algorithm.name, digest_size(algorithm, options.length))
    files, complete = _with_folders_opened(names) if options.recursive else (names, True)
    label = algorithm.name.upper() if options.tag else ""
    jobs = [Job(name, start) for name in files]
    for digest, name in zip(hash_files(jobs, engine, options.jobs), files):
        if isinstance(digest, OSError):
            warn(describe(digest))
            complete = False
        else:
            write(format_line(Entry(name, digest, label), binary=options.binary, zero=options.zero))
    return complete


def _bits_of(entry: Entry, algorithm: HashName) -> int:
    return algorithm.digest_bits or 8 * len(entry.digest)


def _algorithm_of(entry: Entry, default: HashName, options: Namespace) -> HashName | None:
    """None if the line does not fit. It cannot choose another algorithm or length than a flag's."""
    try:
        algorithm = parse_hash(entry.label) if entry.label else default
    except ValueError:
        return None
    asked = options.length
    if asked and asked < _SHORTEST_SAFE_BITS <= _bits_of(entry, algorithm):
        asked = None  # to accept a short length is not to refuse the safe ones
    for bits in (algorithm.digest_bits, asked):
        if bits and len(entry.digest) != (bits + 7) // 8:
            return None
    return None if options.algorithm and algorithm != default else algorithm


def _read_list(
    name: str, default: HashName, options: Namespace
) -> tuple[list[tuple[Entry, HashName]], int]:
    """The entries, and the number of improperly formatted lines."""
    entries, malformed = [], []
    for number, line in list_lines(name):
        entry = parse_line(line)
        algorithm = _algorithm_of(entry, default, options) if entry else None
        if entry and algorithm and not name == entry.name == "-":
            entries.append((entry, algorithm))
        else:
            malformed.append(number)
    if options.warn or (entries and not options.status):
        for number in malformed if options.warn else malformed[:1]:
            warn(f"{name}: {number}: improperly formatted checksum line; a remark begins with #")
    if not entries:
        raise ValueError(f"{name}: no properly formatted {default.name} checksum lines found")
    return entries, len(malformed)


def _is_too_short(entry: Entry, algorithm: HashName, options: Namespace) -> bool:
    """Whether the list, and not the user, chose a length that a wrong file could match."""
    asked_for = options.length or (options.algorithm and algorithm.digest_bits)
    return _bits_of(entry, algorithm) < _SHORTEST_SAFE_BITS and not asked_for


def _check_list(name: str, default: HashName, engine: Engine, options: Namespace) -> bool:
    try:
        entries, malformed = _read_list(name, default, options)
    except (OSError, ValueError) as error:
        warn(describe(error))
        return False

    counts = Counter(malformed=malformed)
    jobs = [
        Job(entry.name, partial(engine.hasher, algorithm.name, len(entry.digest)))
        for entry, algorithm in entries
    ]
    for digest, (entry, algorithm) in zip(hash_files(jobs, engine, options.jobs), entries):
        if isinstance(digest, FileNotFoundError) and options.ignore_missing:
            continue
        if isinstance(digest, OSError):
            warn(describe(digest))
            outcome, verdict = "unreadable", "FAILED open or read"
        elif digest != entry.digest:
            outcome, verdict = "wrong", "FAILED"
        elif _is_too_short(entry, algorithm, options):
            outcome, verdict = "short", "FAILED checksum too short"
        else:
            outcome, verdict = "right", "OK"
        counts[outcome] += 1
        if not options.status and not (options.quiet and outcome == "right"):
            write(verdict_line(entry.name, verdict))

    if not options.status:
        for outcome, (one, several) in _WARNINGS.items():
            if counts[outcome]:
                warn(f"WARNING: {counts[outcome]} {one if counts[outcome] == 1 else several}")
        if options.ignore_missing and not counts["right"]:
            warn(f"{name}: no file was verified")
    return 0 < counts["right"] == counts.total()
