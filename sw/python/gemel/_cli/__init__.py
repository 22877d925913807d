"""The `gemel` command. A subcommand's module is imported only when it runs, to start quickly."""

import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from .arguments import parse
from .output import describe, warn


def main(arguments: Sequence[str] | None = None) -> int:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # As an exception, a request to stop still removes a half-written output file.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    options = parse(list(sys.argv[1:] if arguments is None else arguments))
    try:
        status: int = import_module(f".{options.module}", __name__).run(options)
    except (OSError, ValueError, RuntimeError) as error:
        warn(describe(error))
        return 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    return status
