"""Things that happen at once, in one process and in two."""

import asyncio
from dataclasses import replace
from datetime import timedelta
from itertools import cycle

import pytest

from bot.decks.deck import MAX_CARDS, Card, Deck
from bot.engine.events import Graded, Rolled
from bot.engine.game import Phase
from bot.reports.tally import month_of
from bot.storage.game_store import RematchExists
from bot.storage.records import Post
from bot.storage.subscription_store import CHANNEL as OF_CHANNEL
from bot.table import actions
from bot.table.events import Revealed, StoodIn
from bot.table.refusals import Refusal, Refused
from tests.support.backstage import ANN, BO, CHANNEL, CY, EVE, GUILD
from tests.support.databases import needs_postgres

# A race that never takes place fails, rather than hang.
GIVE_UP_SECONDS = 30
# On PostgreSQL one process has several connections, and races with itself as two would.
pytestmark = pytest.mark.parametrize(
    ("url", "processes"),
    [("sqlite", 1), ("sqlite", 2), pytest.param("postgres", 2, marks=needs_postgres)],
    indirect=["url"],
)


@pytest.fixture
def rival(processes, stage, other):
    return stage if processes == 1 else other


def meet_before_saving(stages, count, first=None):
    """Hold the first `count` saves until all have decided on the same version. `first` picks the winner."""
    everyone, winner_done, held = asyncio.Barrier(count), asyncio.Event(), []
    for store in {stage.stores.games for stage in stages}:

        async def save(stored, change, claim, save=store.save):
            if len(held) < count:
                held.append(stored.version)
                await asyncio.wait_for(everyone.wait(), GIVE_UP_SECONDS)
                assert len(set(held)) == 1
                if first and not first(change):
                    await asyncio.wait_for(winner_done.wait(), GIVE_UP_SECONDS)
            saved = await save(stored, change, claim)
            winner_done.set()
            return saved

        store.save = save


async def outcomes(*calls):
    """Each call's refusal, or None. Any other error is raised."""

    async def outcome(ctx):
        try:
            await ctx
        except Refused as refused:
            return refused.reason

    return await asyncio.gather(*map(outcome, calls))


def count_of(kind, events):
    return sum(isinstance(event, kind) for event in events)


async def test_of_many_taps_on_one_prompt_one_takes_effect(stage, rival):
    game_id = await stage.start()
    await stage.deliver(game_id)
    before = await stage.load(game_id)
    meet_before_saving([stage, rival], 6)
    taps = (own.act(game_id, actions.Roll(before.table.prompt), ANN) for own in [stage, rival] * 3)
    results = await outcomes(*taps)
    assert (results.count(None), results.count(Refusal.STALE)) == (1, 5)
    assert (await stage.load(game_id)).version == before.version + 1
    assert count_of(Rolled, await stage.stores.games.events(game_id)) == 1
    assert len(await stage.stores.outbox.owed(game_id)) == 1


async def at_its_deadline(stage, rival):
    """A game of three whose reminder has gone out, so that its deadline is all that is due."""
    game_id = await stage.start(BO, CY)
    await stage.deliver(game_id)
    stage.now = (await stage.table(game_id)).clock.reminder_at
    await stage.act(game_id, actions.Tick())
    await stage.deliver(game_id)
    stored = await stage.load(game_id)
    stage.now = rival.now = stored.table.clock.deadline
    return stored


@pytest.mark.parametrize("winner", ["tap", "time-out", "either"])
async def test_of_a_tap_and_the_time_out_one_takes_effect(stage, rival, winner):
    before = await at_its_deadline(stage, rival)
    game_id = before.id

    def first(change):
        return bool(count_of(StoodIn, change.decision.events)) == (winner == "time-out")

    meet_before_saving([stage, rival], 2, None if winner == "either" else first)
    tap, tick = await outcomes(
        stage.act(game_id, actions.Roll(before.table.prompt), ANN), rival.act(game_id, actions.Tick())
    )
    events = await stage.stores.games.events(game_id)
    assert (tap, count_of(StoodIn, events)) in {
        "tap": [(None, 0)],
        "time-out": [(Refusal.STALE, 1)],
        "either": [(None, 0), (Refusal.STALE, 1)],
    }[winner]
    assert tick is None
    assert count_of(Rolled, events) == 1
    assert (await stage.load(game_id)).version == before.version + 1


async def test_a_deadline_that_two_sweeps_find_fires_once(stage, rival):
    game_id = (await at_its_deadline(stage, rival)).id
    meet_before_saving([stage, rival], 2)
    await asyncio.gather(stage.act(game_id, actions.Tick()), rival.act(game_id, actions.Tick()))
    assert count_of(StoodIn, await stage.stores.games.events(game_id)) == 1


async def test_people_who_join_at_once_each_get_a_seat_of_their_own(stage, rival):
    game_id = await stage.open()
    meet_before_saving([stage, rival], 3)
    joins = (own.act(game_id, actions.Join(), who) for own, who in [(stage, BO), (rival, CY), (rival, EVE)])
    await asyncio.gather(*joins)
    stored = await stage.load(game_id)
    seated = {stored.user_of(seat.holder) for seat in stored.table.seats}
    assert seated == {person.user_id for person in (ANN, BO, CY, EVE)}
    assert len(stored.table.holders) == 4


async def test_fifty_laughs_at_once_lose_no_count(stage, rival):
    game_id = await stage.start()
    performance = (await stage.play_until(game_id, Phase.JUDGE)).performance

    async def tap(user_ids):
        return await asyncio.gather(
            *(
                own.stores.posts.laugh(game_id, performance.post, user_id, stage.now)
                for own, user_id in zip(cycle([stage, rival]), user_ids)
            )
        )

    async def counts():
        posts = await stage.stores.posts.of_game(game_id)
        return posts[performance.post].laughs, (await stage.load(game_id)).participants[
            performance.who
        ].laughs

    assert (await tap(range(1, 51)), await counts()) == ([True] * 50, (50, 50))
    # One person's four taps at once take turns, so they end where they began.
    assert (sorted(await tap([51] * 4)), await counts()) == ([False, False, True, True], (50, 50))


@pytest.mark.parametrize("winner", ["extra answer", "grade"])
async def test_an_extra_answer_that_races_the_grade_is_shown_once(stage, rival, winner):
    game_id = await stage.start()
    table = await stage.play_until(game_id, Phase.JUDGE)
    extra = actions.AnswerToo(table.open_activity.number, len("Eve's joke"))

    def first(change):
        return bool(count_of(Graded, change.decision.events)) == (winner == "grade")

    meet_before_saving([stage, rival], 2, first)
    await asyncio.gather(stage.step(game_id), rival.act(game_id, extra, EVE, posts=[Post(text="Eve's joke")]))
    await stage.deliver(game_id)
    told = [type(e) for e in await stage.stores.games.events(game_id) if isinstance(e, Graded | Revealed)]
    assert told == ([Graded, Revealed] if winner == "grade" else [Revealed, Graded])
    assert sum(message.text.count("Eve's joke") for message in stage.discord.messages.values()) == 1


async def test_two_taps_on_rematch_open_one_game(stage, rival):
    earlier = await stage.act(await stage.start(), actions.Stop(), ANN)
    results = await asyncio.gather(
        stage.open(ANN, rematch_of=earlier), rival.open(BO, rematch_of=earlier), return_exceptions=True
    )
    [opened] = [result for result in results if isinstance(result, int)]
    assert [result.game_id for result in results if isinstance(result, RematchExists)] == [opened]


async def test_a_deck_import_the_sweep_and_twenty_taps_all_succeed(stage, rival):
    hosts = [replace(ANN, user_id=number) for number in range(1, 21)]
    started = [await stage.load(await stage.start(host=host)) for host in hosts]
    deck = Deck(tuple(Card("activity", f"{number} {'x' * 400}") for number in range(MAX_CARDS)))

    async def import_deck():
        token = await rival.stores.decks.save_draft(GUILD, "Ours", deck, rival.now)
        await rival.stores.decks.settle_draft(GUILD, token, keep=True)

    taps = (
        own.act(stored.id, actions.Roll(stored.table.prompt), host)
        for own, stored, host in zip([stage, rival] * 10, started, hosts, strict=True)
    )
    _, (unsent, _), *_ = await asyncio.gather(import_deck(), stage.stores.outbox.work(stage.now), *taps)
    assert sorted(unsent) == sorted(stored.id for stored in started)
    assert await stage.stores.decks.load(GUILD, "Ours") == deck
    for stored in started:
        assert (await stage.load(stored.id)).version == stored.version + 1


async def test_cards_added_at_once_are_all_kept(stage, rival):
    cards = [Card("activity", f"Card {number}") for number in range(6)]
    await asyncio.gather(
        *(
            own.stores.decks.add_card(GUILD, "Ours", card)
            for own, card in zip([stage, rival] * 3, cards, strict=True)
        )
    )
    assert set((await stage.stores.decks.load(GUILD, "Ours")).cards) == set(cards)


async def test_sums_that_are_asked_for_at_once_count_a_game_once(stage, rival):
    await stage.play_until(await stage.start(pace="days"))
    months = await asyncio.gather(
        *(own.stores.scores.of_month(GUILD, month_of(stage.now)) for own in [stage, rival] * 3)
    )
    assert [[score.wins for score in month] for month in months] == [[1]] * 6


async def test_of_two_games_that_want_a_channels_digest_one_gets_it(stage, rival):
    wanting = [await stage.stores.subscriptions.of_person(await stage.start(), OF_CHANNEL) for _ in range(2)]
    moments = await asyncio.gather(
        *(
            own.stores.subscriptions.take_channel(subscription, GUILD, CHANNEL, stage.now)
            for own, subscription in zip([stage, rival], wanting, strict=True)
        )
    )
    assert sorted(moments) == [stage.now, stage.now + timedelta(days=1)]
