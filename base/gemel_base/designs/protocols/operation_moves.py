"""The neighbours of a step, a permutation, a compression or a block function."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.designs.protocols.cycles import HIGH, Breach, Cycle, Sample, in_order
from gemel_base.designs.protocols.moves import WAIT, Action, Meaning, Operands, Outcome, on_ports
from gemel_base.designs.protocols.operation import address_of, words_of
from gemel_base.designs.wiring import Bits


class Request(NamedTuple):
    name: str
    operands: Operands
    results: Operands
    memory: Any  # what a design that keeps a state has afterwards


class OperationMeaning(Meaning, Protocol):
    def requests(self, memory: Any, given: Operands, in_use: object) -> Sequence[Request]:
        """With the given operands, or else with new ones. At first the memory is None."""


class Task(NamedTuple):
    results: Operands
    due_in: int  # cycles
    is_done: bool = False  # its words wait to be fetched
    words_read: int = 0
    asked_for: int = 0  # the cycles for which the next word's address has been there


class Board(NamedTuple):
    memory: Any = None
    coming: Request | None = None
    words_loaded: int = 0
    is_running: bool = False  # `run` is high
    tasks: tuple[Task, ...] = ()
    held: Operands = ()
    must_rest: bool = False  # `run` is low for a cycle
    done_may_stay: bool = False
    stalled: bool = False
    is_spent: bool = False


class OperationNeighbours:
    def __init__(self, design: Design, meaning: OperationMeaning) -> None:
        self.design, self._meaning = design, meaning
        self._roles, self._own = roles, own = design.roles, design.description
        loaded = design.loaded_operands
        self._loads = [(role, word) for role in loaded for word in words_of(design, role)]
        self._words = words_of(design, "result")
        self._is_fetched = "result_address" in roles or "result_next" in roles
        self._holds = not own.pipelined if design.kind is Kind.STEP else own.hold
        self._places = {
            role: in_order(design, role, range(design.width(role)))
            for role in ("result", "mixed")
            if role in roles
        }

    def first_board(self) -> Board:
        return Board()

    def jobs(self, board: Board) -> list[Any]:
        return [board.memory, *board.tasks]

    def with_job(self, board: Board, index: int, job: Any) -> Board:
        return board._replace(memory=job)

    # ---- What the source may do

    def _direct(self, request: Request) -> Operands:
        return tuple(pair for pair in request.operands if f"{pair[0]}_load" not in self._roles)

    def _values(self, board: Board) -> dict[str, Bits]:
        return {**on_ports(self.design, board.held), "run": (int(board.is_running),)}

    def _load(self, board: Board, before: Board) -> Action:
        assert board.coming
        design, (role, word) = self.design, self._loads[board.words_loaded]
        width = design.width(role)
        bits = dict(board.coming.operands)[role].bits[word * width :][:width]
        values = {role: in_order(design, role, bits), f"{role}_load": HIGH}
        values |= address_of(design, role, word)
        gate = design.gate("ready") if "run" not in self._roles and board is not before else ""
        loaded = board._replace(words_loaded=board.words_loaded + 1)
        return Action("load", Cycle({}, gate, values), loaded, before)

    def _starts(self, board: Board, before: Board) -> Iterator[Action]:
        assert board.coming
        roles, direct = self._roles, self._direct(board.coming)
        showing = board._replace(held=direct, is_running="run" in roles)
        values = self._values(showing)
        if "run" in roles and "start" in roles and not board.is_running:
            yield Action("run", Cycle(values), showing)
        task = Task(board.coming.results, 1 if "done" in roles else self._own.latency or 0)
        started = showing._replace(coming=None, words_loaded=0, tasks=(*board.tasks, task))
        started = started._replace(held=direct if self._holds else ())
        cycle = Cycle(values, self.design.gate("ready"), {"start": HIGH})
        yield Action(board.coming.name, cycle, started, showing if "run" in roles else before)

    def sources(self, board: Board) -> Sequence[Action]:
        may_wait = self._own.gaps or not board.words_loaded
        actions = [Action(WAIT, Cycle(self._values(board)), board)] if may_wait else []
        if board.coming:
            boards = [board]
        elif board.must_rest or board.is_spent or (board.tasks and not self.design.overlaps):
            boards = []
        else:
            # Operands that are held stay the same for as long as any operation needs them.
            requests = self._meaning.requests(board.memory, board.held, board)
            is_spent = self.design.operations == 1
            boards = [
                board._replace(coming=r, memory=r.memory, is_spent=is_spent) for r in requests
            ]
        for begun in boards:
            if begun.words_loaded < len(self._loads):
                actions.append(self._load(begun, board))
            else:
                actions += self._starts(begun, board)
        return actions

    # ---- What the sink may do

    def _is_fetching(self, board: Board) -> bool:
        head = board.tasks[0] if board.tasks else None
        is_there = head and not head.due_in and (head.is_done or "done" not in self._roles)
        return bool(self._is_fetched and is_there)

    def sinks(self, source: Action) -> Sequence[Action]:
        board, may_wait = source.board, self._own.backpressure
        if self._is_fetching(board):
            head = board.tasks[0]
            values = address_of(self.design, "result", self._words[head.words_read])
            take = Action("take", Cycle({**values, "result_next": HIGH}))
            may_wait = may_wait and not head.asked_for
        else:
            take = Action("take", Cycle({"result_ready": HIGH}))
            may_wait = may_wait and "result_ready" in self._roles
        return [take, Action(WAIT)] if may_wait else [take]

    # ---- What the design must do

    def _read(self, task: Task, is_taken: bool, sample: Sample) -> Task:
        first = self._words[task.words_read] * self.design.width("result")
        for role, right in task.results:
            if role in self._roles:
                self._meaning.compare(sample, role, self._places[role], right, first)
        return task._replace(words_read=task.words_read + is_taken, asked_for=0)

    def _served(self, board: Board, is_done: bool, is_taken: bool, sample: Sample) -> Task:
        """The oldest task, which is due, after this cycle."""
        task = board.tasks[0]
        if self._is_fetching(board):
            if task.asked_for < self._own.read_latency or not is_taken:
                return task._replace(asked_for=task.asked_for + is_taken)
        elif "done" in self._roles and not is_done:
            return task
        elif self._is_fetched:
            return task._replace(is_done=is_taken)
        return self._read(task, is_taken, sample)

    def _is_done_unasked(self, sample: Sample) -> bool:
        roles = self._roles
        if self._own.idle_valid or roles.get("done") in (None, roles.get("ready")):
            return False
        try:
            return sample.flags("done") == HIGH
        except Breach:  # only the wait for a result may depend on data
            raise Breach("a result may come when none is owed", "done") from None

    def after(self, board: Board, source: Action, sink: Action, sample: Sample) -> Outcome:
        gate, roles, is_taken = source.cycle.gate, self._roles, sink.name == "take"
        is_shut = bool(gate) and sample.flags(gate) != HIGH
        now: Board = source.if_shut if is_shut else source.board
        is_due = bool(now.tasks) and not now.tasks[0].due_in
        is_awaited = "done" in roles and is_due and not now.tasks[0].is_done
        is_done = sample.flags("done") == HIGH if is_awaited else self._is_done_unasked(sample)
        if now.stalled and not is_done:
            raise Breach("the result is withdrawn before it is taken", "done")
        if is_done and not (is_awaited or now.done_may_stay):
            raise Breach("a result comes when none is owed", "done")

        tasks = list(now.tasks)
        if is_due:
            tasks[0] = self._served(now, is_done, is_taken, sample)
        finished = is_due and tasks[0].words_read == len(self._words)
        tasks = [task._replace(due_in=max(task.due_in - 1, 0)) for task in tasks[finished:]]
        now = now._replace(
            tasks=tuple(tasks),
            must_rest=finished and "run" in roles,
            done_may_stay=is_done and (self._is_fetched or "result_ready" not in roles),
            stalled=is_awaited and is_done and not is_taken,
        )
        if finished and not tasks:
            now = now._replace(held=(), is_running=False)
        if (is_awaited and is_done) or (not is_taken and not self._own.sink_waits):
            return Outcome(now, finished=finished)
        return Outcome(now, "done" * is_awaited, gate * is_shut, finished)
