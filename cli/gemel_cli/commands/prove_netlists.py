"""`make prove-netlists`: the stream cores' netlists and exports against their RTL."""

from gemel_base.designs.configs import Config, config, configs
from gemel_base.designs.interfaces import Kind
from gemel_base.errors import UsageError, unknown
from gemel_cli.commands.formal import run_and_report
from gemel_cli.settings import Settings
from gemel_formal.hardware import netlists

PLANTED_IN = "hight-iterative-ecb"


def _usual_family(row: Config) -> str:
    return "ice40" if "ice40" in row.flows else "ecp5"


def prove_netlists(settings: Settings) -> int:
    name, family = settings.text("CONFIG"), settings.text("FAMILY").lower()
    if family and family not in netlists.CELL_MODELS:
        raise unknown("family", family, netlists.CELL_MODELS)
    cores = [row for row in configs("ecp5") if row.kind is Kind.STREAM_CORE]
    rows = [config(name)] if name else cores
    if rows[0].kind is not Kind.STREAM_CORE:
        raise UsageError(f"{rows[0].name} is not a stream core")
    proofs = [
        proof
        for row in rows
        for proof in netlists.proofs(
            row.design(), family or _usual_family(row), with_bug=row.name == PLANTED_IN
        )
    ]
    return run_and_report(settings, proofs, "prove-netlists", narrowed=bool(name or family))
