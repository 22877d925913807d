"""`make synth`: area and clock rate of each configuration, with throughput from simulation."""

from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import asdict, replace
from typing import Any

from fpga.fit import DEVICES, fit
from tools import user_rtl, variables
from tools.command import UsageError, run_main
from tools.configs import STREAM_CORES, Config, config, configs
from tools.reports import format_table, read_report, write_report
from verif import options
from verif.simulator import Design, Simulator, simulate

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


def _simulated(row: Config) -> dict[str, Any]:
    plan = replace(options.plan(), vectors=None)
    outcome = simulate(
        Design.of(row), "stream", plan, Simulator(), ["throughput"], run_name="synth"
    )
    if outcome.failures:
        raise UsageError(f"{row.name} fails in simulation: {outcome.failures['throughput']}")
    return outcome.findings.measured


def measure(row: Config, family: str) -> dict[str, Any]:
    print(f"  {row.name} on {DEVICES[family].name}", flush=True)
    simulated, fitted = _simulated(row), fit(row, family)
    bits, cycles = simulated["block_bits"], round(simulated["cycles_per_block"])
    rate = fitted.fmax_mhz and fitted.fmax_mhz * bits / cycles
    return {
        "config": row.name,
        "family": family,
        "device": DEVICES[family].name,
        **asdict(fitted),
        "block_bits": bits,
        "cycles_per_block": cycles,
        "mbit_s": rate and round(rate),
        "mbit_s_per_lut": rate and round(rate / fitted.lut, 2),
    }


def _family() -> str:
    family = variables.text("FAMILY").lower()
    if family and family not in DEVICES:
        raise UsageError(f"FAMILY must be one of {', '.join(DEVICES)}, not {family!r}")
    return family


def _wanted() -> list[tuple[Config, str]]:
    name, only = variables.text("CONFIG"), _family()
    if not name:
        families = [only] if only else DEVICES
        return [(row, family) for row in configs() for family in families if family in row.flows]
    row = config(name)
    if row.module not in STREAM_CORES:
        raise UsageError(f"{row.name} is not a stream core")
    listed = [family for family in DEVICES if family in row.flows] or ["ecp5", "xc7"]
    return [(row, family) for family in ([only] if only else listed)]


def fit_users_module() -> None:
    """Any ports will do, so there is no simulation and no throughput."""
    family, row = _family() or "ecp5", user_rtl.user_config()
    print(
        f"Synthesizing {row.module} for {DEVICES[family].name}; logs are in build/synth.",
        flush=True,
    )
    fitted = fit(row, family)
    line = row.module, family, fitted.lut, fitted.ff, fitted.fmax_mhz or "-"
    print(f"\n{format_table(('module', 'family', 'LUT', 'FF', 'MHz'), [line])}")


def main() -> int:
    # TOP alone may be meant for `make export` in the same command.
    if variables.text("RTL"):
        fit_users_module()
        return 0
    wanted = _wanted()
    options.require_simd()
    print("Synthesizing. Routing a large core takes minutes; logs are in build/synth.", flush=True)
    known = {(entry["config"], entry["family"]): entry for entry in read_report("synth") or []}
    order = [(row.name, family) for row in configs() for family in DEVICES]
    with ProcessPoolExecutor(variables.jobs()) as pool:
        for done in as_completed([pool.submit(measure, *job) for job in wanted]):
            entry = done.result()
            known[entry["config"], entry["family"]] = entry
            write_report("synth", [known[key] for key in order if key in known])
    entries = (known[row.name, family] for row, family in wanted)
    lines = ([entry[key] or "-" for key in COLUMNS.values()] for entry in entries)
    print(f"\n{format_table(list(COLUMNS), lines)}")
    return 0


if __name__ == "__main__":
    run_main(main)
