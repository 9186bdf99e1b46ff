"""`python -m tests.support.stand_in.launch URL ...` is `fivefoot ...`, with Discord at that URL."""

import sys

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.__main__ import app


def launch(url, *arguments):
    Route.BASE, discord.Asset.BASE = f"{url}/api", url
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url).with_scheme("ws") / "gateway"
    app(list(arguments))


if __name__ == "__main__":
    launch(*sys.argv[1:])
