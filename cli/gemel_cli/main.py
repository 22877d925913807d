"""What every entry point does around its command."""

import os
import sys
from collections.abc import Callable
from typing import NoReturn

from gemel_base.errors import UsageError
from gemel_base.processes import end_children_on_signals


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
