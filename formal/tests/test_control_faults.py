"""Seeded faults in the control of the example cores. Each is refuted, or proved to do no harm."""

from copy import copy
from dataclasses import replace
from random import Random

import pytest

from gemel_base.designs.description import read_description
from gemel_base.designs.loading import load
from gemel_base.workspace import ROOT
from gemel_formal.described.hardware import Hardware, subject_of
from gemel_formal.described.search.confirm import try_random_traffic
from gemel_formal.described.search.graph import Unfinished
from gemel_formal.described.verdict import search
from gemel_formal.engine.logic.bits import resize
from gemel_formal.engine.verdicts import Refuted

FAULTS = {"cipher": 35, "permutation": 25, "counter_mode": 40}
CHANGES = {
    "stuck at 0": lambda bit: 0,
    "stuck at 1": lambda bit: 1,
    "inverted": lambda bit: bit ^ 1,
}


def control_cells(design, netlist):
    """Those that no data reaches."""
    roles = [*design.operands, "input_data"]
    ports = {wire.port for role in roles for wire in design.roles.get(role, ())}
    data, size = {net for port in ports for net in netlist.inputs[port]}, 0
    while size < (size := len(data)):
        for cell in netlist.cells:
            if any(data.intersection(nets) for nets in cell.operands):
                data.update(cell.result)
        data.update(flop.q for flop in netlist.flops if flop.d in data)
    return [index for index, cell in enumerate(netlist.cells) if data.isdisjoint(cell.result)]


def with_fault(netlist, index, place, change):
    faulty, cell = copy(netlist), netlist.cells[index]

    def model(operands):
        bits = resize(cell.model(operands), len(cell.result))
        return (*bits[:place], change(bits[place]), *bits[place + 1 :])

    faulty.cells = [*netlist.cells[:index], replace(cell, model=model), *netlist.cells[index + 1 :]]
    return faulty


@pytest.mark.parametrize("name", FAULTS)
@pytest.mark.long
def test_control_faults(name, tmp_path):
    design = load(name, read_description(ROOT / f"examples/designs/{name}.toml"))
    design = replace(design, description=replace(design.description, cycle_limit=100))
    netlist, rng, verdicts = subject_of(design, tmp_path).netlist, Random(1), []
    cells = control_cells(design, netlist)
    sites = [
        (i, place, how)
        for i in cells
        for place in range(len(netlist.cells[i].result))
        for how in CHANGES
    ]
    # Each cell is as likely as any other, however wide it is.
    sites.sort(key=lambda site: -(rng.random() ** len(netlist.cells[site[0]].result)))
    for index, place, how in sites[: FAULTS[name]]:
        faulty = with_fault(netlist, index, place, CHANGES[how])
        try:
            search(design, Hardware(faulty, tmp_path), tmp_path)
        except Refuted:
            verdicts.append("refuted")
        except Unfinished as obstacle:
            verdicts.append(f"cell {index}, bit {place}, {how}: {obstacle}")
        else:
            try_random_traffic(design, faulty, tmp_path)  # with nothing generalised
            verdicts.append("harmless")
    print(name, {verdict: verdicts.count(verdict) for verdict in verdicts})
    assert len(verdicts) == FAULTS[name] and set(verdicts) <= {"refuted", "harmless"}
    assert verdicts.count("refuted") > len(verdicts) / 2
