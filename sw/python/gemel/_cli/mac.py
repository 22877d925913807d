"""`gemel mac`: makes and verifies HMAC, KMAC and CMAC tags."""

import hmac
import os
import re
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from .. import _constructors as hashes
from .._engine import Hasher, Library
from .._hash import Hash
from .._names import parse_hash, spelling_of
from ..hight import key_size
from .arguments import MAC_NAMES
from .checklist import Entry, format_line, list_lines, parse_line, verdict_line
from .filehash import Job, hash_files
from .keys import from_hex, read_key
from .output import describe, warn, write


class _Mac(NamedTuple):
    name: str
    start: Callable[[], Hasher]
    tag_size: int


def _keyed(options: Namespace, names: list[str]) -> _Mac:
    name, backend = spelling_of(options.algorithm), options.backend
    if options.length and options.length % 8:
        raise ValueError("--length is in bits, and must be a multiple of 8")
    kmac = re.fullmatch("kmac-?(128|256)", name)
    if options.customization is not None and not kmac:
        raise ValueError("--customization is for KMAC only")

    keyed: Hash
    if kmac:
        key, text = read_key(options, names, None), os.fsencode(options.customization or "")
        keyed = hashes.kmac(
            int(kmac[1]), key, digest_bits=options.length, customization=text, backend=backend
        )
    elif name == "hight-cmac":
        keyed = hashes.hight_cmac(read_key(options, names, key_size), backend)
    elif name.startswith(("hmac-lsh-", "hmac-sha3-")):
        inner = parse_hash(name.removeprefix("hmac-")).name
        keyed = hashes.hmac(inner, read_key(options, names, None), backend=backend)
    else:
        raise ValueError(f"unknown MAC {options.algorithm!r}; choose from {MAC_NAMES}")

    tag_size = options.length // 8 if options.length else keyed.digest_size
    if tag_size > keyed.digest_size:
        raise ValueError(
            f"--length: a tag of {keyed.name} has {8 * keyed.digest_size} bits at most"
        )
    return _Mac(keyed.name, keyed.copy, tag_size)


def _require_length(place: str, tag: bytes, mac: _Mac) -> None:
    """The flags set the length. If the tag did, a forger would send a single byte."""
    if len(tag) != mac.tag_size:
        lengths = f"the tag has {8 * len(tag)} bits, not {8 * mac.tag_size}"
        raise ValueError(f"{place}: {lengths}; --length gives the length that was agreed")


def _in_openssls_terms(place: str, entry: Entry, mac: _Mac) -> Entry:
    """`openssl dgst` labels a tag with its MAC, or for standard input with the hash alone."""
    label = spelling_of(entry.label)
    is_piped = entry.name == "stdin" and not label.startswith("hmac-")
    with suppress(ValueError):
        if is_piped or label.startswith("hmac-"):
            label = f"hmac-{parse_hash(label.removeprefix('hmac-')).name}"
    if label.replace("kmac-", "kmac") not in (mac.name, mac.name.removeprefix("hight-")):
        raise ValueError(f"{place}: the line says {entry.label}, but -a says {mac.name}")
    return entry._replace(name="-") if is_piped else entry


def _listed(name: str, mac: _Mac) -> list[Entry]:
    """Unlike a checksum list, this one has no line that may be passed over."""
    entries = []
    for number, line in list_lines(name):
        entry = parse_line(line)
        if entry and entry.label:
            entry = _in_openssls_terms(f"{name}: {number}", entry, mac)
        if not entry or name == entry.name == "-":
            raise ValueError(f"{name}: {number}: expected a tag in hex and a file's name")
        _require_length(f"{name}: {number}", entry.digest, mac)
        entries.append(entry)
    if not entries:
        raise ValueError(f"{name}: the list holds no tag")
    return entries


def run(options: Namespace) -> int:
    names = options.files or ["-"]
    mac = _keyed(options, names)
    verifying = options.check or options.verify is not None
    if options.quiet and not verifying:
        raise ValueError("the --quiet option is meaningful only when verifying tags")

    if options.check:
        entries = [entry for name in names for entry in _listed(name, mac)]
    elif options.verify is not None:
        if (given := from_hex(options.verify)) is None or len(names) != 1:
            raise ValueError("--verify takes a tag in hex, and goes with one file")
        _require_length("--verify", given, mac)
        entries = [Entry(names[0], given)]
    else:
        entries = [Entry(name, b"") for name in names]

    jobs = [Job(entry.name, mac.start) for entry in entries]
    status = 0
    for result, entry in zip(hash_files(jobs, Library(options.backend), options.jobs), entries):
        if isinstance(result, OSError):
            warn(describe(result))
            status = 1
        elif not verifying:
            write(format_line(Entry(entry.name, result[: mac.tag_size])))
        elif not hmac.compare_digest(result[: mac.tag_size], entry.digest):
            write(verdict_line(entry.name, "FAILED"))
            status = 1
        elif not options.quiet:
            write(verdict_line(entry.name, "OK"))
    return status
