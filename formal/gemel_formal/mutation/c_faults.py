"""Faults in the C: an assigned value is changed, always or only sometimes, or a test is inverted.

No tool here can show two C programs equivalent, short of the proofs that are being measured. So a
fault is kept only if it is certainly a bug: the library's C tests must fail with it. For that, a
rare fault fires on a value that its expression takes in those tests. The proofs are told nothing.
"""

import json
import random
import re
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from gemel_formal.engine.verdicts import NotProved
from gemel_formal.mutation.fault import Fault, Fires, bug_at
from gemel_formal.planted import Bug
from gemel_formal.proof import Proof, Tier
from gemel_formal.software.kernels import compilers
from gemel_formal.software.kernels.code import LIBRARY
from gemel_formal.software.kernels.compilers import SW

_TESTS = SW / "tests/c"
_TEST_SECONDS = 20
_NOT_CODE = re.compile(r"/\*.*?\*/|\"(?:\\.|[^\"])*\"|^#(?:.*?[^\\])??$", re.DOTALL | re.MULTILINE)
_OPENINGS = re.compile(r"(?P<test>\bif \()|(?<![=!<>])=\s+")

# Around an expression {}: `change` acts on 32 of its bits. `v ^ v` keeps pointers out.
_ON_A_WORD = (
    "({{ __auto_type v_ = ({{}}); unsigned w_;"
    ' _Static_assert(sizeof(v_ ^ v_) && sizeof v_ >= {least}, "");'
    " __builtin_memcpy(&w_, (char *)&v_ + 4 * {lane} % sizeof v_, 4); {change};"
    " __builtin_memcpy((char *)&v_ + 4 * {lane} % sizeof v_, &w_, 4); v_; }})"
)
# Large values are data, and small ones are lengths and indices.
_SHOW = (
    "static unsigned long n_; if (w_ >> 24 && ~w_ >> 24 && (n_++, !(n_ & (n_ - 1))))"
    ' __builtin_printf("took %x\\n", w_)'
)


def _end_of_expression(code: str, start: int) -> int:
    depth = 0
    for end in range(start, len(code)):
        depth += (code[end] in "([{") - (code[end] in ")]}")
        if depth < 0 or (depth == 0 and code[end] in ",;"):
            return end
    return start


def _sites(text: str) -> Iterator[tuple[slice, bool]]:
    """Each with whether it is the test of an `if`. Those that make no sense will not compile."""
    code = _NOT_CODE.sub(lambda found: " " * len(found[0]), text)
    for found in _OPENINGS.finditer(code):
        if code[found.end()] != "{":
            yield slice(found.end(), _end_of_expression(code, found.end())), bool(found["test"])


@dataclass(frozen=True)
class Tests:
    """The C tests of what the library computes, ready to link with the faulty files."""

    objects: Mapping[Path, Path]  # by source
    names: Sequence[str]

    @staticmethod
    def build(folder: Path) -> "Tests":
        entries = json.loads(LIBRARY.with_name("compile_commands.json").read_text())
        outputs = ((Path(e["file"]), Path(e["directory"], e["output"])) for e in entries)
        objects = {source: output for source, output in outputs if "gemel_objects" in str(output)}
        for source in sorted(_TESTS.glob("*.c")):
            objects[source] = folder / f"{source.stem}.o"
            compilers.run("cc", *compilers.options(SW), "-c", source, "-o", objects[source])
        # Those that run ONCE are about bad calls and the tables, which no proof claims.
        rows = re.findall(r"^ +TEST\((\w+), (.*)\)", (_TESTS / "main.c").read_text(), re.MULTILINE)
        return Tests(objects, [name for name, how in rows if not re.search("ONCE|LONG", how)])

    def run(self, sources: Sequence[str], bug: Bug, folder: Path) -> tuple[str, str] | None:
        """The first that fails, if any, and what they print. None if the fault does not compile."""
        root, program = compilers.source_tree(bug, folder), folder / "tests"
        sound = {SW / source for source in sources}
        parts = [root / source for source in sources]
        parts += [output for file, output in self.objects.items() if file not in sound]
        try:
            compilers.run("cc", *compilers.options(root, "-O1"), *parts, "-o", program)
        except NotProved:
            return None
        printed = ""
        for name in self.names:
            try:
                done = subprocess.run([program, name], capture_output=True, timeout=_TEST_SECONDS)
            except subprocess.TimeoutExpired:
                return None  # a proof could only time out too, which would show nothing
            printed += done.stdout.decode(errors="replace")
            if done.returncode:
                return name, printed
        return "", printed


@dataclass(frozen=True)
class Source:
    """A file of the library, with the headers that it reads from the same folder of sw/."""

    name: str
    file: str  # within sw/
    proofs: Sequence[Proof]
    tests: Tests

    def _files(self) -> list[Path]:
        rule = compilers.run("cc", *compilers.options(SW), "-MM", SW / self.file)
        names = re.findall(r"(?:\\ |\S)+\.[ch]\b", rule)
        paths = {Path(name.replace("\\ ", " ")).resolve() for name in names}
        return sorted(path for path in paths if path.is_relative_to(SW / Path(self.file).parts[0]))

    def draw(self, fires: Fires, dice: random.Random, folder: Path) -> Fault | None:
        texts = {str(path.relative_to(SW)): path.read_text() for path in self._files()}
        sites = [
            (name, span, is_test)
            for name, text in texts.items()
            for span, is_test in _sites(text)
            if fires is Fires.ALWAYS or not is_test
        ]
        if not sites:
            return None
        (name, span, is_test), lane = dice.choice(sites), dice.randrange(16)

        def planted(wrong: str, effect: str) -> Bug:
            return bug_at(name, texts[name], span, wrong, effect)

        def on_a_word(change: str) -> str:
            least = 16 if fires is Fires.LANE else 4
            return _ON_A_WORD.format(least=least, lane=lane, change=change)

        if fires is Fires.ALWAYS:
            bug = planted("!({})", "is inverted") if is_test else planted("(({}) ^ 1)", "is XOR 1")
        elif fires is Fires.LANE:
            bug = planted(on_a_word("w_ ^= 1"), "has a bit inverted in one lane")
        else:
            shown = self.tests.run([self.file], planted(on_a_word(_SHOW), ""), folder / "show")
            if not (values := re.findall(r"took (\w+)", shown[1] if shown else "")):
                return None
            value = dice.choice(values)
            effect = f"has a bit inverted if a word of it is {value}"
            bug = planted(on_a_word(f"w_ ^= w_ == 0x{value}u"), effect)
        outcome = self.tests.run([self.file], bug, folder / "test")
        if outcome and outcome[0] and Path(name).match("src/*.h"):
            # The proofs see it in every file, where it may be harmless, as a new magic number is.
            every = [f"src/{path.name}" for path in SW.glob("src/*.c")]
            outcome = self.tests.run(every, bug, folder / "everywhere")
        if not outcome or not (failed := outcome[0]):
            return None

        # To save time, the proofs about the same thing as the failed test go first.
        def likelihood(proof: Proof) -> tuple[int, int]:
            return proof.tier is Tier.ALL, -sum(
                w in proof.target.lower() for w in failed.split("_")
            )

        return Fault(self.name, bug, sorted(self.proofs, key=likelihood))

    def is_well_formed(self, fault: Fault, folder: Path) -> bool:
        """It has compiled with cc, but the proofs also need clang to take it."""
        root = compilers.source_tree(fault.bug, folder)
        try:
            compilers.run("clang", *compilers.options(root), "-fsyntax-only", root / self.file)
        except NotProved:
            return False
        return True

    def is_equivalent(self, fault: Fault, folder: Path) -> bool:
        return False
