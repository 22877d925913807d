import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import gemel

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", "build/cache/hypothesis")
# Without bytecode, each of some hundreds of commands would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(scope="session", params=gemel.backends("lsh256"))
def backend(request):
    """Each back end that hashes."""
    return request.param


@pytest.fixture(scope="session", params=gemel.backends("hight"))
def hight_backend(request):
    return request.param


@pytest.fixture(scope="session")
def vectors():
    if not os.environ.get("GEMEL_VECTORS"):
        pytest.skip("set GEMEL_VECTORS to a folder of published vector files")
    return Path(os.environ["GEMEL_VECTORS"]).resolve()


class Command:
    """Runs `gemel` in a scratch folder."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, stdin=b"", status=0):
        command = [sys.executable, "-m", "gemel", *map(str, arguments)]
        done = subprocess.run(command, input=stdin, cwd=self.folder, capture_output=True)
        done.out, done.err = os.fsdecode(done.stdout), done.stderr.decode()
        assert done.returncode == status and "Traceback" not in done.err, done.out + done.err
        return done

    def refuses(self, *arguments, stdin=b""):
        """The one line of complaint."""
        done = self(*arguments, stdin=stdin, status=1)
        assert not done.out and len(done.err.splitlines()) == 1, done.out + done.err
        return done.err


@pytest.fixture
def command(tmp_path):
    return Command(tmp_path)
