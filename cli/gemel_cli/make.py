"""The make targets' entry point: `make.py MODULE:FUNCTION [VARIABLE ...]`.

The variables are those on make's command line that are meant for this target alone.
"""

import os
import pkgutil
import sys

from gemel_cli.main import run_main
from gemel_cli.settings import Settings


def main() -> int:
    command, *given = sys.argv[1:]
    settings = Settings(dict(os.environ), given)
    status: int = pkgutil.resolve_name(f"gemel_cli.commands.{command}")(settings)
    settings.refuse_the_rest()
    return status


if __name__ == "__main__":
    run_main(main)
