"""Answers a `.req` file or an ACVP prompt."""

import os

from .._engine import Engine
from .._kat import solved
from ..vectorfile import Skipped, VectorFileError
from ..vectorfile._reading import Reading, unpacked_name
from .outfile import open_output, refuse_to_overwrite
from .output import Progress, say, warn


def answer_request(reading: Reading, engine: Engine, output: str | None) -> None:
    path, cases = reading.source.path, reading.cases
    algorithms: dict[str, None] = {}
    for case in cases:
        if isinstance(case, Skipped):
            raise VectorFileError(case.where, f"cannot answer: {case.reason}")
        algorithms[case.algorithm] = None
    if not reading.is_request or reading.respond is None:
        raise ValueError(f"{path}: --output goes with a .req file, or a prompt without answers")
    target = str(unpacked_name(path).with_suffix(".rsp")) if output is None else output
    if output is None and os.path.lexists(target):
        raise ValueError(f"{target} already exists; to replace it, name it with --output")
    refuse_to_overwrite(target, str(path), "the request")

    with open_output(target, source=str(path)) as write, Progress(len(cases), "case") as progress:
        answers = []
        for case in cases:
            answers.append(solved(engine, case))
            progress.advance(1)
        # Comments in another encoding, such as CP949, pass through as they are.
        write(reading.respond(answers).encode(errors="surrogateescape"))

    if len(algorithms) > 1:
        reading.note(f"it asks for several algorithms: {', '.join(algorithms)}")
    for note in reading.notes:
        warn(f"{path}: note: {note}")
    if target != "-":
        say(f"{path}: {len(cases)} answered in {target}, with {', '.join(algorithms)}")
