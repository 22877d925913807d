"""Bitwuzla's wheel has no executable: this one answers SMT-LIB on standard input."""

import sys

import bitwuzla


def main() -> None:
    if "--help" in sys.argv:
        print("--lang")  # how yosys-smtbmc recognises a current Bitwuzla
        return
    options = bitwuzla.Options()
    options.set(bitwuzla.Option.PRODUCE_MODELS, True)
    parser = bitwuzla.Parser(bitwuzla.TermManager(), options)
    command = ""
    for line in sys.stdin:
        if line.strip() == "(exit)":
            return
        command += line.partition(";")[0]
        if command.strip() and command.count("(") == command.count(")"):
            parser.parse(command, False, False)
            command = ""


if __name__ == "__main__":
    main()
