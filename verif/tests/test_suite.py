"""A bench's test runs only if suite.py chooses it, so none may be left out there."""

import re
from pathlib import Path

import pytest

from gemel_base.designs.configs import configs
from gemel_base.designs.interfaces import OPEN_KINDS, Kind
from gemel_verif import benches, suite
from gemel_verif.plan import Plan

EVERYTHING = Plan(vectors=Path(), every_vector=True, vector_files=(Path(),))


@pytest.mark.parametrize(
    ("kinds", "files"),
    [
        (
            [Kind.STREAM_CORE],
            ["scenarios", "interleaved/scenarios", "interrupts", "secrecy", "known_answers"],
        ),
        ([Kind.SYSTEM], ["subsystem/scenarios"]),
        ([Kind.PRIMITIVE], ["primitive"]),
        (OPEN_KINDS, ["described"]),
    ],
)
def test_the_regression_runs_every_test_on_some_design(kinds, files):
    text = "".join(Path(benches.__path__[0], f"{name}.py").read_text() for name in files)
    designs = [row.design() for row in configs("regress") if row.kind in kinds]
    chosen = {test for each in designs for test in suite.tests_of(each, EVERYTHING, re.compile(""))}
    assert chosen == set(re.findall(r"^async def ([a-z]\w*)", text, re.MULTILINE))
