"""What an audience and a server's moderators do to a game."""

import sqlite3
from contextlib import closing, contextmanager
from itertools import chain
from unittest.mock import patch

import discord
from simcord.backend.models import Overwrite

from bot.decks.deck import Card
from cogs.discord_api import drawing
from tests.support.pictures import blank_png


@contextmanager
def diplomas_drawn():
    """A context that gives the list of the diplomas drawn in it."""
    drawn = []
    with patch.object(drawing, "draw_diploma", lambda diploma: drawn.append(diploma) or blank_png()):
        yield drawn


async def own_deck(party, *activities):
    """Options for a game with only these activities."""
    for text in activities:
        await party.bot.stores.decks.add_card(party.guild.id, "ours", Card("activity", text))
    return {"deck": "ours"}


async def answered(party, text, *guests, **options):
    """Start a game in which Ann answers the first card. Returns the message that shows her answer."""
    await party.start(*guests, rolls=[3], **options)
    await party.step(answer=text)
    return party.with_button("laugh")


async def grade(party, roll=3):
    """The judge picks a card. With a 3 from the start, they then land on an activity themselves."""
    party.dice.rolls = [roll]
    return await party.step()


async def skip(party, member):
    """The performer skips their card, and confirms it."""
    return await party.click(member, party.private(await party.from_menu(member, "skip")), "skipped")


async def miss_the_deadline(party):
    """Let the clock run out on whoever is waited for."""
    await party.wait(seconds=((await party.table()).clock.deadline - party.env.now()).total_seconds() + 1)


async def prompt_with_a_comment(party, comment="Rude"):
    """Bo comments on Ann's answer. Returns her next prompt, which comes with her grade."""
    await answered(party, "Fish fingers")
    game = (await party.table()).game
    await party.arrange(pieces={**game.pieces, "red": (3, 21, "start")})
    form = await party.click(party.bo, party.dms(party.bo)[-1], "comment")
    await party.submit(party.bo, form, text=comment)
    party.dice.rolls = [1, 1]
    await party.step()
    return party.last


async def answered_by_all(party, text, extras, *guests):
    """As `answered`, with further answers by member."""
    await party.start(*guests, rolls=[3])
    for member, extra in extras.items():
        await me_too(party, member, extra)
    await party.step(answer=text)
    return party.with_button("laugh")


async def me_too(party, member, text="", **fields):
    form = await party.click(member, party.with_button("metoo"), "metoo")
    return party.private(await party.submit(member, form, text=text, **fields))


async def laugh(party, message, *members, index=0):
    """Then wait for the edits that were put off."""
    for member in members:
        await party.click(member, message, "laugh", index)
    await party.wait(seconds=2)


async def rehearse(party, member, text, **fields):
    """Returns the private message with their next card."""
    shown = party.private(await party.slash(member, "rehearse"))
    await party.submit(member, await party.click(member, shown, "prepare"), text=text, **fields)
    return shown


async def slip(party, member, lobby, *cards):
    form = await party.click(member, lobby, "secrets")
    return party.private(
        await party.submit(member, form, **{f"line{n}": card for n, card in enumerate(cards)})
    )


async def with_a_secret_card_on_top(party, card, *guests, **options):
    """Bo's only secret card is the next to be drawn, by Ann, who is to choose a move."""
    lobby = await party.open(party.bo, *guests, **options)
    await slip(party, party.bo, lobby, card)
    await party.in_lobby(party.ann, lobby, "youngest")
    party.dice.rolls = [1] * (2 + len(guests)) + [1] + [6] * (1 + len(guests)) + [1]
    await party.click(party.ann, lobby, "start")
    table = await party.table()
    [secret] = table.secrets
    await party.arrange(activities=tuple(sorted(table.game.activities, key=lambda card: card != secret.card)))


async def start_with_a_secret_card(party, card, *guests, **options):
    """Returns the prompt that asks Ann to perform Bo's card."""
    await with_a_secret_card_on_top(party, card, *guests, **options)
    await party.step()
    return party.last


async def suggested_answers(party, member, typed="", channel=None):
    return await member.autocomplete(channel or party.thread, "spasmager withdraw", "answer", typed)


async def withdraw(party, member, typed, channel=None):
    [choice] = await suggested_answers(party, member, typed, channel)
    question = party.private(await party.slash(member, "withdraw", channel, answer=choice["value"]))
    await party.click(member, question, "withdrawn")
    return question


async def walkover(party):
    """Bo leaves a game of two. Returns the ending."""
    await party.confirmed(party.bo, "leave", "quit")
    return party.with_button("rematch")


def diploma_message(party):
    """The newest message in the thread with a diploma, whose alt text says all that it does."""
    return next(
        message
        for message in reversed(party.said(party.thread))
        if any(picture.get("filename") == "diploma.png" for picture in message.pictures)
    )


async def told(party, member, command, channel=None, /, **options):
    """All the text of the answers to a command."""
    replies = party.replies(await party.slash(member, command, channel, **options))
    return "\n".join(message.text for message in replies)


async def tapped(party, member, message, action, index=0):
    """The text of the private answer to a tap."""
    return party.private(await party.click(member, message, action, index)).text


def all_text(messages):
    """With the pictures' alt text, which is where a diploma has its words."""
    return "\n".join(
        "\n".join([message.text, *(picture.get("description") or "" for picture in message.pictures)])
        for message in messages
    )


def thread_text(party):
    return all_text(party.said(party.thread))


def messages_everywhere(party):
    """All the bot's messages in the channel, its threads and the DMs."""
    in_channels = (party.said(channel) for channel in (party.room, *party.room.threads))
    return list(chain(*in_channels, *map(party.dms, party.members.values())))


def everything_said(party):
    return all_text(messages_everywhere(party))


def stored_text(party):
    with closing(sqlite3.connect(party.bot.stores.database.file)) as database:
        return "\n".join(database.iterdump())


async def bar(party, member, how):
    """`how` is "ban", "time-out", "hide" (the channel) or "mute" (in its threads)."""
    backend = party.env.backend
    if how == "ban":
        backend.apply_ban(party.guild.id, member.id, None)
    elif how == "time-out":
        backend.edit_member(party.guild.id, member.id, {"timed_out_until": backend.iso_after(7 * 86400)})
    else:
        denied = discord.Permissions(view_channel=how == "hide", send_messages_in_threads=True)
        backend.set_overwrite(party.room.id, Overwrite(member.id, 1, deny=denied.value))
    await party.env.settle()
