"""What computers write, and trying the game alone with them."""

import pytest

from bot.decks.builtin import builtin_deck, computer_answers
from bot.decks.card_set import CardSet
from bot.i18n import LANGUAGES, Texts
from bot.table import actions
from bot.table.draft import NOBODY
from bot.table.events import Performed, Revealed
from bot.table.notices import Returned
from bot.table.refusals import Refusal
from tests.bot.table.slow_game import ANN, BO, EVE, SlowGame, deck_of


def played_out(*people, **options):
    sitting = SlowGame(*people, **options)
    while not sitting.table.ending:
        sitting.step()
    return sitting


def by_computers(sitting):
    performances = [each for each in sitting.all(Performed) if each.who < 0]
    assert performances
    return performances


def me_toos(sitting):
    return [(shown.card, extra) for shown in sitting.all(Revealed) for extra in shown.extras if extra.who < 0]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_computer_performs_the_answer_that_was_written_for_its_card(language):
    cards = CardSet(builtin_deck("mixed", language))
    sitting = played_out(1, computers=2, cards=cards, language=language)
    for performance in by_computers(sitting):
        answer = computer_answers(language)[cards.texts[performance.card]]
        assert sitting.computer_posts[performance.post] == (performance.who, answer)
        assert performance.has_post and not performance.by_person


@pytest.mark.parametrize("language", LANGUAGES)
def test_for_a_card_with_no_answer_it_makes_an_excuse_but_never_as_a_me_too(language):
    sitting = played_out(1, computers=2, cards=deck_of("Ours", "Ours too"), language=language)
    assert set(sitting.computer_posts) == {each.post for each in by_computers(sitting)}
    excuses = Texts(language)("computer-excuses").splitlines()
    assert {text for _, text in sitting.computer_posts.values()} <= set(excuses) and all(excuses)
    assert not me_toos(sitting)


@pytest.mark.parametrize(("people", "answers_each"), [(1, 1), (2, 1), (3, 0)])
def test_one_computer_answers_each_card_of_a_person_at_a_table_of_one_or_two(people, answers_each):
    sitting = played_out(people, computers=2)
    theirs = [each.card for each in sitting.all(Performed) if each.by_person]
    assert theirs and [card for card, _ in me_toos(sitting)] == theirs * answers_each
    for card, extra in me_toos(sitting):
        answer = computer_answers("en")[sitting.context.cards.texts[card]]
        assert (sitting.computer_posts[extra.post], extra.length) == ((extra.who, answer), len(answer))


def test_a_computers_me_too_is_sealed_while_a_person_judges():
    sitting = SlowGame(2, computers=1)
    while not any(map(sitting.table.is_judging, (ANN, BO))) or sitting.table.performance.who < 0:
        sitting.step()
    [sealed] = sitting.table.open_activity.extras
    assert sealed not in [extra for _, extra in me_toos(sitting)]
    assert sitting.step().events[0].extras == (sealed,)


def test_what_a_computer_wrote_is_handed_back_to_nobody():
    sitting = SlowGame(1, computers=1)
    sitting.step()
    post, (who, _) = next(iter(sitting.computer_posts.items()))
    sitting.do(NOBODY, actions.HandBack({post: who}, "refused"))
    assert not sitting.all(Returned)


def test_trying_it_alone_seats_two_computers_and_starts_with_the_deck_that_is_named():
    sitting = SlowGame(1, started=False, together=True)
    sitting.do(ANN, actions.StartAlone("typing"))
    table = sitting.table
    assert sorted(table.holders.values()) == [-2, -1, ANN] and table.is_solo and table.waits_for(ANN)
    assert (table.setup.deck, table.setup.together) == ("typing", False)
    assert sitting.refusal(ANN, actions.StartAlone("typing")) is Refusal.STARTED


@pytest.mark.parametrize(
    ("people", "computers", "who", "refusal"),
    [(1, 0, EVE, Refusal.HOST_STARTS), (2, 0, ANN, Refusal.NOT_ALONE), (1, 1, ANN, Refusal.NOT_ALONE)],
)
def test_only_a_host_with_the_only_seat_can_try_it_alone(people, computers, who, refusal):
    sitting = SlowGame(people, computers=computers, started=False)
    assert sitting.refusal(who, actions.StartAlone("mixed")) is refusal
