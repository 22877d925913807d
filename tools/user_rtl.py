"""A user's own module, as RTL= and TOP= name it."""

import re

from tools import variables
from tools.command import UsageError
from tools.configs import Config, packages_first, sources


def user_config() -> Config:
    files, top = [path.resolve() for path in variables.files("RTL")], variables.text("TOP")
    if not files or not re.fullmatch(r"[A-Za-z_]\w*", top, re.ASCII):
        raise UsageError("RTL needs the files, and TOP the name of a module in them")
    code = "\n".join(file.read_text(errors="replace") for file in files)
    code = re.sub(r"//[^\n]*|/\*.*?\*/", "", code, flags=re.DOTALL)
    defined = set(re.findall(r"\b(?:module|package)\s+(?:automatic\s+)?(\w+)", code))
    if top not in defined:
        raise UsageError(f"no module {top} in {', '.join(file.name for file in files)}")
    # These paths go into a Makefile of Verilator's, or into a Yosys script.
    for file in files:
        if file.suffix not in (".v", ".sv", ".vh", ".svh") or re.search(r"[^\w/.+@,=-]", str(file)):
            raise UsageError(f"{file}: RTL takes .v and .sv files with plain paths, no spaces")
    # The user's core may be built from Gemel's modules, and may replace some of them.
    borrowed = {
        path
        for name in set(re.findall(r"\bgemel_\w+", code)) - defined
        for path in sources(name, missing_ok=True)
        if path.stem not in defined
    }
    return Config(f"user-{top}", top, files=packages_first([*sorted(borrowed), *files]))
