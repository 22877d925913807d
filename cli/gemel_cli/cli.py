"""`gemel-dv`. Its subcommands and options are those of table.py."""

import argparse
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

from gemel_base.errors import UsageError
from gemel_cli.main import run_command, run_main
from gemel_cli.stale import remove_all
from gemel_cli.table import COMMANDS, SETTINGS, SEVERAL, SWITCH, Command


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see {self.prog} --help")


def _add_settings(parser: argparse.ArgumentParser, command: Command) -> None:
    words = [word for word in command.settings.split() if not word.endswith("*")]
    either = {"DESIGN", "CONFIG"} <= set(words)
    for word in words:
        name = word.rstrip("!")
        flags, about, takes, *_ = SETTINGS[name]
        if either and name == "DESIGN":
            about = f"{about}; or {SETTINGS['CONFIG'].about}"
            parser.add_argument("EITHER", metavar="description | config", nargs="?", help=about)
        elif takes == SWITCH:
            parser.add_argument(
                *flags.split(), dest=name, action="store_const", const="1", help=about
            )
        elif flags.startswith("-"):
            about += "; may be repeated" if takes == SEVERAL else ""
            parser.add_argument(*flags.split(), dest=name, action="append", help=about)
        elif not either:
            count = "+" if takes == SEVERAL else None if word != name else "?"
            parser.add_argument(name, metavar=flags, nargs=count, help=about)


def _parser() -> argparse.ArgumentParser:
    about = "Proves, cosimulates and measures LSH, HIGHT and Keccak designs. Work goes into build/."
    parser = _Parser(prog="gemel-dv", description=about)
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, command in COMMANDS.items():
        if about := command.about:
            own = subparsers.add_parser(name, help=about, description=about, allow_abbrev=False)
            _add_settings(own, command)
    return parser


def _remove_stale_results() -> None:
    """Even if the rest of the command line is wrong."""
    parser = _Parser(prog="gemel-dv", add_help=False, allow_abbrev=False)
    for option in ("--junit", "--json"):
        parser.add_argument(option, dest="outputs", action="append", nargs="?", default=[])
    remove_all(filter(None, parser.parse_known_args()[0].outputs), Path())


def _given(arguments: dict[str, str | list[str] | None]) -> Iterator[tuple[str, str | list[str]]]:
    for name, value in arguments.items():
        if value is None:
            continue
        if name == "EITHER":
            is_file = re.search(r"/|\.toml$", str(value), re.I) or Path(str(value)).is_file()
            name = "DESIGN" if is_file else "CONFIG"
        if isinstance(value, list) and SETTINGS[name].takes != SEVERAL:
            if len(value) > 1:
                raise UsageError(f"{SETTINGS[name].flags.split()[-1]} is given twice")
            (value,) = value
        yield name, value


def _run() -> int:
    _remove_stale_results()
    arguments = vars(_parser().parse_args())
    command, given = arguments.pop("command"), dict(_given(arguments))
    if sys.version_info < (3, 11):
        raise UsageError("gemel-dv needs Python 3.11 or later")
    general = {name: text for name, text in os.environ.items() if re.match("GEMEL_|JOBS$", name)}
    try:
        import cocotb_tools  # noqa: F401

        from gemel_cli.settings import Settings

        return run_command(Settings(general | given, given, command, by_make=False))
    except ModuleNotFoundError as error:
        raise UsageError(
            f'{error.name} is missing; install Gemel with its extra, as ".[dv]"'
        ) from None


def main() -> None:
    run_main(_run)
