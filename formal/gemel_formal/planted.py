"""Planted bugs: an edit to a copy of a real source file, which a proof must then reject."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gemel_dv.designs.design import Design
from gemel_formal.engine.verdicts import NotProved


@dataclass(frozen=True)
class Bug:
    name: str
    file: str
    right: str
    wrong: str
    offset: int = 0  # where in the file to start looking

    def applied_to(self, text: str) -> str:
        if self.right not in text[self.offset :]:
            raise NotProved(f"cannot plant the bug: {self.file} no longer holds `{self.right}`")
        return text[: self.offset] + text[self.offset :].replace(self.right, self.wrong, 1)


def plant(bug: Bug | None, sources: Sequence[Path], folder: Path) -> list[Path]:
    """The sources, with the bug's file replaced by an edited copy in `folder`."""
    if bug is None:
        return list(sources)
    original = next((path for path in sources if path.name == bug.file), None)
    edited = folder / bug.file
    edited.write_text(bug.applied_to(original.read_text() if original else ""))
    return [edited if path == original else path for path in sources]


def with_bug(design: Design, bug: Bug) -> Design:
    sources = design.module.sources
    name = next((name for name in sources.files if Path(name).name == bug.file), "")
    edited = sources.edited(name, bug.applied_to(sources.files.get(name, b"").decode()).encode())
    return replace(design, module=replace(design.module, sources=edited))
