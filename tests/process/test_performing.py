"""Done finds what was posted in the thread, and asks Discord for it only if anything was."""

import pytest

from tests.process.harness import all_delivered, patient_discord, running, sqlite_in, stores_at
from tests.support.loopback.players import PATIENCE, Players


@pytest.mark.parametrize("posts", [True, False])
async def test_the_thread_is_read_only_if_something_follows_the_card(tmp_path, posts):
    async with patient_discord() as server, running(server, tmp_path):
        game = await Players(server).reach("done", server.guilds[0])
        prompt = game.prompt
        async with stores_at(sqlite_in(tmp_path)) as stores:
            await all_delivered(stores, [game])
        posted = posts and server.post(prompt.user, game.thread, "A song")
        done = server.click(prompt.user, prompt.message, "spasmager:done")
        if not posts:
            server.click(prompt.user, await done.reply(PATIENCE), "spasmager:aloud")
        bow = await game.thread.next_message(lambda message: "takes a bow" in message.text, after=done)

    history = "GET", f"/channels/{game.thread.id}/messages"
    assert sum((request.method, request.path) == history for request in server.requests) == posts
    assert f"/{posted.id})" in bow.text if posts else "](" not in bow.text
