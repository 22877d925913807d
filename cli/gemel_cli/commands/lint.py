"""`make lint-rtl`."""

from functools import partial

from gemel_base.designs.configs import config, configs
from gemel_cli.settings import Settings
from gemel_verif.lint import lint_design


def lint_rtl(settings: Settings) -> int:
    rows = [config(name)] if (name := settings.text("CONFIG")) else configs()
    runner, failed = settings.runner(), False
    settings.refuse_the_rest()
    lint = partial(lint_design, settings.workspace)
    for row, complaints in zip(rows, runner.map(lint, (row.design() for row in rows))):
        if complaints:
            print(f"{row.name}:", *complaints, sep="\n  ")
            failed = True
    return int(failed)
