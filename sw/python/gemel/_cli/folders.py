"""Every file below a folder, with nothing passed over in silence."""

import os
from collections.abc import Iterator


def files_below(folder: str) -> Iterator[str | OSError]:
    """In order of name, following links. A folder that cannot be listed gives its error."""
    pending: list[tuple[str, frozenset[str]]] = [(folder, frozenset())]
    while pending:
        path, ancestors = pending.pop()
        if not os.path.isdir(path):  # noqa: PTH112
            yield path
        elif (real := os.path.realpath(path)) not in ancestors:  # else its files come anyway
            try:
                names = sorted((entry.path for entry in os.scandir(path)), reverse=True)
            except OSError as error:
                yield error
            else:
                inside = ancestors | {real}
                pending += [(name, inside) for name in names]


def is_special(path: str) -> bool:
    """A pipe, socket or device, which might never end."""
    return os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113
