"""The table of RTL configurations, rtl/configs.toml."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from gemel_base.designs.description import Description
from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.designs.loading import gemel_description, load
from gemel_base.designs.module import Overrides
from gemel_base.designs.parameter_ranges import require_in_range
from gemel_base.errors import UsageError, unknown
from gemel_base.toml import check_table, read_toml
from gemel_base.workspace import ROOT

TABLE = ROOT / "rtl/configs.toml"

_KEYS = {"module": str, "parameters": dict[str, int], "flows": list[str]}
_ANY_CORE = (Kind.STEP, Kind.OPERATION, Kind.PRIMITIVE, Kind.STREAM_CORE)
SYNTHESIZED = (Kind.STREAM_CORE, Kind.SYSTEM)
# What each flow has checks for.
_FLOWS = {
    **dict.fromkeys(("cosim", "quick", "regress", "icarus"), _ANY_CORE),
    **dict.fromkeys(("prove", "prove-quick", "asic"), (*_ANY_CORE, Kind.SYSTEM)),
    **dict.fromkeys(("vectors", "mutate", "search"), (Kind.STREAM_CORE,)),
    **dict.fromkeys(("ecp5", "ecp5-placed", "ice40", "xc7"), SYNTHESIZED),
}
_ALSO = {("regress", "subsystem")}  # the one system with a bench of its own


@dataclass(frozen=True)
class Config:
    name: str
    description: Description
    flows: tuple[str, ...]

    @property
    def kind(self) -> Kind:
        return self.description.interface.kind

    def design(self, overrides: Overrides | None = None) -> Design:
        if overrides:
            require_in_range(self.description.top, self.description.parameters, overrides)
        parameters = {**self.description.parameters, **(overrides or {})}
        return load(self.name, replace(self.description, parameters=parameters))


def _row(name: str, table: object, where: str) -> Config:
    if not re.fullmatch(r"[\w.-]+", name, re.ASCII):
        raise UsageError(f"{where}: a name may hold only letters, digits, dots and dashes")
    keys = check_table(table, where, _KEYS, required=["module"])
    description = gemel_description(keys["module"], keys.get("parameters"))
    row = Config(name, description, tuple(keys.get("flows", ())))
    for flow in row.flows:
        if flow not in _FLOWS:
            raise unknown("flow", flow, _FLOWS, where)
        if row.kind not in _FLOWS[flow] and (flow, description.interface.name) not in _ALSO:
            raise UsageError(f"{where}: the flow {flow} has no check for {row.kind.value}")
    if "vectors" in row.flows and "regress" not in row.flows:
        raise UsageError(f"{where}: the flow vectors is a part of regress, which is not listed")
    return row


def configs(flow: str | None = None, table: Path = TABLE) -> list[Config]:
    """The rows that join a flow, or all of them."""
    rows = [_row(name, row, f"{table}: [{name}]") for name, row in read_toml(table).items()]
    return [row for row in rows if flow is None or flow in row.flows]


def config(name: str) -> Config:
    """One row, by a name that the user may have typed."""

    def spelling(text: str) -> str:
        return text.strip().lower().replace("_", "-")

    rows = configs()
    for row in rows:
        if spelling(row.name) == spelling(name):
            return row
    raise unknown("configuration", name, (row.name for row in rows))
