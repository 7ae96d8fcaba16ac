"""Putting a seat's view together, from nothing but its `Sight`."""

from collections.abc import Sequence
from copy import copy
from itertools import takewhile

from companion.base.text import Msg, Styled
from companion.core.card_game import CardGame
from companion.core.game import Game
from companion.core.summary import summarise
from companion.notation import words
from companion.notation.moves import Move
from companion.table.draft import is_play, states
from companion.table.pad import open_cells_of, pad_of, standings_of
from companion.table.sight import Sight
from companion.table.view import Aside, Request, View, Wanted

_LOG_LENGTH = 60  # more than the tallest screen shows


def view_of(
    sight: Sight, revision: int, refused: Sequence[tuple[int, Move]], taken_back: Sequence[str], whole: Game
) -> View:
    game, prompter = sight.game, sight.common_prompter
    prompt, standings = prompter.prompt, standings_of(sight)
    gaps = sight.open_for_later
    label = (
        Msg("table.fill-in", player=gaps[0].player, round=gaps[0].row)
        if gaps and game.finished
        else prompt.label
    )
    if not sight.is_present:
        refused, taken_back = (), ()
    taken_up_at, facts = _facts(sight)
    return View(
        revision=revision,
        heading=game.heading(),
        players=tuple(game.players),
        out=tuple(game.out),
        in_turn=prompter.player if game.turn is None or prompter.asks_for_result else game.turn,
        standings=standings,
        starred=_starred(game, {at.player for at in gaps}),
        score_label=game.score_label,
        board=pad_of(sight, standings, whole),
        open_cells=open_cells_of(game),
        gaps=gaps,
        panel=[*(_opening(sight) if taken_up_at < 0 else ()), *game.panel()],
        request=Request(label, prompter.player, prompter.options(), prompt.throw, prompt.covered),
        notes=[] if sight.match.entries else game.notes(),
        suggested_rules=game.suggested_rules(),
        entries=len(sight.match.entries),
        log=sight.latest_entries(_LOG_LENGTH),
        refused=[Aside(after, sight.words_of(move)) for after, move in refused if after >= sight.first_shown],
        taken_back=[sight.line_of(line) for line in taken_back],
        misfit=sight.misfit(),
        at_odds=sight.first_at_odds,
        ending=game.outcome.reason if game.outcome else None,
        summary=summarise(game),
        tied=game.tied,
        seats_can_change=any(form.verb is words.JOIN for form in game.move_forms()),
        can_take_up=isinstance(game, CardGame) and not game.finished,
        taken_up_at=taken_up_at,
        facts=facts,
    )


def _facts(sight: Sight) -> tuple[int, list[Wanted]]:
    """Right behind `midway`: the place of that entry, and what is still to be asked."""
    game, steps = sight.game, sight.match.steps
    if not isinstance(game, CardGame) or not game.takes_facts or game.finished:
        return -1, []
    place = next(place for place in reversed(range(sight.steps)) if steps[place].move.verb == words.MIDWAY.en)
    stated = [step.move for step in steps[place : sight.steps]]
    wanted = []
    for fact in game.facts_wanted():
        is_stated = states(stated, fact)
        if fact.repeats or not is_stated:
            beginning = sight.common_prompter.beginning(fact.verb)
            wanted.append(
                Wanted(fact.verb, beginning, fact.question, fact.needed and not is_stated, is_stated)
            )
    return place, wanted


def _opening(sight: Sight) -> list[Styled]:
    game, steps = sight.game, sight.match.steps[: sight.steps]
    of_this_round = takewhile(lambda step: step.round == game.round, reversed(steps))
    is_begun = any(is_play(step.move) for step in of_this_round)
    if is_begun or game.finished:
        return []
    lines = [Styled(line, "strong") for line in game.opening()]
    if isinstance(game, CardGame):
        lines.append(Styled(Msg("table.already-playing", midway=words.MIDWAY), "typing"))
    return lines


def _starred(game: Game, with_gaps: set[str]) -> list[str]:
    if game.finished:
        return game.winners
    so_far = copy(game)
    so_far.adjustments = game.adjustments.copy()
    if not game.lowest_wins:  # or whoever has not counted yet would be ahead
        so_far.adjustments.update(game.points_so_far())
    leaders = so_far.leaders() if game.score_decides else []
    if game.lowest_wins and with_gaps.intersection(leaders):
        return []
    return leaders if 2 * len(leaders) <= len(game.active) else []
