"""Fresh texts for the grades, and who the activities name."""

from collections import Counter

import pytest

from bot.decks.builtin import builtin_deck
from bot.decks.card_set import CardSet
from bot.engine.events import ActivityDrawn, Graded
from bot.engine.game import Phase
from bot.table import actions
from bot.table.state import cast_key
from tests.bot.table.slow_game import ANN, BO, CY, SlowGame, deck_of
from tests.support.positions import CARDS


def test_the_text_in_the_hand_is_the_one_read_and_its_card_comes_round_with_another():
    sitting, read = SlowGame(6), []
    while not sitting.table.ending:
        judging, held = sitting.game.phase is Phase.JUDGE, sitting.table.wordings
        events = sitting.step().events
        if judging:
            [graded] = (event for event in events if isinstance(event, Graded))
            now = sitting.table.wordings
            assert graded.wording == held[graded.card.id] in CARDS.wordings[graded.card.grade]
            assert [card for card in held if held[card] != now[card]] == [graded.card.id]
            assert len(set(now.values())) == len(CARDS.grades)
            read.append(graded.wording)
    assert len(read) == len(set(read)) > 10


def test_a_deck_without_spare_texts_keeps_each_text_on_its_card():
    sitting = SlowGame(variant=1, cards=deck_of("Sing"))
    sitting.step()
    assert sitting.all(Graded)[0].wording is None


def share_of_repeats(cards, variant, seed):
    """Over five games of four, with the server remembering what it has heard."""
    heard, read, repeats = {}, 0, 0
    for number in range(1, 6):
        sitting = SlowGame(4, variant=variant, cards=cards, seed=5 * seed + number, rolls=(), last_seen=heard)
        while not sitting.table.ending:
            sitting.step()
        texts = [graded.wording for graded in sitting.all(Graded)]
        read, repeats = read + len(texts), repeats + sum(text in heard for text in texts)
        heard = heard | dict.fromkeys(texts, number)
    return repeats / read


@pytest.mark.parametrize(("language", "variant"), [("da", 2), ("en", 1)])
def test_over_five_games_of_four_under_a_twentieth_of_the_grades_repeat_a_text(language, variant):
    cards = CardSet(builtin_deck("mixed", language))
    assert sum(share_of_repeats(cards, variant, seed) for seed in range(3)) / 3 < 0.05


def named(sitting):
    """For each activity so far: its performer, its {player} and its {judge}."""
    table = sitting.table
    return [
        (table.holders[drawn.player], *table.casts[cast_key(drawn.card, drawn.player)])
        for drawn in sitting.all(ActivityDrawn)
    ]


def test_a_card_names_another_player_and_everyone_about_as_often():
    sitting = SlowGame(4, variant=1, cards=deck_of(*(f"Praise {{player}} {n}" for n in range(60))))
    while not sitting.table.ending:
        sitting.step()
    times = Counter(player for _, player, _ in named(sitting))
    assert all(performer != player for performer, player, _ in named(sitting))
    assert len(times) == 4 and max(times.values()) - min(times.values()) <= 2


def test_the_first_card_names_any_of_the_others_and_the_judge_is_the_next_player():
    cards = deck_of("Praise {player}")
    casts = Counter(named(SlowGame(cards=cards, seed=seed))[0] for seed in range(40))
    assert set(casts) == {(ANN, BO, CY), (ANN, CY, CY)} and min(casts.values()) >= 12


def test_a_card_with_both_names_names_two_people():
    cards = deck_of("How did {player} and {judge} meet?")
    assert {named(SlowGame(cards=cards, seed=seed))[0] for seed in range(10)} == {(ANN, BO, CY)}


@pytest.mark.parametrize("seed", range(5))
def test_a_card_names_those_who_are_there(seed):
    sitting = SlowGame(4, cards=deck_of(*["How did {player} and {judge} meet?"] * 2), seed=seed)
    absent, judge, player = (sitting.table.holders[colour] for colour in sitting.game.others)
    sitting.do(absent, actions.GoAway())
    sitting.reply(actions.Swap)
    assert named(sitting)[-1] == (ANN, player, judge)


@pytest.mark.parametrize("seed", range(3))
def test_a_rehearsed_card_names_the_same_player_when_it_is_shown(seed):
    sitting = SlowGame(6, variant=1, cards=deck_of("Praise {player}", "Toast {player}"), seed=seed)
    colour = sitting.game.left
    key = cast_key(sitting.rehearse(sitting.table.holders[colour]), colour)
    cast = sitting.table.casts[key]
    sitting.reply(actions.Perform, "done", rolls=[3])
    assert named(sitting)[1][1:] == cast
