"""What a game is handed while an order is applied: dice to roll, and a log to tell."""

from typing import Any, NamedTuple

from adjudge.core.battle.model.state import Piece, State
from adjudge.core.dice.sources import Dice
from adjudge.core.reading.forms import Modifier
from adjudge.core.rules.ruling import R, Ruling


class Blow(NamedTuple):
    """Damage dealt, which simulations and the story count."""

    piece: str | None
    weapon: str
    target: str
    damage: int
    unit: str | None = None


class Play:
    """The dice and the log that a game uses while it changes a battle.

    Texts are `str.format` templates. A `Piece` among the `words` is named, and a side that it is
    hidden from reads nothing of that line. With `secret`, only the referee does.

    A roll belongs to the first piece that it names. One that names none, or that this piece's side may
    not read, belongs to the referee. Any roll may stop the order, which is later run again from its start.

    This class only rolls, which is all that a simulation needs; `RecordedPlay` also keeps the log.
    """

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.blows: list[Blow] = []
        self.deeds: list[tuple[str, str]] = []
        self.modifiers: tuple[Modifier, ...] = ()
        """The referee's own, for the order in hand."""
        self.ruling: Any = None
        """What `Game.ruling` gave for the order in hand."""

    def dice(self, purpose: str, *words: object, secret: bool = False) -> Dice:
        """Get dice for a roll that is no rule's: `play.dice("Initiative for {}", piece).die(20)`.

        Whoever rolls real dice is told the purpose, and their faces are logged beside it.
        """
        return self._dice

    def roll(self, ruling: Ruling[R], text: str, *words: object, secret: bool = False, called: str = "") -> R:
        """Roll a ruling. The log gets the text, with the outcome and the whole ruling.

        `called` makes the first piece roll its own part of a secret check, told only that: "{} listens".
        """
        return ruling.to_roll.roll(self._dice)

    def tell(self, text: str, *words: object, secret: bool = False, veiled: str | None = None) -> None:
        """Write a sentence in the log.

        If it gives a piece's figures, `veiled` is what is told instead where those are concealed, or "".
        """

    def could_find(self) -> None:
        """This order could find something hidden, so no player may take it back.

        Call it on what the side knows, whether or not anything is there: the right to undo is a clue too.
        """

    def clue(self) -> None:
        """What follows depends on a secret, and the rules let the enemy notice: a noise, or a shot."""

    def blow(
        self, piece: Piece | None, weapon: str, target: Piece, damage: int, unit: str | None = None
    ) -> None:
        """Count damage. A storm or a crash has no `piece`.

        Name a `unit` for damage that is not in the game's usual one, and it is summed apart.
        """
        self.blows.append(Blow(piece.id if piece else None, weapon, target.id, damage, unit))

    def deed(self, piece: Piece, what: str) -> None:
        """Count something that a piece did, for the game's `findings` on a simulation."""
        self.deeds.append((piece.id, what))

    def between_steps(self, state: State[Any]) -> None:
        """No order or phase is half done, so the state is fit to be shown while a roll is awaited."""

    def moving_on(self) -> None:
        """The order has been carried out, and what follows is the battle's own doing."""
