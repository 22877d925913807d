"""Dispatch: on each CPU it takes the kernel that the table names, whatever it was asked before."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from gemel_formal.engine.code.machine import Violation
from gemel_formal.engine.logic.bits import Bits, constant, split, to_int
from gemel_formal.software.kernels.cpus import Cpu, cpus, primitives
from gemel_formal.software.kernels.table import Kernel, backends, kernels
from gemel_formal.software.library import batches, hight, in_step, kt, sponge
from gemel_formal.software.library.session import OK, Case, Session, on_cpu

# In the order of gemel_primitive.
PRIMITIVES = ("LSH256", "LSH512", "HIGHT", "KECCAK200", "KECCAK400", "KECCAK800", "KECCAK1600")
SINGLE = -1  # in place of a count of inputs: the kernel for one message, which must have one lane

Question = tuple[str, str, int]  # a back end's name, a primitive and a count of inputs


def _ask(s: Session, backend: str, primitive: str, inputs: int) -> Kernel | None:
    """None if it is refused."""
    number, name = PRIMITIVES.index(primitive), s.name(backend)
    size = 1 if inputs == SINGLE else s.machine.pointer_width // 8
    answer = s.output(size, size)
    if inputs == SINGLE:
        status = s.machine.call("gemel_choose_single", name, number, answer)
    else:
        status = s.machine.call("gemel_kernel_select", number, inputs, name, answer)
    if s.machine.number(status, "the status") != OK:
        return None
    return s.kernels[s.machine.number(s.machine.read(answer, 8 * size), "the kernel")]


def _counts(cpu: Cpu, primitive: str) -> set[int]:
    """On both sides of each count at which the choice may change."""
    edges = {cpu.fewest_inputs(row) for row in cpu.candidates(primitive)}
    return {*edges, *(count - 1 for count in edges), 2**32 - 1}


def by_default(s: Session, primitive: str) -> None:
    cpu = s.stand_ins.cpu
    for inputs in sorted(_counts(cpu, primitive)):
        if _ask(s, "", primitive, inputs) != (right := cpu.default(primitive, inputs)):
            raise Violation(f"{inputs} inputs do not get {right.name}")
    if _ask(s, "", primitive, SINGLE) != cpu.default(primitive, 1):
        raise Violation(f"one message gets no kernel of {primitive} with one lane")


def by_name(s: Session, backend: str, primitive: str) -> None:
    """A back end that takes a hash at all must take one message of it."""
    asked = (SINGLE, 2**32 - 1) if primitive != "HIGHT" else (1, 2**32 - 1)
    answers = [_ask(s, backend, primitive, inputs) for inputs in asked]
    for kernel in answers if any(answers) else ():
        if not (kernel and kernel.primitive == primitive and s.stand_ins.cpu.runs(kernel)):
            raise Violation(f"it gets {kernel.name if kernel else 'nothing for one message'}")


def own_name(s: Session, kernel: Kernel) -> None:
    if _ask(s, kernel.name, kernel.primitive, 1) != (
        kernel if s.stand_ins.cpu.runs(kernel) else None
    ):
        raise Violation("it is refused where it can run, or taken where it cannot")


def _each(s: Session, cases: Sequence[Case]) -> None:
    for function, *arguments in cases:
        try:
            function(s, *arguments)
        except Violation as fault:
            raise Violation(f"{function.__name__} of {arguments}: {fault}") from None


class _Cases(list[Case]):
    def __repr__(self) -> str:
        return f"{len(self)} questions"


def _told_apart(target: str, primitive: str) -> Iterable[Cpu]:
    """One of each kind of CPU that differs in what the primitive's rows, or any back end, need."""
    rows = [row for row in kernels(target) if row.primitive == primitive]

    def kind(cpu: Cpu) -> object:
        usable = (row for row in rows if cpu.runs(row) and cpu.model in row.models)
        named = (needs <= cpu.features for needs in backends(target).values())
        return *((row.name, cpu.fewest_inputs(row)) for row in usable), *named

    return {kind(cpu): cpu for cpu in cpus(target)}.values()


def cases(target: str) -> Iterator[Case]:
    for primitive in primitives(target):
        named = [(by_name, backend, primitive) for backend in backends(target)]
        for cpu in _told_apart(target, primitive):
            yield (on_cpu, cpu, _each, _Cases([(by_default, primitive), *named]))
    every = cpus(target)[0]
    for cpu in (cpu for cpu in cpus(target) if cpu.model == every.model):
        if len(every.features - cpu.features) <= 1:
            yield (on_cpu, cpu, _each, _Cases((own_name, row) for row in kernels(target)))


def _messages(primitive: str, counts: Iterable[int]) -> Iterator[Case]:
    """With as many inputs as each kernel wants and can take, and one more."""
    hash_: Any = {"LSH256": (32, 256), "LSH512": (64, 512)}.get(primitive, sponge.SHA3_256)
    for count in counts:
        if primitive == "HIGHT":
            yield (hight.update, "ECB", False, "", 0, 64 * count)
            yield (hight.ctr_update, "", 0xF3, 0, 8 * count - 3)
        else:
            yield from ((batches.many, hash_, "", each) for each in ([300] * count, range(count)))
        if primitive == "KECCAK1600" and count <= in_step.MOST:
            yield (in_step.in_step, in_step.NARROW, "", count, (3, 45), (19, 14))
    if primitive == "HIGHT":
        yield from ((hight.update, "CBC", False, "", 0, 192), (hight.cmac_update, 3, 25))
    if primitive == "KECCAK1600":
        yield (sponge.at_once_standard, "gemel_sha3", (256,), 137)
        yield (kt.by_leaves, 256, max(counts))


def message_cases(target: str) -> Iterator[Case]:
    """The library sees only a kernel's lanes and entries, so one CPU stands for all alike."""
    for primitive in ("LSH256", "LSH512", "HIGHT", "KECCAK1600"):
        shapes = {
            tuple((n, row.lanes, row.chained) for n, row in cpu.defaults(primitive).items()): cpu
            for cpu in cpus(target)
        }
        for shape, cpu in shapes.items():
            counts = sorted({count for n, width, _ in shape for count in (n, width + 1)})
            yield from ((on_cpu, cpu, *case) for case in _messages(primitive, counts))


class _Memos:
    """Runs questions from chosen memos, and notes which they read and what they write."""

    def __init__(self, s: Session) -> None:
        self._session, self._machine = s, s.machine
        self.filled: dict[int, int] = {}  # each byte's one value, by its address
        self._held: dict[int, int] = {}
        self._read: dict[int, None] = {}

    def _is_memo(self, address: int) -> bool:
        places = self._machine.writable_globals().values()
        return any(0 <= address - start < width // 8 for start, width in places)

    @contextmanager
    def watching(self) -> Iterator[None]:
        machine = self._machine
        read, write = machine.read, machine.write

        def reading(address: int, width: int) -> Bits:
            if self._is_memo(address):
                self._read |= dict.fromkeys(range(address, address + width // 8))
            return read(address, width)

        def writing(address: int, bits: Bits) -> None:
            for at, byte in enumerate(split(bits, 8), address) if self._is_memo(address) else ():
                self._held[at] = machine.number(byte, "a memo")
                if self.filled.setdefault(at, to_int(byte)) != to_int(byte):
                    raise machine.fault("a memo that gets two values")
            write(address, bits)

        vars(machine).update(read=reading, write=writing)
        yield
        del vars(machine)["read"], vars(machine)["write"]

    def answer(self, question: Question, full: Iterable[int]) -> tuple[Kernel | None, list[int]]:
        """With just these memos filled. It also gives those that were read."""
        wanted = {at: self.filled[at] for at in full}
        for at, value in (dict.fromkeys(self._held, 0) | wanted).items():
            self._machine.write(at, constant(value, 8))
        self._held, self._read = wanted, {}
        with self.watching():
            return _ask(self._session, *question), list(self._read)


def memos_change_no_answer(s: Session, environment: str, questions: Sequence[Question]) -> None:
    """Each memo can get only one value, and each answer is the same whichever of them have theirs.

    That covers every order of questions, and threads that race.
    """
    s.stand_ins.environment, memos = s.name(environment), _Memos(s)
    right: dict[Question, Kernel | None] = {}
    reads: dict[tuple[Question, frozenset[int]], list[int]] = {}
    pending = [(question, frozenset[int]()) for question in questions]
    while pending:
        for question, full in pending:
            answer, reads[question, full] = memos.answer(question, full)
            if right.setdefault(question, answer) != answer:
                raise Violation(f"the answer to {question} depends on earlier questions")
        more = (
            (q, full | {at})
            for (q, full), read in reads.items()
            for at in read
            if at in memos.filled
        )
        pending = [run for run in dict.fromkeys(more) if run not in reads]
    if not memos.filled:
        raise Violation("vacuous: no memo was ever filled")
    s.stand_ins.environment = 0


def memo_cases(target: str) -> Iterator[Case]:
    cpu, names = cpus(target)[0], ["", *backends(target), kernels(target)[0].name, "unknown"]
    few = [(name, p, inputs) for name in names for p in PRIMITIVES for inputs in (SINGLE, 1, 2)]
    widest = {p: max(row.lanes for row in cpu.candidates(p)) for p in PRIMITIVES}
    counts = [("", p, n) for p in PRIMITIVES for n in (*range(widest[p] + 3), 2**32 - 1)]
    yield (on_cpu, cpu, memos_change_no_answer, "", _Cases(few + counts))
    for environment in ("portable", "table", "unknown"):
        own = _Cases(question for question in few if question[0] in ("", "ref", environment))
        yield (on_cpu, cpu, memos_change_no_answer, environment, own)
