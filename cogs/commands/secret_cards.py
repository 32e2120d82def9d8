"""Secret cards: writing them in the lobby, and keeping one in a deck afterwards."""

from discord import ui

from bot.client import Spasmager
from bot.decks.deck import MAX_CARD_LENGTH, Card
from bot.i18n import Texts
from bot.storage.records import Submission
from bot.table import actions
from bot.table.refusals import Refusal, Refused
from bot.table.secrets import MAX_SECRETS
from cogs.commands.deck_rights import changing_deck
from cogs.interaction import forms
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.routing import add_taps
from cogs.messages.layout import component_id
from cogs.messages.text import plain


async def write(ctx: InteractionContext, game_id: int) -> None:
    stored = await ctx.load(game_id)
    table, who = stored.table, stored.number_of(ctx.person.user_id)
    if table.status != "lobby":
        raise Refused(Refusal.OVER if table.ending else Refusal.STARTED)
    if not table.seat_of(who):
        raise UserError("join-first")
    if not table.takes_secrets:
        raise Refused(Refusal.NO_SECRETS)
    await ctx.require(stored, "writes")
    posts = (await ctx.render_context(stored)).posts
    own = [
        posts[secret.post].text for secret in table.secrets if secret.author == who and secret.post in posts
    ]
    labels = [ctx.texts("form-secret-text", number=number) for number in range(1, MAX_SECRETS + 1)]
    await forms.open_form(
        ctx,
        component_id("secreted", game_id),
        ctx.texts("form-secret-title"),
        ui.TextDisplay(ctx.texts("form-secret-about")),
        *forms.line_fields(labels, MAX_CARD_LENGTH, own),
    )


async def written(ctx: InteractionContext, game_id: int) -> None:
    cards = [Submission(text=text) for text in forms.submitted_lines(ctx)]
    await ctx.acknowledge()
    await ctx.act(
        game_id,
        actions.SlipCards(len(cards)),
        lambda _: ctx.reply(ctx.texts("secrets-saved", count=len(cards))),
        post=cards[0] if cards else Submission(),
        further_posts=cards[1:],
    )


async def switch(ctx: InteractionContext, game_id: int, allowed: int) -> None:
    await ctx.acknowledge()
    await ctx.act(game_id, actions.AllowSecrets(bool(allowed)))


async def keep(ctx: InteractionContext, game_id: int, number: int) -> None:
    """In a deck that is open to all; or for a manager, failing that, in one for secret cards."""
    await ctx.acknowledge()
    stored = await ctx.load(game_id)
    await ctx.require(stored, "writes")
    post, decks = (await ctx.render_context(stored)).posts.get(number), ctx.stores.decks
    if not (post and post.text):
        raise UserError("secret-withdrawn")
    open_decks = await decks.open_decks(stored.guild_id)
    if not (open_decks or ctx.person.manager):
        raise UserError("no-open-deck")
    name = open_decks[0] if open_decks else Texts(stored.table.setup.language)("secret-deck")
    card, author = Card("activity", post.text), stored.user_of(post.author)
    with changing_deck(name):
        await decks.add_card(stored.guild_id, name, card, author=author, only_if_open=not ctx.person.manager)
    await ctx.reply(ctx.texts("secret-kept", name=plain(name)))


async def setup(bot: Spasmager) -> None:
    add_taps(bot, secrets=write, secreted=written, secrecy=switch, keep=keep)
