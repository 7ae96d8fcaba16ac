"""Holds connections and requests to the limits, before they cost anything."""

import asyncio
import time
from collections.abc import Callable, Hashable
from typing import cast

from companion.phones import limits

_FULL = (
    b"HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\nRetry-After: 1\r\nConnection: close\r\n\r\n"
)


class Door:
    def __init__(self, handler: Callable[[], asyncio.Protocol]) -> None:
        self._handler = handler
        self._active: dict[asyncio.Transport, float] = {}  # when each last did something, oldest first
        self._invited: set[asyncio.Transport] = set()  # that have shown the token
        self._allowances: dict[Hashable, tuple[float, float]] = {}  # requests left, and when

    def protocol(self) -> asyncio.Protocol:
        return _Arrival(self)

    def let_in(self, transport: asyncio.Transport) -> None:
        """When all places are taken, a connection without the token makes way, so that strangers block nobody."""
        self._forget_closed()
        if len(self._active) >= limits.CONNECTIONS:
            leaving = next((other for other in self._active if other not in self._invited), transport)
            leaving.write(_FULL)
            leaving.close()
            if leaving is transport:
                return
        self._active[transport] = time.monotonic()
        handler = self._handler()
        transport.set_protocol(handler)
        handler.connection_made(transport)

    def note_invited(self, transport: asyncio.Transport | None) -> None:
        """It has shown the token, or taken what was sent to it."""
        if transport in self._active:
            self._active[transport] = time.monotonic()
            self._invited.add(transport)

    def allows(self, sender: Hashable, limit: tuple[int, int], cost: int = 1) -> bool:
        (at_once, each_second), now = limit, time.monotonic()
        left, then = self._allowances.get(sender, (at_once, now))
        left = min(left + (now - then) * each_second, at_once)
        self._allowances[sender] = (left - cost if left >= cost else left, now)
        return left >= cost

    def sweep(self) -> None:
        """Drops connections that send nothing, send too slowly, or no longer read."""
        too_old = time.monotonic() - limits.IDLE_SECONDS
        for transport, active in self._active.items():
            if active <= too_old:
                transport.abort()
        self._forget_closed()
        self._allowances = {sender: state for sender, state in self._allowances.items() if state[1] > too_old}

    def _forget_closed(self) -> None:
        self._active = {transport: at for transport, at in self._active.items() if not transport.is_closing()}
        self._invited &= self._active.keys()

    def drop_all(self) -> None:
        for transport in self._active:
            transport.abort()


class _Arrival(asyncio.Protocol):
    """Stands in for the server library's protocol until the door has decided."""

    def __init__(self, door: Door) -> None:
        self._door = door

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._door.let_in(cast(asyncio.Transport, transport))
