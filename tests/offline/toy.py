"""A bot that is just enough to try each form of script line."""

import asyncio
import io
import logging
import time

import discord
from discord import app_commands
from discord.ext import tasks


def view(*labels):
    buttons = discord.ui.View()
    for number, label in enumerate(labels):
        buttons.add_item(
            discord.ui.Button(label=label, custom_id=f"{label}#{number}", disabled=label == "Off")
        )
    buttons.stop()
    return buttons


@app_commands.command()
@app_commands.choices(pace=[app_commands.Choice(name="A brisk walk", value="hustle")])
async def echo(
    interaction,
    text: str = "",
    url: str = "",
    say: str = "",
    count: app_commands.Range[int, 1, 9] = 0,
    miles: float = 0.0,
    hidden: bool = False,
    pace: str = "",
    owner: discord.User | None = None,
    file: discord.Attachment | None = None,
):
    given = dict(iter(interaction.namespace))
    if owner:
        given["owner"] = owner.mention
    if file:
        given["file"] = await file.read()
    await interaction.response.send_message(repr(given))


@echo.autocomplete("text")
async def complete(interaction, current):
    return [app_commands.Choice(name=f"{current}{interaction.namespace.count}", value="chosen")]


@app_commands.command()
async def whoami(interaction):
    ids = interaction.user.id, interaction.guild_id, interaction.channel_id
    await interaction.response.send_message(f"{ids} {interaction.permissions.manage_guild}")


@app_commands.command()
async def offer(interaction, labels: str, private: bool = False, to: discord.User | None = None):
    buttons = view(*labels.split(","))
    if to:
        try:
            await to.send("Psst", view=buttons)
        except discord.Forbidden:
            return await interaction.response.send_message("Closed")
        return await interaction.response.send_message("Sent")
    return await interaction.response.send_message("Choose", view=buttons, ephemeral=private)


@app_commands.command()
async def ping(interaction, who: discord.User, how: str):
    allowed = discord.AllowedMentions(users=[who])
    send = interaction.response.send_message
    if how in ("deferred", "followup"):
        await (interaction.response.defer() if how == "deferred" else send("First"))
        await interaction.followup.send(who.mention, allowed_mentions=allowed)
    elif how == "edit":
        await send("First")
        await interaction.edit_original_response(content=who.mention, allowed_mentions=allowed)
    elif how == "embed":
        await send(embed=discord.Embed(description=who.mention), allowed_mentions=allowed)
    elif how == "forbidden":
        await send(who.mention)
    else:
        await send(who.mention, allowed_mentions=allowed, ephemeral=how == "private")


@app_commands.command()
async def draw(interaction, name: str = "map.png"):
    await interaction.response.send_message("**Rogue\\_1** moves\n-# Round 1")
    file = discord.File(io.BytesIO(b"picture"), name, description="A map")
    await interaction.edit_original_response(attachments=[file])


async def _random(referee):
    return referee.dice.random()


@app_commands.command()
async def roll(interaction):
    await interaction.response.send_message(await interaction.client.dispatcher.do(0, _random))


@app_commands.command()
async def form(interaction):
    modal = discord.ui.Modal(title="Join", custom_id="form")
    for name, required in (("name", True), ("at", False)):
        box = discord.ui.TextInput(custom_id=name, required=required)
        modal.add_item(discord.ui.Label(text=name.title(), component=box))
    modal.stop()
    await interaction.response.send_modal(modal)


def options(*labels, default=None):
    return [
        discord.SelectOption(label=label, value=label[:2].lower(), default=label == default)
        for label in labels
    ]


@app_commands.command()
async def menu(interaction, most: int = 1):
    menus = view("Cancel")
    creatures = options("Rogue", "Cleric")
    menus.add_item(
        discord.ui.Select(custom_id="who", placeholder="Who?", options=creatures, max_values=most)
    )
    await interaction.response.send_message("Choose", view=menus)


@app_commands.command()
async def survey(interaction):
    modal = discord.ui.Modal(title="New creature", custom_id="survey")
    sizes, modes = options("Medium", "Large", default="Medium"), options("Fly", "Swim")
    for box in (
        discord.ui.TextInput(custom_id="name", default="Orc"),
        discord.ui.Select(custom_id="size", options=sizes),
        discord.ui.Select(custom_id="modes", options=modes, required=False, max_values=2),
        discord.ui.UserSelect(custom_id="owner", required=False),
    ):
        modal.add_item(discord.ui.Label(text=box.custom_id.title(), component=box))
    modal.stop()
    await interaction.response.send_modal(modal)


@app_commands.command()
async def hint(interaction):
    await interaction.response.send_message("Try </echo:123> or </creature add:45>")


@app_commands.command()
async def remind(interaction):
    """Says how many hours have passed: after one sleep of 2, and at each turn of a loop of 10."""
    start = time.time()

    async def tell(timer):
        await interaction.channel.send(f"{timer} {(time.time() - start) / 3600:.0f}")

    @tasks.loop(hours=10)
    async def loop():
        await tell("loop")

    await interaction.response.send_message("Set")
    loop.start()
    await asyncio.sleep(2 * 3600)
    await tell("sleep")


@app_commands.command()
async def fail(interaction):
    logging.getLogger(__name__).error("The toy broke")
    await interaction.response.send_message("Sorry")


async def on_interaction(interaction):
    if interaction.type is discord.InteractionType.component:
        text = f"Pressed {interaction.data['custom_id']} in {interaction.guild_id and 'the server'}"
        if chosen := interaction.data.get("values"):
            text = f"Chose {chosen} from {interaction.data['custom_id']}"
        await interaction.response.edit_message(content=text, view=None)
    elif interaction.type is discord.InteractionType.modal_submit:
        boxes = [each["component"] for each in interaction.data["components"]]
        values = [box.get("value") or box.get("values") for box in boxes]
        await interaction.response.send_message(repr([value for value in values if value]))


async def setup(bot):
    for command in (echo, whoami, offer, ping, draw, roll, form, menu, survey, hint, remind, fail):
        bot.tree.add_command(command)
    bot.add_listener(on_interaction)
