"""Writes and runs the SymbiYosys job of one stream configuration."""

import shutil
from pathlib import Path

from gemel_formal import sby
from gemel_formal.engine.netlist import read_command
from gemel_formal.planted import Bug, plant
from gemel_formal.proof import NotProved
from gemel_formal.spec.lsh import LSH
from gemel_formal.spec.word import to_bytes
from tools.configs import Config, sources

HERE = Path(__file__).parent

# Core: the primitive that is swapped out, and the files of its proof, the top one last.
HARNESSES = {
    "gemel_lsh": ("gemel_lsh_compress", "hash_contracts", "hash_monitor", "lsh_proof"),
    "gemel_sha3": ("gemel_keccak_permute", "hash_contracts", "hash_monitor", "sha3_proof"),
    "gemel_hight": ("gemel_hight_cipher", "hight_contract", "hight_proof"),
}

_JOB = """\
[tasks]
control default
data default
cover default
search

[options]
timeout {timeout}
control: mode prove
control: aigsmt bitwuzla
data: mode prove
data: depth 2
cover: mode cover
cover: depth 48
search: mode bmc
search: depth 16

[engines]
control: abc pdr
~control: smtbmc bitwuzla

[script]
control: {read} -D CONTROL
data: {read} -D DATA
search: {read} -D DATA
cover: {read} -D COVER
setundef -undriven -anyseq
prep -flatten -top {top}

[files]
{files}
"""


def _initial_values(width: int) -> str:
    values = {bits: to_bytes(LSH[width].initial_value(bits))[::-1] for bits in (224, 256, 384, 512)}
    kind = f"localparam logic [{16 * width - 1}:0]"
    return "".join(f"{kind} Iv{bits} = {16 * width}'h{iv.hex()};\n" for bits, iv in values.items())


def prove_stream(row: Config, bug: Bug | None, folder: Path) -> str:
    primitive, *harness = HARNESSES[row.module]
    swapped = {path for path in sources(primitive) if not path.stem.endswith("_pkg")}
    design = plant(bug, [path for path in row.sources if path not in swapped], folder)
    design += [HERE / f"{name}.sv" for name in ("port_monitor", *harness)]

    files = folder / "files"
    files.mkdir()
    read = read_command(design, harness[-1], row.parameters, files)
    for header in HERE.glob("*.svh"):
        shutil.copy(header, files)
    if row.module == "gemel_lsh":
        (files / "initial_values.svh").write_text(_initial_values(row.parameter("WORD_WIDTH")))
    names = "\n".join(sorted(f"files/{path.name}" for path in files.iterdir()))
    job = folder / "stream.sby"
    job.write_text(
        _JOB.format(timeout=sby.TIMEOUT_SECONDS, read=read, top=harness[-1], files=names)
    )
    sby.run(job, folder, "control")
    try:
        sby.run(job, folder, "data")
    except NotProved:
        sby.run(job, folder, "search")
        raise
    sby.run(job, folder, "cover")
    return "SymbiYosys: PDR, induction, cover"
