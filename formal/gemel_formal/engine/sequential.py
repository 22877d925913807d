"""Decides whether two netlists give the same outputs in every cycle after a reset."""

from itertools import compress, islice
from pathlib import Path

from gemel_dv.designs.wiring import Wire
from gemel_formal.engine import abc
from gemel_formal.engine.bits import Bits, Logic, join
from gemel_formal.engine.circuit import node_of
from gemel_formal.engine.correspondence import ONES, Correspondence, random_inputs, value_of
from gemel_formal.engine.equivalence import miter
from gemel_formal.engine.netlist import UNDEFINED, Netlist
from gemel_formal.engine.verdicts import NotProved, Refuted

_SEARCH_CYCLES = 80
_LOADING_CYCLES = 8


def declared_state(netlist: Netlist) -> Bits:
    """Zero where a register declares no initial value."""
    return tuple(flop.initial or 0 for flop in netlist.flops)


def after_reset(netlist: Netlist, power_on: Bits, reset: Wire) -> Bits:
    logic = Logic()
    low = {name: (0,) * len(nets) for name, nets in netlist.inputs.items()}
    low[reset.port] = (int(not reset.inverted),)
    # In the second cycle, a register with no reset takes its value from those that have one.
    return netlist.cycle(logic, low, netlist.cycle(logic, low, power_on)[1])[1]


def _after_random_runs(netlist: Netlist, power_on: Bits, reset: Wire) -> list[int]:
    """Each register's value in every run. Netlists with the same ports get the same inputs."""
    logic = Logic()
    inputs, state = netlist.free_inputs(logic), logic.inputs(len(power_on))
    _, after = netlist.cycle(logic, inputs, state)
    held = [ONES * bit for bit in after_reset(netlist, power_on, reset)]
    ports = [inputs[name] for name in sorted(inputs) if name != UNDEFINED]
    for noise in islice(random_inputs(ports), _LOADING_CYCLES):
        values = logic.simulate(noise | dict(zip(map(node_of, state), held)), ONES)
        held = [value_of(values, d) for d in after]
    return held


def matching_power_on(rtl: Netlist, made: Netlist, reset: Wire) -> Bits:
    """A power-on state of the RTL that is likely to be the one that synthesis chose.

    A register that has no reset may become the constant 1, or a flip-flop that powers on as 1.
    The RTL allows any value there, so a wrong guess cannot make a proof.
    """
    power_on = declared_state(made)
    partners = [ONES, *compress(_after_random_runs(made, power_on, reset), power_on)]

    def starts_high(from_zeros: int, from_ones: int) -> bool:
        loaded = ONES ^ from_zeros ^ from_ones
        return loaded != 0 and any(not (partner ^ from_zeros) & loaded for partner in partners)

    runs = (_after_random_runs(rtl, (bit,) * len(rtl.flops), reset) for bit in (0, 1))
    return tuple(map(int, map(starts_high, *runs)))


def _ports(netlist: Netlist) -> dict[str, int]:
    ports = {**netlist.inputs, **netlist.outputs}
    return {name: len(nets) for name, nets in ports.items() if name != UNDEFINED}


def prove_same(
    sides: tuple[tuple[Netlist, Bits], tuple[Netlist, Bits]],
    reset: Wire,
    folder: Path,
    seconds: int,
) -> str:
    """Each side has its power-on state. A run starts with two cycles of reset, all else low.

    After it all inputs are free. So is what a side leaves undefined, on each side apart.
    """
    (first, _), (second, _) = sides
    if _ports(first) != _ports(second):
        raise NotProved("the two netlists do not have the same ports")
    logic = Logic()
    shared = {name: bits for name, bits in first.free_inputs(logic).items() if name != UNDEFINED}
    latches, results = dict[int, int](), []
    for netlist, power_on in sides:
        initial = after_reset(netlist, power_on, reset)
        # Latches start at zero, so one that starts at 1 is kept inverted.
        own = logic.inputs(len(initial))
        state = tuple(q ^ bit for q, bit in zip(own, initial))
        outputs, after = netlist.cycle(logic, netlist.free_inputs(logic) | shared, state)
        latches |= {q: d ^ bit for q, d, bit in zip(own, after, initial)}
        results.append(join(outputs[name] for name in sorted(outputs)))
    differ, ports = miter(logic, list(zip(*results, strict=True))), list(shared.values())

    search, state_now = Correspondence(logic, latches), dict[int, int]()
    for cycle, noise in enumerate(islice(random_inputs(ports), _SEARCH_CYCLES), 1):
        values = logic.simulate(noise | state_now, ONES)
        if runs := value_of(values, differ):
            names = (name for name in sorted(first.outputs) for _ in first.outputs[name])
            pairs = zip(names, *results)
            wrong = {n for n, a, b in pairs if (value_of(values, a) ^ value_of(values, b)) & runs}
            reason = f"{', '.join(sorted(wrong))} can differ in cycle {cycle}"
            (folder / "difference.txt").write_text(f"With random inputs, {reason}.\n")
            raise Refuted(reason, folder / "difference.txt")
        search.observe(values)
        state_now = {node_of(q): value_of(values, d) for q, d in latches.items()}

    sizes = f"{len(first.flops)} and {len(second.flops)} registers"
    if search.proves_zero(differ, ports, folder, seconds):
        return f"{sizes}: induction"
    if abc.reachable(logic, differ, latches, folder, seconds):
        raise Refuted("the outputs can differ", folder / "abc.log")
    return f"{sizes}: ABC's search"
