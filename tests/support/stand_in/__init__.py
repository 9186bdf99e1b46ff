"""A stand-in for Discord on 127.0.0.1, and the real `fivefoot run` process pointed at it.

async with StandIn.open() as discord, Process.start(discord, database) as bot:
    reply = await discord.say(GM, "/encounter start sample:mill")
"""

from tests.support.stand_in.process import Process
from tests.support.stand_in.server import CHANNEL, GUILD, TOKEN, StandIn

__all__ = ["CHANNEL", "GUILD", "TOKEN", "Process", "StandIn"]
