"""A command's settings, which make hands over in the environment.

Reading a setting is what makes it apply. One that the user gave and the command never read is an
error, so none can be ignored.
"""

import os
import re
import shlex
from collections.abc import Collection, Mapping
from pathlib import Path

from gemel_dv.base.errors import UsageError
from gemel_dv.base.jobs import Runner
from gemel_dv.base.workspace import Workspace
from gemel_dv.designs.module import Overrides

# What a job needs to find the same tools, code and library, also on another machine.
_FOR_JOBS = re.compile(r"PATH|PYTHONPATH|OBJCACHE|CCACHE_\w+|GEMEL_\w+")


class Settings:
    def __init__(self, values: Mapping[str, str], given: Collection[str] = ()) -> None:
        """`given` names those that the user typed for this command."""
        self._values, self._given = values, given
        self._read: dict[str, str] = {}
        self.workspace = Workspace(Path("build").resolve())

    def raw(self, name: str) -> str:
        self._read[name] = self._values.get(name, "")
        return self._read[name]

    def text(self, name: str) -> str:
        return self.raw(name).strip()

    def integer(self, name: str, default: int, least: int = 0, most: int = 10**18) -> int:
        value = self.text(name) or str(default)
        if not (re.fullmatch("[0-9]{1,19}", value) and least <= int(value) <= most):
            limit = f" to {most}" if most < 10**18 else ""
            raise UsageError(f"{name} must be a whole number from {least}{limit}, not {value!r}")
        return int(value)

    def switch(self, name: str) -> bool:
        return self.choice(name, ("0", "1")) == "1"

    def choice(self, name: str, choices: Collection[str], default: str = "") -> str:
        value = self.text(name).lower().replace("_", "-")
        if value and value not in choices:
            *others, last = choices
            raise UsageError(f"{name} must be {', '.join(others)} or {last}, not {value!r}")
        return value or default

    def pattern(self, name: str) -> re.Pattern[str]:
        try:
            return re.compile(self.text(name))
        except re.error as error:
            raise UsageError(f"{name} is not a regular expression: {error}") from None

    def files(self, name: str) -> list[Path]:
        """One file's name as it stands, or else a list that is quoted as for a shell."""
        text = self.text(name)
        try:
            names = [text] if text and os.path.exists(text) else shlex.split(text)  # noqa: PTH110
        except ValueError as error:
            raise UsageError(f"{name} is not a list of files: {error}") from None
        return [Path(file).expanduser() for file in names]

    def pairs(self, name: str) -> dict[str, str]:
        """NAME=VALUE, with spaces or commas between."""
        found: dict[str, str] = {}
        for item in re.findall(r"[^\s,]+", self.text(name)):
            key, _, value = item.partition("=")
            if not (key and value):
                raise UsageError(f"{name} holds {item!r}; write NAME=VALUE")
            if found.setdefault(key, value) != value:
                raise UsageError(f"{name} gives {key} two values")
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
        environment = {name: text for name, text in os.environ.items() if _FOR_JOBS.fullmatch(name)}
        if cluster := self.text("CLUSTER"):
            return Runner(cluster=cluster, environment=environment)
        return Runner(self.integer("JOBS", len(os.sched_getaffinity(0)), least=1), "", environment)

    def refuse_the_rest(self, situation: str = "with these settings") -> None:
        """Call it once all have been read, and before the work begins."""
        for name in self._given:
            if name not in self._read and self._values.get(name, "").strip():
                raise UsageError(f"{name} does not apply {situation}")

    def as_typed(self, *left_out: str) -> str:
        """Those that were read, for a command that repeats the run."""
        settings = {name: text for name, text in self._read.items() if name not in left_out}
        return shlex.join(f"{name}={text}" for name, text in settings.items() if text)
