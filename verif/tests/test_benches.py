"""One simulation for each configuration of a flow: by default, that of `make test`."""

import os

import pytest

from verif import suite


@pytest.mark.parametrize("job", suite.jobs(os.environ.get(suite.FLOW_VARIABLE, "quick")), ids=str)
def test_bench(job):
    outcome = job.run()
    if outcome.failures:
        pytest.fail(job.explain(outcome), pytrace=False)
    assert outcome.findings.cases > 0
