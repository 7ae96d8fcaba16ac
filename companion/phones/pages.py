"""What one phone shows, as named parts of its page. Everything about the game comes from its seat's view."""

from collections.abc import Callable
from typing import NamedTuple

from jinja2 import Environment

from companion.base.text import Line, Msg, Shown
from companion.core.sheet import Sheet
from companion.core.view import Dice
from companion.disputes.reply import Reply
from companion.phones import asking, limits
from companion.phones.dock import dock_of, ways_on
from companion.phones.markup import is_for_typists, templates
from companion.phones.phone import Phone
from companion.phones.room import Room
from companion.phones.sheet import laid_out
from companion.phones.taps import LONGEST_TEXT
from companion.storage.captions import verdict
from companion.table.seats import Seat
from companion.table.table import Table
from companion.table.view import View

_GAME_PARTS = ("head", "warnings", "scores", "dice", "things", "board", "log", "notice", "dock")
_LOG_LENGTH = 6


class _Common(NamedTuple):
    """Parts that are the same for all who have one view in one language."""

    view: View
    parts: dict[str, str]


def _macro(environment: Environment, file: str, name: str) -> Callable[..., str]:
    macro: Callable[..., str] = getattr(environment.get_template(f"{file}.html").module, name)
    return macro


class Pages:
    def __init__(self, room: Room) -> None:
        self.room = room
        self._common: dict[str, _Common] = {}  # by language

    def frame(self, lang: str) -> str:
        """It holds nothing of the game."""
        return templates(lang).get_template("frame.html").render(limits=limits)

    def not_invited(self, lang: str) -> str:
        return templates(lang).get_template("not_invited.html").render()

    def parts(self, phone: Phone) -> dict[str, str]:
        room, lang = self.room, phone.guest.lang
        environment, seat = templates(lang), room.seat_of(phone)
        parts = {
            "lang": lang,
            "seen": room.mark,
            "offline": _macro(environment, "pages", "offline")(),
            "page": self._page(environment, phone, seat),
        }
        is_in = seat.player is not None or phone.guest.watches or seat.keeps_score
        if room.table and is_in:
            return parts | self._game(environment, room.table, phone, seat)
        return parts | dict.fromkeys(_GAME_PARTS, "")

    def _page(self, environment: Environment, phone: Phone, seat: Seat) -> str:
        """What lies over the game, or stands in its place."""
        room, table = self.room, self.room.table

        def page(name: str) -> Callable[..., str]:
            return _macro(environment, "pages", name)

        if table is None:
            return page("waiting")(
                Msg("phones.ended" if room.has_ended else "phones.no-game"), room.has_ended
            )
        setup, is_in = table.setup, seat.player is not None or phone.guest.watches or seat.keeps_score
        if phone.page == "seats" or not is_in:
            seats = [(player, room.is_taken(player, phone)) for player in room.players]
            return page("seats")(setup.listing.title, seats, seat.player, is_in, phone.notice)
        if phone.page == "menu":
            return page("menu")(seat, table.view(seat))
        if phone.page == "rules":
            return page("rules")(asking.rulebook_of(setup, seat.lang))
        if phone.page == "ask":
            reply = phone.asked.reply if phone.asked else None
            rules = (
                asking.rule_texts(reply.setup or setup, reply.rules, seat.lang)
                if isinstance(reply, Reply)
                else []
            )
            return page("ask")(setup.listing, phone.asked, rules, LONGEST_TEXT)
        return ""

    def _game(self, environment: Environment, table: Table, phone: Phone, seat: Seat) -> dict[str, str]:
        view = table.view(seat)

        def part(name: str) -> Callable[..., str]:
            return _macro(environment, "game", name)

        common = self._common.get(seat.lang)
        if common is None or common.view is not view:
            things = [thing for thing in view.panel if not is_for_typists(thing)]
            parts = {
                "scores": part("result")(view, verdict(view.summary))
                if view.finished
                else part("scores")(view),
                "things": _macro(environment, "things", "all")(things),
                "log": part("log")(view, _LOG_LENGTH, False),
            }
            common = self._common[seat.lang] = _Common(view, parts)
        dock, notice = dock_of(table, phone, seat), phone.notice
        rule = notice.refusal.rule if notice and notice.refusal and not notice.refusal.asks else None
        rules = asking.rule_texts(table.setup, [rule], seat.lang) if rule else []
        throw, holds_them = view.request.throw, dock is not None and dock.throw is not None
        dice = [Dice(throw.lying)] if throw and throw.lying and not holds_them else []
        return common.parts | {
            "dice": _macro(environment, "things", "all")(dice),
            "head": part("head")(table.setup.listing.title, view, seat),
            "warnings": part("warnings")(_warnings(table, view)),
            "board": self._board(environment, view, phone, seat),
            "log": part("log")(view, len(view.log), True) if seat.keeps_score else common.parts["log"],
            "notice": _macro(environment, "dock", "notice")(notice, ways_on(notice, seat), rules)
            if notice
            else "",
            "dock": _macro(environment, "dock", "dock")(dock, view.active) if dock else "",
        }

    def _board(self, environment: Environment, view: View, phone: Phone, seat: Seat) -> str:
        if isinstance(view.board, Sheet):
            laid = laid_out(view, view.board, seat, phone.shows_all_rounds)
            return _macro(environment, "boards", "sheet")(laid, phone.shows_all_rounds)
        return _macro(environment, "boards", "picture")(view.board)


def _warnings(table: Table, view: View) -> list[Shown]:
    """Why saving fails is left to the laptop, as that names its files."""
    warnings: list[Shown] = [Msg("phones.unsaved")] if table.unsaved else []
    if misfit := view.misfit or view.at_odds:
        warnings.append(Line(Msg("phones.misfit", number=misfit.place + 1), misfit.why))
    return warnings
