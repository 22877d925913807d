"""Rewrites the manual's plots, and each table that follows a `<!-- figures: NAME -->` line."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from gemel_cli.report.view import Table, View

REGION = re.compile(r"(<!-- figures: ([\w-]+) -->\n)(.*?)(<!-- end -->)", re.DOTALL)


def _markdown(table: Table) -> str:
    rows = [
        [re.sub(r"([|<\\*\[`])", r"\\\1", cell) for cell in row]
        for row in (table.header, *table.cells())
    ]
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([lines[0], "|---" * len(table.header) + "|", *lines[1:], ""])


def _lengths(pages: Iterable[Path]) -> dict[str, int]:
    regions = (region for page in pages for region in REGION.finditer(page.read_text()))
    return {region[2]: region[3].count("\n") for region in regions}


def update(docs: Path, views: Iterable[View]) -> Iterator[str]:
    """Yield a line about each change. What has not been run, or only in part, is left as it is."""
    pages = [*docs.parent.glob("README.md"), *sorted(docs.glob("*.md"))]
    lengths = _lengths(pages)
    tables: dict[str, str] = {}
    contents: dict[Path, str] = {}
    for view in views:
        section = view.section
        fresh = {name: _markdown(table) for name, table in view.tables.items()}
        if short := [name for name in fresh if fresh[name].count("\n") < lengths.get(name, 0)]:
            yield (
                f"Kept the figures of `{section.command}`: the table {short[0]} would lose rows. "
                "Run all of it, or delete the rows that should go."
            )
            continue
        tables |= fresh
        if view.plot:
            contents[docs / f"{section.name}.svg"] = view.plot

    def refresh(region: re.Match[str]) -> str:
        return region[1] + tables[region[2]] + region[4] if region[2] in tables else region[0]

    contents |= {page: REGION.sub(refresh, page.read_text()) for page in pages}
    for path, text in contents.items():
        if not path.exists() or path.read_text() != text:
            path.write_text(text)
            yield f"Updated {path.relative_to(docs.parent)}"
