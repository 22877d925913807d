"""Faults on the wire, and breaches of the protocol, between the client and a simulated board."""

import struct
from contextlib import closing
from random import Random

import pytest

import gemel
from gemel._device import Device, frames, link
from gemel._device.link import DATA, FIRST, LAST, Link, LinkError
from gemel_fpga.boards import board, simulator

MESSAGE = b"\xc0\xdb" + Random(2).randbytes(20)
DIGEST = gemel.new("lsh-256", MESSAGE).digest()
LSH_256 = struct.pack("<HH", 0, 256)

FAULTS = {
    "lost": lambda byte: b"",
    "corrupt": lambda byte: bytes([byte ^ 0x10]),
    "extra": lambda byte: bytes([0x55, byte]),
    "extra delimiter": lambda byte: bytes([0xC0, byte]),
    "extra escape": lambda byte: bytes([0xDB, byte]),
}


class FaultyPort:
    """Spoils one byte of one direction, counted from now."""

    def __init__(self, port, direction, position, fault):
        self.port, self.direction, self.position, self.fault = port, direction, position, fault

    def _spoiled(self, direction, data):
        if direction != self.direction:
            return data
        at, self.position = self.position, self.position - len(data)
        return data[:at] + self.fault(data[at]) + data[at + 1 :] if 0 <= at < len(data) else data

    def write(self, data):
        return self.port.write(self._spoiled("request", data))

    def read(self, size):
        return self._spoiled("reply", self.port.read(size))

    def __getattr__(self, name):
        return getattr(self.port, name)


@pytest.fixture
def connection(icebreaker):
    with closing(Link(icebreaker, 1_000_000)) as opened:
        yield opened


def digest(device, message=MESSAGE):
    hasher = device.hasher("lsh-256-256", 32)
    hasher.update(message)
    return hasher.digest()


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("direction", ("request", "reply"))
def test_a_fault_at_any_byte_is_an_error_or_harmless(connection, monkeypatch, direction, fault):
    device, port, errors = Device(connection), connection._port, 0
    for position in range(44):
        connection._port = FaultyPort(port, direction, position, FAULTS[fault])
        with monkeypatch.context() as impatient:
            impatient.setattr(link, "_REPLY_SECONDS", 0.2)
            try:
                assert digest(device) == DIGEST
            except LinkError:
                errors += 1
        connection._port = port
        assert digest(device) == DIGEST
    # An escape before an ordinary byte changes nothing, as RFC 1055 suggests.
    assert errors >= (1 if fault == "extra escape" else 30)


@pytest.mark.parametrize(
    ("command", "body", "mentions"),
    [
        (0x80, b"", "did not understand"),
        (DATA | FIRST | LAST, LSH_256[:3], "did not understand"),
        (DATA | LAST, b"no beginning", "lost track"),
        (DATA | FIRST | LAST, struct.pack("<HH", 1, 256), "lacks the core"),
        (DATA | FIRST | LAST, struct.pack("<HH", 2, 256), "refused"),
        (DATA | FIRST | LAST, struct.pack("<HH", 0, 1024 + 256), "refused"),
        (DATA | FIRST | LAST | 3, LSH_256, "refused"),
        (DATA | FIRST | LAST, LSH_256 + bytes(1015), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_refused(connection, command, body, mentions):
    with pytest.raises(LinkError, match=mentions):
        connection.request(command, body, 0)
    assert digest(Device(connection)) == DIGEST


def test_the_longest_frame(connection):
    data = bytes(connection.identify().frame_bytes - 2 - len(LSH_256) - frames.CRC_BYTES)
    found = connection.request(DATA | FIRST | LAST, LSH_256 + data, 32)
    assert found == gemel.new("lsh-256", data).digest()


def test_a_part_that_is_missing_or_repeated_is_noticed(connection):
    for slip in (1, -1):
        connection.request(DATA | FIRST, LSH_256 + b"first", 0)
        connection._sequence += slip
        with pytest.raises(LinkError, match="lost track"):
            connection.request(DATA | LAST, b"last", 32)


def test_a_message_goes_on_past_the_sequence_numbers_wrap(connection):
    parts = [bytes([number % 256]) for number in range(300)]
    connection.request(DATA | FIRST, LSH_256, 0)
    for part in parts:
        connection.request(DATA, part, 0)
    assert connection.request(DATA | LAST, b"", 32) == gemel.digest("lsh-256", b"".join(parts))


def test_a_client_that_died_in_the_middle_of_a_frame(icebreaker):
    with closing(Link(icebreaker, 1_000_000)) as first:
        first.request(DATA | FIRST, LSH_256 + b"first", 0)
        first._port.write(frames.encode(bytes(100))[:50])
        with pytest.raises(LinkError, match="another program"):
            Link(icebreaker, 1_000_000)
    with closing(Link(icebreaker, 1_000_000)) as second:
        assert digest(Device(second)) == DIGEST


def test_an_unplugged_port(workspace):
    with (
        simulator.built(workspace, board("icebreaker")) as program,
        simulator.running(program) as (port, _),
    ):
        connection = Link(port, 1_000_000)
        device = Device(connection)
    with closing(connection), pytest.raises(LinkError, match="unplugged"):
        digest(device)
