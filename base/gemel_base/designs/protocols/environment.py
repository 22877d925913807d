"""What a description lets a design's neighbours do: in sentences, and the keys that narrow it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from gemel_base.designs.design import Design
from gemel_base.designs.interfaces import Kind
from gemel_base.designs.protocols.message import lengths_of
from gemel_base.designs.wiring import integer


def applicable_keys(design: Design) -> Iterator[str]:
    """The keys for the neighbours that make a difference with these roles."""
    roles, is_stream = design.roles, design.kind is Kind.MESSAGE
    takes_turns = {"output_ready", "result_ready"} & roles.keys()
    if design.script:
        return
    if design.kind is Kind.STEP:
        yield from ["pipelined"] * ("clock" in roles)
        return
    yield from ["endless"] * bool(design.description.output_bytes)
    yield from ["idle_valid"] * (is_stream or "done" in roles)
    yield from ["overlap"] * design.can_overlap
    yield from ["early_input"] * ({"start", "input_valid", "input_ready"} <= roles.keys())
    yield from ["idle_last"] * ({"input_valid", "input_last"} <= roles.keys())
    yield from ["empty_last"] * bool({"input_keep", "input_count", "input_empty"} & roles.keys())
    yield from ["sink_waits"] * bool(takes_turns)
    yield from ["gaps"] * (is_stream or any(role.endswith("_load") for role in roles))
    yield from ["backpressure"] * bool(
        takes_turns or {"result_address", "result_next"} & set(roles)
    )


def narrowings(design: Design) -> Iterator[tuple[str, Design]]:
    """Each line that a description could gain to ask less of its design, the mildest first."""
    own = design.description
    lenient: dict[str, Any] = {k: k in ("idle_valid", "endless") for k in applicable_keys(design)}
    if design.kind is not Kind.STEP:
        lenient["operations"] = 1
    for key, value in lenient.items():
        if (design.overlaps if key == "overlap" else getattr(own, key)) != value:
            narrower = replace(design, description=replace(own, **{key: value}))
            yield f"{key} = {str(value).lower()}", narrower


def _unit(design: Design) -> str:
    return "message" if design.kind is Kind.MESSAGE else "operation"


def _source(design: Design) -> Iterator[str]:
    own = design.description
    if design.kind is Kind.MESSAGE:
        pauses = "before any beat" if own.gaps else "between packets, but not within one"
        yield f"The source may pause for any time {pauses}."
        if own.early_input:
            yield "It may offer a packet before its start."
        if "empty_last" in applicable_keys(design):
            yield f"Only a last beat may be partial{', or empty' * own.empty_last}."
        if not own.idle_last:
            yield f"{design.port('input_last')} is low when no beat is offered."
    else:
        yield "The core may be idle for any time."
    if loaded := design.loaded_operands:
        gaps = "any" if own.gaps else "no"
        yield f"Loaded in order before each start, with {gaps} gaps: {', '.join(loaded)}."
    if direct := [role for role in design.operands if role not in loaded]:
        span = "until the result is read" if own.hold else "only up to the start"
        yield f"Held {span}: {', '.join(direct)}."
    if design.operations != 1:
        when = "may begin before" if design.overlaps else "begins only after"
        yield f"The next {_unit(design)} {when} the last answer has ended."


def _sink(design: Design) -> Iterator[str]:
    own, keys = design.description, set(applicable_keys(design))
    if "backpressure" in keys:
        yield f"The sink {'may stall for any time' if own.backpressure else 'never stalls'}."
    if "sink_waits" in keys and own.backpressure:
        waits = "may wait" if own.sink_waits else "does not wait"
        yield f"It {waits} for valid before it is ready."
    flag = next((role for role in ("output_valid", "done") if role in design.roles), "")
    if flag and (own.idle_valid or design.roles[flag] == design.roles.get("ready")):
        yield f"{design.port(flag)} means nothing while no answer is owed."
    elif flag == "done" and "result_ready" not in design.roles:
        yield f"{design.port(flag)} may stay high after a result, until the next start."
    if own.endless:
        yield f"An answer goes on until {'a start or ' * (design.operations > 1)}a reset."


def _host(design: Design, name: str) -> Iterator[str]:
    yield f"The host runs {name}, with any idle time before each run and at each of its pauses."
    if design.kind is Kind.MESSAGE:
        yield f"The messages have {_listed(lengths_of(design))} bytes."
    if design.at_rest:
        values = (
            f"{role[1:-1]} = {integer([max(bit, 0) for bit in bits])}"
            for role, bits in design.at_rest.items()
        )
        yield f"At rest: {', '.join(values)}."
    yield "An input is free wherever the script gives it no value."


def _listed(lengths: Iterable[int]) -> str:
    return ", ".join(map(str, lengths))


def in_sentences(design: Design) -> Iterator[str]:
    if design.script:
        yield from _host(design, design.script.path.name)
    elif design.kind is not Kind.STEP:
        yield from _source(design)
        yield from _sink(design)
    elif design.description.pipelined:
        yield "Its inputs may be new in every cycle."
    else:
        yield "Its inputs are held until the result is read."


def reach_of(design: Design) -> str:
    """What a search that has closed covers."""
    own = design.description
    if design.kind is Kind.STEP:
        return f"with {'new inputs in every cycle' if own.pipelined else 'its inputs held'}"
    unit = _unit(design)
    parts = [f"one {unit} after each reset" if design.operations == 1 else f"any number of {unit}s"]
    if design.kind is Kind.MESSAGE:
        lengths = lengths_of(design) if own.lengths or design.script else ()
        sizes = f"lengths of {_listed(lengths)} bytes" if lengths else "every length"
        parts.insert(0, sizes + ", any length of output" * own.endless)
    return (
        f"for {', '.join(parts)} and every {'pause' if design.script else 'handshake'} stated above"
    )
