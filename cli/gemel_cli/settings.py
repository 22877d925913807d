"""A command's settings, from make's variables or from the options of gemel-dv.

Reading a setting is what makes it apply. One that the user gave and the command never read is an
error, so none can be ignored.
"""

import hashlib
import os
import re
import shlex
from collections.abc import Collection, Mapping
from functools import cached_property
from pathlib import Path

from gemel_base.designs.module import Overrides
from gemel_base.errors import UsageError
from gemel_base.jobs import Runner
from gemel_base.reports import write_report
from gemel_base.workspace import Workspace
from gemel_cli.stale import remove_results
from gemel_cli.table import COMMANDS, SETTINGS, SWITCH

# What a job needs to find the same tools, code and library, also on another machine.
_FOR_JOBS = re.compile(r"PATH|PYTHONPATH|OBJCACHE|CCACHE_\w+|GEMEL_\w+")


def _exists(path: Path) -> bool:
    """A long list of files is no name at all, and Path.exists would raise for it."""
    return os.access(path, os.F_OK)


def user_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / "gemel"


class Settings:
    def __init__(
        self,
        values: Mapping[str, str | list[str]],
        given: Collection[str] = (),
        command: str = "",
        by_make: bool = True,
    ) -> None:
        """`given` names those that the user typed. Only gemel-dv gives a value as a list."""
        self._values, self._given, self._read = values, given, set[str]()
        self.command, self.by_make = command, by_make

    @cached_property
    def workspace(self) -> Workspace:
        """Verilator, Icarus and SymbiYosys cannot work under a path with a space or a quote."""
        build = Path("build").resolve()
        elsewhere = user_cache() / "work" / hashlib.sha256(bytes(build)).hexdigest()[:12]
        return Workspace(build if re.fullmatch(r"[\w/.+@~-]+", str(build)) else elsewhere)

    def _refusal(self, name: str, problem: str) -> UsageError:
        return UsageError(f"{self.spelling(name)} {problem}")

    def spelling(self, name: str) -> str:
        return name if self.by_make else SETTINGS[name].flags.split()[-1]

    def raw(self, name: str) -> str:
        self._read.add(name)
        return value if isinstance(value := self._values.get(name, ""), str) else " ".join(value)

    def text(self, name: str) -> str:
        return self.raw(name).strip()

    def integer(self, name: str, default: int | None = None) -> int:
        *_, usual, least, most = SETTINGS[name]
        value = self.text(name) or str(usual if default is None else default)
        if not (re.fullmatch("[0-9]{1,19}", value) and least <= int(value) <= most):
            limit = f" to {most}" if most < 10**18 else ""
            raise self._refusal(name, f"must be a whole number from {least}{limit}, not {value!r}")
        return int(value)

    def switch(self, name: str) -> bool:
        return self.choice(name, ("0", "1")) == "1"

    def choice(self, name: str, choices: Collection[str], default: str = "") -> str:
        value = self.text(name).lower().replace("_", "-")
        if value and value not in choices:
            *others, last = choices
            raise self._refusal(name, f"must be {', '.join(others)} or {last}, not {value!r}")
        return value or default

    def pattern(self, name: str) -> re.Pattern[str]:
        try:
            return re.compile(self.text(name))
        except re.error as error:
            raise self._refusal(name, f"is not a regular expression: {error}") from None

    def words(self, name: str) -> list[str]:
        """One file's name as it stands, or else a list that is quoted as for a shell."""
        text = self.text(name)
        if isinstance(value := self._values.get(name), list):
            return value
        try:
            return [text] if text and _exists(self.folder_of(text) / text) else shlex.split(text)
        except ValueError as error:
            raise self._refusal(name, f"is not a list: {error}") from None

    def folder_of(self, relative: str) -> Path:
        """What a path is relative to: the folder in which the user stands, even under `make -C`.

        A path that leads nowhere from there may still be one within the checkout.
        """
        caller = Path(self.raw("GEMEL_CALLER"))
        in_checkout = _exists(Path(relative)) and not _exists(caller / relative)
        return Path() if in_checkout else caller

    def located(self, text: str) -> Path:
        return self.folder_of(text) / Path(text).expanduser()

    def path(self, name: str) -> Path | None:
        return self.located(text) if (text := self.raw(name)).strip() else None

    def paths(self, name: str) -> list[Path]:
        return list(map(self.located, self.words(name)))

    def output(self, name: str) -> Path | None:
        """A file of results. An old one is removed now, so that a failed run cannot leave it."""
        if not (text := self.raw(name)).strip():
            return None
        path = Path(self.raw("GEMEL_CALLER")) / Path(text).expanduser()
        remove_results(path)
        return path

    def pairs(self, name: str) -> dict[str, str]:
        """NAME=VALUE, with spaces or commas between."""
        found: dict[str, str] = {}
        for item in re.findall(r"[^\s,]+", self.text(name)):
            key, _, value = item.partition("=")
            if not (key and value):
                raise self._refusal(name, f"holds {item!r}; write NAME=VALUE")
            if found.setdefault(key, value) != value:
                raise self._refusal(name, f"gives {key} two values")
        return found

    def parameters(self) -> Overrides:
        """A number may be written as in the table of configurations, or as in Verilog."""

        def value(text: str) -> int | str:
            try:
                return int(text, 10 if text.isdigit() else 0)
            except ValueError:
                return text

        return {name: value(text) for name, text in self.pairs("PARAMS").items()}

    def runner(self) -> Runner:
        if cluster := self.text("CLUSTER"):
            environment = {n: text for n, text in os.environ.items() if _FOR_JOBS.fullmatch(n)}
            return Runner(cluster=cluster, environment=environment)
        return Runner(self.integer("JOBS", len(os.sched_getaffinity(0))))

    def refuse_the_rest(self, situation: str = "with these settings") -> None:
        """Call it once all have been read, and before the work begins."""
        for name in self._given:
            if name not in self._read and self.text(name):
                raise self._refusal(name, f"does not apply {situation}")

    def command_line(self, command: str = "", **changes: object) -> str:
        """What repeats this run with some settings changed, or else runs another command."""
        kept = [] if command else [n for n in COMMANDS[self.command].names() if n in self._read]
        values = {name: self._values.get(name, "") for name in kept if name != "JOBS"}
        values |= {name: str(value or "") for name, value in changes.items()}
        words = ["make" if self.by_make else "gemel-dv", command or self.command]
        for name, value in values.items():
            flags, _, takes, *_ = SETTINGS[name]
            if not value or (takes == SWITCH and value == "0"):
                continue
            if self.by_make:
                words.append(f"{name}={value}")
                continue
            flag = flags.split()[:1] if flags.startswith("-") else []
            for each in [value] if isinstance(value, str) else value:
                words += flag if takes == SWITCH else [*flag, each]
        return shlex.join(words)

    def report(self, name: str, results: object, *, narrowed: bool) -> Path:
        narrowed_by = self.command_line() if narrowed else ""
        return write_report(self.workspace, name, results, narrowed_by=narrowed_by)
