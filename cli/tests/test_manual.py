"""The manual's examples run, and what it points to exists."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from gemel_base.workspace import ROOT
from gemel_cli.commands import diagrams
from gemel_cli.report.manual import REGION
from gemel_cli.report.sections import SECTIONS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEEDS_A_GPU = "cuda.md"
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def read(page):
    return page.read_text()


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", read(page), re.DOTALL | re.MULTILINE)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language) and page.name != NEEDS_A_GPU]
    assert pages
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pages_with("python")
def test_python_examples_run(page):
    for example in blocks(page, "python"):
        exec(example, {})


@pages_with("console")
def test_console_examples_print_what_they_show(page):
    for example in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", example, re.MULTILINE):
            done = subprocess.run(command, shell=True, cwd=ROOT, capture_output=True, text=True)
            assert bool(done.returncode) == ("REFUTED" in shown), done.stdout + done.stderr
            assert re.fullmatch(re.escape(shown).replace(r"\.\.\.", ".*"), done.stdout, re.DOTALL)


# What the C examples take as given. Every call must succeed.
C_PRELUDE = """
#include <gemel.h>
#include <stdlib.h>
#define MUST(call) if ((call) != GEMEL_OK) abort()
#define reject abort
uint8_t data[99], key[16], mac_key[16], counter[8], seed[5], tag[64], digest[64], buffer[99];
uint8_t first[100], second[4096], third[1], last[20];
size_t length = 99, key_length = 16, seed_length = 5;
"""


def test_c_examples_run(tmp_path):
    examples = blocks(ROOT / "docs/c-library.md", "c")
    body = "".join(f"{{\n{example}}}\n" for example in examples)
    body, calls = re.subn(r"^(gemel_\w+\([^;]*\));", r"MUST(\1);", body, flags=re.MULTILINE)
    assert calls > len(examples)
    (tmp_path / "main.c").write_text(f"{C_PRELUDE}int main(void) {{\n{body}}}\n")
    library = Path(os.environ["GEMEL_LIBRARY"])
    flags = ["-std=c11", "-Wall", "-Werror", f"-I{ROOT}/sw/include", f"-Wl,-rpath,{library.parent}"]
    subprocess.run(["cc", *flags, "main.c", library, "-o", "main"], cwd=tmp_path, check=True)
    subprocess.run([tmp_path / "main"], check=True)


def test_command_examples_run(tmp_path):
    text = read(ROOT / "docs/command.md") + read(ROOT / "docs/golden-model.md")
    lines = re.findall(r"^    ((?:gemel|tar|head) .*)", text, re.MULTILINE)
    known_answer = (
        "Len = 0\nMsg = 00\nMD = 48a0d55b2b3d91f26e06f7110fe9ce8ea0e2656bbe344cb1c5930653\n"
    )
    files = {"a.iso": "a", "src": "b", "notes.txt": "my notes", "ShortMsg.txt": known_answer}
    files["vectors/LSH-256-224.rsp"] = known_answer
    files["HIGHT(CBC)MCT.req"] = f"KEY = {'00' * 16}\nIV = {'00' * 8}\nPT = {'00' * 8}\n"
    (tmp_path / "vectors").mkdir()
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    output = subprocess.check_output(["bash", "-ec", "\n".join(lines)], cwd=tmp_path, text=True)
    assert "a.iso: OK" in output and "my notes" in output
    assert (tmp_path / "HIGHT(CBC)MCT.rsp").exists() and (tmp_path / "vectors/result.hex").exists()


@every_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"^```.*?^```", "", read(page), flags=re.DOTALL | re.MULTILINE)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_every_make_target_in_the_manual_exists():
    listing = subprocess.check_output(["make", "help"], cwd=ROOT, text=True)
    named = re.findall(r"(?:`|^    |^\$ )make ([a-z][a-z0-9-]+)", "\n".join(map(read, PAGES)), re.M)
    assert named and set(named) <= set(re.findall(r"^  (\S+)", listing, re.MULTILINE))


def test_every_table_of_figures_has_a_source():
    named = {region[2] for page in PAGES for region in REGION.finditer(read(page))}
    assert named and named <= {name for section in SECTIONS for name in section.tables}


@pytest.mark.parametrize("source", diagrams.sources(), ids=lambda source: source.name)
def test_every_diagram_is_up_to_date_and_shown(source):
    picture = source.with_suffix(".svg")
    assert read(picture).endswith(diagrams.stamp(source)), "run `make diagrams`"
    assert any(f"](diagrams/{picture.name})" in read(page) for page in PAGES)


def test_the_readme_lists_every_page():
    assert all(f"](docs/{page.name})" in read(PAGES[0]) for page in PAGES[1:])
