"""The host that a script describes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.designs.protocols.cycles import (
    Breach,
    Cycle,
    Reading,
    Results,
    Routine,
    Sample,
    Stuck,
)
from gemel_base.designs.protocols.message import lengths_of
from gemel_base.designs.protocols.moves import WAIT, Action, Operands, Outcome, Word
from gemel_base.designs.protocols.operation_moves import OperationMeaning
from gemel_base.designs.protocols.stream_moves import StreamMeaning
from gemel_base.designs.scripts.program import Branch, Move, Program
from gemel_base.designs.wiring import ANY, Bits
from gemel_base.errors import UsageError


def _program(design: Design, length: int) -> Program:
    assert design.script
    program = design.script.program(length)
    if not design.script.names.roles.keys() <= design.roles.keys():
        raise UsageError(f"{design.script.path} uses other ports at {length} bytes; state lengths")
    return program


def _cycle(move: Move, table: Bits) -> Cycle:
    def filled(values: Mapping[str, Bits]) -> dict[str, Bits]:
        return {
            role: tuple([ANY if bit == ANY else table[bit] for bit in bits])
            for role, bits in values.items()
        }

    return Cycle(filled(move.values), move.gate, filled(move.then))


def _table(design: Design, operands: Mapping[str, Bits]) -> Bits:
    return (0, 1, *(bit for role in (*design.operands, "data") for bit in operands.get(role, ())))


def _followed(move: Move, sample: Sample) -> int:
    target, role = move.next, ""
    while isinstance(target, Branch):
        role = target.role
        target = target.if_so if sample.flags(role) == target.wanted else target.if_not
    if isinstance(target, str):
        raise Breach(target, role)
    return target


def scripted(
    design: Design, operands: Mapping[str, Bits], stalls: Iterator[bool]
) -> Routine[Results]:
    program, table = _program(design, len(operands.get("data", ())) // 8), _table(design, operands)
    readings, place, waited = {}, 0, 0
    while next(stalls):
        yield Cycle()
    while place < len(program.places):
        *others, move = program.places[place]
        move = next((other for other in others if next(stalls)), move)
        place = _followed(move, sample := (yield _cycle(move, table)))
        for part in program.parts.get(move.place, ()) if place > move.place else ():
            readings[part.first] = Reading(sample, part.role, part.places)
        waited = waited if move.is_pause else (waited + 1) * (place < move.until)
        if waited > design.description.cycle_limit:
            raise Stuck(design, f"the script still waits for {design.port(move.awaits)}")
    return {"result": [readings[first] for first in sorted(readings)]}


class EitherMeaning(OperationMeaning, StreamMeaning, Protocol):
    """Only the half for the design's kind is used."""


class Board(NamedTuple):
    memory: Any = None  # what a design that keeps a state has
    job: Any = None  # a message's, or else the result of an operation
    operands: Operands = ()
    length: int = 0
    place: int = 0
    is_spent: bool = False


@dataclass(frozen=True, eq=False)
class _Action(Action):
    move: Move | None = None


class ScriptNeighbours:
    """The host is the source. There is no sink apart from it."""

    def __init__(self, design: Design, meaning: EitherMeaning) -> None:
        self.design, self._meaning = design, meaning
        self._is_message = design.kind is Kind.MESSAGE
        self._sinks = [Action("take")]

    def first_board(self) -> Board:
        return Board()

    def jobs(self, board: Board) -> list[Any]:
        return [board.job] * bool(board.job) if self._is_message else [board.memory]

    def with_job(self, board: Board, index: int, job: Any) -> Board:
        return board._replace(job=job) if self._is_message else board._replace(memory=job)

    def _begun(self, board: Board) -> Iterator[tuple[str, Board]]:
        meaning, is_spent = self._meaning, self.design.operations == 1
        if not self._is_message:
            (request,) = meaning.requests(board.memory, (), board)
            result = dict(request.results)["result"]
            yield "", Board(request.memory, result, request.operands, is_spent=is_spent)
            return
        operands = meaning.operands(board)
        for length in reversed(lengths_of(self.design)):  # a search learns from the first
            job, data = meaning.send(meaning.begin(operands), length, True, operands)
            yield (
                f" with {length}",
                Board(None, job, (*operands, ("data", data)), length, 0, is_spent),
            )

    def _actions(self, board: Board, suffix: str = "") -> Iterator[Action]:
        table = _table(self.design, {role: word.bits for role, word in board.operands})
        for move in _program(self.design, board.length).places[board.place]:
            yield _Action(move.name + suffix, _cycle(move, table), board, move=move)

    def sources(self, board: Board) -> Sequence[Action]:
        if board.job:
            return list(self._actions(board))
        actions = [Action(WAIT, Cycle(), board)]
        for suffix, begun in () if board.is_spent else self._begun(board):
            actions += self._actions(begun, suffix or " first")
        return actions

    def sinks(self, source: Action) -> Sequence[Action]:
        return self._sinks

    def _answer(self, board: Board) -> Word:
        if self._is_message:
            size = self.design.description.answer_bits(8 * board.length) // 8
            return self._meaning.answer(board.job, size)
        result: Word = board.job
        return result

    def after(self, board: Board, source: Action, sink: Action, sample: Sample) -> Outcome:
        now: Board = source.board
        if not (isinstance(source, _Action) and (move := source.move)):
            return Outcome(now)
        program, place = _program(self.design, now.length), _followed(move, sample)
        for part in program.parts.get(move.place, ()) if place > move.place else ():
            self._meaning.compare(sample, part.role, part.places, self._answer(now), part.first)
        if place == len(program.places):
            return Outcome(Board(now.memory, is_spent=now.is_spent), finished=True)
        withheld = move.awaits if place < move.until and not move.is_pause else ""
        return Outcome(now._replace(place=place), withheld, paused=move.is_pause)
