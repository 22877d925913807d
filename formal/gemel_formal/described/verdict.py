"""Proves described RTL: for all that its neighbours may do or, failing that, within bounds."""

import gc
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.designs.protocols.environment import narrowings, reach_of
from gemel_formal.described.algorithms import algorithm_of
from gemel_formal.described.hardware import Hardware, NoAnswer, bounds_of, subject_of
from gemel_formal.described.judge import compare_with_specification, judge, passes_one_test
from gemel_formal.described.search.confirm import (
    confirm,
    confirm_on_random_data,
    try_random_traffic,
)
from gemel_formal.described.search.graph import Graph, Suspicion, Unfinished
from gemel_formal.described.search.machine import Machine, depends_on_data
from gemel_formal.engine.logic.bits import Logic
from gemel_formal.engine.verdicts import NotProved, Proved, Refuted


class _Confirmed(Refuted):
    def __init__(self, refuted: Refuted, suspicion: Suspicion) -> None:
        super().__init__(refuted.reason, refuted.trace, refuted.notes)
        self.suspicion = suspicion


def _searched(design: Design, subject: Hardware, folder: Path, with_cuts: bool) -> str:
    gc.collect()  # an earlier search, whose memory would count against this one
    graph = Graph(Machine(design, subject.netlist), folder, with_cuts)
    try:
        method = graph.prove()
        return f"search of {len(graph)} states: {method}{subject.timing()}"
    except Suspicion as found:
        suspicion = found.with_traceback(None)
    del graph
    gc.collect()
    waits = [depends_on_data(design, role) for role in ("done", "ready") if role in design.roles]
    try:
        confirm_on_random_data(design, subject.netlist, suspicion, folder)
        if str(suspicion) in waits:
            raise Unfinished(str(suspicion))
        if with_cuts and design.script:  # its lengths are few, so it can do without cuts
            with suppress(Unfinished):
                return _searched(design, subject, folder, with_cuts=False)
        with suppress(NotProved):
            judge(design, subject, folder)  # it says more about a fault on rare data
        confirm(design, subject.netlist, suspicion, Logic(), folder)
    except _Confirmed:
        raise
    except Refuted as refuted:
        raise _Confirmed(refuted, suspicion) from None
    if with_cuts and not design.script:
        with suppress(Unfinished):
            return _searched(design, subject, folder, with_cuts=False)
    # The search may have forgotten too much, or the fault may need data that no replay found.
    raise NotProved(
        f"the search met a fault that does not replay: {suspicion}. "
        "With state_limit = 0, the design is proved only within bounds"
    )


def search(design: Design, subject: Hardware, folder: Path) -> Proved:
    """Raises Unfinished if it says nothing either way."""
    if not design.description.state_limit:
        raise Unfinished("state_limit is 0")
    reach = reach_of(design)
    if design.kind is Kind.STEP:
        reach = f"for {algorithm_of(design).step_scope(design)}, {reach}"
    return Proved(_searched(design, subject, folder, with_cuts=True), reach, is_complete=True)


def _narrowing_hint(
    design: Design, subject: Hardware, suspicion: Suspicion, folder: Path
) -> list[str]:
    for number, (line, narrower) in enumerate(narrowings(design)):
        (work := folder / "narrower" / str(number)).mkdir(parents=True)
        try:
            confirm_on_random_data(narrower, subject.netlist, suspicion, work)  # a quick no
            search(narrower, subject, work)
        except (Refuted, NotProved, Unfinished):
            continue
        return [f"It is proved with {line}."]
    return []


def _search_with_hints(design: Design, subject: Hardware, folder: Path) -> Proved:
    try:
        return search(design, subject, folder)
    except _Confirmed as refuted:
        refuted.notes += _narrowing_hint(design, subject, refuted.suspicion, folder)
        raise


def _prove(design: Design, subject: Hardware, folder: Path, with_hints: bool) -> Proved:
    def prove_other(other: Design, work: Path) -> str:
        return _prove(other, subject, work, with_hints=False).method

    if not (subject.netlist.flops or design.kind is Kind.MESSAGE or "done" in design.roles):
        method = judge(design, subject, folder, prove_other)
        if not design.description.latency:
            return Proved(f"netlist: {method}", bounds_of(design), is_complete=True)
    elif not passes_one_test(design, subject):
        with suppress(NoAnswer):
            judge(design, subject, folder, prove_other)  # a plain run explains a plain fault best
    try:
        return (_search_with_hints if with_hints else search)(design, subject, folder)
    except Unfinished as obstacle:
        bounds = f"only {bounds_of(design)}. The search for more did not close, because {obstacle}"
    method = judge(design, subject, folder)
    try_random_traffic(design, subject.netlist, folder)
    return Proved(f"netlist: {method}{subject.timing()}", bounds)


def _stays_in_first_share(plain: Design, subject: Hardware) -> bool:
    """Only then do its registers hold the specification's states, which a search needs."""
    alone = dict.fromkeys(plain.shares, ())
    return passes_one_test(replace(plain, shares=alone), subject)


def _prove_masked(design: Design, subject: Hardware, folder: Path) -> Proved:
    """A search cannot follow masks, so it covers the design with none."""

    def prove_other(other: Design, work: Path) -> str:
        return compare_with_specification(
            replace(design, description=other.description), subject, work
        )

    if not passes_one_test(plain := design.without_masks(), subject):
        judge(plain, subject, folder, prove_other)
    method = f"netlist: {compare_with_specification(design, subject, folder)}{subject.timing()}"
    bounds = f"{bounds_of(design)}, with any masks and randomness"
    if not subject.netlist.flops and design.kind is not Kind.MESSAGE:
        return Proved(method, bounds, is_complete=True)
    bounds = f"only {bounds}{' and its inputs held' * (design.kind is Kind.STEP)}"
    if _stays_in_first_share(plain, subject):
        with suppress(Unfinished):
            searched = _search_with_hints(plain, subject, folder)
            bounds += f". With all of those zero, {searched.bounds}"
    try_random_traffic(design, subject.netlist, folder)
    return Proved(method, bounds)


def prove_described(design: Design, folder: Path) -> Proved:
    subject = subject_of(design, folder)
    if design.mask_roles:
        return _prove_masked(design, subject, folder)
    return _prove(design, subject, folder, with_hints=True)
