import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import gemel
from gemel import _cli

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
        return self._run([sys.executable, "-m", "gemel", *map(str, arguments)], stdin, status)

    def shell(self, script, status=0):
        """For what takes a redirection, a umask or a limit."""
        function = f'gemel() {{ "{sys.executable}" -m gemel "$@"; }}'
        return self._run(["bash", "-c", f"{function}\n{script}"], b"", status)

    def _run(self, command, stdin, status):
        done = subprocess.run(command, input=stdin, cwd=self.folder, capture_output=True)
        return self._checked(done, status)

    def _checked(self, done, status):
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


class InlineCommand(Command):
    """The same in this process, which is far quicker. It has no standard input."""

    def __init__(self, folder, capture):
        super().__init__(folder)
        self.capture = capture

    def __call__(self, *arguments, stdin=b"", status=0):
        assert not stdin
        try:
            code = _cli.main([*map(str, arguments)])
        except SystemExit as stop:
            code = stop.code
        done = subprocess.CompletedProcess(arguments, code, *self.capture.readouterr())
        return self._checked(done, status)


@pytest.fixture
def inline(tmp_path, capfdbinary, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(_cli, "_handle_signals", lambda: None)
    return InlineCommand(tmp_path, capfdbinary)


@pytest.fixture
def locked_folder(tmp_path, monkeypatch):
    """A folder that cannot be listed. Permissions alone would not stop root."""
    scandir = os.scandir

    def guarded(path):
        if str(path).endswith("locked"):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES), path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", guarded)
    (tmp_path / "locked").mkdir()
    return tmp_path / "locked"


@pytest.fixture(scope="session")
def samples():
    """One small file of each format, by name. Every case in them passes."""
    return {path.name: path.read_text() for path in (Path(__file__).parent / "samples").iterdir()}
