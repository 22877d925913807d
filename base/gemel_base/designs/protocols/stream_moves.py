"""The neighbours of a whole hash or cipher."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple, Protocol

from gemel_base.designs.design import Design
from gemel_base.designs.protocols.cycles import HIGH, Breach, Cycle, Sample, in_order
from gemel_base.designs.protocols.message import beat_of
from gemel_base.designs.protocols.moves import (
    ANYTHING,
    WAIT,
    Action,
    Meaning,
    Operands,
    Outcome,
    Word,
    on_ports,
)
from gemel_base.designs.wiring import Bits

_LOW: Bits = (0,)
_ENDLESS = 1 << 30


class StreamMeaning(Meaning, Protocol):
    """A *job* is what it remembers of one message. New data is unlike any that is `in_use`."""

    def operands(self, in_use: object) -> Operands: ...

    def begin(self, operands: Operands) -> Any: ...

    def send(self, job: Any, size: int, last: bool, in_use: object) -> tuple[Any, Word]:
        """The job with so many more bytes, and those bytes."""

    def answer(self, job: Any, size: int) -> Word:
        """The next bytes of its answer."""

    def received(self, job: Any, size: int) -> Any: ...


class Packet(NamedTuple):
    job: Any
    operands: Operands  # for as long as they are still needed on their ports
    started: bool
    ended: bool = False  # its last beat has been offered
    length: int = 0  # in bytes, as far as that decides where it may end
    owed: int = 0  # bytes of its answer


class Beat(NamedTuple):
    data: Word
    last: bool


class Board(NamedTuple):
    packets: tuple[Packet, ...] = ()
    offer: Beat | None = None  # it is held until it is taken
    stalled: tuple[Bits, Bits] | None = None  # the keep and the last of a beat that was not taken
    is_spent: bool = False  # no other message may come before a reset


class StreamNeighbours:
    def __init__(self, design: Design, meaning: StreamMeaning) -> None:
        self.design, self._meaning = design, meaning
        self._roles, self._own = design.roles, design.description
        self._lanes, self._is_cipher = design.width("input_data") // 8, "key" in design.roles
        self._places = cache(self._kept_places)
        self._sinks = self._sink_actions()

    def first_board(self) -> Board:
        return Board()

    def jobs(self, board: Board) -> list[Any]:
        return [packet.job for packet in board.packets]

    def with_job(self, board: Board, index: int, job: Any) -> Board:
        packets = list(board.packets)
        packets[index] = packets[index]._replace(job=job)
        return board._replace(packets=tuple(packets))

    # ---- What the source may do

    def _last_sizes(self, length: int) -> list[int]:
        """Those that the ports can express, the algorithm takes and the description allows."""
        roles, lanes, own = self._roles, self._lanes, self._own
        sizes = list(range(lanes + 1))
        if "input_count" in roles and lanes >> self.design.width("input_count"):
            sizes.remove(lanes)
        elif "input_empty" in roles and lanes >> self.design.width("input_empty"):
            sizes.remove(0)
        elif not roles.keys() & {"input_keep", "input_count", "input_empty"}:
            sizes = [lanes]
        if length and lanes in sizes and not (own.empty_last and "input_last" in roles):
            sizes = [size for size in sizes if size]
        unit = 1 if own.interface.mode in ("", "ctr") else own.interface.block_bytes
        sizes = [size for size in sizes if (length + size) % unit == 0]
        sizes = [size for size in sizes if length + size or not self._is_cipher]
        return [size for size in sizes if own.lengths is None or length + size in own.lengths]

    def _may_go_on(self, length: int) -> bool:
        more, lengths = length + self._lanes, self._own.lengths
        return lengths is None or more < max(lengths) or bool(self._last_sizes(more))

    def _sent(self, board: Board, size: int, last: bool) -> Board:
        *earlier, packet = board.packets
        own, length = self._own, packet.length + size
        job, data = self._meaning.send(packet.job, size, last, board)
        if own.lengths is None:
            length = (length - 1) % 8 + 1 if self._is_cipher else 1
        owed = packet.owed + size * self._is_cipher
        if last and not self._is_cipher:
            owed = own.output_bytes or own.interface.sizes["result"] // 8
        owed = _ENDLESS if last and own.endless else owed
        packet = packet._replace(job=job, ended=last, length=0 if last else length, owed=owed)
        return board._replace(packets=(*earlier, packet), offer=Beat(data, last))

    def _offers(self, board: Board) -> Iterator[tuple[str, Board]]:
        length = board.packets[-1].length
        if self._may_go_on(length):
            yield "beat", self._sent(board, self._lanes, False)
        for size in self._last_sizes(length):
            yield f"last {size}", self._sent(board, size, True)

    def _may_begin(self, board: Board) -> bool:
        if board.is_spent or (board.offer and "start" in self._roles):
            return False
        return not board.packets or self.design.overlaps

    def _begun(self, board: Board) -> Board:
        """Operands that are held stay the same for as long as any message needs them."""
        is_held = board.packets and self._own.hold
        operands = board.packets[0].operands if is_held else self._meaning.operands(board)
        packet = Packet(self._meaning.begin(operands), operands, "start" not in self._roles)
        return board._replace(
            packets=(*board.packets, packet), is_spent=self.design.operations == 1
        )

    def _beat(self, board: Board) -> dict[str, Bits]:
        assert board.offer
        return beat_of(self.design, board.offer.data.bits, board.offer.last)

    def _values(self, board: Board) -> dict[str, Bits]:
        packets = [each for each in board.packets if each.started and each.operands]
        values = dict(on_ports(self.design, packets[0].operands if packets else ()))
        if board.offer and "input_valid" in self._roles:
            values |= self._beat(board) | {"input_valid": HIGH}
        return values

    def _plain(self, name: str, board: Board) -> Action:
        return Action(name, Cycle(self._values(board)), board)

    def _starting(self, name: str, board: Board, if_shut: Board) -> Action:
        *earlier, packet = board.packets
        values = self._values(board) | dict(on_ports(self.design, packet.operands))
        packet = packet._replace(started=True, operands=packet.operands if self._own.hold else ())
        gate, started = self.design.gate("ready"), board._replace(packets=(*earlier, packet))
        return Action(name, Cycle(values, gate, {"start": HIGH}), started, if_shut)

    def _writing(self, name: str, board: Board, before: Board) -> Action:
        """A strobe is high only while the design is ready."""
        gate, beat = self.design.gate("input_ready"), self._beat(board) | {"input_write": HIGH}
        return Action(name, Cycle(self._values(board), gate, beat), board, before)

    def _as_one(self, plain: Action, choices: list[Action]) -> Action:
        """While the design takes no notice of the port, whatever is on it comes to the same."""
        inputs = [r for r in self._roles if r.startswith("input_") and r != "input_ready"]
        blind = inputs if "input_valid" in self._roles else []
        return replace(plain, choices=choices, blind=blind, unless="input_ready")

    def _before_a_start(self, board: Board, begun: Board) -> list[Action]:
        wait, start = self._plain(WAIT, board), self._starting("start", begun, board)
        if not self._own.early_input or board.offer:
            return [wait, start]
        offers = list(self._offers(begun))
        early = [self._plain(name, offering) for name, offering in offers]
        both = [self._starting(f"start and {name}", each, each) for name, each in offers]
        idle = self._plain(ANYTHING, board)
        return [self._as_one(idle, [wait, *early]), self._as_one(start, [start, *both])]

    def _feeding(self, board: Board, begun: Board) -> list[Action]:
        is_within = board is begun and board.packets[-1].length
        actions = [self._plain(WAIT, board)] if self._own.gaps or not is_within else []
        for name, offering in self._offers(begun):
            is_strobe = "input_write" in self._roles
            actions.append(
                self._writing(name, offering, board) if is_strobe else self._plain(name, offering)
            )
        # Operands appear with a first beat, so that beat is more than its own port shows.
        if "input_ready" not in self._roles or (board is not begun and self._is_cipher):
            return actions
        return [self._as_one(self._plain(ANYTHING, board), actions)]

    def sources(self, board: Board) -> Sequence[Action]:
        newest = board.packets[-1] if board.packets else None
        if newest and not newest.started:
            return self._before_a_start(board, board)
        if board.offer:
            return [self._plain("hold", board)]
        if newest and not newest.ended:
            return self._feeding(board, board)
        if not self._may_begin(board):
            return [self._plain(WAIT, board)]
        if "start" in self._roles:
            return self._before_a_start(board, self._begun(board))
        return self._feeding(board, self._begun(board))

    # ---- What the sink may do

    def _sink_actions(self) -> list[Action]:
        take = Action("take", Cycle({"output_ready": HIGH}))
        if "output_ready" not in self._roles or not self._own.backpressure:
            return [take]
        choices = [take, Action(WAIT)]
        return [Action(ANYTHING, choices=choices, blind=["output_ready"], unless="output_valid")]

    def sinks(self, source: Action) -> Sequence[Action]:
        return self._sinks

    # ---- What the design must do

    def _kept_places(self, keep: Bits, most: int) -> Bits:
        places = in_order(self.design, "output_data", range(self.design.width("output_data")))
        return tuple(place for place in places if not keep or keep[place // 8])[: 8 * most]

    def _checked_beat(self, packet: Packet, keep: Bits, last: Bits, sample: Sample) -> int:
        """The bytes of the answer that it holds."""
        size = sum(keep) if keep else self.design.width("output_data") // 8
        # With no keep, only the beat that has the answer's last bytes may have more.
        if size > packet.owed and (keep or not packet.ended or not packet.owed):
            raise Breach("the answer is too long", "output_keep" if keep else "output_valid")
        size = min(size, packet.owed)
        is_whole = packet.ended and size == packet.owed
        if last == HIGH and not is_whole:
            raise Breach("the answer ends early", "output_last")
        # With a keep, an empty beat may still bring the end.
        if last == _LOW and is_whole and not keep:
            raise Breach("the answer's last beat is not marked", "output_last")
        right = self._meaning.answer(packet.job, size)
        self._meaning.compare(sample, "output_data", self._places(keep, size), right, 0)
        return size

    def _is_owed(self, board: Board) -> bool:
        head = board.packets[0] if board.packets else None
        return bool(head and head.started and (head.ended or head.owed))

    def _answered(
        self, before: Board, board: Board, is_taken: bool, sample: Sample
    ) -> tuple[Board, bool]:
        """Also whether the design has done all that it can for the sink."""
        roles, is_valid = self._roles, sample.flags("output_valid") == HIGH
        if board.stalled and not is_valid:
            raise Breach("a beat is withdrawn before it is taken", "output_valid")
        if not is_valid or (self._own.idle_valid and not self._is_owed(before)):
            return board, False
        if not self._is_owed(board):
            raise Breach("a beat comes when none is owed", "output_valid")
        keep, last = (sample.flags(r) if r in roles else () for r in ("output_keep", "output_last"))
        if board.stalled and board.stalled != (keep, last):
            raise Breach(
                "a beat changes before it is taken",
                "output_last" if keep == board.stalled[0] else "output_keep",
            )
        head, *later = board.packets
        size = self._checked_beat(head, keep, last, sample)
        if not is_taken:
            return board._replace(stalled=(keep, last)), True
        if last != HIGH:
            owed = head.owed if self._own.endless else head.owed - size
            later.insert(0, head._replace(job=self._meaning.received(head.job, size), owed=owed))
        return board._replace(packets=tuple(later), stalled=None), bool(size) or last == HIGH

    def after(self, board: Board, source: Action, sink: Action, sample: Sample) -> Outcome:
        gate, roles = source.cycle.gate, self._roles
        is_shut = bool(gate) and sample.flags(gate) == _LOW
        now: Board = source.if_shut if is_shut else source.board
        is_open = "start" not in roles or any(not packet.ended for packet in now.packets)
        refused = gate if is_shut else source.unless * is_open
        if now.offer and (
            gate == "input_ready"
            or "input_ready" not in roles
            or sample.flags("input_ready") == HIGH
        ):
            if now.packets and not now.packets[-1].started:
                raise Breach("a beat is taken before its start", "input_ready")
            now = now._replace(offer=None)
        elif now.offer and (not now.packets or now.packets[-1].started):
            refused = "input_ready"

        count = len(now.packets)
        now, is_serving = self._answered(board, now, sink.name == "take", sample)
        while (
            now.packets
            and "output_last" not in roles
            and now.packets[0].ended
            and not now.packets[0].owed
        ):
            now = now._replace(packets=now.packets[1:])
        finished = len(now.packets) < count
        if self._own.endless and len(now.packets) > 1 and now.packets[-1].started:
            # A start abandons the answer.
            now, finished = now._replace(packets=now.packets[1:], stalled=None), True
        if is_serving or (sink.name == WAIT and not self._own.sink_waits):
            return Outcome(now, finished=finished)
        is_due = self._is_owed(board) and board.packets[0].ended and not finished
        return Outcome(now, "output_valid" if is_due else "", refused, finished)
