"""One file on its way to becoming cases, and the limits that keep its time and memory in bounds."""

import gzip
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Literal

from ._cases import (
    CHECKPOINTS,
    ITERATIONS,
    Case,
    CipherCase,
    CipherMonteCase,
    HashCase,
    HashChainCase,
    HashMonteCase,
    Location,
    LongHashCase,
    VectorFileError,
)
from ._naming import Claims

BitOrder = Literal["low", "high"]

MAX_FILE_BYTES = 256 << 20
MAX_GZIP_BYTES = 64 << 20  # once unpacked
MAX_LINES = 1_000_000
MAX_CASES = 250_000
MAX_VALUE_BYTES = 64 << 20
# A few characters can ask for a long value, or for one value many times.
MAX_GROWTH_BYTES = 128 << 20
# Of repeated messages and Monte Carlo chains. ACVP's four large messages come to 15 GiB.
MAX_WORK_BYTES = 16 << 30
_LEAST_ITERATION_BYTES = 1 << 10


@dataclass(frozen=True)
class Choices:
    """What the user settled. None leaves it to the file."""

    algorithm: str | None = None
    byte_order: Literal["kisa", "printed"] = "kisa"
    bit_order: BitOrder | None = None
    monte: Literal["nist", "kcmvp"] | None = None
    answers: Path | None = None


def unpacked_name(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def suffix_of(path: Path) -> str:
    return unpacked_name(path).suffix.lower()


@dataclass(frozen=True)
class Source:
    """Bytes that are not UTF-8, such as a comment in CP949, are kept in `text` as surrogates."""

    path: Path
    text: str
    newline: str

    @classmethod
    def load(cls, path: Path) -> "Source":
        is_packed = unpacked_name(path) != path
        limit, where = MAX_GZIP_BYTES if is_packed else MAX_FILE_BYTES, Location(path)
        opener = gzip.open if is_packed else open
        chunks, size = [], 0
        try:
            with opener(path, "rt", encoding="utf-8-sig", errors="surrogateescape") as stream:
                for chunk in iter(partial(stream.read, 1 << 20), ""):
                    if "\0" in chunk:
                        problem = "not UTF-8 text; if it is UTF-16, save it as UTF-8"
                        raise VectorFileError(where, problem)
                    if (size := size + len(chunk)) > limit:
                        raise VectorFileError(where, f"larger than {limit >> 20} MiB")
                    chunks.append(chunk)
                newline = "\r\n" if stream.newlines == "\r\n" else "\n"
        except (gzip.BadGzipFile, zlib.error, EOFError) as error:
            raise VectorFileError(where, f"not a whole gzip file: {error}") from None
        return cls(path, "".join(chunks), newline)

    @cached_property
    def lines(self) -> list[str]:
        """Without their indents. Line n is at n - 1."""
        if self.text.count("\n") > MAX_LINES:
            raise VectorFileError(Location(self.path), f"more than {MAX_LINES} lines")
        return [line.strip() for line in self.text.split("\n")]

    @cached_property
    def name_claims(self) -> Claims:
        return Claims.of(unpacked_name(self.path).stem, Location(self.path))


@dataclass
class Reading:
    source: Source
    choices: Choices
    is_request: bool = False
    cases: list[Case] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # conventions that the user should know of
    # In a request: from the solved form of each case to the response's text.
    respond: Callable[[list[list[Case]]], str] | None = None
    open_choices: set[str] = field(default_factory=set)  # those that made a difference
    high_outputs: set[Location] = field(default_factory=set)  # to go back to the high bits
    _value_bytes: int = 0
    _generated_bytes: int = 0
    _work_bytes: int = 0

    def add(self, case: Case) -> None:
        if len(self.cases) == MAX_CASES:
            raise VectorFileError(case.where, f"more than {MAX_CASES} cases")
        self.spend(case.where, _value_bytes(case))
        self._work_bytes += _work_bytes(case)
        if self._work_bytes > MAX_WORK_BYTES:
            problem = f"the file asks for over {MAX_WORK_BYTES >> 30} GiB of hashing in all"
            raise VectorFileError(case.where, problem)
        if isinstance(case, CipherCase):
            self.open_choices.add("byte_order")
        self.cases.append(case)

    def spend(self, where: Location, size: int) -> None:
        self._value_bytes += size
        _require_little_growth(where, self._value_bytes - 2 * len(self.source.text))

    def reserve(self, where: Location, size: int) -> None:
        """For a value that is yet to be generated."""
        self._generated_bytes += size
        _require_little_growth(where, self._generated_bytes)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def assume(self, where: Location, question: str, answer: str, flag: str) -> None:
        """A wrong assumption fails a known answer in plain sight, but would spoil a response."""
        if self.is_request:
            raise VectorFileError(where, f"the file does not settle {question}; give {flag}")
        self.note(f"the file does not settle {question}: {answer} ({flag} chooses)")


def _require_little_growth(where: Location, size: int) -> None:
    if size > MAX_GROWTH_BYTES:
        problem = f"repeated and generated values come to over {MAX_GROWTH_BYTES >> 20} MiB"
        raise VectorFileError(where, problem)


def _value_bytes(case: Case) -> int:
    if isinstance(case, LongHashCase):
        return _value_bytes(case.piece)
    if isinstance(case, HashCase):
        inputs = (case.message, case.key, case.function_name, case.customization)
        return sum(map(len, inputs)) + case.offset + case.output_bits // 8
    if isinstance(case, CipherCase):
        return 2 * case.bits // 8
    return 0


def _work_bytes(case: Case) -> int:
    if isinstance(case, LongHashCase):
        return len(case.piece.message) * case.repeat
    if isinstance(case, HashChainCase):
        checkpoints, size = len(case.checkpoints), max(len(case.seed), case.output_bits.stop // 8)
    elif isinstance(case, HashMonteCase):
        checkpoints = CHECKPOINTS if case.expected is None else 1
        size = case.output_range[1]
    elif isinstance(case, CipherMonteCase):
        checkpoints, size = CHECKPOINTS if case.start.ciphertext is None else 1, 0
    else:
        return 0
    return checkpoints * ITERATIONS * max(size, _LEAST_ITERATION_BYTES)
