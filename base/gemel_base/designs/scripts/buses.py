"""Reads and writes on AXI4-Lite, APB and Wishbone, with every pause that a bus allows its host."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from gemel_base.designs.scripts.values import Value
from gemel_base.designs.scripts.verbs import Given, Verbs
from gemel_base.errors import unknown


class Bus(ABC):
    # Each signal, with its other spellings after a `|`. One that ends in `?` is optional.
    _SIGNALS: ClassVar[Mapping[str, str]]
    _AT_REST: ClassVar[tuple[str, ...]]
    _WRITE_DATA: ClassVar[str]

    def __init__(self, host: Verbs, prefix: str, word_addresses: bool, named: Mapping[str, str]):
        self._host, self._ports = host, dict[str, str]()
        signals = {
            spellings.rstrip("?").partition("|")[0]: (spellings, direction)
            for direction, names in self._SIGNALS.items()
            for spellings in names.split()
        }
        for signal in named.keys() - signals.keys():
            raise unknown("signal", signal, signals)
        for signal, (spellings, direction) in signals.items():
            pattern = rf"([io]_)?{re.escape(prefix)}_?({spellings.rstrip('?')})(_[io])?"
            found = [
                name
                for name, port in host.names.module.ports.items()
                if port.direction == direction and re.fullmatch(pattern, name, re.IGNORECASE)
            ]
            if signal in named or len(found) == 1:
                self._ports[signal] = named.get(signal) or found[0]
            elif found or not spellings.endswith("?"):
                raise ValueError(f'name the port for {signal}, as in {signal}="port"')
        self._bits = host.names.width(host.names.input(self._ports[self._WRITE_DATA]))
        self._step = 1 if word_addresses else self._bits // 8
        host.set(**self._on(**dict.fromkeys(self._AT_REST, 0)))

    def _on(self, **signals: Given) -> dict[str, Given]:
        return {self._ports[name]: value for name, value in signals.items() if name in self._ports}

    def _expect_zero(self, signal: str) -> None:
        if signal in self._ports:
            self._host.expect(self._ports[signal], 0)

    @abstractmethod
    def _write(self, address: int, word: Given, strobes: int) -> None: ...

    @abstractmethod
    def _read(self, address: int) -> Value: ...

    def write(self, address: int, data: Given) -> None:
        """Data that is longer than a word goes to the addresses that follow."""
        if isinstance(data, int):
            return self._write(address, data, (1 << self._bits // 8) - 1)
        for index, word in enumerate(Value.of(data).words(self._bits)):
            self._write(address + index * self._step, word, (1 << len(word)) - 1)

    def read(self, address: int, size: int | None = None) -> Value:
        """So many bytes, or else a word."""
        count = 1 if size is None else -(-8 * size // self._bits)
        return Value.of([self._read(address + i * self._step) for i in range(count)])[:size]

    def poll(self, address: int, value: int, mask: int = -1) -> None:
        self._host.poll(lambda: self._read(address), value, mask)


class AxiLite(Bus):
    _SIGNALS: ClassVar = {
        "input": "awvalid awaddr awprot? wvalid wdata wstrb? bready arvalid araddr arprot? rready",
        "output": "awready wready bvalid bresp? arready rvalid rdata rresp?",
    }
    _AT_REST, _WRITE_DATA = ("awvalid", "wvalid", "bready", "arvalid", "rready"), "wdata"

    def _write(self, address: int, word: Given, strobes: int) -> None:
        self._host.offer(
            (self._ports["awready"], self._on(awvalid=1, awaddr=address, awprot=0)),
            (self._ports["wready"], self._on(wvalid=1, wdata=word, wstrb=strobes)),
        )
        self._host.accept(self._ports["bvalid"], **self._on(bready=1))
        self._expect_zero("bresp")

    def _read(self, address: int) -> Value:
        self._host.offer((self._ports["arready"], self._on(arvalid=1, araddr=address, arprot=0)))
        seen = self._host.accept(self._ports["rvalid"], **self._on(rready=1))
        self._expect_zero("rresp")
        return seen[self._ports["rdata"]]


class Apb(Bus):
    _SIGNALS: ClassVar = {
        "input": "psel penable pwrite paddr pwdata pstrb? pprot?",
        "output": "pready? prdata pslverr?",
    }
    _AT_REST, _WRITE_DATA = ("psel", "penable"), "pwdata"

    def _transfer(self, **signals: Given) -> Value:
        host, ports = self._host, self._on(psel=1, pprot=0, **signals)
        host.pause()
        host.tick(**ports)
        ports |= self._on(penable=1)
        ready = self._ports.get("pready")
        seen = host.wait(ready, **ports) if ready else host.tick(**ports)
        self._expect_zero("pslverr")
        return seen[self._ports["prdata"]]

    def _write(self, address: int, word: Given, strobes: int) -> None:
        self._transfer(paddr=address, pwrite=1, pwdata=word, pstrb=strobes)

    def _read(self, address: int) -> Value:
        return self._transfer(paddr=address, pwrite=0, pstrb=0)


class Wishbone(Bus):
    """Its classic cycles."""

    _SIGNALS: ClassVar = {
        "input": "cyc stb we adr|addr dat_w|dat|data|wdata|dat_mosi sel? cti? bte?",
        "output": "ack dat_r|dat|data|rdata|dat_miso err? rty? stall?",
    }
    _AT_REST, _WRITE_DATA = ("cyc", "stb"), "dat_w"

    def _transfer(self, **signals: Given) -> Value:
        if "stall" in self._ports:
            raise ValueError(f"{self._ports['stall']} is pipelined Wishbone's; use wait for that")
        self._host.pause()
        seen = self._host.wait(
            self._ports["ack"], **self._on(cyc=1, stb=1, cti=0, bte=0, **signals)
        )
        for port in filter(None, map(self._ports.get, ("err", "rty"))):
            self._host.expect_throughout(port, 0)  # either comes in place of the ack
        return seen[self._ports["dat_r"]]

    def _write(self, address: int, word: Given, strobes: int) -> None:
        self._transfer(adr=address, we=1, dat_w=word, sel=strobes)

    def _read(self, address: int) -> Value:
        return self._transfer(adr=address, we=0, sel=(1 << self._bits // 8) - 1)
