import os
import subprocess
import sys

import pytest

from tools import ROOT

MAKE_VARIABLES = (
    "ALG CONFIG DECRYPT FAMILY FAULTS FILE FILTER IV KEY LENGTH QUICK RTL SEED SIM TOP WAVES"
)


@pytest.fixture
def target():
    """Runs a make target's entry point with these variables, and with no others."""

    def run(module, *arguments, **variables):
        inherited = {k: v for k, v in os.environ.items() if k not in MAKE_VARIABLES.split()}
        return subprocess.run(
            [sys.executable, "-m", module, *arguments],
            cwd=ROOT,
            env=inherited | {name: str(value) for name, value in variables.items()},
            capture_output=True,
            text=True,
        )

    return run
