"""Sets a driver and a model up on a stream core, and explains a wrong answer."""

import contextlib
from collections.abc import Awaitable, Callable, Iterable
from random import Random

import cocotb

from verif.benches.context import Dut, findings, plan
from verif.benches.driver import StreamDriver, WrongAnswer
from verif.benches.tracers import Tracer
from verif.model import Core, Hight, Lsh, Sha3

Scenario = Callable[[StreamDriver], Awaitable[None]]

SHARED_PORTS = [
    *("aclk", "aresetn", "abort_i", "idle_o", "cfg_valid_i", "cfg_ready_o"),
    *(
        f"{side}_axis_t{signal}"
        for side in "sm"
        for signal in ("valid", "ready", "data", "keep", "last", "user")
    ),
]


def _require_ports(dut: Dut, names: Iterable[str]) -> None:
    if missing := [name for name in names if not hasattr(dut, name)]:
        raise AssertionError(f"{dut._name} lacks the ports {', '.join(missing)}")


def core_of(dut: Dut, rng: Random) -> Core:
    """The ports tell the algorithm; the plan, the module's parameters or the defaults, the rest."""
    _require_ports(dut, SHARED_PORTS)
    family: Callable[[dict[str, int], Random], Core]
    family = Hight if hasattr(dut, "cfg_key_i") else Sha3 if hasattr(dut, "cfg_mode_i") else Lsh
    names = {*Hight.DEFAULTS, *Sha3.DEFAULTS, *Lsh.DEFAULTS}
    parameters = {name: int(dut[name].value) for name in names if hasattr(dut, name)}
    core = family(parameters | plan().parameters | {"DATA_WIDTH": len(dut.s_axis_tdata)}, rng)
    if unknown := [name for name in plan().algorithms if name not in core.algorithms]:
        raise AssertionError(f"the ports of {dut._name} are not those of a core for {unknown[0]}")
    core.algorithms = plan().algorithms or core.algorithms
    _require_ports(dut, core.settings(core.message(core.algorithms[0], 0)))
    return core


async def start(dut: Dut, rng: Random) -> StreamDriver:
    core = core_of(dut, rng)
    findings.kernel = core.simd.kernel.name
    four_state = "verilator" not in cocotb.SIM_NAME.lower()
    driver = StreamDriver(dut, core, rng, four_state=four_state, foreign=plan().foreign)
    await driver.reset()
    return driver


async def run_explained(driver: StreamDriver, scenario: Scenario) -> None:
    """After a wrong answer, send that message again while following the datapath."""
    try:
        await scenario(driver)
    except WrongAnswer as wrong:
        dut = driver.dut
        units = [
            dut[name] for name in ("u_compress", "u_permute", "u_cipher") if hasattr(dut, name)
        ]
        if plan().foreign or not units:
            raise
        await driver.reset()
        tracer = Tracer(units[0], dut.aclk)
        with contextlib.suppress(AssertionError):
            await driver.run([wrong.transfer], check_data=False)
        verdict = (
            f"First fault: {tracer.fault}" if tracer.fault else "Every step or round is right."
        )
        raise AssertionError(f"{wrong}\n{verdict}") from None
