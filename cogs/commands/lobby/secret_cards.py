"""Secret cards: writing them in the lobby, and keeping one in a deck afterwards."""

import discord
from discord import ui

from bot.client import Spasmager
from bot.decks.deck import MAX_CARD_LENGTH, Card
from bot.i18n import Texts
from bot.storage.records import Post
from bot.table import actions
from bot.table.refusals import Refusal, Refused
from bot.table.writing.secrets import MAX_SECRETS
from cogs.commands.decks.choice import how_to_play
from cogs.interaction import forms
from cogs.interaction.acting import act
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.rights import is_age_restricted, load_game, require
from cogs.interaction.routing import add_taps
from cogs.interaction.showing import for_a_form, rendered
from cogs.messages.layout import Item, component_id, row, say
from cogs.messages.text import plain

_MOST_OPTIONS = 25


async def write(ctx: InteractionContext, game_id: int) -> None:
    stored = await load_game(ctx, game_id)
    table, who = stored.table, stored.number_of(ctx.person.user_id)
    if table.status != "lobby":
        raise Refused(Refusal.OVER if table.ending else Refusal.STARTED)
    if not table.seat_of(who):
        raise UserError("join-first")
    if not table.takes_secrets:
        raise Refused(Refusal.NO_SECRETS)
    await require(ctx, stored, "writes")
    posts = [secret.post for secret in table.secrets if secret.author == who]
    written = map((await for_a_form(ctx, stored)).posts.read, posts)
    own = [card.text for card in written if card]
    labels = [ctx.texts("form-secret-text", number=number) for number in range(1, MAX_SECRETS + 1)]
    await forms.open_form(
        ctx,
        component_id("secreted", game_id),
        ctx.texts("form-secret-title"),
        ui.TextDisplay(ctx.texts("form-secret-about")),
        *forms.line_fields(labels, MAX_CARD_LENGTH, own),
    )


async def written(ctx: InteractionContext, game_id: int) -> None:
    cards = [Post(text=text, secret=True) for text in forms.submitted_lines(ctx)]
    await ctx.acknowledge()
    await act(ctx, game_id, actions.SlipCards(len(cards)), posts=cards)
    await ctx.reply(ctx.texts("secrets-saved", count=len(cards)))


async def switch(ctx: InteractionContext, game_id: int, allowed: int) -> None:
    await ctx.acknowledge()
    before = await ctx.load(game_id)
    await act(ctx, before, actions.AllowSecrets(bool(allowed)))
    if before.table.takes_secrets == bool(allowed):
        raise Refused(Refusal.STALE)


async def keep(ctx: InteractionContext, game_id: int, number: int) -> None:
    """Put a secret card in an open deck; or for a manager, failing that, in a deck for such cards."""
    await ctx.acknowledge()
    stored = await load_game(ctx, game_id)
    await require(ctx, stored, "writes")
    if is_age_restricted(ctx):
        raise UserError("keep-age-restricted")
    card = await rendered(ctx, stored, lambda render: render.posts.read(number))
    if not card:
        raise UserError("secret-withdrawn")
    open_decks, picked = await ctx.stores.decks.open_decks(stored.guild_id), ctx.selected
    if not (open_decks or ctx.person.manager):
        raise UserError("no-open-deck")
    if len(open_decks) > 1 and not picked:
        options = [discord.SelectOption(label=name, value=name) for name in open_decks[:_MOST_OPTIONS]]
        menu: Item = ui.Select(custom_id=component_id("keep", game_id, number), options=options)
        await ctx.reply(say(ctx.texts("keep-which-deck")) + row(menu))
        return
    name = picked or (open_decks[0] if open_decks else Texts(stored.table.setup.language)("secret-deck"))
    kept, author = Card("activity", card.text), stored.user_of(card.author)
    await ctx.stores.decks.add_card(
        stored.guild_id, name, kept, author=author, only_if_open=not ctx.person.manager
    )
    await ctx.rewrite(say(ctx.texts("secret-kept", name=plain(name)), how_to_play(ctx.texts, name)))


async def setup(bot: Spasmager) -> None:
    add_taps(bot, secrets=write, secreted=written, secrecy=switch, keep=keep)
