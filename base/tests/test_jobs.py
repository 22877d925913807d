"""The job runner, on this machine and on a Dask cluster of two workers on loopback."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from gemel_base.errors import UsageError
from gemel_base.jobs import JobLost, Runner

DIES = "__import__('os')._exit(0 if {} else 9)"


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def test_results_keep_their_order_whatever_a_job_prints():
    assert list(Runner(2).map(eval, ["print('noise') or 1", "2", "3"])) == [1, 2, 3]


@pytest.mark.parametrize("quietly", [False, True])
def test_a_job_that_dies_has_no_result(quietly):
    jobs = [DIES.format(quietly), "2"]
    assert list(Runner().map(eval, jobs, if_lost=lambda job, why: "lost")) == ["lost", 2]
    with pytest.raises(JobLost):
        list(Runner().map(eval, jobs))


def test_a_cluster_needs_a_scheduler():
    with pytest.raises(UsageError, match="no Dask scheduler answers"):
        list(Runner(cluster="nonsense://").map(eval, ["1"]))


@pytest.fixture
def cluster(tmp_path):
    """Its address, and its workers by process id."""
    from distributed import LocalCluster

    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as scheduler:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
        command += ["--host=127.0.0.1", "--nthreads=1", "--no-nanny", "--no-dashboard"]
        workers = [
            subprocess.Popen(command, cwd=tmp_path, start_new_session=True) for _ in range(2)
        ]
        try:
            scheduler.wait_for_workers(2, timeout=120)
            yield scheduler.scheduler_address, {worker.pid: worker for worker in workers}
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_killed_workers_job_is_run_again(cluster, make, tmp_path):
    address, workers = cluster
    started, go = tmp_path / "started", tmp_path / "go"
    # Notes which worker's session it is in, and waits to be let go.
    script = f"cut -d' ' -f6 /proc/$$/stat >>{started}"
    script += f"; until [ -e {go} ]; do sleep 0.05; done; echo done"

    def runs():
        return started.read_text().split() if started.exists() else []

    with ThreadPoolExecutor() as pool:
        results = pool.submit(list, Runner(cluster=address).map(subprocess.getoutput, [script]))
        try:
            (first,) = wait_for(runs)
            os.killpg(workers[int(first)].pid, signal.SIGKILL)
            wait_for(lambda: len(runs()) == 2)
        finally:
            go.touch()
        assert results.result() == ["done"]
    assert set(map(int, runs())) == set(workers)

    # The worker that is left serves a real regression.
    output = make("regress", CLUSTER=address, CONFIG="hight-round", SIM="icarus", QUICK=1, SEEDS=2)
    assert output.count("(Icarus), seed") == 2
