"""The results of a run on the user's own design, for their CI."""

import json
from collections.abc import Mapping

from gemel_base.errors import UsageError
from gemel_base.reports import write_junit
from gemel_base.workspace import write_whole
from gemel_cli.settings import Settings


class ResultFiles:
    def __init__(self, settings: Settings) -> None:
        self._junit, self._json = settings.output("JUNIT"), settings.output("JSON")
        if self._junit and self._json and self._junit.resolve() == self._json.resolve():
            raise UsageError(f"{self._json} cannot hold both the JUnit and the JSON results")

    def write(
        self, top: str, verdicts: Mapping[str, str | None], facts: Mapping[str, object]
    ) -> None:
        """A verdict is a check's failure, or None if it passed."""
        if self._junit:
            write_junit(self._junit, {top: verdicts})
        if self._json:
            passed = all(failure is None for failure in verdicts.values())
            content = {"top": top, "passed": passed, "failures": verdicts, **facts}
            write_whole(self._json, f"{json.dumps(content, indent=1)}\n".encode())
