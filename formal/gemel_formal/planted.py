"""Planted bugs: an edit to a copy of a real source file, which a proof must then reject."""

from dataclasses import dataclass, replace
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.toml import check_table, read_toml
from gemel_formal.engine.verdicts import NotProved

TABLE = Path(__file__).with_name("bugs.toml")
_REQUIRED = dict.fromkeys(("name", "file", "right", "wrong"), str)


@dataclass(frozen=True)
class Bug:
    name: str
    file: str  # its name; for C, with as many folders as make it unique
    right: str
    wrong: str
    offset: int = 0  # where in the file to start looking
    # As bugs.toml explains them.
    caught_by: str = ""
    tier: str = "default"
    says: str = ""

    def applied_to(self, text: str) -> str:
        if self.right not in text[self.offset :]:
            raise NotProved(f"cannot plant the bug: {self.file} no longer holds `{self.right}`")
        return text[: self.offset] + text[self.offset :].replace(self.right, self.wrong, 1)


def planted_bugs(family: str = "") -> list[Bug]:
    """Those of bugs.toml that a family must catch, or all of them."""
    keys = _REQUIRED | {"tier": str, "says": str}
    return [
        Bug(caught_by=check, **check_table(row, f"{TABLE}: {check}", keys, _REQUIRED))
        for check, rows in read_toml(TABLE).items()
        for row in rows
        if check.startswith(family)
    ]


def with_bug(design: Design, bug: Bug) -> Design:
    sources = design.module.sources
    name = next((name for name in sources.files if Path(name).name == bug.file), "")
    edited = sources.edited(name, bug.applied_to(sources.files.get(name, b"").decode()).encode())
    return replace(design, module=replace(design.module, sources=edited))
