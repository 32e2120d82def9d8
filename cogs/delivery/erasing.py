"""Erasing what people have withdrawn, wherever it is kept."""

from collections.abc import Collection, Iterable

from bot.client import Spasmager
from bot.storage.records import Post, StoredGame
from bot.table.actions import Withdraw


async def withdraw(bot: Spasmager, game_id: int, posts: Collection[int]) -> None:
    """Erase posts from a game, and a secret card also from wherever it has been kept."""
    stored, written = await bot.stores.games.load(game_id), await bot.stores.posts.of_game(game_id)
    if not (found := [written[post] for post in posts if post in written]):
        return
    await remove_kept_cards(bot, stored, found)
    await bot.games.act(game_id, Withdraw(tuple(posts)))
    await bot.stores.database.purge_erased()


async def remove_kept_cards(bot: Spasmager, stored: StoredGame, posts: Iterable[Post]) -> None:
    """Erase the secret cards among these from the server's decks, and from the games that took those."""
    for card in posts:
        if card.secret and (author := stored.user_of(card.author)):
            for game_id in await bot.stores.decks.erase_card(
                stored.guild_id, card.text, author, bot.games.now()
            ):
                # Any action has a game take the erased card out of play.
                await bot.games.act(game_id, Withdraw(()))
                bot.dispatch("game_changed", game_id)
