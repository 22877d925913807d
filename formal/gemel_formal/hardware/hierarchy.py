"""Finds every core and primitive that a design holds, at the parameters that it has there."""

from collections.abc import Iterator
from functools import cache

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.designs.loading import described_modules, gemel_description, load

Identity = tuple[str, tuple[tuple[str, int], ...]]


def identity(design: Design) -> Identity:
    """Designs that share it are the same hardware, whatever their names."""
    return design.top, tuple(sorted(design.parameters.items()))


@cache
def modules_of(kind: Kind) -> frozenset[str]:
    tops = described_modules()
    return frozenset(top for top in tops if gemel_description(top).interface.kind is kind)


def _paths(design: Design, kind: Kind) -> list[str]:
    instances = design.module.instances.items()
    return [path for path, instance in instances if instance.module in modules_of(kind)]


@cache
def _load(top: str, parameters: tuple[tuple[str, int], ...]) -> Design:
    values = ",".join(str(value) for _, value in parameters)
    return load(f"{top}({values})", gemel_description(top, dict(parameters)))


def parts_of(design: Design, *kinds: Kind) -> Iterator[Design]:
    """At any depth. A part is named for its module and the values of its parameters."""
    for kind in kinds:
        for instance in map(design.module.instances.__getitem__, _paths(design, kind)):
            yield _load(instance.module, tuple(instance.parameters.items()))


def loose_primitives(system: Design) -> list[str]:
    """Those outside a stream core, whose callers no proof holds to the contract."""
    cores = tuple(f"{path}." for path in _paths(system, Kind.STREAM_CORE))
    return [path for path in _paths(system, Kind.PRIMITIVE) if not path.startswith(cores)]
