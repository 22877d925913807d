"""`gemel sum`, with the flags, messages and exit codes of sha256sum."""

import os
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import closing

from .._engine import Engine
from .._names import HashName, parse_hash
from .arguments import DEFAULT_HASH
from .checklist import Entry, cleaned, escaped, format_line, parse_line
from .common import digest_size, open_engine
from .filehash import FileHasher, Job
from .output import Progress, describe, open_input, size_of, warn, write

_MAX_LINE_BYTES = 4 << 20
_WARNINGS = {
    "malformed": ("line is improperly formatted", "lines are improperly formatted"),
    "unreadable": ("listed file could not be read", "listed files could not be read"),
    "wrong": ("computed checksum did NOT match", "computed checksums did NOT match"),
}


def run(options: Namespace) -> int:
    misplaced: tuple[str, ...]
    if options.check:
        misplaced, problem = ("tag", "binary", "zero"), "is meaningless when verifying checksums"
    else:
        misplaced = ("ignore_missing", "quiet", "status", "strict", "warn")
        problem = "is meaningful only when verifying checksums"
    for flag in misplaced:
        if getattr(options, flag):
            raise ValueError(f"the --{flag.replace('_', '-')} option {problem}")

    algorithm = parse_hash(DEFAULT_HASH if options.algorithm is None else options.algorithm)
    names = options.files or ["-"]
    with open_engine(options) as engine:
        if options.check:
            results = [_check_list(name, algorithm, engine, options) for name in names]
            return 0 if all(results) else 1
        size = digest_size(algorithm, options.length)
        status = 0
        for job, digest in _hash([Job(n, algorithm.name, size) for n in names], engine, options):
            if isinstance(digest, OSError):
                warn(describe(digest))
                status = 1
            else:
                entry = Entry(job.name, algorithm, digest)
                write(format_line(entry, tag=options.tag, binary=options.binary, zero=options.zero))
        return status


def _hash(
    jobs: list[Job], engine: Engine, options: Namespace
) -> Iterator[tuple[Job, bytes | OSError]]:
    """The caller may print between results: the progress bar is out of the way."""
    progress = Progress(sum(size_of(job.name) or 0 for job in jobs) or None)
    with progress, closing(FileHasher(engine, options.jobs, progress).digests(jobs)) as digests:
        for result in zip(jobs, digests):
            with progress.hidden():
                yield result


def _is_wanted(entry: Entry, algorithm: HashName, options: Namespace) -> bool:
    """A list cannot choose a weaker algorithm or a shorter output than the flags ask for."""
    if options.algorithm and entry.algorithm != algorithm:
        return False
    return not options.length or len(entry.digest) == (options.length + 7) // 8


def _read_list(name: str, algorithm: HashName, options: Namespace) -> tuple[list[Entry], int]:
    """The entries, and the number of improperly formatted lines."""
    entries, malformed = [], 0
    with open_input(name) as stream:
        for number, raw in enumerate(iter(lambda: stream.readline(_MAX_LINE_BYTES), b""), start=1):
            if number == 1 and raw.startswith((b"\xff\xfe", b"\xfe\xff")):
                raise ValueError(f"{name}: the list is UTF-16; save it as UTF-8")
            if len(raw) == _MAX_LINE_BYTES:
                raise ValueError(f"{name}: {number}: the line is too long for a checksum list")
            if not (line := cleaned(os.fsdecode(raw))):
                continue
            entry = parse_line(line, algorithm)
            if entry and _is_wanted(entry, algorithm, options) and not name == entry.name == "-":
                entries.append(entry)
            else:
                malformed += 1
                if options.warn:
                    warn(f"{name}: {number}: improperly formatted checksum line")
    if not entries:
        raise ValueError(f"{name}: no properly formatted {algorithm.name} checksum lines found")
    return entries, malformed


def _check_list(name: str, algorithm: HashName, engine: Engine, options: Namespace) -> bool:
    try:
        entries, malformed = _read_list(name, algorithm, options)
    except (OSError, ValueError) as error:
        warn(describe(error))
        return False

    counts = Counter(malformed=malformed)
    jobs = [Job(entry.name, entry.algorithm.name, len(entry.digest)) for entry in entries]
    for (_, digest), entry in zip(_hash(jobs, engine, options), entries):
        if isinstance(digest, FileNotFoundError) and options.ignore_missing:
            continue
        if isinstance(digest, OSError):
            warn(describe(digest))
            outcome, verdict = "unreadable", "FAILED open or read"
        else:
            outcome, verdict = ("right", "OK") if digest == entry.digest else ("wrong", "FAILED")
        counts[outcome] += 1
        if not options.status and not (options.quiet and outcome == "right"):
            shown = "".join(escaped(entry.name)) if "\n" in entry.name else entry.name
            write(f"{shown}: {verdict}\n")

    if not options.status:
        for outcome, (one, several) in _WARNINGS.items():
            if counts[outcome]:
                warn(f"WARNING: {counts[outcome]} {one if counts[outcome] == 1 else several}")
        if options.ignore_missing and not counts["right"]:
            warn(f"{name}: no file was verified")
    failed = counts["unreadable"] or counts["wrong"] or (options.strict and malformed)
    return bool(counts["right"]) and not failed
