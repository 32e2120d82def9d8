"""Secret cards: writing them in the lobby, and keeping one in a deck afterwards."""

from discord import ui

from bot.client import Spasmager
from bot.decks.deck import MAX_CARD_LENGTH, Card
from bot.i18n import Words
from bot.storage.records import Post
from bot.table import actions
from bot.table.refusals import Refusal, Refused
from bot.table.secrets import MAX_SECRETS
from cogs.commands.deck_rights import changing_deck
from cogs.interaction import forms
from cogs.interaction.context import Call, Mistake
from cogs.interaction.routing import add_taps
from cogs.messages.layout import component_id
from cogs.messages.text import plain


async def write(call: Call, game_id: int) -> None:
    record = await call.load(game_id)
    table, who = record.table, record.number_of(call.person.user_id)
    if table.status != "lobby":
        raise Refused(Refusal.OVER if table.ending else Refusal.STARTED)
    if not table.seat_of(who):
        raise Mistake("join-first")
    if not table.takes_secrets:
        raise Refused(Refusal.NO_SECRETS)
    await call.require(record, "writes")
    posts = (await call.voice(record)).posts
    own = [
        posts[secret.post].text for secret in table.secrets if secret.author == who and secret.post in posts
    ]
    labels = [call.words("form-secret-text", number=number) for number in range(1, MAX_SECRETS + 1)]
    await forms.open_form(
        call,
        component_id("secreted", game_id),
        call.words("form-secret-title"),
        ui.TextDisplay(call.words("form-secret-about")),
        *forms.line_fields(labels, MAX_CARD_LENGTH, own),
    )


async def written(call: Call, game_id: int) -> None:
    cards = [Post(text=text) for text in forms.submitted_lines(call)]
    await call.acknowledge()
    await call.act(
        game_id,
        actions.SlipCards(len(cards)),
        lambda _: call.reply(call.words("secrets-saved", count=len(cards))),
        post=cards[0] if cards else Post(),
        further_posts=cards[1:],
    )


async def switch(call: Call, game_id: int, allowed: int) -> None:
    await call.acknowledge()
    await call.act(game_id, actions.AllowSecrets(bool(allowed)))


async def keep(call: Call, game_id: int, number: int) -> None:
    """In a deck that is open to all; or for a manager, failing that, in one for secret cards."""
    await call.acknowledge()
    record = await call.load(game_id)
    await call.require(record, "writes")
    post, decks = (await call.voice(record)).posts.get(number), call.stores.decks
    if not (post and post.text):
        raise Mistake("secret-withdrawn")
    open_decks = await decks.open_decks(record.guild_id)
    if not (open_decks or call.person.manager):
        raise Mistake("no-open-deck")
    name = open_decks[0] if open_decks else Words(record.table.setup.language)("secret-deck")
    card, author = Card("activity", post.text), record.user_of(post.author)
    with changing_deck(name):
        await decks.add_card(record.guild_id, name, card, author=author, only_if_open=not call.person.manager)
    await call.reply(call.words("secret-kept", name=plain(name)))


async def setup(bot: Spasmager) -> None:
    add_taps(bot, secrets=write, secreted=written, secrecy=switch, keep=keep)
