"""Planted bugs: an edit to a copy of a real source file, which a proof must then reject."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gemel_formal.proof import NotProved


@dataclass(frozen=True)
class Bug:
    name: str
    file: str
    right: str
    wrong: str


def plant(bug: Bug | None, sources: Sequence[Path], folder: Path) -> list[Path]:
    """The sources, with the bug's file replaced by an edited copy in `folder`."""
    if bug is None:
        return list(sources)
    original = next((path for path in sources if path.name == bug.file), None)
    if original is None or bug.right not in original.read_text():
        raise NotProved(f"cannot plant the bug: {bug.file} no longer holds `{bug.right}`")
    edited = folder / bug.file
    edited.write_text(original.read_text().replace(bug.right, bug.wrong, 1))
    return [edited if path == original else path for path in sources]
