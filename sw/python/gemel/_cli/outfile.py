"""Output files that appear whole or not at all, and never at the cost of an input."""

import errno
import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from .streams import same_file, status_of, write_all

Write = Callable[[bytes], None]

_MAX_LINKS = 40
_WRITE_ONLY = os.O_WRONLY | getattr(os, "O_BINARY", 0)


def _descriptor_named(name: str) -> int | None:
    """The open descriptor that `-`, /dev/stdout, /dev/fd/3 or a link to one stands for."""
    if name == "-":
        return 1
    path = Path(name)
    for _ in range(_MAX_LINKS):
        path = Path(os.path.realpath(path.parent), path.name)
        if found := re.fullmatch(rf"/(?:dev|proc/{os.getpid()}(?:/task/\d+)?)/fd/(\d+)", str(path)):
            return int(found[1])
        if not path.is_symlink():
            return None
        path = path.parent / path.readlink()
    raise OSError(errno.ELOOP, os.strerror(errno.ELOOP), name)


def refuse_to_overwrite(name: str, precious: str, what: str) -> None:
    descriptor = _descriptor_named(name)
    if same_file(name if descriptor is None else descriptor, precious):
        raise ValueError(f"{precious}: the output would be written over {what}")


@contextmanager
def open_output(name: str, source: str | None = None) -> Iterator[Write]:
    """`-` is standard output. A regular file is replaced only when the block ends well.

    `source` is the file that the output is made from. Whoever cannot read it cannot read the
    output, and it may be replaced but not written to while it is read.
    """
    if not name:
        raise ValueError("the output's name is empty")
    if os.path.basename(name) in ("", os.curdir, os.pardir):  # noqa: PTH119 (Path drops these)
        raise ValueError(f"{name}: the output must be a file, not a folder")

    with ExitStack() as stack:
        descriptor = _descriptor_named(name)
        old = status_of(name) if descriptor is None else None
        if descriptor is None and (old is None or stat.S_ISREG(old.st_mode)):
            descriptor = stack.enter_context(_replacing(name, old, source))
        else:
            if source is not None:
                refuse_to_overwrite(name, source, "the input while that is read")
            if descriptor is None:
                descriptor = os.open(name, _WRITE_ONLY)
                stack.callback(os.close, descriptor)
        yield partial(write_all, descriptor)


@contextmanager
def _replacing(name: str, old: os.stat_result | None, source: str | None) -> Iterator[int]:
    target = Path(os.path.realpath(name))
    if old and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), name)
    draft = target.with_name(f".gemel-{os.urandom(8).hex()}")
    # A new file's mode starts as the umask and the folder's default ACL allow.
    mode = 0o600 if old or source else 0o666
    try:
        with ExitStack() as stack:
            nameless = _open_nameless(target.parent, mode)
            descriptor = nameless or os.open(draft, _WRITE_ONLY | os.O_CREAT | os.O_EXCL, mode)
            stack.callback(os.close, descriptor)
            if old:
                _keep_owner(descriptor, old, name)
            yield descriptor

            if old:
                _keep_attributes(descriptor, target)
            if old or source:
                _set_permissions(descriptor, old, source)
            os.fsync(descriptor)
            if nameless:
                # Without a dir_fd, Python calls link(), which would not follow /proc's link.
                os.link(f"/proc/self/fd/{descriptor}", draft, src_dir_fd=descriptor)
        draft.replace(target)
    except OSError as error:
        if error.filename == str(draft):
            error.filename = name
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def _open_nameless(folder: Path, mode: int) -> int | None:
    """Where the system can, a file with no name yet: even SIGKILL then leaves nothing behind."""
    if hasattr(os, "O_TMPFILE") and status_of("/proc/self/fd"):
        with suppress(OSError):
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, mode)
    return None


def _keep_owner(descriptor: int, old: os.stat_result, name: str) -> None:
    new = os.fstat(descriptor)
    if hasattr(os, "fchown") and (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
        try:
            os.fchown(descriptor, old.st_uid, old.st_gid)
        except PermissionError:
            problem = "replacing it would change its owner or group; remove it, or use another name"
            raise ValueError(f"{name}: {problem}") from None


def _keep_attributes(descriptor: int, target: Path) -> None:
    """The ACL is one: without it, the group would get the rights of the ACL's mask."""
    if hasattr(os, "listxattr"):
        with suppress(OSError):
            for attribute in os.listxattr(target):
                if attribute.startswith(("user.", "system.posix_acl")):
                    os.setxattr(descriptor, attribute, os.getxattr(target, attribute))


def _set_permissions(descriptor: int, old: os.stat_result | None, source: str | None) -> None:
    if old:
        mode = old.st_mode & 0o777
    else:
        umask = os.umask(0o077)
        os.umask(umask)
        mode = 0o666 & ~umask

    origin = None if source is None else status_of(source)
    if origin and stat.S_ISREG(origin.st_mode) and not origin.st_mode & stat.S_IROTH:
        mode &= ~stat.S_IRWXO
        if not origin.st_mode & stat.S_IRGRP or origin.st_gid != os.fstat(descriptor).st_gid:
            mode &= ~stat.S_IRWXG
    if hasattr(os, "fchmod"):
        os.fchmod(descriptor, mode)
