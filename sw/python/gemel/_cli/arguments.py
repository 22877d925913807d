"""Every subcommand's flags."""

import argparse
from collections.abc import Callable
from typing import NoReturn

from .. import __version__
from .._names import CIPHER_NAMES, HASH_NAMES

DEFAULT_HASH = "lsh-256-256"
MAC_NAMES = "hmac-lsh-256|512[-N], hmac-sha3-224|256|384|512, kmac128|256, hight-cmac"
VECTOR_TARGETS = (
    "lsh-256|512-compress, lsh-256|512-step, hight-block, hight-round, "
    "keccak-p200|400|800|1600, keccak-pWIDTH-round, cshake128|256, kmacxof128|256, "
    "or any hash, MAC or cipher"
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(1, f"gemel: {message} (see '{self.prog} --help')\n")


def _number(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low} to {high}")
        return int(text)

    return number


def _file_name(name: str) -> str:
    """For a flag where `-` is a name like any other."""
    return "./-" if name == "-" else name


def _flag(parser: "argparse._ActionsContainer", names: str, text: str) -> None:
    parser.add_argument(*names.split(), action="store_true", help=text)


def _backend(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument(
        "--backend", metavar="NAME", help="force a back end; `gemel info` lists them"
    )


def _output_length(parser: argparse.ArgumentParser) -> None:
    text = "output length of a SHAKE, TurboSHAKE or KT (default: twice its strength)"
    parser.add_argument("-l", "--length", metavar="BITS", type=_number(8, 1 << 23), help=text)


def _jobs(parser: argparse.ArgumentParser) -> None:
    text = "threads that hash (default: one a CPU)"
    parser.add_argument("-j", "--jobs", metavar="N", type=_number(1, 64), help=text)


def _key(parser: argparse.ArgumentParser, forms: str) -> None:
    key = parser.add_mutually_exclusive_group(required=True)
    key.add_argument("--key-file", metavar="PATH", type=_file_name, help=f"holds {forms}")
    key.add_argument("--key", metavar="HEX", help="other users of the machine can see this in ps")
    text = "of the key file (default: as its contents show)"
    parser.add_argument("--key-format", choices=("raw", "hex"), help=text)


def _baud(parser: argparse.ArgumentParser) -> None:
    text = "of the board's serial port (default: 1000000)"
    parser.add_argument("--baud", type=_number(300, 12_000_000), default=1_000_000, help=text)


def _engine(parser: argparse.ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    _backend(either)
    either.add_argument("--device", metavar="PORT", help="compute on the board at this serial port")
    _baud(parser)


def _selftest(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", metavar="PORT", required=True, help="the board's serial port")
    _baud(parser)
    parser.add_argument("--seed", type=_number(0, 2**64 - 1), help="default: a new one each time")


def _sum(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="none, or -, is standard input")
    parser.add_argument(
        "-a", "--algorithm", metavar="ALG", help=f"{HASH_NAMES} (default: {DEFAULT_HASH})"
    )
    _output_length(parser)
    _flag(parser, "-c --check", "read checksum lists from the FILEs and check them")
    _flag(parser, "-r --recursive", "hash every file below each folder (default: this one)")
    _flag(parser, "--tag", "write BSD-style lines, which name the algorithm")
    _flag(parser, "-b --binary", "mark each name with *")
    parser.add_argument(
        "-t", "--text", dest="binary", action="store_false", help="do not (default)"
    )
    _flag(parser, "-z --zero", "end lines with NUL, and do not escape names")
    _flag(parser, "--ignore-missing", "with -c: pass over files that do not exist")
    _flag(parser, "--quiet", "with -c: do not print OK")
    _flag(parser, "--status", "with -c: print nothing; the exit status tells")
    _flag(parser, "--strict", "with -c: as in sha256sum, and always in force")
    _flag(parser, "-w --warn", "with -c: name every improperly formatted line, not just the first")
    _jobs(parser)
    _engine(parser)


def _mac(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="none, or -, is standard input")
    parser.add_argument("-a", "--algorithm", metavar="ALG", required=True, help=MAC_NAMES)
    _key(parser, "the key's bytes, or hex digits")
    text = "of a tag (default: all of it; in KMAC, twice the strength)"
    parser.add_argument("-l", "--length", metavar="BITS", type=_number(32, 1 << 16), help=text)
    parser.add_argument("--customization", metavar="TEXT", help="KMAC's string S (default: empty)")
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--verify", metavar="HEX", help="check one FILE against this tag")
    _flag(either, "-c --check", "read lists of tags from the FILEs and check them")
    _flag(parser, "--quiet", "when checking: do not print OK")
    _jobs(parser)
    _backend(parser)


def _crypt(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "These modes do not authenticate: tampering goes unnoticed. HIGHT's block has 64 bits, so "
        "keep to a few megabytes a key in CBC, CFB and OFB, and never reuse an IV or counter."
    )
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="default: standard input"
    )
    parser.add_argument("-a", "--algorithm", metavar="ALG", required=True, help=CIPHER_NAMES)
    _key(parser, "16 bytes, or 32 hex digits")
    parser.add_argument("--iv", metavar="HEX", help="16 hex digits; in CTR, the first counter")
    parser.add_argument(
        "--padding", choices=("pkcs7", "none"), help="default: pkcs7 in ECB and CBC"
    )
    parser.add_argument(
        "-o", "--output", default="-", metavar="PATH", help="default: standard output"
    )
    _engine(parser)


def _kat(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="PATH", help="a vector file, or a folder of them"
    )
    parser.add_argument("-a", "--algorithm", metavar="ALG", help="default: what the file says")
    parser.add_argument(
        "--byte-order",
        choices=("kisa", "printed"),
        default="kisa",
        help="of HIGHT values; the standard prints the highest index first (default: kisa)",
    )
    text = "where a partial byte of the Keccak family has its bits (default: as the file shows)"
    parser.add_argument("--bit-order", choices=("low", "high"), help=text)
    text = "SHA-3's Monte Carlo procedure (default: as the file shows)"
    parser.add_argument("--monte", choices=("nist", "kcmvp"), help=text)
    either = parser.add_mutually_exclusive_group()
    text = "check these answers to an ACVP prompt (default: the expectedResults beside it)"
    either.add_argument("--answers", metavar="PATH", help=text)
    text = "answer a request or an ACVP prompt here (default: a new .rsp beside a .req)"
    either.add_argument("-o", "--output", metavar="PATH", help=text)
    _flag(parser, "-q --quiet", "print only failures and the total")
    _engine(parser)


def _vectors(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-a", "--algorithm", metavar="ALG", required=True, help=VECTOR_TARGETS)
    parser.add_argument(
        "-o", "--output", metavar="FOLDER", required=True, help="gets one FIELD.hex for each field"
    )
    parser.add_argument("-n", "--count", type=_number(1, 100_000), default=100, help="default: 100")
    parser.add_argument("--seed", type=_number(0, 2**64 - 1), default=0, help="default: 0")
    parser.add_argument(
        "--max-bytes",
        metavar="N",
        type=_number(8, 4096),
        default=512,
        help="the longest message of a hash or cipher (default: 512)",
    )
    text = "of a tag or an extendable output (default: the whole tag, or twice the strength)"
    parser.add_argument("-l", "--length", metavar="BITS", type=_number(8, 1 << 23), help=text)


def _dpi(parser: argparse.ArgumentParser) -> None:
    text = "the package and its C file, the folder of the headers, or the library to link"
    parser.add_argument("what", choices=("sources", "include", "library"), help=text)


# Name: module, flags, summary.
_COMMANDS = {
    "sum": ("sum", _sum, "print or check checksums, as sha256sum does"),
    "mac": ("mac", _mac, "make or verify HMAC, KMAC and CMAC tags"),
    "encrypt": ("crypt", _crypt, "encrypt a file with HIGHT"),
    "decrypt": ("crypt", _crypt, "decrypt a file with HIGHT"),
    "kat": ("kat", _kat, "run known-answer files, or answer a request"),
    "vectors": ("vectors", _vectors, "write seeded inputs and answers for $readmemh"),
    "dpi": ("dpi", _dpi, "print what a simulator needs for the SystemVerilog package"),
    "selftest": ("selftest", _selftest, "check an FPGA board against the library"),
    "info": ("info", _backend, "show the CPU's features and the kernels in use"),
}


def parse(arguments: list[str]) -> argparse.Namespace:
    if not arguments or arguments[0] not in _COMMANDS:
        _overview(arguments)
    command, *arguments = arguments
    module, add_flags, summary = _COMMANDS[command]
    parser = _Parser(prog=f"gemel {command}", description=f"{summary[0].upper()}{summary[1:]}.")
    parser.set_defaults(command=command, module=module)
    add_flags(parser)
    if command not in ("sum", "mac", "kat"):
        return parser.parse_args(arguments)

    # Flags may stand between files, and argparse mishandles `--` when they do.
    end = arguments.index("--") if "--" in arguments else len(arguments)
    options = parser.parse_intermixed_args(arguments[:end])
    options.files += arguments[end + 1 :]
    if command == "kat" and not options.files:
        parser.error("the following arguments are required: PATH")
    return options


def _overview(arguments: list[str]) -> NoReturn:
    parser = _Parser(prog="gemel", description="LSH, HIGHT and Keccak from the command line.")
    parser.add_argument("--version", action="version", version=f"gemel {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, (_, _, summary) in _COMMANDS.items():
        commands.add_parser(name, help=summary)
    parser.parse_args(arguments)
    parser.error("the command comes first")
