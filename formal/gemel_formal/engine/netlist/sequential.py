"""Decides whether two netlists give the same outputs in every cycle after a reset."""

from itertools import islice
from pathlib import Path

from gemel_base.designs.wiring import Wire
from gemel_formal.engine.logic import abc
from gemel_formal.engine.logic.bits import Bits, Logic, join
from gemel_formal.engine.logic.circuit import node_of
from gemel_formal.engine.logic.equivalence import miter
from gemel_formal.engine.logic.values import value_of
from gemel_formal.engine.netlist.correspondence import ONES, Correspondence, random_inputs
from gemel_formal.engine.netlist.reader import UNDEFINED, Netlist
from gemel_formal.engine.verdicts import NotProved, Refuted

_SEARCH_CYCLES = 80


def declared_state(netlist: Netlist) -> Bits:
    """Zero where a register declares no initial value."""
    return tuple(flop.initial or 0 for flop in netlist.flops)


def after_reset(netlist: Netlist, power_on: Bits, reset: Wire) -> Bits:
    logic = Logic()
    low = netlist.zero_inputs()
    low[reset.port] = (int(not reset.inverted),)
    # In the second cycle, a register with no reset takes its value from those that have one.
    return netlist.cycle(logic, low, netlist.cycle(logic, low, power_on)[1])[1]


def keeping_names(rtl: Netlist) -> str:
    """A Yosys command after which another netlist still has the wires of these registers."""
    names = sorted({flop.name for flop in rtl.flops} & rtl.wires.keys())
    return " ".join(["setattr -set keep 1", *(f"w:{name}" for name in names)])


def matching_power_on(rtl: Netlist, made: Netlist) -> Bits:
    """The power-on state of the RTL that synthesis chose, going by the names of the wires.

    A register that has no reset may become the constant 1, or a flip-flop that powers on as 1.
    The RTL allows any value there, so a wrong guess cannot make a proof.
    """
    high = {"1", *(flop.q for flop in made.flops if flop.initial)}
    starts_high = {
        own
        for name in rtl.wires.keys() & made.wires.keys()
        for own, theirs in zip(rtl.wires[name], made.wires[name])
        if theirs in high
    }
    return tuple(
        int(flop.q in starts_high) if flop.initial is None else flop.initial for flop in rtl.flops
    )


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
        if runs := value_of(values, differ, ONES):
            names = (name for name in sorted(first.outputs) for _ in first.outputs[name])
            ours, theirs = ([value_of(values, bit, ONES) for bit in bits] for bits in results)
            wrong = {name for name, a, b in zip(names, ours, theirs) if (a ^ b) & runs}
            reason = f"{', '.join(sorted(wrong))} can differ in cycle {cycle}"
            (folder / "difference.txt").write_text(f"With random inputs, {reason}.\n")
            raise Refuted(reason, folder / "difference.txt")
        search.observe(values)
        state_now = {node_of(q): value_of(values, d, ONES) for q, d in latches.items()}

    sizes = f"{len(first.flops)} and {len(second.flops)} registers"
    if search.proves_zero(differ, ports, folder, seconds):
        return f"{sizes}: induction"
    if abc.reachable(logic, differ, latches, folder, seconds):
        raise Refuted("the outputs can differ", folder / "abc.log")
    return f"{sizes}: ABC's search"
