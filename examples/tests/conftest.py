import re
import shutil
import subprocess
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[1]


@pytest.fixture
def project(tmp_path):
    """A user's folder, with a copy of the examples."""
    folder = shutil.copytree(EXAMPLES / "designs", tmp_path / "project")

    class Project:
        path = folder

        def edit(self, name, right, wrong):
            text = (self.path / name).read_text()
            assert right in text
            (self.path / name).write_text(text.replace(right, wrong, 1))

        def shell(self, *command):
            options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
            return subprocess.run(command, cwd=self.path, **options)

        def dv(self, line, passes=True):
            done = self.shell("gemel-dv", *line.split())
            assert (done.returncode == 0) == passes and "Traceback" not in done.stdout, done.stdout
            return " ".join(done.stdout.split())

        def replay_code(self, output):
            """What the program prints, once built as its opening comment says. It must fail."""
            program = Path(re.search(r"replay: (\S+)", output)[1]).read_text()
            built = self.shell("sh", "-c", re.search(r"//   (.*)", program)[1])
            assert built.returncode == 0, built.stdout
            done = self.shell("./a.out")
            assert done.returncode != 0, done.stdout
            return done.stdout

        def replay(self, output):
            """Runs the command at the top of the bench."""
            bench = Path(re.search(r"replay: (\S+)", output)[1])
            build, run = re.search(r"\$ (.*)", bench.read_text())[1].split(" && ")
            built = self.shell("sh", "-c", build)
            assert built.returncode == 0, built.stdout
            return self.shell("sh", "-c", run).returncode

    return Project()
