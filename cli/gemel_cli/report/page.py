"""The self-contained HTML page."""

from collections import Counter
from collections.abc import Sequence
from html import escape

from gemel_cli.report.view import Table, View

OUTCOMES = ("failed", "passed", "measured", "not run")
_CAVEAT = (
    "Each line is the last run of its command that came to an end, at the commit beside it. "
    "A narrowed run checks only what its command names. A measurement has figures and no verdict."
)
STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; max-width: 72rem;
       margin: 2rem auto; padding: 0 1rem; color: #1b1f24 }
h2 { margin: 2.5rem 0 0; border-bottom: 1px solid #d0d7de }
.counts { font-size: 1.25rem; font-weight: 600; margin: 0 }
.summary span { display: block; padding: 0 .5rem; text-align: center; white-space: nowrap }
.passed { background: #d5efd0 }
.measured { background: #e2ecf7 }
.origin { color: #57606a; margin: .3rem 0 1rem }
.not-run { background: #fff4d6; padding: .5rem .8rem }
.scroll { overflow-x: auto }
table { border-collapse: collapse; margin: .8rem 0; font-size: 13.5px;
        font-variant-numeric: tabular-nums }
th, td { padding: .2rem .7rem; text-align: left; border-bottom: 1px solid #e6e9ed }
.failed { background: #ffd8d3; font-weight: 600 }
summary { cursor: pointer; color: #0b5cad }
svg { max-width: 100%; height: auto }
"""


def _table(table: Table) -> str:
    def line(tag: str, cells: list[str], failed: bool = False) -> str:
        opening = '<tr class="failed">' if failed else "<tr>"
        return opening + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    rows = [line("td", row, i in table.failed) for i, row in enumerate(table.cells())]
    html = "\n".join(
        ['<div class="scroll"><table>', line("th", list(table.header)), *rows, "</table></div>"]
    )
    if not table.folded:
        return html
    state = " open" if table.failed else ""
    return f"<details{state}><summary>{escape(table.folded)}</summary>{html}</details>"


def _section(view: View) -> str:
    section = view.section
    command = f"<code>{escape(view.command)}</code>"
    parts = [f'<h2 id="{view.name}">{escape(view.title)}</h2>']
    if not view.was_run:
        return "\n".join([*parts, f'<p class="not-run">Not run. {command} produces it.</p>'])
    where = escape(view.origin)
    parts.append(f'<p class="origin">{escape(section.method)}<br>{command} on {where}</p>')
    if view.plot:
        parts.append(view.plot)
    parts += map(_table, view.tables.values())
    return "\n".join(parts)


def _summary(views: Sequence[View]) -> str:
    counts = Counter(view.outcome for view in views)
    lines = [f'<p class="counts">{", ".join(f"{counts[name]} {name}" for name in OUTCOMES)}</p>']
    lines.append('<div class="scroll"><table class="summary">')
    for view in sorted(views, key=lambda view: OUTCOMES.index(view.outcome)):
        cells = [
            f'<span class="{view.outcome.replace(" ", "-")}">{view.outcome}</span>',
            f'<a href="#{view.name}">{escape(view.title)}</a>',
            f"<code>{escape(view.command)}</code>",
            escape(view.origin),
        ]
        lines.append(f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>")
    return "\n".join([*lines, "</table></div>", f'<p class="origin">{_CAVEAT}</p>'])


def render(views: Sequence[View]) -> str:
    return "\n".join(
        [
            '<!doctype html><html lang="en"><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>Gemel results</title><style>{STYLE}</style>",
            "<h1>Gemel results</h1>",
            _summary(views),
            *map(_section, views),
            "</html>\n",
        ]
    )
