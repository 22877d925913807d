"""The command loses no file, shows none to others, and copes with odd descriptors."""

import os
import signal
import subprocess
import sys
import time

import pytest

import gemel
from gemel import hight

KEY, IV, TEXT = bytes(range(16)), bytes(8), b"twin" * 10
LONG_TEXT = bytes(1 << 18)  # more than a pipe holds
FLAGS = ("-a", "hight-ctr", "--key-file", "key", "--iv", IV.hex())
ENCRYPT = f"gemel encrypt {' '.join(FLAGS)}"
CIPHERTEXT = hight.new(KEY, hight.MODE_CTR, IV).encrypt(TEXT)
GEMEL = (sys.executable, "-m", "gemel")

# Runs the command without the names that Windows lacks.
WITHOUT_POSIX = """
import os, signal, sys
for name in "SIGPIPE SIGHUP SIGQUIT SIGXCPU".split(): delattr(signal, name)
for name in "O_TMPFILE fchown fchmod listxattr sched_getaffinity getuid".split(): delattr(os, name)
sys.modules.update(fcntl=None, termios=None, resource=None, pwd=None, grp=None)
from gemel._cli import main
"""


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "key").write_bytes(KEY)
    (tmp_path / "text").write_bytes(TEXT)
    (tmp_path / "alias").symlink_to("key")
    return contents(tmp_path)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("output", "mentions"),
    [
        ("key", "over the key"),
        ("alias", "over the key"),
        ("new/", "not a folder"),
        ("new/.", "not a folder"),
        ("absent/out", "absent/out: No such file"),
        ("", "empty"),
    ],
)
def test_an_output_that_is_refused(inline, tmp_path, files, output, mentions):
    assert mentions in inline.refuses("encrypt", *FLAGS, "text", "-o", output)
    assert contents(tmp_path) == files


@pytest.mark.parametrize("tail", ("text >> text", "-o /dev/stdout < text >> text", "text >> key"))
def test_a_redirection_that_is_refused(command, tmp_path, files, tail):
    assert "written over" in command.shell(f"ulimit -f 9; {ENCRYPT} {tail}", status=1).err
    assert contents(tmp_path) == files


@pytest.mark.parametrize("tail", ("-o /dev/stdout >> log", "-o /dev/fd/5 5>> log"))
def test_a_descriptor_is_written_where_it_stands(command, tmp_path, tail):
    command.shell(f"echo old > log; {ENCRYPT} text {tail}")
    assert (tmp_path / "log").read_bytes() == b"old\n" + CIPHERTEXT


@pytest.mark.parametrize(
    ("source", "old", "expected"),
    [(0o600, None, 0o600), (0o644, None, 0o644), (0o644, 0o660, 0o660), (0o640, 0o644, 0o640)],
)
def test_the_output_is_as_private_as_the_input(inline, tmp_path, source, old, expected):
    (tmp_path / "text").chmod(source)
    if old:
        (tmp_path / "out").touch()
        (tmp_path / "out").chmod(old)
    umask = os.umask(0o022)
    inline("encrypt", *FLAGS, "text", "-o", "out")
    os.umask(umask)
    assert (tmp_path / "out").stat().st_mode & 0o777 == expected


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can make a file of another owner")
def test_a_replaced_file_keeps_its_owner(inline, tmp_path):
    os.chown(tmp_path / "text", 1234, 5678)
    inline("encrypt", *FLAGS, "text", "-o", "text")
    status = (tmp_path / "text").stat()
    assert (status.st_uid, status.st_gid) == (1234, 5678)
    assert (tmp_path / "text").read_bytes() == CIPHERTEXT


@pytest.mark.parametrize(
    ("stop", "setup"),
    [
        (signal.SIGHUP, "del os.O_TMPFILE"),
        (signal.SIGQUIT, "del os.O_TMPFILE"),
        (signal.SIGKILL, ""),
    ],
)
def test_a_signal_leaves_no_plaintext(tmp_path, files, stop, setup):
    script = (
        f"import os, signal\n{setup}\nfrom gemel._cli import main\n"
        # A test run in the background inherits these as ignored.
        "for each in (signal.SIGHUP, signal.SIGQUIT): signal.signal(each, signal.SIG_DFL)\nmain()"
    )
    command = [sys.executable, "-c", script, "decrypt", *FLAGS, "-o", "out"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, cwd=tmp_path) as process:
        process.stdin.write(bytes(3 << 20))  # more than a pipe holds, so some is decrypted by now
        assert all(draft.stat().st_mode & 0o077 == 0 for draft in tmp_path.glob(".*"))
        process.send_signal(stop)
        process.wait()
    assert contents(tmp_path) == files


def test_an_input_that_does_not_block():
    theirs, ours = os.pipe()
    os.set_blocking(theirs, False)
    process = subprocess.Popen([*GEMEL, "sum"], stdin=theirs, stdout=subprocess.PIPE)
    os.close(theirs)
    with os.fdopen(ours, "wb") as sink:
        sink.write(LONG_TEXT)
        sink.flush()
        time.sleep(0.3)  # for the command to find the pipe empty
        sink.write(TEXT)
    digest = gemel.digest("lsh-256", LONG_TEXT + TEXT)
    assert process.communicate()[0].decode() == f"{digest.hex()}  -\n"


def test_an_output_that_does_not_block(tmp_path):
    (tmp_path / "text").write_bytes(LONG_TEXT)
    ours, theirs = os.pipe()
    os.set_blocking(theirs, False)
    process = subprocess.Popen([*GEMEL, "encrypt", *FLAGS, "text"], stdout=theirs, cwd=tmp_path)
    os.close(theirs)
    with os.fdopen(ours, "rb") as source:
        first = source.read(1)
        time.sleep(0.1)  # for the command to find the pipe full
        assert first + source.read() == hight.new(KEY, hight.MODE_CTR, IV).encrypt(LONG_TEXT)
    assert process.wait() == 0


def test_closed_descriptors(command, tmp_path):
    listing = f"{gemel.digest('lsh-256', TEXT).hex()}  text\n"
    assert command.shell("gemel sum absent text 2>&-", status=1).out == listing
    assert "standard output" in command.shell("gemel sum text >&-", status=1).err
    assert not command.shell("gemel sum - /dev/stdin <&-", status=1).out
    command.shell(f"{ENCRYPT} text -o out <&- >&- 2>&-")
    assert (tmp_path / "out").read_bytes() == CIPHERTEXT


def test_the_command_runs_without_posix(tmp_path):
    (tmp_path / "sha3-256.rsp").write_text(f"Msg =\nMD = {gemel.digest('sha3-256', b'').hex()}")
    runs = [
        ["sum", "-r"],
        ["mac", "-a", "kmac128", "--key-file", "key", "text"],
        ["kat", "."],
        ["info"],
        ["encrypt", *FLAGS, "text", "-o", "text"],
    ]
    script = f"{WITHOUT_POSIX}\nsys.exit(any(map(main, {runs})))"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / "text").read_bytes() == CIPHERTEXT
