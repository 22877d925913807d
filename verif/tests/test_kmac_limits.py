"""The KMAC cores size a counter by the largest of their three limits, so each has its turn."""

import pytest

from gemel_base.designs.configs import config
from gemel_formal.planted import Bug, with_bug
from gemel_verif.plan import Plan
from gemel_verif.simulator import Simulator
from gemel_verif.suite import Job

LIMITS = ("KEY_BYTES", "NAME_BYTES", "CUSTOM_BYTES")
NAME_LEFT_OUT = Bug(
    "", "gemel_kmac_encoder.sv", "? NAME_BYTES : CUSTOM_BYTES", "? CUSTOM_BYTES : CUSTOM_BYTES"
)


def failures(workspace, largest, bug=None):
    design = config("kmac").design(dict.fromkeys(LIMITS, 4) | {largest: 256})
    design = with_bug(design, bug) if bug else design
    tests = ["long_messages", "errors"]
    return Job(workspace, design, tests, Plan(), Simulator("verilator"), largest).run().failures


@pytest.mark.parametrize("largest", LIMITS)
@pytest.mark.long
def test_strings_up_to_each_limit(workspace, largest):
    assert not failures(workspace, largest)


@pytest.mark.long
def test_a_limit_that_is_left_out_is_noticed(workspace):
    assert "cshake" in failures(workspace, "NAME_BYTES", NAME_LEFT_OUT)["long_messages"]
