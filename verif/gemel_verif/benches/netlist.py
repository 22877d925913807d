"""Known answers through a core's gate-level netlist, in as few cycles as will do."""

from random import Random

from cocotb.triggers import ClockCycles, RisingEdge, with_timeout
from cocotbext.axi import AxiStreamSink, AxiStreamSource

from gemel_verif.benches.algorithms import checks_of
from gemel_verif.benches.context import bench_test, start_clock
from gemel_verif.benches.ports import Ports
from gemel_verif.models import model_of


async def _exchange(ports: Ports, rng: Random) -> None:
    design, core = ports.design, model_of(ports.design, rng)
    source = AxiStreamSource(ports.bus("input_stream"), ports.clock)
    sink = AxiStreamSink(ports.bus("output_stream"), ports.clock)
    # Gates spread an X that the RTL would ignore, so every input starts at zero.
    for name, role in design.description.interface.roles.items():
        if role.direction == "input" and name != "clock":
            ports[name].value = name == "reset"
    for driver in (source, sink):
        driver.assert_reset(True)
    start_clock(ports.clock)
    await ClockCycles(ports.clock, 3)
    ports.reset.value = 0
    for driver in (source, sink):
        driver.assert_reset(False)

    cases = checks_of(design).GATE_LEVEL
    for message, published in cases.items():
        for setting, value in core.settings(message).items():
            ports[setting].value = int(value)
        ports.settings_valid.value = 1
        await RisingEdge(ports.clock)
        while not ports.settings_ready.value:
            await RisingEdge(ports.clock)
        ports.settings_valid.value = 0
        await source.send(message.data)
        found, expected = (await sink.recv()).tdata.hex(), published or core.expected(message).hex()
        assert found == expected, f"{message}: the netlist gave {found}, not {expected}"


@bench_test
async def known_answers(ports: Ports, rng: Random) -> None:
    await with_timeout(_exchange(ports, rng), 50, "us")
