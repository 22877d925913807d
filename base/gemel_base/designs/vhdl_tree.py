"""GHDL's syntax tree, which shows the VHDL that its synthesis reads unlike a simulator."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

_IEEE = "IIR_PREDEFINED_IEEE_"
# Synthesis cuts the integer to the vector's width, so that a count of 4 bits can equal 16.
# Synopsys's packages cut it themselves, but keep one more bit for an unsigned vector.
_COMPARISON = re.compile(
    r"(?P<package>NUMERIC_STD|STD_LOGIC_(?:UNSIGNED|ARITH)(?=_(?:EQ|NE)_(?!.*SGN)))_"
    r"(?:EQ|NE|[LG][TE])_(?:(?P<left>UNS|SGN|SLV)_(?:NAT|INT)|(?:NAT|INT)_(?P<right>UNS|SGN|SLV))"
)
_RELATIONS = {"=": "EQ", "/=": "NE", "<": "LT", "<=": "LE", ">": "GT", ">=": "GE"}
_TYPES = {"UNS": "{}.unsigned", "SGN": "{}.signed", "SLV": "std_logic_1164.std_logic_vector"}
_READS_A_SIGNAL = ("read_signal", "invalid_signal")
_OPERATOR = re.compile(rb"([<>/]?=|[<>])(?:\s|--[^\r\n]*+)*+(?=([-+])?)")


class Place(NamedTuple):
    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return ":".join(map(str, self))


def _place(node: Element) -> Place:
    return Place(node.get("file", ""), int(node.get("line", 0)), int(node.get("col", 0)))


class Tree:
    def __init__(self, xml: str, files: Collection[str]) -> None:
        """Of those files alone, apart from what they refer to."""
        every = [node for node in fromstring(xml).iter() if "id" in node.attrib]
        self._by_id = {node.get("id"): node for node in every}
        self._nodes = [node for node in every if node.get("file") in files]

    def _linked(self, node: Element, field: str) -> Element:
        if (link := node.find(field)) is None:
            return Element(field)
        return self._by_id.get(link.get("ref"), link)

    def _is_integer(self, declaration: Element) -> bool:
        return self._linked(declaration, "type").get("kind", "").startswith("integer_")

    def _builtin(self, node: Element) -> str:
        """GHDL's name for what the node calls."""
        callee = self._linked(node, "implementation")
        relation = _RELATIONS.get(callee.get("identifier", ""))
        if relation and "numeric_std_unsigned" in callee.get("file", ""):  # it calls numeric_std
            operands = callee.findall("interface_declaration_chain/el")
            types = ("NAT" if self._is_integer(each) else "SLV" for each in operands)
            return "_".join(["NUMERIC_STD", relation, *types])
        return callee.get("implicit_definition", "").removeprefix(_IEEE)

    def integer_generics(self) -> dict[tuple[str, str], bool]:
        """By component and name: whether it is declared as one that is never negative."""
        return {
            (node.attrib["identifier"], generic.attrib["identifier"]): any(
                mark.get("identifier") in ("natural", "positive")
                for mark in self._linked(generic, "type").findall("subtype_type_mark")
                + generic.findall("subtype_indication")
            )
            for node in self._nodes
            if node.get("kind") == "component_declaration"
            for generic in filter(self._is_integer, node.findall("generic_chain/el"))
        }

    def signed_resizes(self) -> set[str]:
        calls = (node for node in self._nodes if "NUMERIC_STD_RESIZE_SGN" in self._builtin(node))
        return {str(_place(node)) for node in calls}

    def with_wide_comparisons(self, name: str, text: bytes) -> bytes:
        """Each integer that is compared with a vector is added to 32 zeros. No line moves."""
        lines = [line.expandtabs() for line in text.splitlines(keepends=True)]
        found = {
            _place(node): kind
            for node in self._nodes
            if node.get("file") == name and node.attrib["kind"].endswith("_operator")
            if (kind := _COMPARISON.fullmatch(self._builtin(node)))
        }
        text = b"".join(lines) if found else text
        for place in sorted(found, reverse=True):
            kind, start = found[place], sum(map(len, lines[: place.line - 1])) + place.column - 1
            if not (operator := _OPERATOR.match(text, start)):
                continue
            vector = _TYPES[kind["left"] or kind["right"]].format(kind["package"])
            zero = f' ieee.{vector}\'(x"00000000") '.encode()
            if kind["left"]:
                start, more = operator.end(1), zero + (b"" if operator[2] else b"+ ")
            else:
                more = b" +" + zero
            text = text[:start] + more + text[start:]
        return text

    def _unheard_calls(self, process: Element) -> Iterator[Element]:
        if process.find("sensitivity_list[@list-id='all']") is None and not any(
            node.get("kind") == "event_attribute" or self._builtin(node).endswith("ING_EDGE")
            for node in process.iter()
        ):
            for node in process.iter():
                callee = self._linked(node, "implementation")
                if callee.get("all_sensitized_state") in _READS_A_SIGNAL:
                    yield node

    def _doubts_about(self, node: Element, said: str) -> Iterator[tuple[Element, str]]:
        kind = node.get("kind", "")
        if _COMPARISON.fullmatch(self._builtin(node)):
            yield node, "GHDL may cut this integer short; compare with a vector"
        if kind == "variable_declaration" and f"{_place(node)}:note: found RAM" in said:
            yield node, "GHDL lets no read of this RAM see a write before it; make it a signal"
        if kind == "sensitized_process_statement":
            for call in self._unheard_calls(node):
                yield call, "this call reads a signal behind the back of the sensitivity list"
        if kind == "waveform_element" or kind.endswith("equality_operator"):
            for weak in (each for each in node if each.get("identifier") in ("'H'", "'L'")):
                yield weak, "a simulator tells 'H' and 'L' from '1' and '0', and synthesis does not"
        for later in node.findall("waveform_chain/el[@id]")[1:]:
            yield later, "synthesis reads only the first value of a waveform"
        for choice in node.findall("*/el[@id]") if node.get("matching_flag") == "true" else ():
            if f"{_place(choice)}:warning: choice with meta-value" in said:
                yield choice, "GHDL drops a choice with '-'; use std_match"

    def doubts(self, said: str) -> Iterator[str]:
        """`said` is what GHDL printed as it synthesized these very files."""
        for node in self._nodes:
            for culprit, cause in self._doubts_about(node, said):
                yield f"{_place(culprit)}: {cause}"
