"""A bot that is just enough to try each form of script line."""

import io
import logging

import discord
from discord import app_commands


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


@app_commands.command()
async def roll(interaction):
    await interaction.response.send_message(interaction.client.referee.dice.random())


@app_commands.command()
async def form(interaction):
    modal = discord.ui.Modal(title="Join", custom_id="form")
    for name, required in (("name", True), ("at", False)):
        box = discord.ui.TextInput(custom_id=name, required=required)
        modal.add_item(discord.ui.Label(text=name.title(), component=box))
    modal.stop()
    await interaction.response.send_modal(modal)


@app_commands.command()
async def fail(interaction):
    logging.getLogger(__name__).error("The toy broke")
    await interaction.response.send_message("Sorry")


async def on_interaction(interaction):
    if interaction.type is discord.InteractionType.component:
        text = f"Pressed {interaction.data['custom_id']} in {interaction.guild_id and 'the server'}"
        await interaction.response.edit_message(content=text, view=None)
    elif interaction.type is discord.InteractionType.modal_submit:
        values = [each["component"].get("value") for each in interaction.data["components"]]
        await interaction.response.send_message(repr([value for value in values if value]))


async def setup(bot):
    for command in (echo, whoami, offer, ping, draw, roll, form, fail):
        bot.tree.add_command(command)
    bot.add_listener(on_interaction)
