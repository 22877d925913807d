"""The make targets' way into the commands: `make.py TARGET GOALS [VARIABLE ...]`.

The variables are those on make's command line, and their values are in the environment.
"""

import os
import sys

from gemel_cli.main import run_command, run_main
from gemel_cli.settings import Settings
from gemel_cli.targets import taken_by


def main() -> int:
    target, goals, *typed = sys.argv[1:]
    # One that another goal takes may be meant for that one alone.
    own = set(taken_by([target])) - set(taken_by(set(goals.split()) - {target}))
    return run_command(Settings(dict(os.environ), [n for n in typed if n in own], target))


if __name__ == "__main__":
    run_main(main)
