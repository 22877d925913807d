import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

# The real one crashes in a few of Python's shutdowns; this one does in all.
RATTLER = """
import atexit, os
atexit.register(os.abort)
class VirtualPackage:
    detect = list
async def solve(channels, packages, virtual_packages):
    return packages
async def install(solution, target_prefix, show_progress):
    {install}
"""


@pytest.mark.parametrize(
    ("install", "status", "message"),
    [
        ("target_prefix.mkdir()", 0, ""),
        ("raise OSError('no route')", 1, "Set-up failed; run make again to resume: no route\n"),
        ("raise KeyboardInterrupt", 1, "Set-up interrupted; run make again to resume.\n"),
    ],
)
def test_the_exit_status_is_the_installs(tmp_path, install, status, message):
    (tmp_path / "rattler.py").write_text(RATTLER.format(install=install))
    done = subprocess.run(
        [sys.executable, ROOT / "tools/bootstrap.py", tmp_path, "actionlint"],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (status, message)
    assert (tmp_path / "actionlint/gemel-specs.txt").exists() == (status == 0)
    assert (tmp_path / "actionlint.ready").exists() == (status == 0)


def test_only_other_pins_run_the_installer_again(make, tmp_path):
    installer = tmp_path / ".bootstrap/bin/python"
    installer.parent.mkdir(parents=True)
    installer.write_text("#!/bin/sh\necho installing\n")
    installer.chmod(0o755)
    (tmp_path / ".bootstrap/ready").touch()

    def installs(pins):
        (tmp_path / "base.ready").write_text(pins)
        os.utime(tmp_path / "base.ready", (0, 0))  # older than any clone
        return "installing" in make("fetch-base", GEMEL_TOOLS=tmp_path)

    pins = (ROOT / "tools/toolsets/base.txt").read_text()
    assert not installs(pins) and installs(pins.replace("3.13", "3.12"))
