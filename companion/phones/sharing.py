"""Sharing the table, as the app and `companion host` do it: where to listen, and with which invitation."""

import os
import socket
from contextlib import suppress

import segno

from companion.base.errors import Problem
from companion.phones import addresses, invitation
from companion.phones.invitation import Invitation
from companion.phones.room import Laptop, Room
from companion.phones.server import Server
from companion.table.table import Table

USUAL_PORT = 7766
HELP_AFTER_SECONDS = 40.0  # in which no phone has arrived


class Sharing:
    """It listens only on the addresses that it has shown, unless it is told to listen on all."""

    def __init__(self, bind: str | None = None, port: int | None = None) -> None:
        """Takes the port, or raises a `Problem`. Unless one is given, that is the last one if it is free."""
        bind = bind or os.environ.get("COMPANION_BIND")
        self._bind = addresses.checked(bind) if bind else None
        self._earlier = invitation.load()
        self.address = self.addresses[0]
        if self._earlier and self._earlier.address in self.addresses:
            self.address = self._earlier.address
        self.socket = self._first_socket(port)
        self._listening_on, self._is_running = {self.address}, False
        self.port: int = self.socket.getsockname()[1]
        last_place = self._earlier and (self._earlier.address, self._earlier.port)
        self.is_where_it_was = last_place == (self.address, self.port)  # so that the phones find it again

    def _first_socket(self, port: int | None) -> socket.socket:
        address = self._bind or self.address
        preferred = [
            *([self._earlier.port] if self._earlier else []),
            *([USUAL_PORT] if port is None else []),
        ]
        for wanted in () if port else preferred:
            with suppress(Problem):
                return addresses.open_socket(address, wanted)
        return addresses.open_socket(address, port or 0)

    @property
    def addresses(self) -> list[str]:
        """Asked for anew each time, as the laptop may have joined the Wi-Fi since."""
        if self._bind and not addresses.is_every_address(self._bind):
            return [self._bind]
        return addresses.own_addresses()

    @property
    def other_addresses(self) -> list[str]:
        return [address for address in self.addresses if address != self.address]

    async def start(self, table: Table | None, laptop: Laptop) -> None:
        earlier, game_id = self._earlier, table.stored.id if table else None
        if not (earlier and earlier.port == self.port and earlier.holds_for(game_id)):
            earlier = Invitation(address=self.address, port=self.port)
        self.room = Room(earlier, earlier.game_id == game_id, laptop)
        self._server = Server(self.room)
        self._answer_as(self.address)
        self.room.lay(table)
        await self._server.start()
        await self._server.listen(self.socket)
        self._is_running = True

    def _answer_as(self, address: str) -> None:
        self.address = self.room.invitation.address = address
        names = [address, *(self.addresses if self._bind else [])]
        if addresses.is_loopback(address) or addresses.is_every_address(self._bind or ""):
            names += ["localhost", addresses.LOOPBACK]
        self._server.hosts |= {addresses.as_host(name, self.port) for name in names}

    async def show_next_address(self) -> None:
        """Phones that came by an earlier one stay."""
        known = self.addresses
        address = known[(known.index(self.address) + 1) % len(known)] if self.address in known else known[0]
        if address == self.address:
            raise Problem("hosting.no-other")
        is_listening = self._bind or address in self._listening_on
        if not is_listening:
            await self._server.listen(addresses.open_socket(address, self.port))
            self._listening_on.add(address)
        self._answer_as(address)
        self.room.save()

    async def stop(self, for_good: bool) -> None:
        """For good, the code that was shown never lets anybody in again."""
        if self._is_running:
            self._is_running = False
            self.room.close(for_good)
            await self._server.stop()

    @property
    def url(self) -> str:
        return f"http://{addresses.as_host(self.address, self.port)}/{self.room.invitation.token}"

    @property
    def nobody_came(self) -> bool:
        return not any(phone.is_online for phone in self.room.phones.values())

    @property
    def is_unreachable(self) -> bool:
        return addresses.is_loopback(self.address)

    def qr_code(self) -> list[list[tuple[bool, bool]]]:
        """For each cell of a terminal, whether its upper and its lower half are dark. The light margin is included."""
        code = segno.make(self.url, error="l", micro=False, boost_error=False)
        rows = [list(map(bool, row)) for row in code.matrix_iter(border=4)]
        rows.append([False] * len(rows[0]))  # their number is odd
        return [
            list(zip(upper, lower, strict=True)) for upper, lower in zip(rows[::2], rows[1::2], strict=True)
        ]
