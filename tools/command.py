"""How a make target's Python entry point refuses bad input."""

import shutil
import sys
from collections.abc import Callable
from typing import NoReturn


class UsageError(Exception):
    """Something that the user can put right. The message is one line and names the cause."""


def require_tool(name: str, how_to_get_it: str = "run make without TOOLS=system") -> str:
    if path := shutil.which(name):
        return path
    raise UsageError(f"{name} is not on PATH; {how_to_get_it}")


def run_main(main: Callable[[], int]) -> NoReturn:
    try:
        sys.exit(main())
    except UsageError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        sys.exit(f"error: {error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        sys.exit(130)
