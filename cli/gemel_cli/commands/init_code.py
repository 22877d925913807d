"""What `gemel-dv init` guesses about software."""

from gemel_base.designs.file_lists import FileSet
from gemel_base.designs.interfaces import Interface
from gemel_base.errors import UsageError
from gemel_cli.settings import Settings


def guess(
    settings: Settings, files: FileSet, top: str, interface: Interface | None
) -> tuple[str, Interface | None, list[str]]:
    """The name, what it computes, and the lines that follow the sources."""
    if not top:
        raise UsageError("name the C function with --top")
    return top, interface, ["# For any other arguments than the usual, see call."]
