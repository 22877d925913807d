"""Reads the cores with each tool that users will."""

from functools import partial

from gemel_cli.commands.designs import chosen_configs
from gemel_cli.settings import Settings
from gemel_cli.toolchain import provide
from gemel_verif.lint import lint_design


def lint_rtl(settings: Settings) -> int:
    designs = chosen_configs(settings, None)
    runner, failed = settings.runner(), False
    settings.refuse_the_rest()
    provide(settings, "verilator", "iverilog", "yosys")
    lint = partial(lint_design, settings.workspace)
    for design, complaints in zip(designs, runner.map(lint, designs)):
        if complaints:
            print(f"{design.name}:", *complaints, sep="\n  ")
            failed = True
    return int(failed)
