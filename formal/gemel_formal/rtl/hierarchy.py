"""Finds every core and primitive that a design holds, at the parameters that it has there."""

from collections.abc import Iterator
from functools import cache

from gemel_dv.designs.design import Design
from gemel_dv.designs.interfaces import Kind
from gemel_dv.designs.loading import described_modules, gemel_description, load

Identity = tuple[str, tuple[tuple[str, int], ...]]


def identity(design: Design) -> Identity:
    """Designs that share it are the same hardware, whatever their names."""
    return design.top, tuple(sorted(design.parameters.items()))


@cache
def _kinds() -> dict[str, Kind]:
    return {top: gemel_description(top).interface.kind for top in described_modules()}


def _paths(design: Design, kind: Kind) -> list[str]:
    instances = design.module.instances.items()
    return [path for path, instance in instances if _kinds().get(instance.module) is kind]


@cache
def _load(top: str, parameters: tuple[tuple[str, int], ...]) -> Design:
    return load(top, gemel_description(top, dict(parameters)))


def cores_in(system: Design) -> Iterator[Design]:
    for path in _paths(system, Kind.STREAM_CORE):
        instance = system.module.instances[path]
        yield _load(instance.module, tuple(instance.parameters.items()))


def loose_primitives(system: Design) -> list[str]:
    """Those outside a stream core, whose callers no proof holds to the contract."""
    cores = tuple(f"{path}." for path in _paths(system, Kind.STREAM_CORE))
    return [path for path in _paths(system, Kind.PRIMITIVE) if not path.startswith(cores)]
