"""`gemel sum`, with GNU sha256sum as the model of its behaviour."""

import fcntl
import hashlib
import os
import re
import select
import shutil
import struct
import subprocess
import sys
import termios
import threading
from random import Random

import pytest

import gemel

NAMES = ["plain", "two  words", "back\\slash", "new\nline", "*star", os.fsdecode(b"latin\xe9")]


@pytest.fixture
def files(tmp_path):
    for name in NAMES:
        (tmp_path / name).write_bytes(os.fsencode(name))
    return NAMES


def as_sha256sum_would(command, *arguments, prepare=None):
    """Runs both tools; their outputs must be equal apart from the digests themselves."""
    if not shutil.which("sha256sum"):
        pytest.skip("install GNU coreutils to compare with sha256sum")

    def blurred(output):
        return re.sub(rb"[0-9a-f]{64}|SHA256|SHA3-256", b"#", output)

    run = {"cwd": command.folder, "input": b"", "capture_output": True}
    if prepare:
        prepare(subprocess.run(["sha256sum", *NAMES], **run).stdout)
    model = subprocess.run(["sha256sum", *(["--strict"] if prepare else []), *arguments], **run)
    if prepare:
        prepare(command("sum", "-a", "sha3-256", *NAMES).stdout)
    ours = command("sum", "-a", "sha3-256", *arguments, status=model.returncode)
    assert blurred(ours.stdout) == blurred(model.stdout)
    assert re.findall(b"WARNING.*", ours.stderr) == re.findall(b"WARNING.*", model.stderr)


@pytest.mark.parametrize("flags", ([], ["--tag"], ["-b"], ["-z"], ["absent", "-", "."]))
def test_listing(command, files, flags):
    as_sha256sum_would(command, files[0], *flags, "--", *files)


DAMAGES = {
    "none": lambda listing: listing,
    "wrong": lambda listing: b"0" * 64 + b"  plain\n" + listing,
    "missing": lambda listing: listing.replace(b"plain", b"absent"),
    "malformed": lambda listing: listing + b"abcd  plain\nnonsense\n",
    "empty": lambda listing: b"",
}


@pytest.mark.parametrize("flag", ("-c", "--quiet", "--status", "--strict", "--ignore-missing"))
@pytest.mark.parametrize("damage", DAMAGES)
def test_checking(command, files, tmp_path, damage, flag):
    def prepare(listing):
        # Releases of coreutils differ on whether a verdict escapes a backslash.
        lines = [line for line in listing.splitlines(keepends=True) if b"slash" not in line]
        (tmp_path / "list").write_bytes(DAMAGES[damage](b"".join(lines)))

    as_sha256sum_would(command, "-c", flag, "list", prepare=prepare)


@pytest.mark.parametrize("style", ("--tag", "--text"))
def test_how_a_list_was_saved_does_not_matter(command, files, style):
    listing = command("sum", style, *files).stdout
    verdicts = command("sum", "-c", stdin=listing).out
    assert verdicts.count(": OK\n") == len(files)
    recased = re.sub(rb"[0-9a-f]{64}|LSH", lambda found: found[0].swapcase(), listing)
    resaved = b"\xef\xbb\xbf" + recased.replace(b"\n", b"\r\n \r\n")
    assert command("sum", "-c", "--strict", stdin=resaved).out == verdicts
    assert "UTF-16" in command.refuses("sum", "-c", stdin="list".encode("utf-16"))


def test_tagged_lines_choose_the_algorithm_unless_a_flag_does(command, files):
    listing = b"".join(
        command("sum", "--tag", "-a", *flags, "plain").stdout
        for flags in (["lsh-512-224"], ["shake128", "-l", "136"])
    )
    assert listing.endswith(f"(plain) = {hashlib.shake_128(b'plain').hexdigest(17)}\n".encode())
    assert command("sum", "-c", stdin=listing).out == "plain: OK\n" * 2
    assert "no properly formatted" in command.refuses("sum", "-c", "-a", "sha3-256", stdin=listing)


@pytest.mark.parametrize(
    ("listed", "flags", "passes"),
    [
        (("-a", "shake128", "-l", 8), ("-a", "shake128"), False),
        (("-a", "shake128", "-l", 8), ("-a", "shake128", "-l", 8), True),
        (("-a", "shake128", "-l", 120, "--tag"), ("--strict",), False),
        (("-a", "shake128", "-l", 128, "--tag"), (), True),
        (("-a", "lsh-256-8", "--tag"), (), False),
        (("-a", "lsh-256-127", "--tag"), (), False),
        (("-a", "lsh-256-8", "--tag"), ("-a", "lsh-256-8"), True),
    ],
)
def test_a_short_digest_passes_only_if_asked_for(inline, files, tmp_path, listed, flags, passes):
    (tmp_path / "list").write_text(inline("sum", *listed, "plain").out)
    done = inline("sum", "-c", *flags, "list", status=int(not passes))
    assert (done.out == "plain: OK\n") == passes != ("fewer than 128 bits" in done.err)


def test_a_list_of_a_short_length_and_safe_ones_checks_whole(inline, files, tmp_path):
    lines = (inline("sum", "--tag", "-a", "shake128", "-l", n, "plain").out for n in (64, 256))
    (tmp_path / "list").write_text("".join(lines))
    assert inline("sum", "-c", "-l", 64, "list").out == "plain: OK\n" * 2
    inline("sum", "-c", "-l", 72, "list", status=1)


@pytest.mark.parametrize("flags", ((), ("--quiet",), ("--ignore-missing",), ("--status",)))
def test_a_damaged_line_hides_no_changed_file(inline, files, tmp_path, flags):
    (tmp_path / "list").write_text(inline("sum", "plain").out + inline("sum", "*star").out[1:])
    complaints = inline("sum", "-c", *flags, "list", status=1).err
    assert ("list: 2: improperly formatted" in complaints) == ("--status" not in flags)


def test_a_tree_is_listed_whole_and_in_order(command, tmp_path):
    names = ["tree/.hidden", "tree/a/deep/x", "tree/b", "tree/link/y"]
    for folder in ("tree/a/deep", "tree/empty", "outside"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "tree/link").symlink_to("../outside")
    (tmp_path / "tree/a/loop").symlink_to("..")
    os.mkfifo(tmp_path / "tree/pipe")
    for name in names:
        (tmp_path / name).write_text(name)
    assert "tree/pipe: not a regular" in command.shell("gemel sum -r tree > tree/SUMS").err
    expected = [f"{gemel.digest('lsh-256', name.encode()).hex()}  {name}" for name in names]
    assert (tmp_path / "tree/SUMS").read_text().splitlines() == expected


def test_what_cannot_be_read_in_a_tree_fails_the_run(inline, tmp_path, locked_folder):
    assert "locked: Permission denied" in inline("sum", "-r", status=1).err
    locked_folder.rmdir()
    (tmp_path / "broken").symlink_to("absent")
    assert "broken: No such file" in inline("sum", "-r", status=1).err


def test_large_files_come_out_right_and_in_order(command, tmp_path):
    sizes = (3_500_001, 0, 65_536, 65_537, 65_536 + 2**20, 5) * 3
    contents = {f"f{index}": Random(index).randbytes(size) for index, size in enumerate(sizes)}
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    contents["-"] = contents["f0"]
    expected = "".join(f"{gemel.new('lsh-256', c).hexdigest()}  {n}\n" for n, c in contents.items())
    assert command("sum", "-j", 3, *contents, stdin=contents["-"]).out == expected


@pytest.mark.parametrize("name", ["kt128", "kt256"])
def test_a_tree_hash_is_spread_over_threads(inline, tmp_path, name):
    content = Random(0).randbytes(2**22 + 2**21 + 9000)
    sizes = (2**22, 2**22 + 8192, len(content))
    for size in sizes:
        (tmp_path / str(size)).write_bytes(content[:size])
    expected = "".join(f"{gemel.new(name, content[:n]).hexdigest(16)}  {n}\n" for n in sizes)
    assert inline("sum", "-a", name, "-l", 128, "-j", 3, *sizes).out == expected


@pytest.mark.parametrize("allowed", [0, 1, 3])
@pytest.mark.parametrize("name", ["lsh-256", "kt128"])
def test_threads_that_cannot_start_are_done_without(inline, tmp_path, monkeypatch, name, allowed):
    content, start, starts = Random(0).randbytes(5 << 20), threading.Thread.start, []

    def rationed(thread):
        starts.append(thread)
        if len(starts) > allowed:
            raise RuntimeError("can't start new thread")
        start(thread)

    (tmp_path / "big").write_bytes(content)
    monkeypatch.setattr(threading.Thread, "start", rationed)
    digest = gemel.new(name, content).hexdigest(32 if name == "kt128" else None)
    assert inline("sum", "-a", name, "-j", 4, *["big"] * 6).out == f"{digest}  big\n" * 6
    assert len(starts) > allowed


@pytest.mark.parametrize("kilobytes", [100_000, 200_000, 500_000])
def test_threads_leave_the_work_its_memory(command, tmp_path, kilobytes):
    (tmp_path / "big").write_bytes(content := bytes(5 << 20))
    limited = f"ulimit -v {kilobytes}; exec timeout -s KILL 60 {sys.executable} -m gemel"
    listing = command.shell(f"{limited} sum -a kt128 -j 64 {'big ' * 40}").out
    assert listing == f"{gemel.new('kt128', content).hexdigest(32)}  big\n" * 40


@pytest.mark.parametrize("length", [5, 3_000_000])
def test_a_file_that_shrinks_is_hashed_as_it_is(inline, tmp_path, monkeypatch, length):
    content = Random(0).randbytes(length)
    (tmp_path / "log").write_bytes(content)
    monkeypatch.setattr("gemel._cli.filehash.size_of", lambda _: 2**25)
    expected = f"{gemel.new('kt128', content).hexdigest(32)}  log\n"
    assert inline("sum", "-a", "kt128", "-j", 2, "log").out == expected


@pytest.mark.parametrize(
    ("arguments", "mentions"),
    [
        (["absent"], "absent: No such file"),
        (["-a", "md5"], "unknown algorithm 'md5'"),
        (["--backend", "mmx"], "portable"),
        (["--quiet"], "only when verifying"),
        (["-l", "128"], "fixed length"),
        (["-a", "shake128", "-l", "12"], "multiple of 8"),
        (["--frobnicate"], "--help"),
    ],
)
def test_bad_input_gets_one_line(command, arguments, mentions):
    assert mentions in command.refuses("sum", *arguments)


def test_a_terminal_gets_a_progress_bar_for_long_work(tmp_path):
    screen, terminal = os.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    command = [sys.executable, "-m", "gemel", "sum"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=terminal
    ) as process:
        sent = b""
        while not select.select([screen], [], [], 0.05)[0] and len(sent) < 600 << 16:
            process.stdin.write(bytes(1 << 16))
            sent += bytes(1 << 16)
        listing = process.communicate()[0]
    os.close(terminal)
    assert b"B/s" in os.read(screen, 4096)
    os.close(screen)
    assert listing.split()[0].decode() == gemel.new("lsh-256", sent).hexdigest()
