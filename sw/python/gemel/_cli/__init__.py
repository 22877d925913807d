"""The `gemel` command. A subcommand's module is imported only when it runs, to start quickly."""

import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from .arguments import parse
from .output import describe, warn
from .streams import reserve_standard_descriptors

# Each platform has only some of these.
_STOP_SIGNALS = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGXCPU", "SIGBREAK")


def _handle_signals() -> None:
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # As an exception, a request to stop still removes a half-written output file.
    for name in _STOP_SIGNALS:
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, lambda number, frame: sys.exit(128 + number))


def main(arguments: Sequence[str] | None = None) -> int:
    reserve_standard_descriptors()
    _handle_signals()
    options = parse(list(sys.argv[1:] if arguments is None else arguments))
    try:
        status: int = import_module(f".{options.module}", __name__).run(options)
    except (OSError, ValueError, RuntimeError) as error:
        warn(describe(error))
        return 1
    except MemoryError:
        warn("out of memory")
        return 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    return status
