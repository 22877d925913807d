"""One page from the results on disk."""

import os

from gemel_base.workspace import ROOT, write_whole
from gemel_cli.report import manual, page
from gemel_cli.report.sections import SECTIONS
from gemel_cli.settings import Settings


def report(settings: Settings) -> int:
    update_manual = settings.switch("MANUAL")
    views = [section.view(settings.workspace) for section in SECTIONS]
    narrowed = [view for each in SECTIONS for view in each.narrowed_views(settings.workspace)]
    path = settings.workspace.build / "report.html"
    write_whole(path, page.render([*views, *narrowed]).encode())
    print(f"Wrote {os.path.relpath(path)}")
    for view in [*views, *narrowed]:
        if view.outcome == "failed":
            print(f"Failed: {view.command}")
    if missing := {view.section.command: None for view in views if not view.was_run}:
        print(f"Not run: {', '.join(missing)}")
    if update_manual:
        for line in manual.update(ROOT / "docs", views):
            print(line)
    return 0
