"""The diploma, Rematch, Replay and statistics."""

import re
from io import BytesIO
from statistics import fmean

from PIL import Image

from tests.cogs.steps import diploma_message, walkover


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
    the_diplomas_alt_text_has_the_averages_judges_and_the_best_performance(party, events)
    await replay_posts_one_gif_of_the_whole_game(party, events)
    await stats_count_this_servers_finished_games(party, events)


def the_diplomas_alt_text_has_the_averages_judges_and_the_best_performance(party, events):
    results, names = diploma_message(party), {"red": "Ann", "teal": "Bo"}
    words = results.pictures[0]["description"]
    assert Image.open(BytesIO(results.file())).format == "PNG"
    assert f"1. {names[events[-1].winner]}, 3 in the goal" in words
    averages = {name: fmean(grades(events, player=colour)) for colour, name in names.items()}
    for name, average in averages.items():
        assert re.search(rf"{name}, \d in the goal, average {average:.1f}\.", words)
    assert f"Top of the class: {max(averages, key=averages.get)}" in words and " judge: " in words
    assert re.search(rf"Best performance: \w+\. \D*{max(grades(events))}\b", words)


async def replay_posts_one_gif_of_the_whole_game(party, events):
    results = party.last
    for member in (party.ann, party.bo):
        party.tap_without_waiting(member, results, results.id_of("replay"))
    await party.env.settle()
    *_, before, replay = party.said(party.thread)
    gif = Image.open(BytesIO(replay.file()))
    assert before.id == results.id and results.actions == ["rematch", "leaderboard", "yearbook"]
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
    assert "Revanchen" in lobby.text and "**Bo** trykker Start" in lobby.text and "**Ann**" in lobby.text
    await party.click(party.bo, lobby, "start")
    assert "Så er vi i gang" in party.news
