"""Faults in the RTL: one bit of an expression is inverted, always or only sometimes."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.errors import UsageError
from gemel_formal.engine.netlist.containment import is_invisible
from gemel_formal.engine.netlist.reader import Netlist
from gemel_formal.engine.verdicts import NotProved
from gemel_formal.hardware.hierarchy import identity, modules_of, parts_of
from gemel_formal.mutation.fault import Fault, Fires, bug_at
from gemel_formal.mutation.rtl_sites import Site, Sites
from gemel_formal.planted import with_bug
from gemel_formal.proof import Proof

_EQUIVALENCE_SECONDS = 300


def _trigger(sites: Sites, site: Site, fires: Fires, dice: random.Random) -> str:
    if fires is Fires.ALWAYS:
        return "1'b1"
    if fires is Fires.VALUE:
        signal = sites.data_at(site)[0]
        shift = 32 * dice.randrange(signal.width // 32)
        return f"32'({signal.name} >> {shift}) == 32'h{dice.getrandbits(32):08x}"
    choices = site.lanes if fires is Fires.LANE else site.parameters
    return "{} == {}".format(*dice.choice(sorted(choices.items())))


@dataclass(frozen=True)
class Unit:
    """A primitive, a stream core or the accelerator, at one set of parameters."""

    design: Design
    proofs: Sequence[Proof]  # of it and of its parts, the quickest first

    @property
    def name(self) -> str:
        return self.design.name

    def draw(self, fires: Fires, dice: random.Random, folder: Path) -> Fault | None:
        # A core inside the accelerator, or a primitive inside a core, is a unit of its own.
        sites = Sites(self.design, modules_of(Kind.PRIMITIVE) | modules_of(Kind.STREAM_CORE))
        # Each line gets the same chance, however many times it is instantiated.
        places: dict[tuple[str, int], list[Site]] = {}
        for site in sites.all:
            needs = {
                Fires.VALUE: sites.data_at(site),
                Fires.LANE: site.lanes,
                Fires.PARAMETER: site.parameters,
            }
            if needs.get(fires, True):
                places.setdefault((site.file, site.span.start), []).append(site)
        if not places:
            return None
        site = dice.choice(places[dice.choice(sorted(places))])
        files = self.design.module.sources.files
        content = next(files[name] for name in files if Path(name).name == site.file)
        span = slice(*(len(content[:end].decode()) for end in (site.span.start, site.span.stop)))
        trigger, bit = _trigger(sites, site, fires, dice), dice.randrange(site.width)
        wrong = f"(({{}}) ^ ({site.width}'({trigger}) << {bit}))"
        effect = f"has bit {bit} inverted" + ("" if fires is Fires.ALWAYS else f" if {trigger}")
        bug = bug_at(site.file, content.decode(), span, wrong, effect)
        return Fault(self.name, bug, [p for p in self.proofs if _reads(p, site.file)])

    def is_well_formed(self, fault: Fault, folder: Path) -> bool:
        """A fault that closes a combinational loop fails any proof, and so measures nothing."""
        try:
            Netlist(with_bug(self.design, fault.bug).module, folder)
        except (NotProved, UsageError):
            return False
        return True

    def is_equivalent(self, fault: Fault, folder: Path) -> bool:
        sound, faulty = (
            Netlist(d.module, folder) for d in (self.design, with_bug(self.design, fault.bug))
        )
        (reset,) = self.design.roles.get("reset") or self.design.roles["clear"]
        return is_invisible(sound, faulty, reset, folder, _EQUIVALENCE_SECONDS)


def _design_of(proof: Proof) -> Design | None:
    first = proof.inputs[0] if proof.run_with and not proof.planted else None
    return first if isinstance(first, Design) else None


def _reads(proof: Proof, file: str) -> bool:
    design = _design_of(proof)
    return design is not None and file in (Path(name).name for name in design.module.sources.files)


def _wipes(proof: Proof, core: Design, part: Design) -> bool:
    """A primitive that takes time to wipe has that proved only inside its core."""
    if proof.family != "secrecy":
        return False
    return identity(part) in map(identity, parts_of(core, Kind.PRIMITIVE))


def units(designs: Sequence[Design], proofs: Sequence[Proof]) -> Iterator[Unit]:
    """Each design and all its parts. They come from the hierarchy, so one may have no proof."""
    kinds = (Kind.STREAM_CORE, Kind.PRIMITIVE)
    parts = [*designs, *(part for design in designs for part in parts_of(design, *kinds))]
    unique: dict[object, Design] = {}
    for part in parts:
        unique.setdefault(identity(part), part)
    proved = [(design, proof) for proof in proofs if (design := _design_of(proof))]
    proved.sort(key=lambda pair: (len(pair[0].module.instances), pair[1].family != "secrecy"))
    for design in unique.values():
        steps = parts_of(design, Kind.STEP) if design.kind is Kind.PRIMITIVE else ()
        wanted = {identity(design), *map(identity, steps)}
        own = [proof for target, proof in proved if identity(target) in wanted]
        yield Unit(design, own + [proof for core, proof in proved if _wipes(proof, core, design)])
