"""Draws each fault from its seed, and runs the proofs against it."""

import random
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol

from gemel import golden
from gemel_base.designs.configs import configs
from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.errors import UsageError
from gemel_formal.mutation.c_faults import Source, Tests
from gemel_formal.mutation.fault import Fault, Fires, first_objection
from gemel_formal.mutation.rtl_faults import units
from gemel_formal.proof import Proof
from gemel_formal.software.kernels import kernel_proofs
from gemel_formal.software.kernels.table import HOST, kernels
from gemel_formal.software.library import library_proofs

_MAX_DRAWS = 400
_RTL_AREAS = {
    "stream": (Kind.STREAM_CORE,),
    "primitive": (Kind.PRIMITIVE, Kind.OPERATION),
    "accel": (Kind.SYSTEM,),
}


class Subject(Protocol):
    def draw(self, fires: Fires, dice: random.Random, folder: Path) -> Fault | None: ...

    def is_well_formed(self, fault: Fault, folder: Path) -> bool: ...

    def is_equivalent(self, fault: Fault, folder: Path) -> bool: ...


@dataclass(frozen=True)
class Area:
    name: str
    subjects: Sequence[Subject]
    rare: Sequence[Fires]  # every other fault takes the next of these


def areas(boards: Sequence[Design], proofs: Sequence[Proof], folder: Path) -> Iterator[Area]:
    every = units([*(row.design() for row in configs()), *boards], proofs)
    # A board's own logic is only tested, and the subsystem's has only its planted bugs. The cores
    # in them are units of their own.
    left_out = ("board", "subsystem")
    found = [unit for unit in every if unit.design.description.interface.name not in left_out]
    in_rtl = (Fires.VALUE, Fires.LANE, Fires.VALUE, Fires.PARAMETER)
    for name, kinds in _RTL_AREAS.items():
        yield Area(name, [unit for unit in found if unit.design.kind in kinds], in_rtl)

    tests, runnable = Tests.build(folder), {row.name for row in golden.kernels() if row.runnable}
    sources = [
        Source(
            row.name, row.source, [p for p in kernel_proofs.proofs_of(row) if not p.planted], tests
        )
        for row in kernels(HOST)
        if row.name in runnable and row.source.startswith("simd/")
    ]
    yield Area("kernel", sources, (Fires.VALUE, Fires.LANE, Fires.VALUE))
    files = library_proofs.proofs_by_file().items()
    yield Area("library", [Source(file, file, own, tests) for file, own in files], (Fires.VALUE,))


@dataclass(frozen=True)
class Outcome:
    area: str
    number: int
    fires: str
    subject: str
    fault: str
    status: str
    caught_by: str = ""  # the name of a proof
    detail: str = ""


@dataclass(frozen=True)
class Trial:
    area: Area
    seed: int
    number: int
    folder: Path

    def run(self) -> Outcome:
        dice, rare = random.Random(f"{self.seed} {self.area.name} {self.number}"), self.area.rare
        fires = rare[self.number // 2 % len(rare)] if self.number % 2 else Fires.ALWAYS
        for attempt in range(_MAX_DRAWS):
            (folder := self.folder / str(attempt)).mkdir(parents=True)
            subject = dice.choice(self.area.subjects)
            if fault := subject.draw(fires, dice, folder):
                if outcome := self._judge(subject, fault, fires, folder):
                    return outcome
            else:
                shutil.rmtree(folder)
        raise UsageError(f"found no fault of {self.area.name} that fires {fires.value}")

    def lost(self, reason: UsageError) -> Outcome:
        return Outcome(self.area.name, self.number, "", str(self.folder), str(reason), "survived")

    def _judge(self, subject: Subject, fault: Fault, fires: Fires, folder: Path) -> Outcome | None:
        outcome = partial(
            Outcome, self.area.name, self.number, fires.value, fault.subject, fault.bug.name
        )
        if not (objection := first_objection(fault, folder)):
            return outcome("equivalent" if subject.is_equivalent(fault, folder) else "survived")
        proof, result = objection
        if result.passed:
            return outcome("refuted", proof.name(), result.detail)
        if subject.is_well_formed(fault, folder):
            return outcome("not proved", proof.name(), result.detail)
        return None
