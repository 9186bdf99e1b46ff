"""Questions about overland travel."""

from bot.rules.overland.pace import DAY, Pace, mph
from bot.table.command import Command, Outcome, Say
from bot.table.sitting import Sitting


class Travel(Command):
    changes = False

    speed: int

    async def run(self, table: Sitting) -> Outcome:
        rates = ", ".join(f"{pace} {float(mph(self.speed, pace)):g} mph" for pace in Pace)
        day = float(DAY * mph(self.speed, Pace.NORMAL))
        return Outcome(answer=Say(f"Speed {self.speed} ft: {rates}. A day is {day:g} miles."))
