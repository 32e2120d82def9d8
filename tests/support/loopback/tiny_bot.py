"""The least bot that uses every route, to test the server itself. Arguments: PORT [SHARD COUNT]."""

import io
import os
import sys

import discord
from discord import app_commands, ui

from tests.support.loopback.launch import point_at_loopback

PICTURE = bytes(range(256)) * 400
group = app_commands.Group(name="spasmager", description="Play")
deck = app_commands.Group(name="deck", description="Decks", parent=group)


def layout(text, *actions):
    view = ui.LayoutView()
    gallery = ui.MediaGallery(discord.MediaGalleryItem("attachment://board.png"))
    view.add_item(ui.Container(ui.TextDisplay(text), gallery))
    if actions:
        view.add_item(ui.ActionRow(*(ui.Button(label=a, custom_id=f"spasmager:{a}:1") for a in actions)))
    view.stop()
    return view


def prompt(text):
    file = discord.File(io.BytesIO(PICTURE), "board.png")
    return {"view": layout(text, "start", "roll", "answer", "done"), "file": file}


@group.command()
async def new(interaction: discord.Interaction, variant: int = 2):
    await interaction.response.send_message(**prompt(f"Variant {variant} in {interaction.locale}"))


@deck.command(name="import")
async def import_deck(interaction: discord.Interaction, file: discord.Attachment, author: discord.Member):
    await interaction.response.defer(ephemeral=True)
    await interaction.followup.send(f"{author.display_name}: {(await file.read()).decode()}")


class TinyBot(discord.AutoShardedClient):
    async def setup_hook(self):
        tree = app_commands.CommandTree(self)
        tree.add_command(group)
        await tree.sync()

    async def on_interaction(self, interaction):
        if "custom_id" in interaction.data:
            await getattr(self, interaction.data["custom_id"].split(":")[1] + "_tapped")(interaction)

    async def start_tapped(self, interaction):
        await interaction.response.defer()
        thread = await interaction.message.create_thread(name="Game")
        mention = discord.AllowedMentions(users=[interaction.user])
        await thread.send(
            **prompt(f"Your turn, {interaction.user.mention}"), allowed_mentions=mention, silent=True
        )
        await interaction.user.send(**prompt("Your hand"))

    async def roll_tapped(self, interaction):
        await interaction.response.defer()
        await interaction.edit_original_response(view=layout("Rolled"))
        message = {"nonce": str(interaction.id)}
        try:
            await interaction.channel.send(**prompt(f"Process {os.getpid()}"), **message)
        except Exception as error:
            await interaction.channel.send(**prompt(f"Process {os.getpid()}"), **message)
            await interaction.followup.send(type(error).__name__, ephemeral=True)

    async def answer_tapped(self, interaction):
        form = ui.Modal(title="Answer", custom_id="spasmager:form:1")
        form.add_item(ui.Label(text="Words", component=ui.TextInput(custom_id="words")))
        form.add_item(ui.Label(text="Photo", component=ui.FileUpload(custom_id="photo")))
        form.stop()
        await interaction.response.send_modal(form)

    async def form_tapped(self, interaction):
        texts, photo = (label["component"] for label in interaction.data["components"])
        file = interaction.data["resolved"]["attachments"][photo["values"][0]]
        await interaction.response.send_message(f"{texts['value']} {file['filename']}")

    async def done_tapped(self, interaction):
        await interaction.response.defer()
        message = await interaction.channel.fetch_message(interaction.message.id)
        await message.edit(view=layout("Done"))
        posts = [post async for post in interaction.channel.history(after=message)]
        member = await interaction.guild.fetch_member(posts[0].author.id)
        await interaction.followup.send(f"{member.display_name} wrote {posts[0].content!r}", ephemeral=True)


if __name__ == "__main__":
    port, *sharding = map(int, sys.argv[1:])
    point_at_loopback(port)
    shards = {"shard_ids": sharding[:1], "shard_count": sharding[1]} if sharding else {}
    TinyBot(intents=discord.Intents(guilds=True), **shards).run(os.environ["DISCORD_TOKEN"])
