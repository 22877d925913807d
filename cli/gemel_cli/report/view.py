"""A section of the report, and what it shows once the results on disk are read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gemel_base.reports import narrowed_reports, reading_report
from gemel_base.workspace import Workspace
from gemel_cli.report.plots import Rows


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    folded: str = ""  # a long table starts closed, behind this caption
    failed: Sequence[int] = ()

    def cells(self) -> list[list[str]]:
        def text(cell: object) -> str:
            return "-" if cell is None else f"{cell:,}" if isinstance(cell, int) else str(cell)

        return [[text(cell) for cell in row] for row in self.rows]


Builder = Callable[[Any], Table]


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    command: str
    method: str
    tables: Mapping[str, Builder]
    plot: Callable[[Rows], str] | None = None
    is_check: bool = False  # and not only a measurement

    def _view(self, workspace: Workspace, name: str) -> "View":
        with reading_report(workspace, f"{name}.origin") as origin:
            where = "{machine}; commit {commit}; {date}".format_map(origin) if origin else "unknown"
            command = (origin or {}).get("command", self.command)
        with reading_report(workspace, name) as results:
            if results is None:
                return View(self, name, command, was_run=False)
            tables = {name: build(results) for name, build in self.tables.items()}
            plot = self.plot(results) if self.plot and name == self.name else ""
            return View(self, name, command, True, where, tables, plot)

    def view(self, workspace: Workspace) -> "View":
        return self._view(workspace, self.name)

    def narrowed_views(self, workspace: Workspace) -> "list[View]":
        return [self._view(workspace, name) for name in narrowed_reports(workspace, self.name)]


@dataclass(frozen=True)
class View:
    """A section, filled in from the results on disk."""

    section: Section
    name: str  # of its results
    command: str
    was_run: bool
    origin: str = ""
    tables: Mapping[str, Table] = field(default_factory=dict)
    plot: str = ""

    @property
    def title(self) -> str:
        return self.section.title + ("" if self.name == self.section.name else " (narrowed)")

    @property
    def outcome(self) -> str:
        tables = self.tables.values()
        if not any(table.rows for table in tables):
            return "not run"
        if any(table.failed for table in tables):
            return "failed"
        return "passed" if self.section.is_check else "measured"
