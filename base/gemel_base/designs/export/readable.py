"""A design's own sources in one file, with its parameter values as the top module's defaults."""

import re
from pathlib import Path

from gemel_base.designs.module import Module
from gemel_base.errors import UsageError


def _with_defaults(source: str, module: Module) -> str:
    for name in module.overrides:
        default = rf"(parameter +int +{name} *= )[^,\n]+?(?=,| *//|\n)"
        source, count = re.subn(default, rf"\g<1>{module.parameters[name]}", source)
        if count != 1:
            raise UsageError(f"{module.top} does not declare {name} as `parameter int {name} = `")
    return source


def readable_systemverilog(module: Module, top: str, prefix: str) -> str:
    """The packages come first, and then the top module. Gemel has one of either in each file."""
    files = module.sources.files
    sources = {Path(name).stem: files[name].decode() for name in module.sources.order}
    sources[module.top] = _with_defaults(sources[module.top], module)
    names = {name: prefix + name for name in sources} | {module.top: top}
    if len(set(names.values())) < len(names):
        raise UsageError(f"{top} is the name of a module inside {module.top}")
    order = sorted(sources, key=lambda name: (not name.endswith("_pkg"), name != module.top))
    text = "\n".join(sources[name] for name in order)
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), text)
