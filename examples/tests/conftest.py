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

        def replay(self, output, *sources):
            bench = re.search(r"replay: (\S+)", output)[1]
            built = self.shell("iverilog", "-g2012", "-Iinc", "-o", "replay", bench, *sources)
            assert built.returncode == 0, built.stdout
            return self.shell("vvp", "replay").returncode

    return Project()
