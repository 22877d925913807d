"""`make lint-rtl`: no configuration may draw a warning from Verilator -Wall, Icarus or Yosys."""

import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

from tools import ROOT, variables
from tools.command import require_tool, run_main
from tools.configs import Config, config, configs

TOOLS = ("verilator", "iverilog", "yosys")
COMPLAINT = re.compile(r"^.*\b(?:warning|error|sorry)[-:].*$", re.IGNORECASE | re.MULTILINE)


def elaborate(tool: str, row: Config) -> subprocess.CompletedProcess[str]:
    files = [str(path.relative_to(ROOT)) for path in row.sources]
    settings = [f"{name}={value}" for name, value in row.parameters.items()]
    arguments = {
        "verilator": ["--lint-only", "--quiet", "-Wall", "--top-module", row.module, *files]
        + [f"-G{setting}" for setting in settings],
        "iverilog": ["-g2012", "-Wall", "-t", "null", "-s", row.module, *files]
        + [f"-P{row.module}.{setting}" for setting in settings],
        "yosys": ["-Q", "-T", "-p", f"{row.read_slang()}; check -assert"],
    }[tool]
    return subprocess.run(
        [require_tool(tool), *arguments],
        cwd=ROOT,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )


def main() -> int:
    rows = [config(name)] if (name := variables.text("CONFIG")) else configs()
    jobs = [(tool, row) for row in rows for tool in TOOLS]
    failures = 0
    with ThreadPoolExecutor(variables.jobs()) as pool:
        for (tool, row), result in zip(jobs, pool.map(lambda job: elaborate(*job), jobs)):
            complaints = COMPLAINT.findall(result.stdout)
            if result.returncode or complaints:
                print(f"{row.name}: {tool} reports", *complaints or [result.stdout], sep="\n  ")
                failures += 1
    return int(failures > 0)


if __name__ == "__main__":
    run_main(main)
