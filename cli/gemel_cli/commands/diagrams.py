"""`make diagrams`: draws each text in docs/diagrams as the SVG file beside it.

The pictures are committed, so that the manual can be read as it stands. Each ends with the digest
of its text, by which a test finds a stale one without the drawing tools.
"""

import hashlib
import subprocess
from pathlib import Path

from gemel_base.tools import require_tool
from gemel_base.workspace import ROOT
from gemel_cli.settings import Settings

FOLDER = ROOT / "docs/diagrams"
_STYLE = [
    *(f"-{part}fontname=Helvetica,Arial,sans-serif" for part in "GNE"),
    *("-Gfontsize=12", "-Nfontsize=11", "-Efontsize=10", "-Earrowsize=0.7"),
    *("-Nshape=box", "-Nstyle=filled", "-Nfillcolor=#eef3f9"),
]


def _blocks(source: Path) -> str:
    return subprocess.check_output([require_tool("dot"), "-Tsvg", *_STYLE, source], text=True)


def _waves(source: Path) -> str:
    import wavedrom  # only this target fetches it

    drawing = wavedrom.render(source.read_text())
    drawing["style"] = "background: white"
    return f"{drawing.tostring()}\n"


_DRAW = {".dot": _blocks, ".json": _waves}


def sources() -> list[Path]:
    return sorted(path for path in FOLDER.iterdir() if path.suffix in _DRAW)


def stamp(source: Path) -> str:
    digest = hashlib.sha256(source.read_text().encode()).hexdigest()[:16]
    return f"<!-- Drawn from {source.name}, {digest}, by `make diagrams`. -->\n"


def diagrams(settings: Settings) -> int:
    for source in sources():
        source.with_suffix(".svg").write_text(_DRAW[source.suffix](source) + stamp(source))
    return 0
