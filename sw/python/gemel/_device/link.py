"""One request and its reply at a time, over a serial port. docs/boards.md has the protocol."""

import contextlib
import os
import struct
import time
from typing import NamedTuple

import serial

from . import frames

VERSION = 1
IDENTIFY, DATA, FIRST, LAST = 0x00, 0x40, 0x10, 0x20
OK, DAMAGED = 0, 1
MAX_OUTPUT_BYTES = 0xFFFF // 8

_PROBLEMS = {
    DAMAGED: "a request was damaged on its way to the board",
    2: "the board did not understand a request",
    3: "the board lost track of the message; it may have been reset",
    4: "the board lacks the core that was asked for",
    5: "the core refused the settings or the input",
}
_SHORTEST_FRAME = 2 + frames.CRC_BYTES
_LONGEST_FRAME = 2 * (_SHORTEST_FRAME + MAX_OUTPUT_BYTES)
_REPLY_SECONDS = 3.0
_GREETING_SECONDS = (0.5, 1.0, 2.0)
_POLL_SECONDS = 0.05


class LinkError(RuntimeError):
    """The message under way is lost. The next one starts afresh."""


class Identity(NamedTuple):
    version: int
    self_test_passed: bool
    frame_bytes: int
    capabilities: int


class Link:
    def __init__(self, port: str, baud: int) -> None:
        self.name = port
        self._byte_seconds = 10 / baud
        self._sequence = os.urandom(1)[0]
        self._unread = b""
        self._in_step = False
        try:
            self._port = serial.Serial(
                port, baud, timeout=_POLL_SECONDS, write_timeout=_REPLY_SECONDS, exclusive=True
            )
        except (OSError, ValueError) as error:
            raise LinkError(f"{port}: cannot open the serial port: {_cause(error)}") from None
        # Without this, an FTDI bridge holds each reply back for 16 ms. Not every port has it.
        with contextlib.suppress(ValueError, NotImplementedError, AttributeError):
            self._port.set_low_latency_mode(True)

    def close(self) -> None:
        self._port.close()

    def identify(self) -> Identity:
        """Also cancels any message, and skips whatever an earlier one left on the line."""
        for patience in _GREETING_SECONDS:
            self._send(IDENTIFY, b"")
            deadline = time.monotonic() + patience
            while (frame := self._next_frame(deadline)) is not None:
                reply = frames.decode(frame) or b""
                if len(reply) >= 10 and (reply[0], reply[-1]) == (self._sequence, OK):
                    self._in_step = True
                    return Identity(*struct.unpack_from("<B?HI", reply, 1))
        raise LinkError(
            f"{self.name}: no Gemel board answers; check the port, the baud rate, "
            "and that the bitstream is loaded"
        )

    def request(self, command: int, body: bytes, expected_bytes: int) -> bytes:
        """The output in the reply. `expected_bytes` only sets how long to wait for it."""
        if not self._in_step:
            self.identify()
        self._in_step = False
        self._send(command, body)
        on_the_wire = 2 * (len(body) + expected_bytes) * self._byte_seconds
        frame = self._next_frame(time.monotonic() + _REPLY_SECONDS + on_the_wire)
        if frame is None:
            raise LinkError(f"{self.name}: the board did not answer; a byte was lost, or it is off")
        reply = frames.decode(frame)
        if reply is None or len(reply) < 2:
            raise LinkError(f"{self.name}: a reply was damaged on its way from the board")
        if reply[-1] != OK:
            raise LinkError(f"{self.name}: {_PROBLEMS.get(reply[-1], f'error {reply[-1]}')}")
        if reply[0] != self._sequence:
            raise LinkError(f"{self.name}: the board answered some other request")
        self._in_step = True
        return reply[1:-1]

    def _send(self, command: int, body: bytes) -> None:
        self._sequence = (self._sequence + 1) % 256
        try:
            self._port.write(frames.encode(bytes([self._sequence, command]) + body))
        except OSError as error:
            raise self._unplugged(error) from None

    def _next_frame(self, deadline: float) -> bytes | None:
        """Passes over noise too short to be a frame. None when the time is up."""
        while True:
            frame, delimiter, rest = self._unread.partition(frames.DELIMITER)
            if delimiter or len(frame) > _LONGEST_FRAME:
                self._unread = rest
                if len(frame) >= _SHORTEST_FRAME:
                    return frame
            elif time.monotonic() > deadline:
                return None
            else:
                try:
                    self._unread += self._port.read(self._port.in_waiting or 1)
                except OSError as error:
                    raise self._unplugged(error) from None

    def _unplugged(self, error: OSError) -> LinkError:
        return LinkError(
            f"{self.name}: the serial port failed; was it unplugged? ({_cause(error)})"
        )


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.errno:
        in_use = isinstance(error.__context__, BlockingIOError)
        return "another program is using it" if in_use else os.strerror(error.errno)
    return str(error)
