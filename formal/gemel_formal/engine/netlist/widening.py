"""Joins the one-bit gates that a loop in the source has made, since each cell has a fixed cost."""

from collections.abc import Sequence

from gemel_formal.engine.netlist.cells import MODELS
from gemel_formal.engine.netlist.evaluator import Cell

_BITWISE = {MODELS[kind] for kind in ("$and", "$or", "$xor", "$xnor", "$not")}


def widened(cells: Sequence[Cell]) -> list[Cell]:
    """The cells must be in order. Two at the same depth cannot feed each other."""
    depths: dict[int, int] = {}
    groups: dict[object, list[Cell]] = {}
    for index, cell in enumerate(cells):
        depth = 1 + max((depths.get(net, 0) for nets in cell.operands for net in nets), default=0)
        depths |= dict.fromkeys(cell.result, depth)
        is_gate = cell.model in _BITWISE and max(map(len, (cell.result, *cell.operands))) == 1
        shape = cell.model, cell.origin, depth, *map(len, cell.operands)
        groups.setdefault(shape if is_gate and cell.origin else index, []).append(cell)

    def joined(group: list[Cell]) -> Cell:
        sides = zip(*(cell.operands for cell in group))
        operands = tuple([net for nets in side for net in nets] for side in sides)
        result = [net for cell in group for net in cell.result]
        return Cell(group[0].model, operands, group[0].signs, result, group[0].origin)

    return [joined(group) if len(group) > 1 else group[0] for group in groups.values()]
