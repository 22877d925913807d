"""Area and clock rate of each configuration, with throughput from simulation."""

from dataclasses import asdict
from functools import partial
from typing import Any

from gemel_base.designs.configs import SYNTHESIZED, config, configs
from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.errors import UsageError
from gemel_base.reports import format_table, reading_report, write_report
from gemel_base.workspace import Workspace
from gemel_cli.commands.designs import chosen_config, clocked_module, described_hardware
from gemel_cli.commands.results import ResultFiles
from gemel_cli.commands.simulation import require_simd
from gemel_cli.commands.synth_asic import count_configs, count_users_design
from gemel_cli.settings import Settings
from gemel_cli.toolchain import provide
from gemel_fpga.fit import DEVICES, Fit, fit
from gemel_verif.plan import Plan
from gemel_verif.simulator import Simulator
from gemel_verif.suite import Job

FAMILIES = (*DEVICES, "asic")
COLUMNS = {
    "config": "config",
    "family": "family",
    "LUT": "lut",
    "FF": "ff",
    "MHz": "fmax_mhz",
    "cycles a block": "cycles_per_block",
    "Mbit/s": "mbit_s",
    "Mbit/s a LUT": "mbit_s_per_lut",
}


def _simulated(workspace: Workspace, design: Design) -> dict[str, Any]:
    outcome = Job(workspace, design, ["throughput"], Plan(), Simulator(), "synth").run()
    if outcome.failures:
        cause = outcome.failures["throughput"].split("\n")[0]
        raise UsageError(f"{design.name} fails in simulation: {cause}")
    return outcome.findings.measured


def _tell_area(name: str, fitted: Fit) -> None:
    print(f"  {name}: {fitted.lut} LUT, {fitted.ff} FF; now placing and routing", flush=True)


def _measure(workspace: Workspace, routes: bool, job: tuple[Design, str]) -> dict[str, Any]:
    """A system has several cores, and so no one throughput."""
    design, family = job
    bits = cycles = rate = None
    if design.kind is Kind.STREAM_CORE and routes:
        simulated = _simulated(workspace, design)
        bits, cycles = simulated["block_bits"], round(simulated["cycles_per_block"])
    fitted = fit(workspace, design, family, routes, partial(_tell_area, design.name))
    if bits and cycles and fitted.fmax_mhz:
        rate = fitted.fmax_mhz * bits / cycles
    return {
        "config": design.name,
        "family": family,
        "device": DEVICES[family].name,
        **asdict(fitted),
        "block_bits": bits,
        "cycles_per_block": cycles,
        "mbit_s": rate and round(rate),
        "mbit_s_per_lut": rate and round(rate / fitted.lut, 2),
        "design": design.module.digest,
    }


def _wanted(settings: Settings) -> list[tuple[Design, str]]:
    design, only = chosen_config(settings, *SYNTHESIZED), settings.choice("FAMILY", DEVICES)
    if not design:
        families = [only] if only else DEVICES
        return [(row.design(), each) for row in configs() for each in families if each in row.flows]
    listed = [family for family in DEVICES if family in config(design.name).flows]
    return [(design, family) for family in ([only] if only else listed or ["ecp5", "xc7"])]


def _record(workspace: Workspace, entry: dict[str, Any], digests: dict[str, str]) -> None:
    """The report keeps earlier figures, for as long as their design is the table's."""
    with reading_report(workspace, "synth") as earlier:
        entries = [*(earlier or []), entry]
        known = {
            (each["config"], each["family"]): each
            for each in entries
            if each.get("design") == digests.get(each["config"])
        }
    order = [(name, family) for name in digests for family in DEVICES]
    write_report(workspace, "synth", [known[key] for key in order if key in known])


def fit_users_design(settings: Settings, design: Design) -> int:
    """Any ports will do, so there is no simulation and no throughput."""
    if (family := settings.choice("FAMILY", FAMILIES, "ecp5")) == "asic":
        return count_users_design(settings, design)
    files, routes = ResultFiles(settings), not settings.switch("AREA")
    settings.refuse_the_rest("to your own module")
    provide(settings, "yosys")
    device = DEVICES[family].name
    print(f"Synthesizing {design.top} for {device}; logs are in build/synth.", flush=True)
    fitted = fit(settings.workspace, design, family, routes, partial(_tell_area, design.top))
    line = design.top, family, fitted.lut, fitted.ff, fitted.fmax_mhz or "-"
    print(f"\n{format_table(('module', 'family', 'LUT', 'FF', 'MHz'), [line])}")
    claim = f"fits {device}" if fitted.fmax_mhz else f"maps to the cells of {device}"
    files.write(design.top, {claim: None}, {"family": family, **asdict(fitted)})
    return 0


def synth(settings: Settings) -> int:
    if settings.text("DESIGN"):
        return fit_users_design(settings, described_hardware(settings))
    if settings.text("RTL"):
        return fit_users_design(settings, clocked_module(settings))
    if settings.choice("FAMILY", FAMILIES) == "asic":
        return count_configs(settings)
    wanted, runner, workspace = _wanted(settings), settings.runner(), settings.workspace
    routes = not settings.switch("AREA")
    settings.refuse_the_rest(
        "here: a top needs sources, parameters need a design, and cells need the family asic"
    )
    require_simd()
    provide(settings, "yosys", "verilator")
    cores = (row for row in configs() if row.kind in SYNTHESIZED)
    digests = {row.name: row.design().module.digest for row in cores}
    print("Synthesizing. Routing a large core takes minutes; logs are in build/synth.", flush=True)
    entries = []
    for entry in runner.map(partial(_measure, workspace, routes), wanted):
        print(f"  {entry['config']} on {entry['device']}", flush=True)
        entries.append(entry)
        if routes and entry["design"] == digests[entry["config"]]:  # PARAMS has not changed it
            _record(workspace, entry, digests)
    lines = ([entry[key] or "-" for key in COLUMNS.values()] for entry in entries)
    print(f"\n{format_table(list(COLUMNS), lines)}")
    return 0
