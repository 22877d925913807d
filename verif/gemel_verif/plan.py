"""What a simulation is asked to do and what it found: the two files that cross into the bench."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gemel_verif.models.message import Message

# Both are in the folder that the simulator runs in.
REQUEST_FILE = "request.pickle"  # a design and a plan
FINDINGS_FILE = "findings.json"


@dataclass(frozen=True)
class FileJob:
    """One message for `make cosim FILE=`. The answers are left in the files `rtl` and `model`."""

    message: Message
    folder: Path


@dataclass(frozen=True)
class Plan:
    seed: int = 1
    thorough: bool = False  # the long regression's amount of traffic
    coverage: bool = False  # sample the bins at the ports, and count lines and toggles
    vectors: Path | None = None  # the folder of known-answer files
    every_vector: bool = False  # and not a sample of each file
    vector_files: tuple[Path, ...] = ()  # for a described design
    algorithms: tuple[str, ...] = ()  # if not all that the parameters give
    file_job: FileJob | None = None
    faults: tuple[int, ...] = ()  # for `make mutate`


@dataclass
class Findings:
    kernel: str = ""
    cases: int = 0
    bins: dict[str, int] = field(default_factory=dict)  # every bin that applies, hit or not
    measured: dict[str, Any] = field(default_factory=dict)
