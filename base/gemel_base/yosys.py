"""The one way in which Yosys is run."""

from pathlib import Path

from gemel_base.tools import run_tool

SYNTHESIZE = {
    "ecp5": "synth_ecp5 -nowidelut",
    "gowin": "synth_gowin -nowidelut",
    "ice40": "synth_ice40",
    "xc7": "synth_xilinx -flatten -noiopad -noclkbuf -nowidelut -family xc7",
}
# No internal-only cells: what is left is plain operators, and any RAM.
PLAIN_CELLS = "bmuxmap; demuxmap; bwmuxmap; opt_clean"
WRITE_VERILOG = f"{PLAIN_CELLS}; write_verilog -noattr -noparallelcase"


def yosys(
    script: str, folder: Path, name: str = "yosys", *, title: str = "", seconds: int | None = None
) -> str:
    """Run a script in a folder, where it stays as NAME.ys beside NAME.log, and give the log.

    The script names files by plain names within the folder, so no path of the user's is in it.
    """
    log = folder / f"{name}.log"
    (folder / f"{name}.ys").write_text(f"{script}\n")
    run_tool(["yosys", "-Q", "-T", "-s", f"{name}.ys"], log, title=title, seconds=seconds)
    return log.read_text(errors="replace")
