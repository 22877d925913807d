"""Has GHDL turn VHDL into Verilog, which is all that the other tools read."""

import codecs
import re
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from gemel_base.designs.module import CONVERTED, USER_FOLDER, Overrides
from gemel_base.designs.vhdl_netlist import corrected, delayed_clocks, with_integer_generics
from gemel_base.designs.vhdl_tree import Tree
from gemel_base.errors import UsageError
from gemel_base.tools import require_tool

SUFFIXES = (".vhd", ".vhdl")

_OLDEST = 5
_SECONDS = 600
# In every tool's spelling, of which GHDL knows only some.
_HIDING = re.compile(
    rb"--[ \t]*(?:(?:pragma|synopsys|synthesis|xilinx|altera|exemplar|cadence)[ \t]+"
    rb"(?:translate|synthesis)|rtl_synthesis)[_ \t]+(off|on)\b",
    re.IGNORECASE,
)


def is_vhdl(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def ghdl_version() -> str:
    ghdl = require_tool("ghdl", f"VHDL needs GHDL {_OLDEST} or later, such as Debian 13's")
    said = subprocess.run([ghdl, "--version"], capture_output=True, text=True).stdout
    if not (version := re.match(r"GHDL ((\d+)\S*)", said)):
        raise UsageError(f"{ghdl} does not say its version")
    if int(version[2]) < _OLDEST:
        raise UsageError(
            f"{ghdl} is GHDL {version[1]}, and VHDL needs {_OLDEST} or later: an older one can "
            "silently drop `when others` from the Verilog that it writes"
        )
    return version[1]


def heading(module: str, parameters: Sequence[str]) -> str:
    unset = ", ".join(f"parameter {name} = 'x" for name in parameters)
    return f"{module} #({unset})" if unset else module


class Vhdl:
    """A copy of the user's files, in a folder in which GHDL runs."""

    def __init__(self, libraries: Mapping[str, Sequence[Path]], standard: str, folder: Path):
        ghdl_version()
        self._folder, self._standard, self._arguments = folder, standard, list[str]()
        self.origins: dict[str, Path] = {}
        self.files: dict[str, bytes] = {}
        self._libraries: dict[str, str] = {}  # by file
        self.doubts: list[str] = []  # where a simulator would see another circuit
        for library, paths in libraries.items():
            self._arguments.append(f"--work={library}")
            for path in dict.fromkeys(path.resolve(strict=True) for path in paths):
                self._arguments.append(name := f"{USER_FOLDER}/vhdl/{len(self.files)}.vhd")
                self.origins[name] = path
                text = path.read_bytes().removeprefix(codecs.BOM_UTF8)
                self.files[name] = _HIDING.sub(rb"-- pragma translate_\1", text)
                self._libraries[name] = library
        self._write(self.files)
        self.entities = {
            entity.lower(): name
            for name in self.files
            for entity in re.findall(r"^entity (\w+)", self._run("-f", name).stdout, re.MULTILINE)
        }

    def _write(self, files: Mapping[str, bytes]) -> None:
        for name, text in files.items():
            (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self._folder / name).write_bytes(text)

    def _in_users_terms(self, line: str) -> str:
        return re.sub(rf"{USER_FOLDER}/vhdl/\d+\.vhd", lambda m: str(self.origins[m[0]]), line)

    def _run(self, command: str, *arguments: str) -> subprocess.CompletedProcess[str]:
        options = [f"--std={self._standard}", "-fsynopsys", "-frelaxed", "--mb-comments"]
        try:
            done = subprocess.run(
                ["ghdl", command, *options, "-fno-caret-diagnostics", *arguments],
                cwd=self._folder,
                capture_output=True,
                encoding="latin-1",
                timeout=_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise UsageError(f"GHDL timed out after {_SECONDS} s") from None
        if done.returncode:
            said = done.stderr.strip().splitlines() or [f"it ended with status {done.returncode}"]
            errors = [line for line in said if re.search(r"error:|^raised|^Exception", line)]
            cause = (errors or said)[0].replace(" (use --latches)", "")
            if "GHDL Bug" in done.stderr + done.stdout:
                raise UsageError(f"GHDL itself has crashed ({cause}); a later version may not")
            raise UsageError(f"GHDL cannot convert it: {self._in_users_terms(cause)}")
        return done

    def _synthesized(self, entity: str, generics: Overrides) -> subprocess.CompletedProcess[str]:
        options = ["--out=verilog", "--no-formal", "-Wsensitivity"]
        options += [f"-g{name}={value}" for name, value in generics.items()]
        return self._run("--synth", *options, *self._arguments, "-e", entity)

    def _trees(self, entity: str) -> dict[str, Tree]:
        """By library, of the files that the entity needs."""
        with tempfile.TemporaryDirectory() as index:
            options, files = [f"--workdir={index}", f"-P{index}"], dict[str, list[str]]()
            for library in dict.fromkeys(self._libraries.values()):
                own = [name for name in self.files if self._libraries[name] == library]
                self._run("-i", *options, f"--work={library}", *own)
            library = self._libraries[self.entities[entity.lower()]]
            order = self._run("--elab-order", *options, f"--work={library}", "--libraries", entity)
            for name in filter(self.files.__contains__, dict.fromkeys(order.stdout.split())):
                files.setdefault(self._libraries[name], []).append(name)
            return {
                library: Tree(
                    self._run("--file-to-xml", *options, f"--work={library}", *own).stdout, own
                )
                for library, own in files.items()
            }

    def _prepared(self, entity: str) -> list[Tree]:
        """Rewrites the copy where GHDL would misread it, and gives the trees of the result."""
        trees = self._trees(entity)
        files = {
            name: tree.with_wide_comparisons(name, text)
            for name, text in self.files.items()
            if (tree := trees.get(self._libraries[name]))
        }
        if not files.items() <= self.files.items():
            self.files |= files
            self._write(files)
            trees = self._trees(entity)
        return list(trees.values())

    def _hidden_logic(self, entity: str, generics: Overrides, verilog: str) -> Iterator[str]:
        """Code that only a simulator reads may hold nothing but assertions."""
        hidden = {
            name: found for name, text in self.files.items() if (found := _HIDING.search(text))
        }
        if not hidden:
            return
        self._write({name: _HIDING.sub(b"--", self.files[name]) for name in hidden})
        try:
            same = _essence(self._synthesized(entity, generics).stdout) == _essence(verilog)
        except UsageError:
            same = False
        self._write(self.files)
        if not same:
            places = (
                f"{self.origins[name]}:{len(found.string[: found.end()].splitlines())}"
                for name, found in hidden.items()
            )
            yield f"{', '.join(places)}: a simulator reads more than assertions under this pragma"

    def holds(self, unit: str) -> bool:
        """Whether the files seem to instantiate an entity or a module of that name."""
        instance = rf"(?i):\s*(entity\s+\w+\.|component\s+)?{re.escape(unit)}\b[\w\s()]*\bmap\b"
        return any(re.search(instance.encode(), text) for text in self.files.values())

    def generic(self, entity: str, name: str, value: int) -> str:
        """A Verilog parameter's value, as VHDL writes it."""
        text = re.sub(r"--.*", "", self.files[self.entities[entity.lower()]].decode("latin-1"))
        declared = rf"\bentity\s+{entity}\s+is\b.*?\b{name}\b[\w\s,]*:\s*(?:in\s+)?(\w+)"
        kind = found[1].lower() if (found := re.search(declared, text, re.I | re.S)) else ""
        if kind not in ("integer", "natural", "positive", "boolean"):
            raise UsageError(f"Verilog sets {name} of {entity}, which is no integer or boolean")
        return str(bool(value) if kind == "boolean" else value).lower()

    def convert(self, entity: str, generics: Overrides, parameters: Sequence[str] = ()) -> Path:
        """The module has that name, in that case. It takes the `parameters`, and ignores them."""
        trees = self._prepared(entity)
        done = self._synthesized(entity, generics)
        warnings = (line for line in done.stderr.splitlines() if "-Wsensitivity" in line)
        warnings = (line for line in warnings if "warning: extra signal" not in line)
        self.doubts += [self._in_users_terms(line.partition(" [-W")[0]) for line in warnings]
        self.doubts += self._hidden_logic(entity, generics, done.stdout)
        self.doubts += [self._in_users_terms(d) for tree in trees for d in tree.doubts(done.stderr)]
        self.doubts += delayed_clocks(done.stdout)
        verilog = corrected(done.stdout, {each for tree in trees for each in tree.signed_resizes()})
        for tree in trees:
            verilog = with_integer_generics(verilog, tree.integer_generics())
        # Two conversions may each have their own copy of one part.
        *parts, own = re.findall(r"^module (\S+)", done.stdout, re.MULTILINE)
        names = {part: f"{entity}_{part}" for part in parts}
        names[own] = heading(entity, parameters)
        verilog = re.sub(
            r"^(module |  )(\S+)(?=$| \S+ \($)",
            lambda m: m[1] + names.get(m[2], m[2]),
            verilog,
            flags=re.MULTILINE,
        )
        (path := self._folder / f"{entity}{CONVERTED}").write_text(verilog, encoding="latin-1")
        return path


def _essence(verilog: str) -> str:
    """Without its places, and with GHDL's own names numbered as they come."""
    numbers: dict[str, str] = {}
    return re.sub(
        r"(?<![a-z\d])n\d+",
        lambda name: numbers.setdefault(name[0], f"n{len(numbers)}"),
        re.sub(r"\s*/\*.*\*/", "", verilog),
    )
