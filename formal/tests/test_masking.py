"""The probing argument against the definition, and the simulator under the t-test."""

from dataclasses import replace
from random import Random

import pytest

from gemel_base.designs.configs import config
from gemel_formal.engine.logic.bits import constant
from gemel_formal.engine.netlist.probing.gates import Gate, read_gates
from gemel_formal.engine.netlist.probing.probes import Probes
from gemel_formal.engine.netlist.probing.simulation import Simulation, count_in_each_run
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.hardware.masking import exhaustive, leakage
from gemel_formal.planted import Bug, planted_bugs, with_bug


@pytest.fixture(scope="module")
def gadgets(tmp_path_factory):
    return read_gates(exhaustive.gadgets(), tmp_path_factory.mktemp("gadgets"))


def is_proved(gates, folder):
    try:
        Probes(gates).prove(folder)
    except NotProved:
        return False
    return True


def rewired(gates, rng):
    """One pin of one gate goes to some earlier net."""
    net = rng.choice(list(gates.gates))
    sources = [*gates.flops, *(n for nets in gates.inputs.values() for n in nets), 0]
    pins = list(gates.gates[net].inputs)
    pins[rng.randrange(len(pins))] = rng.choice(
        sources + list(gates.gates)[: list(gates.gates).index(net)]
    )
    return replace(gates, gates=gates.gates | {net: replace(gates.gates[net], inputs=tuple(pins))})


def test_no_leaking_circuit_is_proved(gadgets, tmp_path):
    assert is_proved(gadgets, tmp_path)
    rng, verdicts = Random(1), set()
    for _ in range(60):
        gates = rewired(gadgets, rng)
        leaks = any(exhaustive.leak(gates, offers) for offers in ((1, 1, 1), (0, 1, 1)))
        verdicts.add((is_proved(gates, tmp_path), leaks))
    assert verdicts == {(True, False), (False, True), (False, False)}


@pytest.mark.parametrize(
    ("file", "right", "wrong"),
    [
        ("gadgets.sv", "random_ready = 1'b1", "random_ready = carrying_q"),
        ("gadgets.sv", "(random_valid && carrying_q)", "(carrying_q)"),
        ("gemel_masked_and.sv", "^ random_i;", "^ (random_i & a_i[s]);"),
        ("gemel_masked_adder.sv", "(random_i[2])", "(random_i[0])"),
    ],
)
def test_a_bit_that_is_not_fresh_blinds_nothing(tmp_path, file, right, wrong):
    design = with_bug(exhaustive.gadgets(), Bug("", file, right, wrong))
    assert not is_proved(read_gates(design, tmp_path), tmp_path)


def test_a_fault_too_rare_for_simulation_is_not_proved(gadgets, tmp_path):
    """The word is not consumed when 30 more public inputs are all high."""
    first = 10_000
    extra, chain = tuple(range(first, first + 30)), {}
    for i, net in enumerate(extra[1:]):
        earlier = 2 * first + i - 1 if i else first
        chain[2 * first + i] = Gate(
            (earlier, net), constant(0b0111 if net == extra[-1] else 0b1000, 4)
        )
    gates = replace(
        gadgets,
        gates=chain | gadgets.gates,
        inputs=gadgets.inputs | {"mode": extra},
        outputs=gadgets.outputs | {"random_ready": (max(chain),)},
    )
    with pytest.raises(NotProved, match="rare state"):
        Probes(gates).prove(tmp_path)


@pytest.mark.parametrize("bug", [None, *planted_bugs("leakage")])
@pytest.mark.long
def test_only_one_sharing_for_all_blocks_leaks_between_them(tmp_path, bug):
    design, traces = config("hight-masked").design(), 16_000
    gates = read_gates(with_bug(design, bug) if bug else design, tmp_path)
    found = leakage.t_values(gates, traces, masks=True, seed=1)
    limit = leakage.threshold(len(found.cycles + found.blocks), traces)
    assert max(map(abs, found.cycles)) < limit
    assert [abs(t) > limit for t in found.blocks] == [bool(bug)] * 2


def test_the_simulator_follows_any_table(gadgets):
    rng, pins = Random(2), (*gadgets.inputs["key"], *gadgets.inputs["key_mask"])
    tables = {1000 + i: rng.getrandbits(16) for i in range(200)}
    luts = {net: Gate(pins, constant(table, 16)) for net, table in tables.items()}
    simulation = Simulation(replace(gadgets, gates=gadgets.gates | luts), 16)
    simulation.cycle({"key": [0xAAAA, 0xCCCC], "key_mask": [0xF0F0, 0xFF00]})
    assert {net: simulation.values[net] for net in tables} == tables


@pytest.mark.parametrize("count", [0, 1, 2, 7, 300])
def test_changes_are_counted_in_each_run(count):
    rng = Random(count)
    changes = [rng.getrandbits(40) for _ in range(count)]
    planes = count_in_each_run(changes)
    for run in range(40):
        total = sum((plane >> run & 1) << i for i, plane in enumerate(planes))
        assert total == sum(runs >> run & 1 for runs in changes)
