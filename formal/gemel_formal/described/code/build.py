"""Compiles a description's sources, with their harness, into the forms that a proof can run."""

import platform
import re
import shutil
import subprocess
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.software import MACHINE_CODE, Language, written_in
from gemel_base.errors import UsageError, unknown
from gemel_base.tools import ToolError, require_tool, run_tool
from gemel_formal.described.code import harness
from gemel_formal.engine.code.aarch64 import interpreter as aarch64
from gemel_formal.engine.code.llvm import interpreter as llvm
from gemel_formal.engine.code.llvm.syntax import Module
from gemel_formal.engine.code.llvm.writers import written_elsewhere
from gemel_formal.engine.code.machine import Machine
from gemel_formal.engine.code.program import Program
from gemel_formal.engine.code.x86 import interpreter as x86
from gemel_formal.engine.logic.bits import Logic
from gemel_formal.engine.verdicts import NotProved

AS_WRITTEN, OPTIMISED, AS_GIVEN, LINKED = "as written", "once optimised", "as IR", "as machine code"

# The interpreter finds bad accesses, misalignment and division by zero by itself.
_CHECKS = "signed-integer-overflow,shift,array-bounds,bool,builtin,nonnull-attribute"
_SANITIZE = (f"-fsanitize={_CHECKS}", "-fsanitize-minimal-runtime", "-fno-sanitize-recover=all")
# With -O2 but no passes, the IR is the source's own, and still says when each variable exists.
_NO_PASSES = ("-O2", "-Xclang", "-disable-llvm-passes")
_TO_IR = ("-Wno-everything", "-Werror=unsequenced", "-gline-tables-only", "-S", "-emit-llvm")
_RUNS_BEFORE_MAIN = re.compile(r'^@llvm\.global_ctors |section "\.(\w*init_array|ctors)', re.M)
_BESIDE_A_LIBRARY = "-Ttext-segment=0x40000000"


@dataclass(frozen=True)
class Code:
    form: str
    method: str
    # Its writable globals may hold anything when a call begins.
    machine: Callable[[Logic], Machine]
    primitive: str  # that function's symbol
    module: Module | None = None
    has_constructors: bool = False
    sees_addresses: bool = True  # it may take a pointer as a number


def forms_of(design: Design) -> list[str]:
    """C as it is written still shows its faults, and once optimised shows what a compiler adds."""
    files = design.description.files
    if written_in(files, *MACHINE_CODE):
        return [LINKED]
    return [AS_GIVEN] if written_in(files, Language.IR) else [AS_WRITTEN, OPTIMISED]


def options(design: Design) -> list[str]:
    files = design.description.files
    folders = (f"-I{folder.absolute()}" for folder in files.include)
    chosen = ["-O2", *design.description.software.flags, *folders]
    return chosen + [f"-D{name}={value}" for name, value in files.defines.items()]


def gnu_tool(design: Design, name: str) -> str:
    """The system's own if it is for the target, or else a cross tool."""
    processor = design.description.software.target.replace("-", "_")
    names = [name] if platform.machine() == processor else []
    names += [f"{processor}{vendor}-linux-gnu-{name}" for vendor in ("-conda", "")]
    return next(filter(shutil.which, names), None) or require_tool(names[-1], "install it")


def _target_options(design: Design) -> list[str]:
    """Clang has no headers of its own for C++ or for another processor, so it borrows GCC's."""
    if design.description.software.target == "x86-64" and not harness.is_cxx(design):
        return []
    compiler = gnu_tool(design, "g++" if harness.is_cxx(design) else "gcc")
    triple, root, library = (
        subprocess.run([compiler, query], capture_output=True, text=True).stdout.strip()
        for query in ("-dumpmachine", "-print-sysroot", "-print-libgcc-file-name")
    )
    borrowed = [f"--sysroot={root or '/'}", f"--gcc-install-dir={Path(library).parent}"]
    return ["--no-default-config", f"--target={triple}", *borrowed]


def _run(command: Sequence[str | Path], folder: Path, what: str = "compile") -> None:
    try:
        run_tool(command, log := folder / f"{what}.log")
    except ToolError as error:
        raise UsageError(f"it does not {what}: {error.cause} (see {log})") from None


def _symbol(design: Design, functions: Iterable[str]) -> str:
    """The primitive's, which C++ or Rust may have mangled, and an optimiser given a suffix."""
    name, functions = design.description.software.primitive, list(functions)
    if not name or name in functions:
        return name
    pattern = rf"_[ZR]\w*?{len(name)}{re.escape(name)}.*|{re.escape(name)}\..*"
    match [each for each in functions if re.fullmatch(pattern, each)]:
        case [symbol]:
            return symbol
        case []:
            raise unknown("primitive", name, [f for f in functions if "gemel_" not in f][:40])
        case several:
            raise UsageError(f"primitive may be any of {', '.join(several)}; name one of them")


def _kept_apart(design: Design, text: str) -> str:
    """The IR, with the primitive's definition made so that no pass inlines or changes it."""
    name = design.description.software.primitive
    defined = re.findall(r"^define [^@]*@([\w.$]+)\(", text, re.MULTILINE)
    if not (name and any(name in each for each in defined)):
        return text

    def weak(found: re.Match[str]) -> str:
        start = re.sub(r"\b(internal|linkonce_odr|weak_odr|available_externally) ", "", found[1])
        attributes = re.findall(rf"^attributes #{found[2]} = {{ (.*) }}", text, re.MULTILINE)[0]
        return f"define weak {start}noinline {attributes.replace('alwaysinline', '')}"

    symbol = re.escape(_symbol(design, defined))
    return re.sub(rf"^define ([^@]*@{symbol}\(.*? )#(\d+)", weak, text, flags=re.MULTILINE)


def _harness_ir(design: Design, folder: Path, *flags: str) -> Path:
    """Before any pass has run."""
    command = ["clang", *_target_options(design), *options(design), *flags]
    _run([*command, *_TO_IR, harness.write(design, folder), "-o", "harness.ll"], folder)
    return folder / "harness.ll"


def _optimise(design: Design, folder: Path, output: str, *flags: str) -> None:
    plain = _harness_ir(design, folder, *_NO_PASSES[1:], *flags)
    plain.write_text(_kept_apart(design, plain.read_text()))
    command = ["clang", *_target_options(design), *options(design), *flags, "-Wno-everything"]
    _run([*command, plain, "-o", output], folder)


def _from_ir(design: Design, form: str, folder: Path) -> Code:
    if form == OPTIMISED:
        _optimise(design, folder, "optimised.ll", "-S", "-emit-llvm")
        units = [(folder / "optimised.ll").read_text()]
    else:
        units = [_harness_ir(design, folder, *_NO_PASSES, *_SANITIZE).read_text()]
    units += [path.read_text() for path in written_in(design.description.files, Language.IR)]
    text, module = "\n".join(units), Module(*units)
    if re.search(r'^module asm "(?!\.globl _ZSt21ios_base_library_initv")', text, re.MULTILINE):
        raise NotProved("assembly outside a function is not modelled; give it as a .S file")
    written = written_elsewhere(module, ())

    def machine(logic: Logic) -> Machine:
        made = llvm.Interpreter(module, logic, allow_tables=True)
        made.as_written, made.shares_globals, made.written = form == AS_WRITTEN, True, written
        return made

    compiler = " ".join(re.findall(r"(clang|rustc) version (\d+\.\d+)", text)[-1])
    primitive, early = _symbol(design, module.functions), bool(_RUNS_BEFORE_MAIN.search(text))
    return Code(form, f"IR, {compiler}", machine, primitive, module, early, "ptrto" in text)


def _linked(design: Design, folder: Path) -> Code:
    files, software = design.description.files, design.description.software
    # Without sibling calls, each function that the harness calls also returns to it.
    _optimise(design, folder, "harness.o", "-c", "-fPIC", "-fno-optimize-sibling-calls")
    objects: list[str | Path] = ["harness.o"]
    for number, path in enumerate(written_in(files, Language.ASSEMBLY)):
        objects.append(f"{number}.o")
        command = ["clang", *_target_options(design), *options(design), "-Wno-everything"]
        _run([*command, "-c", path, "-o", objects[-1]], folder)
    objects += ["--start-group", *written_in(files, Language.OBJECT), "--end-group"]
    (folder / "exports").write_text("{ global: gemel_*; local: *; };\n")
    link = ["-shared", "--version-script=exports", "--gc-sections", "--strip-debug"]
    _run([gnu_tool(design, "ld"), *link, _BESIDE_A_LIBRARY, *objects, "-o", "code"], folder, "link")
    library = next(iter(written_in(files, Language.SHARED_LIBRARY)), None)
    program = Program(folder / "code", gnu_tool(design, "objdump"), library)
    interpreter = {"x86-64": x86.Interpreter, "aarch64": aarch64.Interpreter}[software.target]

    def machine(logic: Logic) -> Machine:
        made = interpreter(program, logic, allow_tables=True)
        made.shares_globals, made.has_constant_data = True, software.constant_data
        made.callers_to_check = harness.functions_of(design).keys()
        return made

    return Code(
        LINKED, f"{software.target} machine code", machine, _symbol(design, program.symbols)
    )


def build(design: Design, form: str, folder: Path) -> Code:
    return _linked(design, folder) if form == LINKED else _from_ir(design, form, folder)
