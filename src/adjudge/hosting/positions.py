"""A battle at one moment, for a bot that thinks elsewhere."""

from typing import NamedTuple

from adjudge.bots.hints import Hint, hint
from adjudge.bots.registry import choose
from adjudge.core.battle.model.orders import as_text
from adjudge.core.battle.record.patches import Saved
from adjudge.core.battle.setup.setup import Setup


class Position(NamedTuple):
    """All that a bot's choice follows from, as plain data. `setup` is `Setup.save()` as JSON."""

    setup: str
    state: Saved
    state_version: int
    seed: int
    orders: int

    def choice(self, setup: Setup, bot: str) -> str:
        engine = setup.load(self.state, self.state_version)
        return as_text(choose(bot, setup, engine, self.seed, self.orders))

    def hint(self, setup: Setup) -> Hint:
        return hint(setup, setup.load(self.state, self.state_version), self.seed, self.orders)
