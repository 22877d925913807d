import subprocess
import sys

import pytest

from gemel_fpga.boards import board, simulator


def _port_of(name):
    @pytest.fixture(scope="session", name=name)
    def port(workspace):
        with (
            simulator.built(workspace, board(name)) as program,
            simulator.running(program) as (path, _),
        ):
            yield path

    return port


ulx3s, icebreaker = _port_of("ulx3s"), _port_of("icebreaker")


@pytest.fixture
def gemel_command():
    def run(*arguments, stdin=b"", status=0):
        command = [sys.executable, "-m", "gemel", *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True)
        assert done.returncode == status, (done.stdout, done.stderr)
        if status:
            assert not done.stdout and len(done.stderr.splitlines()) == 1
        return done.stderr.decode() if status else done.stdout

    return run
