"""The library's table of kernels, for any target."""

import platform
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from gemel_base.errors import UsageError
from gemel_formal.engine.logic.bits import Bits, join, split
from gemel_formal.software.kernels.compilers import SW, clang

SCHEDULE_BITS = 8 * 136
HOST = "aarch64" if platform.machine() == "aarch64" else "x86-64"


def _enumeration(name: str) -> dict[str, int]:
    """One of dispatch.h, whose members each have a bit."""
    members = re.findall(rf"enum {name} {{([^}}]*)", (SW / "src/dispatch.h").read_text())[0]
    return {member: int(value) for member, value in re.findall(r"(\w+) = ([1-9]\d*)", members)}


FEATURES, MODELS = _enumeration("cpu_feature"), _enumeration("cpu_model")


@dataclass(frozen=True)
class Kernel:
    name: str
    source: str
    primitive: str
    backend: str
    lanes: int
    constant_time: bool
    target: str
    chained: bool  # whether it has the entry for CBC encryption
    features: frozenset[str]
    models: frozenset[str]
    # By model, and under the empty name for all others.
    fewest_inputs: Mapping[str, int] = field(hash=False)

    @property
    def family(self) -> str:
        return self.primitive.rstrip("0123456789")

    @property
    def word_width(self) -> int:
        size = int(self.primitive.removeprefix(self.family) or 8)
        return size // {"LSH": 8, "KECCAK": 25, "HIGHT": 1}[self.family]

    @property
    def state_bits(self) -> int:
        """Of one lane."""
        return {"LSH": 16, "KECCAK": 25, "HIGHT": 0}[self.family] * self.word_width

    def entry(self, decrypt: bool = False) -> str:
        if self.family != "HIGHT":
            return f"gemel_{self.name}"
        return f"gemel_{self.name}_{'decrypt' if decrypt else 'encrypt'}"

    @property
    def chained_entry(self) -> str:
        return f"gemel_{self.name}_cbc"

    def interleave(self, states: Sequence[Bits]) -> Bits:
        """Word i of lane k is word i * lanes + k."""
        if self.lanes == 1:
            return states[0]
        return join(map(join, zip(*(split(state, self.word_width) for state in states))))

    def separate(self, interleaved: Bits) -> list[Bits]:
        if self.lanes == 1:
            return [interleaved]
        words = split(interleaved, self.word_width)
        return [join(words[lane :: self.lanes]) for lane in range(self.lanes)]


def _members(text: str, known: Mapping[str, int]) -> frozenset[str]:
    """Of a set that is written as names with | between them, or as the complement of that."""
    text = {"0": "", "NONE": "", "ANY": "~"}.get(text, text)
    names = frozenset(re.findall(r"\w+", text))
    if not re.fullmatch(r"~?\w*|~\([\w |]+\)|[\w |]+", text) or not names <= set(known):
        raise UsageError(f"kernels.def: cannot read the set {text}")
    return frozenset(known) - names if text.startswith("~") else names


@cache
def kernels(target: str) -> list[Kernel]:
    table = clang(target, "-E", "-P", "-DCHAINED=CHAINED", "-x", "c", SW / "src/kernels.def")
    rows = []
    for kind, row in re.findall(r"^(\w+)\((.*)\)", table, re.MULTILINE):
        name, source, primitive, backend, features, lanes, fewest, safe, models, _ = (
            x.strip(' "') for x in row.split(",")
        )
        facts = (int(lanes), safe == "1", target, kind == "CHAINED")
        inputs = {"": int(fewest.split()[0])}
        inputs |= {model: int(n) for model, n in re.findall(r"ON_(\w+)\((\d+)\)", fewest)}
        cpus = _members(features, FEATURES), _members(models, MODELS), inputs
        rows.append(Kernel(name, source, primitive, backend, *facts, *cpus))
    return rows


@cache
def backends(target: str) -> dict[str, frozenset[str]]:
    """By name, each with the features that it needs."""
    table = clang(
        target, "-E", "-P", "-include", SW / "src/platform.h", "-xc", SW / "src/backends.def"
    )
    rows = re.findall(r'^BACKEND\(\w+, *"(.*?)", *(.*?),', table, re.MULTILINE)
    return {name: _members(features, FEATURES) for name, features in rows}
