"""What the server gives to threads and processes, done on the event loop between requests."""

import asyncio

from adjudge.hosting.positions import Position
from adjudge.web.jobs.bot_worker import Question, T, think_here
from adjudge.web.jobs.simulations import SteppedSimulations
from adjudge.web.live import LiveBattle
from adjudge.web.services import Services
from adjudge.web.settings import Settings


class TimedBattle(LiveBattle):
    """A battle whose bots move from a timer."""

    trouble = "A bot could not give its order. The browser's console says why."
    _timer: asyncio.TimerHandle | None = None

    def think(self, question: Question[T], position: Position) -> T:
        return think_here(question, position)

    def _rouse_bots(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._bot():
            self._timer = asyncio.get_running_loop().call_later(self._pause(), self._move)

    def _move(self) -> None:
        if self._tried(self._move_at_once):
            self._changed()
        else:
            self._rouse_bots()


class ThreadlessServices(Services):
    battle_class = TimedBattle

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.simulations = SteppedSimulations()
