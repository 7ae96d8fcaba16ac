"""Games with a draw pile that is renewed from the discards."""

from companion.cards.draw_pile import DrawPile
from companion.core.card_game import CardGame
from companion.notation import words
from companion.notation.moves import By, move


class Drawing(CardGame):
    pile: DrawPile

    @move(words.SHUFFLE, by=By.TABLE, aside=True, shared=True)
    def shuffle(self) -> None:
        self.pile.shuffle_in()
