"""`make synth FAMILY=asic`: gate equivalents of the table's designs, or of the user's."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from gemel_base.designs.design import Design
from gemel_base.reports import format_table
from gemel_cli.commands.designs import chosen_configs
from gemel_cli.commands.results import ResultFiles
from gemel_cli.settings import Settings
from gemel_cli.toolchain import provide
from gemel_fpga.gates import OSU_CELLS, count_gates, read_liberty

COLUMNS = {"configuration": "config", "gates": "gates", "in flip-flops": "in_flip_flops"}


def _count(settings: Settings, designs: Sequence[Design]) -> list[dict[str, Any]]:
    path, runner = settings.path("LIBERTY") or OSU_CELLS, settings.runner()
    settings.refuse_the_rest()
    count = partial(count_gates, settings.workspace, liberty=read_liberty(path))
    provide(settings, "yosys")
    print(f"Mapping to the cells of {path.name}; logs are in build/synth.", flush=True)
    entries = [
        {"config": design.name, "cells": path.name, **asdict(gates)}
        for design, gates in zip(designs, runner.map(count, designs))
    ]
    lines = ([entry[key] for key in COLUMNS.values()] for entry in entries)
    print(f"\n{format_table(list(COLUMNS), lines)}")
    return entries


def count_users_design(settings: Settings, design: Design) -> int:
    files = ResultFiles(settings)
    (entry,) = _count(settings, [design])
    files.write(design.top, {f"maps to {entry['cells']}": None}, {"family": "asic", **entry})
    return 0


def count_configs(settings: Settings) -> int:
    designs, name = chosen_configs(settings, "asic"), settings.text("CONFIG")
    settings.report("gates", _count(settings, designs), narrowed=bool(name))
    return 0
