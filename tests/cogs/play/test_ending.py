"""The diploma, Rematch, Replay and statistics."""

from io import BytesIO
from statistics import fmean

from PIL import Image

from tests.cogs.steps import walkover


def grades(events, **who):
    return [
        int(event.card.grade)
        for event in events
        if event.kind == "graded" and all(getattr(event, role) == colour for role, colour in who.items())
    ]


async def test_a_whole_game_is_remembered_in_its_diploma_its_replay_and_the_statistics(party, real_pictures):
    assert "No finished games" in party.replies(await party.slash(party.ann, "stats"))[-1].text
    await party.start()
    await party.play_until(answer="Tada")
    events = await party.bot.stores.games.events(party.game_id)
    the_diploma_has_a_text_twin_with_averages_judges_and_the_best_performance(party, events)
    await replay_posts_one_gif_of_the_whole_game(party, events)
    await stats_count_this_servers_finished_games(party, events)


def the_diploma_has_a_text_twin_with_averages_judges_and_the_best_performance(party, events):
    results, names = party.last, {"red": "🔴 **Ann**", "teal": "💧 **Bo**"}
    assert Image.open(BytesIO(results.file())).format == "PNG" and "Ann" in results.pictures[0]["description"]
    assert f"1\\. {names[events[-1].winner]} · 3 in the goal" in results.text
    for colour, name in names.items():
        row = next(line for line in results.text.split("\n") if name in line)
        assert row.endswith(f"average {fmean(grades(events, player=colour)):.1f}")
    top = max(names, key=lambda colour: fmean(grades(events, player=colour)))
    assert f"Top of the class: {names[top]}" in results.text and " judge: " in results.text
    said = party.said(party.thread)
    linked = next(number for number, message in enumerate(said) if f"/{message.id})" in results.text)
    assert "Tada" in said[linked].text and f"## Grade {max(grades(events))}" in said[linked + 1].text


async def replay_posts_one_gif_of_the_whole_game(party, events):
    results = party.last
    for member in (party.ann, party.bo):
        party.tap_without_waiting(member, results, results.id_of("replay"))
    await party.env.settle()
    *_, before, replay = party.said(party.thread)
    gif = Image.open(BytesIO(replay.file()))
    assert before.id == results.id and results.actions == ["rematch", "yearbook"]
    assert (gif.format, gif.width) == ("GIF", 480) and len(replay.file()) <= 5_000_000
    assert gif.n_frames > sum(event.kind == "rolled" for event in events)


async def stats_count_this_servers_finished_games(party, events):
    await party.start()
    text = party.replies(await party.slash(party.eve, "stats", player=party.ann))[-1].text
    assert f"1 game, {int(events[-1].winner == 'red')} won" in text
    assert f"Average grade **{fmean(grades(events, player='red')):.1f}**" in text
    assert f"Gives **{fmean(grades(events, judge='red')):.1f}**" in text
    elsewhere = party.env.create_guild()
    ann = elsewhere.add_member(party.ann.user)
    result = await party.slash(ann, "stats", elsewhere.create_text_channel("general"))
    assert "No finished games" in party.replies(result)[-1].text


async def test_rematch_opens_one_lobby_and_later_taps_join_it(party):
    await party.start(variant=1, language="da")
    results = await walkover(party)
    await party.click(party.bo, results, "rematch")
    await party.click(party.ann, results, "rematch")
    [lobby] = [message for message in party.said(party.thread) if "start" in message.actions]
    assert "Revanchen" in lobby.text and "**Bo** · rød · vært" in lobby.text and "**Ann**" in lobby.text
    await party.click(party.bo, lobby, "start")
    assert "Så er vi i gang" in party.news
