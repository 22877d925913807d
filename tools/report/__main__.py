"""`make report`."""

from tools import BUILD, ROOT, variables
from tools.command import run_main
from tools.report import manual, page
from tools.report.sections import SECTIONS


def main() -> int:
    BUILD.mkdir(exist_ok=True)
    (BUILD / "report.html").write_text(page.render())
    print("Wrote build/report.html")
    if missing := {section.command: None for section in SECTIONS if section.results() is None}:
        print(f"Not run: {', '.join(missing)}")
    if variables.switch("MANUAL"):
        for line in manual.update(ROOT / "docs"):
            print(line)
    return 0


if __name__ == "__main__":
    run_main(main)
