"""`/spasmager export` and `/spasmager forget`: seeing and erasing what the bot knows of a person."""

import json

from bot.client import Spasmager
from bot.table import actions
from bot.table.refusals import Refused
from cogs.interaction.confirming import confirm
from cogs.interaction.context import Call
from cogs.interaction.routing import add_command, add_taps
from cogs.messages.layout import Upload


async def export(call: Call) -> None:
    await call.acknowledge()
    stored = json.dumps(await call.stores.people.export(call.person.user_id), ensure_ascii=False, indent=2)
    await call.reply_with_file(call.words("done-export"), Upload("spasmager.json", stored.encode()))


async def forget(call: Call) -> None:
    await confirm(call, call.words("confirm-forget"), call.words("button-forget"), "forget", "me")


async def forget_confirmed(call: Call) -> None:
    await call.acknowledge()
    person, left = call.person, 0
    # First, since leaving can end a game, and an ending shows what was sealed and quotes the best answer.
    await call.stores.people.erase_posts(person.user_id)
    for record in await call.stores.games.open_with_user(person.user_id):
        call.game_id = record.id
        try:
            await call.bot.games.act(record.id, actions.Leave(), person)
        except Refused:
            # It ended, or they were removed from it, a moment ago.
            continue
        left += 1
        # Now, while the thread can still be told who it was that left.
        await call.services.sender.deliver(record.id)
    await call.stores.people.erase(person.user_id)
    await call.rewrite(call.words("done-forget", games=left))


async def setup(bot: Spasmager) -> None:
    add_command(bot.slash, "forget", forget)
    add_command(bot.slash, "export", export)
    add_taps(bot, forget=forget_confirmed)
