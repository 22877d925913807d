"""The scenarios that look for a secret in a stream core's timing, and in what it keeps."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, pairwise
from random import Random
from typing import Any

import cocotb
from cocotb.handle import ArrayObject, HierarchyArrayObject, HierarchyObject
from cocotb.triggers import FallingEdge, RisingEdge, Timer

from gemel_verif.benches.context import amount
from gemel_verif.benches.driver import Interrupt, StreamDriver
from gemel_verif.benches.transfers import transfer
from gemel_verif.models.core import CipherCore


def _signals(scope: Any) -> Iterator[Any]:
    for child in scope:
        if isinstance(child, HierarchyObject | HierarchyArrayObject | ArrayObject):
            yield from _signals(child)
        elif hasattr(child, "value") and not child.is_const:
            yield child


def _inverse(value: bytes) -> bytes:
    return bytes(byte ^ 0xFF for byte in value)


async def secrets(driver: StreamDriver) -> None:
    """Two runs that differ only in data and key keep the same time, and after an abort or a reset
    leave every signal in the design the same."""
    core, rng, ports = driver.core, driver.rng, driver.ports
    signals = [] if driver.foreign else list(_signals(ports.dut))
    assert driver.foreign or len(signals) > 50, "the simulator hides the design's signals"
    snapshots: list[list[str]] = []

    async def snapshot() -> None:
        if ports.clock.value:
            await FallingEdge(ports.clock)
        secret = ports.design.description.secret
        inputs = [ports[role] for role in secret if role != "output_data"]
        on_offer = [port.value for port in inputs]
        for port in inputs:
            port.value = 0
        await Timer(1, "ns")
        snapshots.append([str(signal.value) for signal in signals])
        for port, value in zip(inputs, on_offer):
            port.value = value

    for name in core.algorithms:
        block = core.block_bytes(name)
        blocks = 40 if core.pipelined and name != "hight-cbc" else 3
        one = core.message(name, blocks * block)
        other = replace(one, data=_inverse(one.data), key=_inverse(one.key), iv=_inverse(one.iv))
        twins = [[transfer(core, message)] * driver.at_once for message in (one, other)]
        timings = []
        for twin in twins:
            await driver.reset()
            timings.append(await driver.run(twin))
        assert timings[0].input_cycles == timings[1].input_cycles, f"{name}: input timing leaks"
        assert timings[0].output_cycles == timings[1].output_cycles, f"{name}: output timing leaks"

        first_out, last_out = timings[0].output_cycles[0], timings[0].output_cycles[-1]
        moments = [timings[0].input_cycles[-1], first_out, last_out - 1]
        # After an interrupt during the reset's wipe, a core would still show the run before, or
        # would take the message before the snapshot.
        earliest = 3 + ports.design.description.wipe_cycles
        moments += [rng.randint(earliest, last_out) for _ in range(amount(0, 4))]
        for when, kind in zip(moments, cycle(rng.sample(["abort", "reset"], 2))):
            for twin in twins:
                driver.public_noise = Random(when)  # an idle core may sample a public setting
                await driver.reset()
                await driver.run(twin, interrupt=Interrupt(kind, when, snapshot))
            for signal, a, b in zip(signals, snapshots.pop(), snapshots.pop()):
                assert a == b, (
                    f"{signal._path} keeps a secret after {kind} in cycle {when} of {one}"
                )


async def resharing(driver: StreamDriver) -> None:
    """No port shows that masked HIGHT shares its key anew for each block, so this looks inside."""
    core, ports = driver.core, driver.ports
    if driver.foreign or not (core.masked and isinstance(core, CipherCore)):
        return
    blocks: list[tuple[int, list[int]]] = []  # the key's mask, and the random words consumed

    async def watch() -> None:
        was_busy = False
        while True:
            await RisingEdge(ports.clock)
            if (is_busy := bool(ports.random_ready.value)) and not was_busy:
                blocks.append((int(ports.dut.key_mask_q.value), []))
            if is_busy and ports.random_valid.value:
                blocks[-1][1].append(int(ports.random.value))
            was_busy = is_busy

    watcher = cocotb.start_soon(watch())
    message = core.message(core.algorithms[0], 8 * amount(4, 12))
    await driver.run([transfer(core, message)], "both", noisy=True)
    watcher.cancel()
    assert len(blocks) == len(message.data) // 8
    for (mask, words), (next_mask, _) in pairwise(blocks):
        spare_bits = "".join(str(word & 1) for word in words[::2])
        assert mask ^ next_mask == int(spare_bits[-128:], 2), "the key is not shared anew"
