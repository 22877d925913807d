"""Each example passes the sample module, and catches the misprint that some papers have."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parent.parent
BENCHES = {
    "cocotb": [sys.executable, EXAMPLES / "cocotb/check_round.py"],
    "dpi": [EXAMPLES / "dpi/run.sh"],
}


@pytest.mark.parametrize("bench", BENCHES)
@pytest.mark.long
def test_passes_the_sample_and_catches_exchanged_subkeys(bench, tmp_path):
    def check(folder, source):
        module = tmp_path / folder / "my_hight_round.sv"
        module.parent.mkdir()
        module.write_text(source)
        # cocotb's runner behaves differently when it believes that pytest called it.
        env = {name: value for name, value in os.environ.items() if "PYTEST" not in name}
        command = [*BENCHES[bench], module, "build"]
        return subprocess.run(command, cwd=module.parent, env=env, capture_output=True, text=True)

    sample = (EXAMPLES / "my_hight_round.sv").read_text()
    good = check("good", sample)
    assert good.returncode == 0 and "PASS" in good.stdout, good.stdout + good.stderr

    misprint = sample.replace("_i[0]);", "_i[X]);").replace("^ subkeys_i[2]", "^ subkeys_i[0]")
    bad = check("bad", misprint.replace("[X]", "[2]"))
    assert bad.returncode != 0 and " gave " in bad.stdout, bad.stdout + bad.stderr
