"""A design's description, as its TOML file has it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from gemel_dv.base.errors import unknown
from gemel_dv.base.toml import check_table, read_toml
from gemel_dv.designs.interfaces import INTERFACES, Interface
from gemel_dv.designs.module import Overrides

_KEYS = {
    "computes": str,
    "top": str,
    "primitive": str,
    "secret": list[str],
    "ports": dict[str, str | list[str]],
}


@dataclass(frozen=True)
class Description:
    where: str  # what an error in it is blamed on
    interface: Interface
    top: str
    ports: Mapping[str, str | Sequence[str]]  # by role
    sources: Sequence[Path] = ()  # none for Gemel's own modules, whose files follow from the name
    parameters: Overrides = field(default_factory=dict)
    secret: Sequence[str] = ()  # roles
    primitive: str = ""  # the instance that computes the algorithm's primitive


def read_description(path: Path) -> Description:
    keys = check_table(read_toml(path), str(path), _KEYS, required=("computes", "top", "ports"))
    computes = keys.pop("computes")
    if computes not in INTERFACES:
        raise unknown("value of computes", computes, INTERFACES, str(path))
    return Description(str(path), INTERFACES[computes], **keys)
