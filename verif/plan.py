"""What a simulation is asked to do and what it found: the two files that cross into the bench."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

PLAN_VARIABLE = "GEMEL_BENCH_PLAN"


@dataclass(frozen=True)
class Plan:
    seed: int = 1
    thorough: bool = False  # the long regression's amount of traffic
    vectors: str | None = None  # the folder of known-answer files
    every_vector: bool = False  # and not a sample of each file
    foreign: bool = False  # a user's core, which has its own timing and its own internals
    parameters: dict[str, int] = field(default_factory=dict)  # for a design that hides them
    algorithms: list[str] = field(default_factory=list)  # if not all that the parameters give
    file_job: dict[str, Any] = field(default_factory=dict)  # for `make cosim FILE=`
    faults: list[int] = field(default_factory=list)  # for `make mutate`


@dataclass
class Findings:
    kernel: str = ""
    cases: int = 0
    cycles: int = 0
    bins: dict[str, int] = field(default_factory=dict)  # every bin that applies, hit or not
    measured: dict[str, Any] = field(default_factory=dict)


def save(value: Plan | Findings, path: Path) -> None:
    path.write_text(json.dumps(asdict(value)))


def findings_path(plan_path: Path) -> Path:
    return plan_path.with_name("findings.json")
