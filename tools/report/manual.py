"""Rewrites the manual's plots, and each table that follows a `<!-- figures: NAME -->` line."""

import re
from collections.abc import Iterator
from pathlib import Path

from tools.report.sections import SECTIONS, Table

REGION = re.compile(r"(<!-- figures: ([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def _markdown(table: Table) -> str:
    rows = [
        [re.sub(r"([|<\\*\[`])", r"\\\1", cell) for cell in row]
        for row in (table.header, *table.cells())
    ]
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([lines[0], "|---" * len(table.header) + "|", *lines[1:], ""])


def update(docs: Path) -> Iterator[Path]:
    """Yield each file that changes. A figure whose target has not been run is left as it is."""
    tables: dict[str, str] = {}
    contents: dict[Path, str] = {}
    for section in SECTIONS:
        if (results := section.results()) is not None:
            tables |= {name: _markdown(build(results)) for name, build in section.tables.items()}
            if section.plot:
                contents[docs / f"{section.name}.svg"] = section.plot(results)

    def refresh(region: re.Match[str]) -> str:
        return region[1] + tables[region[2]] + region[3] if region[2] in tables else region[0]

    contents |= {page: REGION.sub(refresh, page.read_text()) for page in sorted(docs.glob("*.md"))}
    for path, text in contents.items():
        if not path.exists() or path.read_text() != text:
            path.write_text(text)
            yield path
