"""What the readers yield. An answer is None in a request file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

# A Monte Carlo chain has this many checkpoints, with this many computations before each.
CHECKPOINTS, ITERATIONS = 100, 1000


@dataclass(frozen=True)
class Location:
    """Where a case stands: a range of lines or, in JSON, a line and the test's label."""

    path: Path
    line: int = 0
    last_line: int = 0
    label: str = ""

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.path, self.line, self.label) if part)


NOWHERE = Location(Path())


def shortened(text: str) -> str:
    """A file's own words, fit for a message."""
    return text if len(text) <= 40 else f"{text[:37]}..."


class VectorFileError(ValueError):
    """A malformed file."""

    def __init__(self, where: Location, problem: str) -> None:
        super().__init__(f"{where}: {problem}")
        self.where = where
        self._problem = problem

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.where, self._problem)


@dataclass(frozen=True)
class Skipped:
    """A case, or a whole file, that Gemel cannot run."""

    where: Location
    reason: str


@dataclass(frozen=True)
class HashCase:
    """A hash, XOF or MAC of one message.

    `algorithm` is a name that `gemel.new` takes, or one of `cshakeN`, `kmacN`, `kmacxofN`,
    `hmac-HASH`, `hight-cmac`, `keccak-224|384|512` and the plain sponge `keccak-rR-cC`.
    """

    where: Location
    algorithm: str
    message: bytes
    message_bits: int
    output_bits: int
    expected: bytes | None
    key: bytes = b""
    function_name: bytes = b""
    customization: bytes = b""
    domain: int = 0x1F  # TurboSHAKE's D
    offset: int = 0  # bytes of output that come before `expected`
    valid: bool | None = True  # False: `expected` is a forgery. None: the request asks which.
    # Set only if a KMAC key ends inside a byte. KMAC encodes this length, and absorbs all of `key`.
    key_bits: int | None = None


@dataclass(frozen=True)
class LongHashCase:
    """A message too long to hold: `piece`'s message, `repeat` times over, gives its answer."""

    where: Location
    piece: HashCase
    repeat: int

    @property
    def algorithm(self) -> str:
        return self.piece.algorithm


@dataclass(frozen=True)
class HashMonteCase:
    """One checkpoint of a hash's Monte Carlo chain: 1000 hashes from `seed`."""

    where: Location
    algorithm: str
    seed: bytes
    expected: bytes | None
    output_range: tuple[int, int] = (0, 0)  # SHAKE's shortest and longest output, in bytes
    first_length: int = 0  # and the length of this checkpoint's first output
    procedure: str = "nist"  # "kcmvp" hashes a window of digests; see also `HashChainCase`


class Checkpoint(NamedTuple):
    where: Location
    expected: bytes | None
    bits: int


@dataclass(frozen=True)
class HashChainCase:
    """A whole Monte Carlo chain, for where a checkpoint alone does not determine the next.

    `procedure` is "nist", "kcmvp", ACVP's "alternate", or the SHA-3 "competition"'s.
    """

    where: Location
    algorithm: str
    procedure: str
    seed: bytes
    checkpoints: tuple[Checkpoint, ...]
    output_bits: range = range(0)  # the lengths that an XOF's outputs can have


@dataclass(frozen=True)
class CipherCase:
    """One HIGHT message. `algorithm` is `hight-MODE`; CFB carries its segment, as in `hight-cfb8`.

    `iv` is None in ECB. `bits` is the length of each text; only in CFB1 can it end inside a
    byte, which then fills from the top.
    """

    where: Location
    algorithm: str
    key: bytes
    iv: bytes | None
    plaintext: bytes | None
    ciphertext: bytes | None
    bits: int


@dataclass(frozen=True)
class CipherMonteCase:
    """One checkpoint of a HIGHT Monte Carlo chain: the 1000th output from `start`'s inputs."""

    where: Location
    start: CipherCase
    following: CipherCase | None  # the next checkpoint, whose inputs this one determines

    @property
    def algorithm(self) -> str:
        return self.start.algorithm


Case = (
    HashCase | LongHashCase | HashMonteCase | HashChainCase | CipherCase | CipherMonteCase | Skipped
)
