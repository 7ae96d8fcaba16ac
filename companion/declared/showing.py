"""What a declared sheet shows and asks."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from companion.base.errors import Refusal
from companion.base.text import Line, Msg, Shown, Styled
from companion.core.columns import later_offer
from companion.core.sheet import EMPTY, BidAndTricks, BlankSheet, Cell, CellValue, Row, Sheet
from companion.core.view import Offer, Prompt, Thing
from companion.declared.fields import Field, Slot, Value
from companion.declared.figures import Figures, NotEntered
from companion.declared.grammar import line_of, numbers_between
from companion.declared.referee import Referee
from companion.declared.wording import at_its_shortest, in_words, slot_in_words, value_in_words
from companion.notation import words

_ROUNDS_WITH_HINT = 2
_BLANK_ROUNDS, _MOST_BLANK_ROUNDS = 20, 60


class Showing(Referee):
    @property
    def has_field_rows(self) -> bool:
        """A game of one round has a row for each field, like Kniffel."""
        return self.plan.is_one_round and len(self.plan.own_fields) == len(self.plan.fields) > 1

    @property
    def _pair(self) -> Sequence[Field]:
        """Two numbers from each player are the two halves of their cell."""
        own = self.plan.own_fields
        return own if [field.kind for field in own] == ["number", "number"] else ()

    # Cells

    def cell_for(self, player: str, figures: Figures | None, points: int | None) -> Cell:
        shown = {
            slot: value
            for slot, value in self.entered.items()
            if slot.player in (player, None) and (figures is None or figures.is_asked(slot))
        }
        own = [self.entries[slot] for slot in shown if slot.player]
        if points is not None and not self._pair:  # a number that is the points stands there once
            shown.pop(Slot(self.plan.points.source, player), None)
        note, is_named = self._note_for(player, shown), self._is_named(player)
        first_entry, entry = None, min(own or self.entries.values(), default=self.now.entry)
        if isinstance(note, BidAndTricks):
            halves = [self.entries.get(Slot(field.name, player)) for field in self._pair]
            if halves[1] is not None and halves[0] != halves[1]:
                first_entry, entry = halves[0], halves[1]
        if points is None:
            if note is None and not own:
                return Cell(mark="open") if player in self.put_off else EMPTY
            return Cell(note, entry=entry, first_entry=first_entry)
        if not (points or own or is_named):
            return Cell(entry=entry)
        says_no_more = note == points or (note == -points and not own)
        return Cell(points, None if says_no_more else note, entry, first_entry=first_entry)

    def _is_named(self, player: str) -> bool:
        return any(isinstance(value, tuple) and player in value for value in self.entered.values())

    def _note_for(self, player: str, values: Mapping[Slot, Value]) -> CellValue:
        """A player's own entries. Where there are none to give, the round's stand with whom it names."""
        match [values.get(Slot(field.name, player)) for field in self._pair]:
            case [int(first), int() | None as second]:
                return BidAndTricks(first, second, (self._pair[0].label, self._pair[1].label))
        names_somebody = any(field.names_players for field in self.plan.fields.values())
        has_the_rounds = not self.plan.own_fields and (self._is_named(player) or not names_somebody)
        parts: list[Shown] = []
        for name, field in self.plan.fields.items():
            value = values.get(Slot(name, None if field.of_round else player))
            if isinstance(value, tuple):
                parts.append(field.mark if player in value else None)
            elif value is not None and (not field.of_round or has_the_rounds):
                is_plain_to_see = field.of_round and field.kind == "yes-no" and not field.mark
                is_plain_to_see |= field.kind == "choice" and value == field.default
                parts.append(None if is_plain_to_see else at_its_shortest(field, value))
        parts = [part for part in parts if part is not None]
        if len(parts) < 2:
            return parts[0] if parts else None
        return Line(*parts, gap="/" if all(isinstance(part, int) for part in parts) else " ")

    def points_so_far(self) -> dict[str, int]:
        """Of those whose entries tell their points, if nobody else is named and every open row stays empty."""
        assumed: dict[Slot, Value] = {
            slot: () if self.plan.fields[slot.field].names_players else 0
            for slot in self.missing
            if self.has_field_rows or self.plan.fields[slot.field].names_players
        }
        begun = {slot.player for slot in self.entered}
        figures, points = self.figures(assumed | self.entered), {}
        for player in (player for player in self.playing if player in begun):
            with suppress(NotEntered, Refusal):
                points[player] = figures.value(self.plan.points, player)
        return points

    # The sheet

    def sheet(self) -> Sheet:
        if not self.has_field_rows:
            return super().sheet()
        asked = self.missing[0].field if self.missing and not self.finished else None
        rows = [
            Row(field.label, [self._box(field, player) for player in self.players], name == asked, key=name)
            for name, field in self.plan.fields.items()
        ]
        return Sheet("", self.players, rows, self.total_rows())

    def _box(self, field: Field, player: str) -> Cell:
        slot = Slot(field.name, player)
        if slot not in self.entered:
            return EMPTY
        return Cell(value_in_words(field, self.entered[slot]), entry=self.entries[slot])

    def total_rows(self) -> list[Row]:
        counters = (
            Row(counter.label, [Cell(self.counters[name][player]) for player in self.players])
            for name, counter in self.plan.counters.items()
        )
        return [*counters, *super().total_rows()]

    def blank_sheet(self) -> BlankSheet:
        file = self.plan.file
        reminder = Msg("declared.text", text=file.rules.scoring)
        if file.rules.scoring is None:
            reminder = Msg("declared.points-are", formula=file.points)
        if self.has_field_rows:
            return BlankSheet("", [field.label for field in self.plan.own_fields], reminder)
        rounds = range(1, min(self.last_round() or _BLANK_ROUNDS, _MOST_BLANK_ROUNDS) + 1)
        return BlankSheet(Msg("common.round"), list(rounds), reminder, has_bids=bool(self._pair))

    # Beside it

    def heading(self) -> list[Shown]:
        return [] if self.plan.is_one_round else super().heading()

    def panel(self) -> list[Thing]:
        if self.finished:
            return []
        lines: list[Thing] = []
        if self.sitting_out:
            lines.append(Msg("declared.sits-out", players=self.sitting_out))
        of_round = {slot: value for slot, value in self.entered.items() if slot.player is None}
        lines += [
            Styled(in_words(self.plan.fields[slot.field], value), "strong")
            for slot, value in of_round.items()
        ]
        lines += [*self._sums(), *self._failing_checks(), *self._stages()]
        if self.missing and (advice := self.plan.fields[self.missing[0].field].help):
            lines.append(Msg("declared.text", text=advice))
        if self.lowest_wins and not self.plan.ahead:
            lines.append(Msg("declared.lowest-wins"))
        if self.round <= _ROUNDS_WITH_HINT and (hint := self.plan.file.hint or self._example()):
            lines.append(Styled(hint, "faint" if self.has_field_rows else "typing"))  # or what the rows count
        return lines

    def _sums(self) -> Iterator[Msg]:
        """Where a check adds something up, the table wants to see how far it has got."""
        if not any(name.startswith("sum(") for check in self.plan.checks for name in check.holds.folds):
            return
        for field in self.plan.own_fields:
            values = [self.entered.get(Slot(field.name, player)) for player in self.playing]
            numbers = [value for value in values if isinstance(value, int)]
            if field.kind == "number" and numbers:
                yield Msg("declared.together", field=field.label, sum=Styled(sum(numbers), "strong"))

    def _failing_checks(self) -> Iterator[Styled]:
        """Those that would refuse the round's last entry, whatever it is."""
        figures = self.figures()
        for check in self.plan.checks if self.entered else ():
            with suppress(Refusal):
                results = [figures.so_far(check.holds, player) for player in figures.among]
                if 0 in results and not check.only_warns:
                    yield Styled(Msg("declared.warning", why=check.why), "bad")

    def _stages(self) -> Iterator[Msg]:
        """Who is at which named value of a counter."""
        for name, counter in self.plan.counters.items():
            for number, meaning in counter.names.items():
                if players := [player for player in self.active if self.counters[name][player] == number]:
                    who = Msg("declared.everybody") if len(players) == len(self.active) > 1 else players
                    stage = Styled(Line(counter.label, number), "strong")
                    yield Msg("declared.stage", stage=stage, who=who, meaning=meaning)

    def _example(self) -> Msg | None:
        own = self.plan.own_fields
        if not (own and own[0].kind == "number" and len(self.playing) > 1):
            return None
        return Msg("declared.how-to-enter", player=self.playing[-1])

    # The prompt

    def prompt(self) -> Prompt:
        close = Offer(words.NEXT.en, Msg("declared.close-round"), shorthand=".")
        if not self.missing:
            return Prompt(Msg("declared.nothing-asked"), offers=[close._replace(default=True)])
        slot = self.missing[0]
        field, offers = self.plan.fields[slot.field], list[Offer]()
        with suppress(Refusal):  # a formula that cannot be worked out refuses the entry, not the question
            offers = self._offers(slot, field)
        if field.kind == "players":
            offers.append(Offer(f"{field.name} ", Msg("declared.choose-names")))
        if self.plan.has_gaps or (slot.player and len({other.player for other in self.missing}) > 1):
            offers.append(later_offer(slot.player))
        has_defaults = all(self.plan.fields[other.field].default is not None for other in self.missing)
        if self.plan.has_gaps or (has_defaults and len(self.missing) > 1):
            offers.append(close)
        label = Msg("declared.text", text=slot_in_words(self.plan.fields, slot))
        return Prompt(label, slot.player, [field.name], offers)

    def _offers(self, slot: Slot, field: Field) -> list[Offer]:
        figures = self.figures()
        values, default = self._values(slot, field, figures), self.default_of(slot, figures)
        if default is not None and default not in values:
            values.insert(0, default)
        if len(self.missing) == 1 and field.high and self.plan.checks and field.kind == "number":
            fitting = [value for value in values if self._adds_up({**self.entered, slot: value})]
            values, default = fitting, fitting[0] if len(fitting) == 1 else default
        return [
            Offer(
                line_of(self.plan.fields, [(field.name, value)]),
                _offered(field, value),
                default=value == default,
            )
            for value in values
        ]

    def _values(self, slot: Slot, field: Field, figures: Figures) -> list[Value]:
        if field.kind == "number":
            low, high = (figures.so_far(bound, slot.player) for bound in (field.low, field.high))
            return list(numbers_between(low, high, field.step))
        if field.kind == "player":
            return [*((player,) for player in self.playing), ()]
        if field.kind == "players":
            return [()]
        return [1, 0] if field.kind == "yes-no" else list(field.options)

    def _adds_up(self, entered: Mapping[Slot, Value]) -> bool:
        figures = self.figures(entered)
        checks = (check.holds for check in self.plan.checks if not check.only_warns)
        return all(figures.so_far(holds, player) != 0 for holds in checks for player in figures.among)


def _offered(field: Field, value: Value) -> Shown:
    return (
        in_words(field, value) if field.kind == "yes-no" and field.opposite else value_in_words(field, value)
    )
