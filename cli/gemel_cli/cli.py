"""`gemel-dv`. Each option is a make target's variable, and both run the same function."""

import argparse
import os
import pkgutil
import re
import shlex
import sys
from pathlib import Path

from gemel_base.errors import UsageError
from gemel_cli.main import run_main
from gemel_cli.stale import remove_results

# By variable: the option, what it takes (nothing, one value, or several), and its help.
_OPTIONS = {
    "DESIGN": ("description", "one", "a description: see docs/descriptions.md"),
    "CONFIG": ("config", "one", "one of Gemel's configurations, such as sha3-256"),
    "RTL": ("sources", "several", "Verilog or SystemVerilog files, .f lists, or C files"),
    "INCLUDE": ("--include", "several", "a folder to include from; may be repeated"),
    "DEFINES": ("--define", "several", "a macro, as NAME or NAME=VALUE; may be repeated"),
    "PARAMS": ("--parameter", "several", "NAME=VALUE; may be repeated"),
    "VECTORS": ("--vectors", "several", "a file of known answers; may be repeated"),
    "TOP": ("--top", "one", "the module's name"),
    "COMPUTES": ("--computes", "one", "what it computes, such as hight-encrypt"),
    "OUTPUT": ("--output", "one", "the file to write"),
    "JUNIT": ("--junit", "one", "write the results to this file as JUnit XML"),
    "JSON": ("--json", "one", "write the results to this file as JSON"),
    "JOBS": ("--jobs", "one", "how many run at once; JOBS, or one for each CPU, by default"),
    "SIM": ("--simulator", "one", "verilator (the default) or icarus"),
    "SEED": ("--seed", "one", "of the random data and stalls; 1 by default"),
    "QUICK": ("--quick", "nothing", "a tenth of the traffic"),
    "WAVES": ("--waves", "nothing", "write an FST file"),
    "FAMILY": ("--family", "one", "ecp5 (the default), ice40, xc7 or asic"),
    "LIBERTY": ("--liberty", "one", "the standard cells for asic; Debian's OSU cells by default"),
    "W": ("--word-bits", "one", "32 for LSH-256, or 64 for LSH-512"),
    "P": ("permutation", "several", "8 or 16 numbers"),
    "SIGMA": ("--sigma", "one", "your own table, in place of the derived one"),
    "TAU": ("--tau", "one", "likewise"),
    "GAMMA": ("--gamma", "one", "likewise"),
}
_SHORT = {"INCLUDE": "-I", "DEFINES": "-D", "PARAMS": "-G", "OUTPUT": "-o", "JOBS": "-j"}
_READING = "INCLUDE DEFINES PARAMS"
_OF_A_DESIGN = f"DESIGN {_READING} JUNIT JSON"
_COMMANDS = {
    "init": ("init:init", f"RTL TOP COMPUTES OUTPUT {_READING}", "write a description to complete"),
    "prove": ("prove:prove", f"{_OF_A_DESIGN} JOBS", "prove a design for all inputs, or refute it"),
    "cosim": (
        "cosim:cosim_described",
        f"{_OF_A_DESIGN} VECTORS SIM SEED QUICK WAVES",
        "simulate a design against the SIMD model",
    ),
    "synth": (
        "synth:synth",
        f"{_OF_A_DESIGN} FAMILY LIBERTY",
        "measure a design's area and clock rate",
    ),
    "files": ("export:files", "CONFIG", "list the sources of a Gemel core, in compile order"),
    "export": (
        "export:export",
        "CONFIG TOP PARAMS OUTPUT",
        "write a Gemel core as one Verilog-2005 file",
    ),
    "prove-perm": (
        "prove_perm:prove_perm",
        "P W SIGMA TAU GAMMA JOBS",
        "prove LSH under a word permutation",
    ),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> None:  # type: ignore[override]
        raise UsageError(f"{message}; see {self.prog} --help")


def _parser() -> argparse.ArgumentParser:
    about = "Proves, cosimulates and measures LSH, HIGHT and Keccak designs. Work goes into build/."
    parser = _Parser(prog="gemel-dv", description=about)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, (_, variables, about) in _COMMANDS.items():
        command = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        for variable in variables.split():
            option, takes, about = _OPTIONS[variable]
            if not option.startswith("-"):
                command.add_argument(
                    variable, metavar=option, nargs="+" if takes == "several" else 1, help=about
                )
                continue
            flags = [_SHORT[variable], option] if variable in _SHORT else [option]
            if takes == "nothing":
                command.add_argument(
                    *flags, dest=variable, action="store_const", const=["1"], help=about
                )
            else:
                command.add_argument(*flags, dest=variable, action="append", help=about)
    return parser


def _remove_stale_results() -> None:
    """Even if the rest of the command line is wrong."""
    parser = _Parser(prog="gemel-dv", add_help=False, allow_abbrev=False)
    for option in ("--junit", "--json"):
        parser.add_argument(option, dest="outputs", action="append", nargs="?", default=[])
    problems = []
    for name in filter(None, parser.parse_known_args()[0].outputs):
        try:
            remove_results(Path(name).expanduser())
        except UsageError as error:
            problems.append(error)
    if problems:
        raise problems[0]


def _run() -> int:
    _remove_stale_results()
    given = {name: words for name, words in vars(_parser().parse_args()).items() if words}
    function = _COMMANDS[given.pop("command")][0]
    values = {name: text for name, text in os.environ.items() if re.match("GEMEL_|JOBS$", name)}
    for name, words in given.items():
        option, takes, _ = _OPTIONS[name]
        if takes != "several" and len(words) > 1:
            raise UsageError(f"{option} is given twice")
        is_list = name in ("RTL", "INCLUDE", "DEFINES", "VECTORS")
        values[name] = shlex.join(words) if is_list else " ".join(words)
    if sys.version_info < (3, 11):
        raise UsageError("gemel-dv needs Python 3.11 or later")
    try:
        from gemel_cli.settings import Settings

        command = pkgutil.resolve_name(f"gemel_cli.commands.{function}")
        import cocotb_tools  # noqa: F401
    except ModuleNotFoundError as error:
        raise UsageError(
            f'{error.name} is missing; install Gemel with its extra, as ".[dv]"'
        ) from None
    spellings = {name: option for name, (option, _, _) in _OPTIONS.items()}
    status: int = command(Settings(values, given, spellings))
    return status


def main() -> None:
    run_main(_run)
