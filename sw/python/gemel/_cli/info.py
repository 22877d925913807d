"""`gemel info`: what this machine offers, and what the library picks."""

from argparse import Namespace

from .. import __version__, backends, golden
from .._kernels import cpu_model
from .output import say


def _table(rows: list[tuple[str, ...]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows)]
    say("")
    for row in rows:
        say("  ".join(map(str.ljust, row, widths)).rstrip())


def _note(kernel: golden.Kernel) -> str:
    missing = [feature for feature in kernel.features if feature not in golden.cpu_features()]
    notes = [] if kernel.constant_time else ["table-based, not constant-time"]
    if not kernel.runnable:
        notes.append(f"this CPU lacks {' '.join(missing)}" if missing else "cannot run here")
    return "; ".join(notes)


def run(options: Namespace) -> int:
    chosen: list[tuple[str, ...]] = [("primitive", "one stream", "many inputs")]
    for primitive in golden.primitives():
        # A HIGHT-only back end has no row for a hash; an unknown one is refused at HIGHT.
        if primitive == "hight" or options.backend in (None, *backends(primitive)):
            one, many = (
                golden.chosen_kernel(primitive, bulk=bulk, backend=options.backend)
                for bulk in (False, True)
            )
            chosen.append((primitive, one.name, many.name))

    say(f"gemel {__version__}")
    say(f"CPU features: {' '.join(golden.cpu_features()) or 'none that a kernel needs'}")
    say(f"tuned for:    {cpu_model()}")
    say(f"back ends:    {' '.join(backends())}")
    _table(chosen)
    rows = [(k.name, k.backend, k.primitive, str(k.lanes), _note(k)) for k in golden.kernels()]
    _table([("kernel", "back end", "primitive", "lanes", "notes"), *rows])
    return 0
