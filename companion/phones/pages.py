"""What one phone shows, as named parts of its page. Everything about the game comes from its seat's view."""

from companion.base.text import Line, Msg, Shown
from companion.core.sheet import Sheet
from companion.core.view import Dice
from companion.disputes.reply import Reply
from companion.phones import asking, limits
from companion.phones.dock import dock_of, ways_on
from companion.phones.markup import Drawings, is_for_typists, macro, templates
from companion.phones.phone import Notice, Phone
from companion.phones.room import Room
from companion.phones.sheet import sheet_html
from companion.phones.taps import LONGEST_TEXT
from companion.storage.captions import verdict
from companion.table.seats import Seat
from companion.table.table import Table
from companion.table.view import View

_GAME_PARTS = ("head", "warnings", "scores", "dice", "things", "board", "log", "notice", "dock")
_LOG_LENGTH = 6


class Pages:
    def __init__(self, room: Room) -> None:
        self.room = room
        self._drawings = Drawings()

    def frame(self, lang: str) -> str:
        """It holds nothing of the game."""
        return templates(lang).get_template("frame.html").render(limits=limits)

    def not_invited(self, lang: str) -> str:
        return templates(lang).get_template("not_invited.html").render()

    def parts(self, phone: Phone) -> dict[str, str]:
        room, seat = self.room, self.room.seat_of(phone)
        is_in = seat.player is not None or phone.guest.watches or seat.keeps_score
        parts = {
            "lang": seat.lang,
            "seen": room.mark,
            "offline": self._drawings.draw(seat.lang, "pages/offline", None),
            "page": self._page(phone, seat, is_in),
        }
        if room.table and is_in:
            return parts | self._game(room.table, phone, seat)
        return parts | dict.fromkeys(_GAME_PARTS, "")

    def _page(self, phone: Phone, seat: Seat, is_in: bool) -> str:
        """What lies over the game, or stands in its place."""
        room, table, lang = self.room, self.room.table, seat.lang
        if table is None:
            return macro(lang, "pages/waiting")(room.has_ended)
        if phone.page == "seats" or not is_in:
            seats = [(player, room.is_taken(player, phone)) for player in room.players]
            return macro(lang, "pages/seats")(
                table.setup.listing.title, seats, seat.player, is_in, phone.notice
            )
        if phone.page == "menu":
            return macro(lang, "pages/menu")(seat, table.view(seat))
        if phone.page == "rules":
            return self._drawings.kept(
                (lang, "rules"),
                table.setup,
                lambda: macro(lang, "pages/rules")(asking.rulebook_of(table.setup, lang)),
            )
        if phone.page == "ask":
            reply = phone.asked.reply if phone.asked else None
            rules = (
                asking.rule_texts(reply.setup or table.setup, reply.rules, lang)
                if isinstance(reply, Reply)
                else []
            )
            return macro(lang, "pages/ask")(table.setup.listing, phone.asked, rules, LONGEST_TEXT)
        return ""

    def _game(self, table: Table, phone: Phone, seat: Seat) -> dict[str, str]:
        view, lang, draw = table.view(seat), seat.lang, self._drawings.draw
        dock, throw = dock_of(table, phone, seat), view.request.throw
        dice = [Dice(throw.lying)] if throw and throw.lying and not (dock and dock.throw) else []
        log = view.log if seat.keeps_score else view.log[-_LOG_LENGTH:]
        is_due = seat.player is not None and seat.player == view.request.player and not view.finished
        title = table.setup.listing.title
        return {
            "head": macro(lang, "game/head")(
                draw(lang, "game/top", None, title, view.heading), view.request.label, seat, is_due
            ),
            "warnings": draw(lang, "game/warnings", None, _warnings(table, view)),
            "scores": (
                draw(lang, "game/result", None, view, verdict(view.summary))
                if view.finished
                else draw(lang, "game/scores", None, view)
            ),
            "dice": draw(lang, "things/all", ("dice", bool(dice)), dice),
            "things": draw(
                lang, "things/all", None, [thing for thing in view.panel if not is_for_typists(thing)]
            ),
            "board": self._board(view, phone, seat),
            "log": draw(lang, "game/log", seat.keeps_score, log, seat.keeps_score),
            "notice": _notice(table, phone.notice, seat) if phone.notice else "",
            "dock": draw(lang, "dock/dock", phone.number, dock, view.active) if dock else "",
        }

    def _board(self, view: View, phone: Phone, seat: Seat) -> str:
        if isinstance(view.board, Sheet):
            return sheet_html(self._drawings, view, view.board, seat, phone.shows_all_rounds)
        return self._drawings.draw(seat.lang, "boards/picture", type(view.board).__name__, view.board)


def _notice(table: Table, notice: Notice, seat: Seat) -> str:
    rule = notice.refusal.rule if notice.refusal and not notice.refusal.asks else None
    rules = asking.rule_texts(table.setup, [rule], seat.lang) if rule else []
    return macro(seat.lang, "dock/notice")(notice, ways_on(notice, seat), rules)


def _warnings(table: Table, view: View) -> list[Shown]:
    """Why saving fails is left to the laptop, as that names its files."""
    warnings: list[Shown] = [Msg("phones.unsaved")] if table.unsaved else []
    if misfit := view.misfit or view.at_odds:
        warnings.append(Line(Msg("phones.misfit", number=misfit.place + 1), misfit.why))
    return warnings
