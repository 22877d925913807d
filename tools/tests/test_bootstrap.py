"""Set-up, with the real installers, from mirrors of one tiny package each."""

import hashlib
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
INSTALLERS = Path(os.environ.get("GEMEL_TOOLS", ROOT / "build/tools"), ".installers/bin/python")
INDEX = {"name": "twin", "version": "1", "build": "0", "build_number": 0, "subdir": "noarch"}
ARCHIVE, WHEEL = "twin-1-0.tar.bz2", "twin-1-py3-none-any.whl"


def conda_package(text):
    paths = {"paths_version": 1, "paths": [{"_path": "twin", "path_type": "hardlink"}]}
    files = {
        "twin": text,
        "info/index.json": json.dumps(INDEX),
        "info/paths.json": json.dumps(paths),
    }
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:bz2") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content.encode()))
    return packed.getvalue()


def wheel(text):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("twin.py", text)
        archive.writestr(
            "twin-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: twin\nVersion: 1"
        )
        archive.writestr("twin-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        archive.writestr("twin-1.dist-info/RECORD", "")
    return packed.getvalue()


def sha256(content):
    return hashlib.sha256(content).hexdigest()


class Site:
    """A user's home, a checkout's tools folder with the set `twin`, and the two mirrors."""

    def __init__(self, home):
        self.home, self.mirror = home, (home / "mirror").as_uri()
        shutil.copytree(ROOT / "tools", home / "tools")
        self.write("fetched/base/bin/python", f'#!/bin/sh\nexec {home}/venv/bin/python "$@"')
        (home / "fetched/base/bin/python").chmod(0o755)
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", home / "venv"], check=True)

    def write(self, name, content):
        (self.home / name).parent.mkdir(parents=True, exist_ok=True)
        (self.home / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def offer_conda(self, package, locked, listed):
        record = INDEX | {"depends": [], "sha256": sha256(listed)}
        self.write(f"mirror/conda-forge/noarch/{ARCHIVE}", package)
        self.write(
            "mirror/conda-forge/noarch/repodata.json", json.dumps({"packages": {ARCHIVE: record}})
        )
        self.pin("conda twin 1", f"conda twin ==1 0[sha256={sha256(locked)}]")

    def offer_pip(self, package, locked):
        self.write(f"mirror/twin/{WHEEL}", package)
        self.write("mirror/twin/index.html", f'<!DOCTYPE html><a href="{WHEEL}">{WHEEL}</a>')
        self.pin("pip twin==1", f"pip twin==1 --hash=sha256:{sha256(locked)}")

    def pin(self, pin, locked):
        self.write("tools/toolsets/twin.txt", pin)
        self.write("tools/locks/twin.txt", f"for {pin}\n{locked}\n")

    def fetch(self, **variables):
        """Its complaint, if any. With the proxy, nothing but a mirror can be reached."""
        base = {"HOME": self.home, "PATH": os.defpath, "https_proxy": "http://proxy.invalid"}
        command = [INSTALLERS, self.home / "tools/bootstrap.py", self.home / "fetched", "twin"]
        done = subprocess.run(command, env=base | variables, capture_output=True, text=True)
        assert (self.home / "fetched/twin.locked").exists() == (done.returncode == 0), done.stderr
        return done.stderr if done.returncode else ""


@pytest.fixture
def site(tmp_path):
    if os.environ.get("TOOLS") == "system":
        pytest.skip("TOOLS=system has no installers")
    return Site(tmp_path)


@pytest.mark.parametrize(
    ("place", "text"),
    [
        (".condarc", "channel_alias: {}"),
        (".condarc", "\ufeff# Ours\r\nchannels:\r\n  - defaults\r\n  - {}/conda-forge/\r\n"),
        (".config/conda/condarc.d/a.yml", "custom_channels:\n  conda-forge: {}/"),
        (".mambarc", "mirrored_channels:\n  conda-forge: [{}/conda-forge]"),
        ("CONDA_CHANNEL_ALIAS", "{}"),
    ],
)
def test_condas_mirror_is_used(site, place, text):
    site.offer_conda(*[conda_package("right")] * 3)
    site.write(place, text := text.format(site.mirror))
    assert not site.fetch(**({place: text} if place.isupper() else {}))
    assert (site.home / "fetched/twin/twin").read_text() == "right"


@pytest.mark.parametrize("in_a_file", [True, False])
def test_pips_mirror_is_used(site, in_a_file):
    site.offer_pip(*[wheel("right")] * 2)
    site.write(".config/pip/pip.conf", f"[global]\nindex-url = {site.mirror}" * in_a_file)
    assert not site.fetch(**({} if in_a_file else {"PIP_INDEX_URL": site.mirror}))
    assert [path.read_text() for path in site.home.glob("venv/**/twin.py")] == ["right"]


@pytest.mark.parametrize("listed", ["right", "wrong"])
def test_a_conda_package_with_another_hash_is_refused(site, listed):
    site.offer_conda(*map(conda_package, ("wrong", "right", listed)))
    assert re.search("hash|sha256", site.fetch(CONDA_CHANNEL_ALIAS=site.mirror), re.IGNORECASE)
    assert not (site.home / "fetched/twin/twin").exists()


def test_a_wheel_with_another_hash_is_refused(site):
    site.offer_pip(wheel("wrong"), wheel("right"))
    assert "DO NOT MATCH THE HASHES" in site.fetch(PIP_INDEX_URL=site.mirror)


def test_new_pins_need_a_new_lock(site):
    site.offer_pip(*[wheel("right")] * 2)
    site.write("tools/toolsets/twin.txt", "pip twin==2")
    assert "`make locks`" in site.fetch()


@pytest.mark.parametrize(
    ("work", "status", "message"),
    [
        ("None", 0, ""),
        ("OSError('no route')", 1, "Set-up failed; run make again to resume: no route\n"),
        ("KeyboardInterrupt", 1, "Set-up interrupted; run make again to resume.\n"),
    ],
)
def test_a_crash_in_pythons_shutdown_does_not_change_the_status(site, work, status, message):
    script = "import atexit, os, bootstrap\natexit.register(os.abort)\n"
    script += f"def work():\n  if {work}: raise {work}\nbootstrap.run_and_leave(work)"
    done = subprocess.run([INSTALLERS, "-c", script], cwd=site.home / "tools", capture_output=True)
    assert (done.returncode, done.stderr.decode()) == (status, message)


@pytest.mark.parametrize("pins", sorted(ROOT.glob("tools/toolsets/*")), ids=lambda path: path.stem)
def test_each_lock_is_for_its_pins_and_holds_hashes_but_no_address(pins):
    _, *lines = (ROOT / "tools/locks" / pins.name).read_text().splitlines()
    wanted = [f"for {line}" for line in pins.read_text().splitlines() if line[:1] not in "#"]
    assert sorted(lines[: len(wanted)]) == sorted(wanted) and len(lines) > len(wanted)
    for line in lines[len(wanted) :]:
        assert re.fullmatch(r"(conda|pip|source) [^/]+sha256[=:][0-9a-f]{64}\]?", line)


def test_only_another_lock_runs_the_installer_again(make, tmp_path):
    installer = tmp_path / ".installers/bin/python"
    installer.parent.mkdir(parents=True)
    installer.write_text("#!/bin/sh\necho installing\n")
    installer.chmod(0o755)
    shutil.copy(ROOT / "tools/locks/installers.pip", tmp_path / ".installers/locked")

    def installs(lock):
        (tmp_path / "base.locked").write_text(lock)
        os.utime(tmp_path / "base.locked", (0, 0))  # older than any clone
        return "installing" in make("fetch-base", GEMEL_TOOLS=tmp_path)

    lock = (ROOT / "tools/locks/base.txt").read_text()
    assert not installs(lock) and installs(lock.replace("3.13", "3.12"))


def test_a_second_version_of_a_tool_is_not_on_the_path(tmp_path):
    for name in ("base", "clang", "clang-22", "pkg-config"):
        (tmp_path / name / "bin").mkdir(parents=True)
    environment = {"GEMEL_TOOLS": tmp_path, "PATH": os.defpath}
    path = subprocess.check_output([ROOT / "tools/run", "printenv", "PATH"], env=environment)
    assert re.findall(rf"{tmp_path}/(.*?)/bin", path.decode()) == ["base", "pkg-config", "clang"]
