"""What every entry point does around its command."""

import os
import pkgutil
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn

from gemel_base.errors import UsageError
from gemel_base.processes import end_children_on_signals
from gemel_cli.table import COMMANDS

if TYPE_CHECKING:  # it needs the packages of the extra, whose absence cli.py explains
    from gemel_cli.settings import Settings


def run_command(settings: "Settings") -> int:
    """Only the chosen command is imported, since each needs tools and packages of its own."""
    function = pkgutil.resolve_name(f"gemel_cli.commands.{COMMANDS[settings.command].function}")
    status: int = function(settings)
    settings.refuse_the_rest()
    return status


def run_main(main: Callable[[], int]) -> NoReturn:
    # The benches check with assert, which this would remove from every process below.
    os.environ.pop("PYTHONOPTIMIZE", None)
    end_children_on_signals()
    try:
        sys.exit(main())
    except UsageError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        sys.exit(f"error: {error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        sys.exit(130)
