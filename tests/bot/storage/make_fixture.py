"""Makes the stored database that every later version must open and finish.

    python -m tests.bot.storage.make_fixture NUMBER

It writes format-NUMBER.sqlite. The number counts these files: a new one is due when the schema or any
stored shape has changed since the last release.
Once a file is released it must stay as it is, so none is overwritten.
"""

import asyncio
import sys
from dataclasses import replace
from datetime import timedelta
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bot.decks.builtin import with_builtin_cards
from bot.decks.deck import Card, Deck
from bot.engine.game import Phase
from bot.games import Venue
from bot.reports.tally import month_of
from bot.storage.backups.copying import back_up
from bot.storage.records import Post
from bot.table import actions
from bot.table.preferences import Preferences
from tests.support.backstage import ANN, BO, CHANNEL, CY, EVE, GUILD, backstage_at, person_at
from tests.support.loopback.world import DM, User
from tests.support.real_delivery import deliver_for_real

FIXTURES = Path(__file__).parent / "fixtures"
# A game's id is random, so each is known by its channel.
_PHASES = ("lobby", "roll", "move", "perform", "judge", "finished")
_SITUATIONS = ("walkover", "paused", "lost", "away", "offer", "own deck", "owing", "audience", "thread")
_LATER = ("substitute", "more time", "erased card")
_LATEST = ("series", "regulars", "waiting", "solo", "together", "moved")
CHANNELS = {name: channel for channel, name in enumerate(_PHASES + _SITUATIONS + _LATER + _LATEST, CHANNEL)}


async def fill(stage):
    async def begun(name, phase, *guests, **options):
        game_id = await stage.start(*guests, channel=CHANNELS[name], **options)
        await stage.play_until(game_id, phase)
        await stage.deliver(game_id)
        return game_id

    async def do(game_id, action, person, **more):
        await stage.act(game_id, action, person, **more)
        await stage.deliver(game_id)

    await stage.stores.servers.set_preferences(GUILD, Preferences("Europe/Copenhagen", "23:00-07:00"))
    await stage.stores.people.set_preferences(BO.user_id, Preferences("America/Nuuk", "off", "dm"))

    # First, so that its invitation is the only one that is due.
    await without_the_judge(stage)
    await a_series(stage)

    finished = await stage.start(BO, CY, channel=CHANNELS["finished"], pace="days")
    await stage.stores.subscriptions.follow(finished, EVE.user_id, "da", stage.now)
    await stage.play_until(finished)
    await stage.deliver(finished)
    # Its results are still owed.
    await stage.act(await begun("walkover", Phase.ROLL), actions.Leave(), BO)

    lobby = await stage.open(channel=CHANNELS["lobby"], computers=1, rematch_of=await stage.load(finished))
    await do(lobby, actions.Join("purple"), BO)

    await begun("roll", Phase.ROLL, variant=1)
    await begun("move", Phase.MOVE, pace="days", language="da")
    await begun("perform", Phase.PERFORM, pace="days", computers=1)
    judge = await stage.load(await begun("judge", Phase.JUDGE, pace="days"))
    judging = person_at(judge, judge.table.waiting_for.holder)
    await stage.act(judge.id, actions.Comment(judge.table.prompt), judging, posts=[Post(text="Flot!")])

    await do(await begun("paused", Phase.MOVE, pace="days"), actions.Pause(), BO)
    await stage.lose_channel(await begun("lost", Phase.MOVE, pace="days"))
    await do(await begun("away", Phase.MOVE, BO, CY, pace="days"), actions.GoAway(), CY)
    await do(await begun("offer", Phase.MOVE, pace="days"), actions.Offer(2), ANN, invitee=EVE)

    decks, own = stage.stores.decks, Deck((Card("activity", "Syng om rødgrød"), Card("activity", "=1+1")))
    token = await decks.save_draft(GUILD, "Vores", with_builtin_cards(own, "da"), stage.now)
    await decks.settle_draft(GUILD, token, keep=True)
    await decks.save_draft(GUILD, "Kladde", own, stage.now)
    await begun("own deck", Phase.PERFORM, pace="days", language="da", own="Vores")

    await leave_owing(stage)
    await with_an_audience(stage)
    await in_a_thread(stage)

    live = await stage.load(await begun("more time", Phase.PERFORM))
    await do(live.id, actions.TakeMoreTime(live.table.prompt), ANN)

    for text in ("Fortrudt", "Beholdt"):
        kept = await decks.add_card(GUILD, "Gemte", Card("activity", text), author=BO.user_id)
    token = await decks.save_draft(GUILD, "Gemte", with_builtin_cards(kept, "da"), stage.now)
    await decks.settle_draft(GUILD, token, keep=True)
    erased = await begun("erased card", Phase.ROLL, own="Gemte")
    await decks.erase_card(GUILD, "Fortrudt", BO.user_id, stage.now)
    await do(erased, actions.Withdraw(()), None)

    waiting = await begun("waiting", Phase.MOVE, pace="days")
    stored = await stage.load(waiting)
    [other] = [seat for seat in stored.table.seats if seat != stored.table.waiting_for]
    # That the game waits is still to be told.
    await stage.act(waiting, actions.GoAway(), person_at(stored, other.holder))

    solo = await stage.open(channel=CHANNELS["solo"], pace="days")
    await stage.act(solo, actions.StartAlone("mixed"), ANN)
    await stage.play_until(solo, Phase.PERFORM)
    await stage.step(solo)
    await stage.play_until(solo, Phase.JUDGE)
    await stage.deliver(solo)

    together = await stage.load(await stage.open(channel=CHANNELS["together"]))
    await stage.act(together.id, actions.ChangeSetup(replace(together.table.setup, together=True)), ANN)
    await stage.act(together.id, actions.Join(), BO)
    await do(together.id, actions.Start(), ANN)

    moved = await stage.start(channel=CHANNEL - 1, pace="days")
    await stage.play_until(moved, Phase.JUDGE)
    await stage.deliver(moved)
    await stage.act(moved, actions.LoseChannel("purged", tell=False))
    await do(moved, actions.Resume(), ANN, venue=Venue(GUILD, CHANNELS["moved"]))

    await stage.stores.scores.of_month(GUILD, month_of(stage.now))
    await stage.stores.games.note_up(stage.now)


async def leave_owing(stage):
    """A game of which nothing was delivered, with a picture to post, as a sender that died left it."""
    game_id = await stage.start(BO, CY, channel=CHANNELS["owing"], pace="days")
    table = await stage.play_until(game_id, Phase.PERFORM)
    picture = BytesIO()
    Image.new("RGB", (8, 8), "orange").save(picture, "PNG")
    post = Post(text="Look!", filename="answer.png", picture=picture.getvalue())
    performer = person_at(await stage.load(game_id), table.waiting_for.holder)
    await stage.act(game_id, actions.Perform(table.prompt, "answered"), performer, posts=[post])
    await stage.act(game_id, actions.Offer(3), ANN, invitee=EVE)
    await stage.act(game_id, actions.LoseChannel("locked"))
    await stage.act(game_id, actions.Resume(), ANN)
    await stage.claim(game_id)


async def with_an_audience(stage):
    """Secret cards, a prompt that quotes one, laughs, a shown and a sealed extra answer and a rehearsal."""
    game_id = await stage.open(channel=CHANNELS["audience"], pace="days")
    await stage.act(game_id, actions.Join(), BO)
    cards = [Post(text=text, secret=True) for text in ("Moo", "Baa")]
    await stage.act(game_id, actions.SlipCards(2), BO, posts=cards)
    await stage.act(game_id, actions.Start(), ANN)
    for text in ("Shown", "Sealed"):
        table = await stage.play_until(game_id, Phase.PERFORM)
        await stage.act(
            game_id,
            actions.AnswerToo(table.open_activity.number, len(text)),
            EVE,
            posts=[Post(text=text)],
        )
        if text == "Shown":
            shown = (await stage.table(game_id)).open_activity.extras[0].post
            await stage.step(game_id)
            await stage.step(game_id)
    await stage.deliver(game_id)
    await stage.stores.posts.laugh(game_id, shown, ANN.user_id, stage.now)
    stored = await stage.act(game_id, actions.DrawAhead(), BO)
    card = stored.table.game.drawn_ahead["teal"]
    await stage.act(game_id, actions.Rehearse(card), BO, posts=[Post(text="Rehearsed")])
    await stage.stores.decks.add_card(
        GUILD, "Fælles", Card("activity", "Vink til {spiller}"), author=EVE.user_id
    )


async def in_a_thread(stage):
    """A named thread with a comment in it, words that were handed back, and a withdrawal yet to be shown."""
    game_id = await stage.open(channel=CHANNELS["thread"], pace="days", threads=True)
    await stage.act(game_id, actions.Join(), BO)
    await stage.deliver(game_id)
    await stage.act(game_id, actions.Start(), ANN)
    table = await stage.play_until(game_id, Phase.JUDGE)
    stored, answer = await stage.load(game_id), table.performance.post
    judge = person_at(stored, table.waiting_for.holder)
    await stage.act(game_id, actions.Comment(table.prompt), judge, posts=[Post(text="Bravo")])
    await stage.step(game_id)
    table = await stage.play_until(game_id, Phase.PERFORM)
    extra = actions.AnswerToo(table.open_activity.number, len("Barred"))
    stored = await stage.act(game_id, extra, EVE, posts=[Post(text="Barred")])
    [sealed] = stored.table.open_activity.extras
    await stage.act(game_id, actions.HandBack({sealed.post: sealed.who}, "barred"))
    await stage.deliver(game_id)
    await stage.act(game_id, actions.Withdraw((answer,)))


async def without_the_judge(stage):
    """A game that has gone on without its judge, who has been told, and a follower's first invitation."""
    game_id = await stage.start(BO, CY, channel=CHANNELS["substitute"], pace="days")
    await stage.stores.subscriptions.follow(game_id, EVE.user_id, "da", stage.now - timedelta(days=1))
    # So long ago that the judge may be passed over now, whatever their quiet hours.
    stage.now -= timedelta(hours=23)
    table = await stage.play_until(game_id, Phase.JUDGE)
    await stage.deliver(game_id)
    stage.now += timedelta(hours=23)
    third = person_at(await stage.load(game_id), table.holders[table.game.others[-1]])
    await stage.act(game_id, actions.GoOnWithout(table.prompt), third)
    await stage.deliver(game_id)
    stage.discord.users[EVE.user_id] = eve = User(EVE.user_id, EVE.name)
    eve.dm = stage.discord.add_channel(DM, eve.name, recipient=eve)
    stage.discord.guilds[0].users.append(eve)
    await deliver_for_real(stage, await stage.load(game_id), invitations=True)


async def a_series(stage):
    """A won game with late answers, a hidden one, a channel's digest and an encore; and its full rematch."""
    stage.now -= timedelta(hours=4)
    game_id = await stage.open(channel=CHANNELS["series"], pace="days", threads=True)
    for guest in (BO, CY):
        await stage.act(game_id, actions.Join(), guest)
    await stage.act(game_id, actions.SlipCards(1), BO, posts=[Post(text="Oink", secret=True)])
    await stage.deliver(game_id)
    await stage.act(game_id, actions.Start(), ANN)
    table = await stage.play_until(game_id, Phase.JUDGE)
    await stage.step(game_id)
    judge = person_at(await stage.load(game_id), table.waiting_for.holder)
    for person, text in ((EVE, "Late"), (judge, "Later")):
        late = actions.AnswerToo(table.open_activity.number, len(text))
        post = (await stage.act(game_id, late, person, posts=[Post(text=text)])).table.lowest_post
        await stage.deliver(game_id)
        if person == EVE:
            await stage.stores.posts.laugh(game_id, post, BO.user_id, stage.now)
    await stage.act(game_id, actions.Hide((table.performance.post,)))
    stage.now += timedelta(hours=4)
    await deliver_for_real(stage, await stage.load(game_id), invitations=True)

    while not table.ending:
        if not table.seat_of(1).rehearsal:
            card = (await stage.act(game_id, actions.DrawAhead(), ANN)).table.game.drawn_ahead["red"]
            await stage.act(game_id, actions.Rehearse(card, encore=True), ANN, posts=[Post(text="Encore")])
        table = await stage.step(game_id)
    await stage.deliver(game_id)
    rematch = await stage.open(
        channel=CHANNELS["regulars"], pace="days", rematch_of=await stage.load(game_id)
    )
    for guest in (BO, CY):
        await stage.act(rematch, actions.Join(), guest)
    await stage.deliver(rematch)


async def make(file):
    with TemporaryDirectory() as folder:
        async with backstage_at(f"sqlite:///{folder}/games.db", max_games_per_host=len(CHANNELS)) as stage:
            await fill(stage)
            await back_up(stage.database, Path(folder) / "backup")
        file.write_bytes((Path(folder) / "backup").read_bytes())


if __name__ == "__main__":
    target = FIXTURES / f"format-{int(sys.argv[1])}.sqlite"
    if target.exists():
        sys.exit(f"{target.name} exists. Take the next number; or if it is unreleased, delete it first.")
    asyncio.run(make(target))
