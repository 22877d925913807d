"""`make report`."""

from gemel_base.workspace import ROOT, write_whole
from gemel_cli.report import manual, page
from gemel_cli.report.sections import SECTIONS
from gemel_cli.settings import Settings


def report(settings: Settings) -> int:
    update_manual = settings.switch("MANUAL")
    views = [section.view(settings.workspace) for section in SECTIONS]
    write_whole(settings.workspace.build / "report.html", page.render(views).encode())
    print("Wrote build/report.html")
    if missing := {view.section.command: None for view in views if not view.was_run}:
        print(f"Not run: {', '.join(missing)}")
    if update_manual:
        for line in manual.update(ROOT / "docs", views):
            print(line)
    return 0
