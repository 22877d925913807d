"""Every setting and every command, for `gemel-dv` and for make alike.

Make reads it on the system's Python, which may be old.
"""

from __future__ import annotations

from typing import NamedTuple

SWITCH, ONE, SEVERAL = "switch", "one", "several"


class Setting(NamedTuple):
    flags: str  # gemel-dv's; one with no dash stands for a plain argument
    about: str
    takes: str = ONE
    default: int = 0  # this and the limits are a number's
    least: int = 0
    most: int = 10**18


# By make's name for each.
SETTINGS = {
    "DESIGN": Setting("description", "a description: see docs/descriptions.md"),
    "CONFIG": Setting("config", "one of Gemel's configurations, such as sha3-256"),
    "BOARD": Setting("board", "such as icebreaker"),
    "RTL": Setting("sources", "Verilog or SystemVerilog files, .f lists, or C files", SEVERAL),
    "P": Setting("permutation", "8 or 16 numbers", SEVERAL),
    "INCLUDE": Setting("-I --include", "a folder to include from", SEVERAL),
    "DEFINES": Setting("-D --define", "a macro, as NAME or NAME=VALUE", SEVERAL),
    "PARAMS": Setting("-G --parameter", "a parameter, as NAME=VALUE", SEVERAL),
    "TOP": Setting("--top", "the module's name"),
    "COMPUTES": Setting("--computes", "what it computes, such as hight-encrypt"),
    "OUTPUT": Setting("-o --output", "the file to write"),
    "FORM": Setting("--form", "verilog, as one flat module, or systemverilog, as it is written"),
    "PREFIX": Setting("--prefix", "put this before the name of each module and package"),
    "MHZ": Setting("--mhz", "the clock rate to constrain; 100", default=100, least=1, most=2000),
    "VIVADO_IP": Setting("--vivado-ip", "add a script that has Vivado package it as IP", SWITCH),
    "JUNIT": Setting("--junit", "write the results to this file as JUnit XML"),
    "JSON": Setting("--json", "write the results to this file as JSON"),
    "JOBS": Setting("-j --jobs", "how many run at once; JOBS, or else one for each CPU", least=1),
    "CLUSTER": Setting("--cluster", "the address of a Dask scheduler that runs the jobs"),
    "FILTER": Setting("--filter", "run only what matches"),
    "FRESH": Setting("--fresh", "use no earlier result", SWITCH),
    "ALL": Setting("--all", "run the slow proofs too", SWITCH),
    "SIM": Setting("--simulator", "verilator (the default) or icarus"),
    "SEED": Setting("--seed", "of all that is random; 1 by default", default=1),
    "SEEDS": Setting("--seeds", "run so many seeds in a row", default=1, least=1, most=10_000),
    "QUICK": Setting("--quick", "a tenth of the traffic", SWITCH),
    "WAVES": Setting("--waves", "write an FST file", SWITCH),
    "VECTORS": Setting("--vectors", "a file of known answers", SEVERAL),
    "ALG": Setting("--algorithm", "which of a stream core's algorithms, such as sha3-256"),
    "FILE": Setting("--file", "a file to stream through the core"),
    "KEY": Setting("--key", "for that file, in hex"),
    "IV": Setting("--iv", "for that file, in hex"),
    "CUSTOM": Setting("--customization", "for that file under KMAC or cSHAKE, as text"),
    "DECRYPT": Setting("--decrypt", "decrypt that file", SWITCH),
    "LENGTH": Setting(
        "--length", "of a tag or an extendable output, in bytes", least=1, most=1 << 20
    ),
    "FAULTS": Setting("--faults", "how many to plant in each core or area", least=1, most=65_535),
    "TRACES": Setting("--traces", "how many to simulate", default=100_000, least=2000, most=10**9),
    "FAMILY": Setting("--family", "ecp5, ice40, or for synth also ecp5-placed, xc7 or asic"),
    "AREA": Setting("--area", "stop at the area, before place and route", SWITCH),
    "LIBERTY": Setting("--liberty", "the standard cells for asic; Debian's OSU cells by default"),
    "FLASH": Setting("--flash", "write the flash", SWITCH),
    "PORT": Setting("--port", "make this a link to the pseudo-terminal"),
    "W": Setting("--word-bits", "32 for LSH-256, or 64 for LSH-512"),
    "SIGMA": Setting("--sigma", "your own table, in place of the derived one"),
    "TAU": Setting("--tau", "likewise"),
    "GAMMA": Setting("--gamma", "likewise"),
    # Only make's targets take these.
    "MANUAL": Setting("", "update the manual's figures", SWITCH),
    "ONLY": Setting("", "a regular expression for the jobs to time"),
    "PEERS": Setting("", "other libraries to time, with colons between"),
    "ROUNDS": Setting("", "how often each job is timed", default=15, least=1, most=10_000),
    "ISA": Setting("", "ssse3, avx2 or neon"),
    "FIRMWARE": Setting("", "your own C files, for the system to boot", SEVERAL),
}


class Command(NamedTuple):
    function: str  # in commands/
    # `NAME!` must be given. `NAME*` is make's alone.
    settings: str = ""
    about: str = ""  # only a subcommand of gemel-dv has this; the others need a checkout

    def names(self) -> list[str]:
        return [word.rstrip("!*") for word in self.settings.split()]


_READING = "INCLUDE DEFINES PARAMS"
_RESULTS = "JUNIT JSON"
_JOBS = "JOBS CLUSTER"
_BENCHES = f"CONFIG PARAMS FILTER SEED SEEDS QUICK SIM WAVES {_JOBS}"
_A_FILE = "ALG FILE KEY IV CUSTOM DECRYPT LENGTH"

# By the name of the subcommand, which is also that of the make target.
COMMANDS = {
    "init": Command(
        "init:init", f"RTL! TOP COMPUTES OUTPUT {_READING}", "write a description to complete"
    ),
    "prove": Command(
        "prove:prove",
        f"DESIGN! {_READING} {_RESULTS} JOBS",
        "prove your design for all inputs, or refute it",
    ),
    "cosim": Command(
        "cosim:cosim",
        f"DESIGN CONFIG {_READING} {_RESULTS} VECTORS FILTER SIM SEED QUICK WAVES {_A_FILE}",
        "simulate your design, or a file through a core, against the SIMD model",
    ),
    "synth": Command(
        "synth:synth",
        f"DESIGN CONFIG RTL* TOP* {_READING} {_RESULTS} FAMILY AREA LIBERTY {_JOBS}",
        "measure the area and clock rate of your design, or of Gemel's cores",
    ),
    "regress": Command("regress:regress", _BENCHES, "simulate Gemel's cores at length"),
    "formal": Command(
        "formal:formal",
        f"CONFIG PARAMS FILTER ALL FRESH {_JOBS}",
        "prove Gemel's cores and its library",
    ),
    "prove-netlists": Command(
        "formal:prove_netlists",
        f"CONFIG PARAMS FAMILY FRESH {_JOBS}",
        "prove the cores' FPGA netlists and exports equal to their RTL",
    ),
    "lint-rtl": Command(
        "lint:lint_rtl", f"CONFIG PARAMS {_JOBS}", "read the cores with Verilator, Icarus and Yosys"
    ),
    "export": Command(
        "export:export",
        "CONFIG! FORM TOP PREFIX PARAMS OUTPUT MHZ VIVADO_IP",
        "write a core as one file, with its timing constraints",
    ),
    "files": Command("export:files", "CONFIG!", "list the sources of a core, in compile order"),
    "mutate": Command(
        "mutate:mutate",
        f"CONFIG PARAMS SEED FAULTS {_JOBS}",
        "plant faults in the cores, for the regression to catch",
    ),
    "mutate-proofs": Command(
        "mutate_proofs:mutate_proofs",
        f"SEED FAULTS FILTER {_JOBS}",
        "plant faults in the RTL and the C, for the proofs to catch",
    ),
    "leakage": Command(
        "leakage:leakage",
        f"CONFIG PARAMS TRACES SEED {_JOBS}",
        "run a t-test on the masked cores' simulated switching",
    ),
    "prove-perm": Command(
        "prove_perm:prove_perm", "P! W SIGMA TAU GAMMA JOBS", "prove LSH under a word permutation"
    ),
    "bitstream": Command("boards:bitstream", "BOARD!", "make a board's bitstream"),
    "program": Command("boards:program", "BOARD! FLASH", "load it with openFPGALoader"),
    "sim-board": Command("boards:simulate", "BOARD! PORT", "simulate a board behind a terminal"),
    "report": Command("report:report", "MANUAL*", "write one HTML page from the results on disk"),
    "all": Command("regress:cosim_cores", _BENCHES),
    "test-rtl": Command("regress:quick", _BENCHES),
    "test-formal": Command("formal:quick", f"FRESH {_JOBS}"),
    "firmware": Command("firmware:firmware"),
    "example-litex": Command("litex:example", "QUICK FIRMWARE PARAMS"),
    "registers": Command("registers:write"),
    "lint-registers": Command("registers:check"),
    "diagrams": Command("diagrams:diagrams"),
    "bench": Command("bench:bench", "ONLY ROUNDS PEERS"),
    "bench-python": Command("bench:bench_python", "ROUNDS"),
    "bench-arm": Command("bench:bench_arm", "ONLY PEERS"),
    "bench-small": Command("bench:bench_small"),
    "search-p": Command("bench:rank_permutations", "W ISA"),
    "cuda": Command("bench:inspect_cuda"),
    "bench-cuda": Command("bench:bench_cuda"),
}
