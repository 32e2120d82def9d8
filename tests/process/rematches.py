"""Players who call for a rematch and answer the call. After a kill they go on from where they were."""

from tests.support.loopback.players import PATIENCE


def lobbies_after(game):
    """What is known by its text, since a lobby and a call lose their buttons at the start."""
    return _between_games(game, lambda message: "The rematch ·" in message.text)


def calls_after(game):
    return _between_games(game, lambda message: "has called for a rematch" in message.text)


def _between_games(game, where):
    later = [message for message in game.thread.messages if message.id > game.results.id]
    next_ending = next((m.id for m in later if any(":rematch:" in each for each in m.custom_ids)), 1 << 64)
    return [message for message in later if message.id < next_ending and where(message)]


async def gather_for_a_rematch(server, players, game, users):
    """The first user taps Rematch, and the others Join on the call. Returns the new game, in its lobby."""
    (host, *guests), changes = users, game.thread.changes
    if not calls_after(game):
        server.click(host, game.results, "spasmager:rematch:")
    lobby, *_ = await changes.until(lambda: lobbies_after(game), PATIENCE)
    call, *_ = await changes.until(lambda: calls_after(game), PATIENCE)
    for guest in guests:
        await server.click(guest, call, "spasmager:join:").reply(PATIENCE)
    return players.take_up(lobby, host)
