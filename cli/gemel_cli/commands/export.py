"""Hands a core to the user's own flow, as one file or as a list of files."""

import re
from pathlib import Path

from gemel_base.designs.configs import config
from gemel_base.designs.export import SUFFIXES, Export, identity_of, vendor
from gemel_base.errors import UsageError
from gemel_base.workspace import ROOT, write_whole
from gemel_cli.settings import Settings
from gemel_cli.toolchain import provide


def _identifier(settings: Settings, name: str) -> str:
    if not re.fullmatch(r"([A-Za-z_]\w*)?", text := settings.text(name), re.ASCII):
        raise UsageError(f"{settings.spelling(name)} must be a Verilog identifier, not {text!r}")
    return text


def _text_of(path: Path) -> str:
    return path.read_text(errors="replace") if path.exists() else ""


def _is_foreign(path: Path) -> bool:
    return path.exists() and not _text_of(path).startswith(vendor.HEADER)


def export(settings: Settings) -> int:
    design = config(settings.text("CONFIG")).design(settings.parameters())
    form = settings.choice("FORM", SUFFIXES, "verilog")
    wanted = Export(design, form, _identifier(settings, "PREFIX"), _identifier(settings, "TOP"))
    chosen, mhz = settings.path("OUTPUT"), settings.integer("MHZ")
    as_ip = settings.switch("VIVADO_IP")
    settings.refuse_the_rest()

    path = chosen or Path("build/export", design.name + SUFFIXES[form]).absolute()
    timing, script = path.with_suffix(".sdc"), path.with_suffix(".tcl")
    if path in (timing, script):
        raise UsageError(f"{path} is the name of a file that goes beside the export")
    if (old := _text_of(path)) and not identity_of(old):
        raise UsageError(f"{path} is not an export, so it is not overwritten")
    if old and not chosen and identity_of(old) != wanted.identity:
        raise UsageError(
            f"{path} holds {identity_of(old)}; delete it, or name another file with "
            f"{settings.spelling('OUTPUT')}"
        )
    beside = {timing: vendor.constraints(wanted, mhz)} if "clock" in design.roles else {}
    if as_ip:
        beside[script] = vendor.vivado_ip(wanted, mhz, path, timing)
        if _is_foreign(script):
            raise UsageError(f"{script} is not from an export, so it is not overwritten")

    if form == "verilog":
        provide(settings, "yosys")
    write_whole(path, wanted.text().encode())
    print(f"Wrote module {wanted.top} to {path}")
    for other, text in beside.items():
        if _is_foreign(other):
            print(f"Kept {other}, which is not from an export")
        else:
            write_whole(other, text.encode())
            print(f"Wrote {other}")
    return 0


def files(settings: Settings) -> int:
    order = config(settings.text("CONFIG")).design().module.sources.order
    print(*(ROOT / name for name in order), sep="\n")
    return 0
