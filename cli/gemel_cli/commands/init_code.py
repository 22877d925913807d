"""What `gemel-dv init` guesses about software, from the names of its functions and parameters."""

import json
import re
import subprocess
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from pathlib import Path

from gemel_base.designs.file_lists import FileSet
from gemel_base.designs.interfaces import INTERFACES, Interface, Kind
from gemel_base.designs.software import Language, language_of, written_in
from gemel_base.errors import UsageError
from gemel_base.tools import require_tool

Functions = Mapping[str, list[str] | None]  # each with its parameters, if the sources show them

_STEPS = {
    "init": r"init|start|reset",
    "update": r"update|absorb",
    "final": r"final|finish|xof|\bend$",
    "squeeze": r"squeeze|_out$|\bread$",
}
_PRIMITIVE = r"permut(e|ation)(_24\w*)?$|compress$|keccak_?f(1600)?(_x\d\w*)?$"
# By a word in a function's or a file's name, the likeliest first.
_COMPUTES = {
    Kind.MESSAGE: {
        r"shake_?128": "shake128",
        r"shake": "shake256",
        **{rf"sha3[_-]?{bits}": f"sha3-{bits}" for bits in (224, 384, 512)},
        r"sha3|keccak|fips202": "sha3-256",
        r"lsh_?512": "lsh-512-512",
        r"lsh": "lsh-256-256",
        r"ctr": "hight-ctr",
        **{rf"{mode}.*dec|dec.*{mode}": f"hight-{mode}-decrypt" for mode in ("cbc", "ecb")},
        **{mode: f"hight-{mode}-encrypt" for mode in ("cbc", "ecb")},
    },
    Kind.OPERATION: {
        r"lsh_?512": "lsh-512-compress",
        r"lsh|compress": "lsh-256-compress",
        r"keccak|permut|f1600": "keccak-f1600",
        r"decrypt": "hight-decrypt",
        r"encrypt|hight": "hight-encrypt",
    },
}
_BYTES = r"\b(void|char|u?int8_t|\w*u8|\w*byte|BitSequence)\b.*[*\[]"


def _functions_in(path: Path) -> Functions:
    if language_of(path) in (Language.OBJECT, Language.SHARED_LIBRARY):
        table = ["-D"] * (language_of(path) is Language.SHARED_LIBRARY)
        command = [require_tool("nm", "install binutils"), *table, str(path.absolute())]
        listed = subprocess.run(command, capture_output=True, text=True).stdout
        return dict.fromkeys(re.findall(r" T ([A-Za-z]\w*)", listed))
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    if language_of(path) is Language.IR:
        return dict.fromkeys(re.findall(r"^define (?!internal)[^@]*@([A-Za-z]\w*)\(", text, re.M))
    text = re.sub(r"//.*|/\*[\s\S]*?\*/", "", text)
    if language_of(path) is Language.ASSEMBLY:
        return dict.fromkeys(re.findall(r"\.globa?l\s+(?:\w+\()?([A-Za-z]\w*)", text))
    return dict(_declared_in(text))


def _declared_in(text: str) -> Iterator[tuple[str, list[str]]]:
    """A method is named as CLASS::METHOD."""
    form = r"^([ \t]*)(\w[\w \t*&:<>]*[ \t*&])([\w:]+)\s*\(([^(){};]*)\)[\w\s]*[{;]"
    for found in re.finditer(form, text, re.MULTILINE):
        indent, before, name, listed = found.groups()
        if indent:
            owner = re.findall(r"^(?:class|struct) (\w+)[^;(]*$|^}", text[: found.start()], re.M)
            name = f"{owner[-1]}::{name}" if owner and owner[-1] and "return" not in before else ""
        if name and ("static" not in before or re.search(_PRIMITIVE, name, re.IGNORECASE)):
            yield name, [each.strip() for each in listed.split(",") if each.strip()]


def _call(
    name: str, parameters: list[str] | None, is_cipher: bool, variables: dict[str, str]
) -> str:
    """An argument that cannot be guessed is left as its parameter's name, in capitals."""
    output, arguments = "output" if is_cipher else "digest", list[str]()
    for parameter in [] if parameters == ["void"] else parameters or ():
        *type_, label = re.findall(r"\w+", parameter.partition("[")[0])
        if re.search(_BYTES, parameter):
            given = re.search(r"key|iv$", label.lower())
            arguments.append(given[0] if given else "data" if "const" in type_ else output)
        elif "*" in parameter or "&" in parameter:
            variables["context"] = " ".join(word for word in type_ if word != "const")
            arguments.append("context" if "&" in parameter else "&context")
        elif arguments[-1:] == ["digest"]:
            arguments.append("digest_length")
        elif {"data", "output"} & set(arguments):
            arguments.append("8 * length" if "bit" in label.lower() else "length")
        else:
            arguments.append(label.upper())
    owner, _, method = name.rpartition("::")
    if owner:
        variables["context"], name = owner, f"context.{method}"
    return f"{name}({'ARGUMENTS' if parameters is None else ', '.join(arguments)})"


def _nearest(functions: Functions, pattern: str, to: str) -> str:
    named = (name for name in functions if re.search(pattern, name, re.IGNORECASE))
    return max(named, key=lambda name: SequenceMatcher(None, name, to).ratio(), default="")


def _message(top: str, interface: Interface | None, functions: Functions) -> Iterator[str]:
    variables, is_cipher = dict[str, str](), bool(interface and interface.mode)
    steps = {"call": top}
    if re.search("|".join(_STEPS.values()), top, re.IGNORECASE):
        steps = {step: _nearest(functions, pattern, top) for step, pattern in _STEPS.items()}
        steps["squeeze"] *= not (interface and interface.sizes)
    yield "# These are guesses: check each one, and give a value for any name in capitals."
    for step, name in steps.items():
        if step == "init" and "::" in top:
            yield f'init = "new (&context) {top.rpartition("::")[0]}"'
        elif name:
            yield f"{step} = {json.dumps(_call(name, functions.get(name), is_cipher, variables))}"
    if primitive := _nearest(functions, _PRIMITIVE, top):
        yield f'primitive = "{primitive}"'
    if functions.get(top) is None:
        yield 'declare = ""  # needed, unless the sources get a header: the prototypes, in C'
    if variables:
        yield "\n[variables]"
        yield from (f'{name} = "{declared}"' for name, declared in variables.items())


def _operation(top: str) -> Iterator[str]:
    if states := re.search(r"(?:_x|times)([248]|16)(?!\d)", top, re.IGNORECASE):
        yield f"states = {states[1]}  # a guess"
        yield "interleaved = false  # true if they lie word by word"
    yield "# For any other arguments than the usual, see call."


def _likely_top(functions: Functions) -> str:
    streams = [_STEPS["update"]] * bool(_nearest(functions, _STEPS["final"], ""))
    for pattern in (*streams, _PRIMITIVE, "encrypt", "."):
        named = [name for name in functions if re.search(pattern, name, re.IGNORECASE)]
        named = [name for name in named if "::" in name] or named
        if len(named) == 1 or (named and pattern != "."):
            return named[0]
    raise UsageError(f"choose the function with --top, from {', '.join(functions) or 'none'}")


def guess(
    files: FileSet, top: str, interface: Interface | None
) -> tuple[str, Interface | None, list[str]]:
    """The name, what it computes, and the lines that follow the sources."""
    if written_in(files, Language.RUST):
        raise UsageError("for Rust, give the .ll file or the library that rustc makes")
    functions = dict[str, list[str] | None]()
    for found in map(_functions_in, files.sources):
        functions |= {name: each for name, each in found.items() if functions.get(name) is None}
    top = top or _likely_top(functions)
    takes_length = any(re.search(r"size_t|len", each) for each in functions.get(top) or ())
    is_message = takes_length or re.search("|".join(_STEPS.values()), top, re.IGNORECASE)
    kind = interface.kind if interface else Kind.MESSAGE if is_message else Kind.OPERATION
    for name in () if interface else (top, *(path.name for path in files.sources)):
        likely = (each for word, each in _COMPUTES[kind].items() if re.search(word, name.lower()))
        interface = interface or INTERFACES.get(next(likely, ""))
    assembly = (path.read_text(errors="replace") for path in written_in(files, Language.ASSEMBLY))
    is_arm = any(re.search(r"\b(eor|ldp)\s+[xv]\d", text) for text in assembly)
    lines = _message(top, interface, functions) if kind is Kind.MESSAGE else _operation(top)
    return top.rpartition("::")[2], interface, [*['target = "aarch64"'] * is_arm, *lines]
