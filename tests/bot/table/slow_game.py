"""A game over days on the table alone, for up to six people."""

from dataclasses import replace

import pytest

from bot.boards.loading import load_board
from bot.decks.card_set import CardSet
from bot.decks.deck import Card, Deck
from bot.engine.game import Phase
from bot.engine.strategy import best_move
from bot.engine.variant import Variant
from bot.table import actions
from bot.table.decide import decide
from bot.table.draft import NOBODY, Context
from bot.table.lobby import open_lobby
from bot.table.refusals import Refused
from bot.table.state import Setup
from tests.support.party import Loaded
from tests.support.positions import CARDS, HOUR, NOON, three

ANN, BO, CY, EVE = 1, 2, 3, 9


def deck_of(*activities, grades=18, effect="0"):
    return CardSet(
        Deck(
            (*(Card("activity", text) for text in activities), *[Card("grade", "Fine", "7", effect)] * grades)
        )
    )


class SlowGame:
    """Ann begins. With three players Cy is next, and then Bo. A 3 from the start lands on an activity."""

    def __init__(
        self,
        players=3,
        *,
        variant=2,
        cards=CARDS,
        rolls=(3,),
        seed=1,
        limit=24 * HOUR,
        pace="days",
        computers=0,
        together=False,
        language="en",
        started=True,
        **context,
    ):
        setup = Setup(
            Variant(variant), load_board("short"), pace, language, limit, "mixed", together=together
        )
        self.table = open_lobby(setup, len(cards.grades), NOON)
        self.context = Context(NOON, Loaded(seed), cards, **context)
        self.events, self.notices, self.computer_posts = [], [], {}
        for guest in range(2, players + 1):
            self.do(guest, actions.Join())
        for _ in range(computers):
            self.do(ANN, actions.AddComputer())
        self.do(ANN, actions.ClaimYoungest())
        if started:
            self.do(ANN, actions.Start(), rolls)

    @property
    def game(self):
        return self.table.game

    def do(self, actor, action, rolls=()):
        self.context.rng.rolls = list(rolls)
        decision = decide(self.table, action, replace(self.context, actor=actor))
        self.table = decision.table
        self.events += decision.events
        self.notices += decision.notices
        self.computer_posts |= decision.computer_posts
        return decision

    def refusal(self, actor, action):
        with pytest.raises(Refused) as refused:
            self.do(actor, action)
        return refused.value.reason

    def put(self, phase, roll=1, **pieces):
        """Make it Ann's turn, in this phase and with these pieces."""
        pieces = self.game.pieces | {colour: three(*places) for colour, places in pieces.items()}
        game = replace(self.game, pieces=pieces, phase=phase, player="red", roll=roll, piece=1)
        self.table = replace(self.table, game=game)

    def reply(self, kind, *arguments, rolls=()):
        return self.do(self.table.waiting_for.holder, kind(self.table.prompt, *arguments), rolls)

    def step(self, rolls=()):
        """A roll, a good move, an answer, or any card."""
        match self.game.phase:
            case Phase.ROLL:
                return self.reply(actions.Roll, rolls=rolls)
            case Phase.MOVE:
                return self.reply(actions.MovePiece, best_move(self.game).piece, rolls=rolls)
            case Phase.PERFORM:
                return self.reply(actions.Perform, "answered", rolls=rolls)
        card = self.context.rng.choice(self.game.hands[self.game.waiting_for])
        return self.reply(actions.GiveGrade, card.id, rolls=rolls)

    def rehearse(self, who, encore=False):
        """Returns the card."""
        self.do(who, actions.DrawAhead())
        card = self.game.drawn_ahead[self.table.seat_of(who).colour]
        self.do(who, actions.Rehearse(card, encore))
        return card

    def wait(self, duration, rolls=()):
        """Everything that falls due is seen to on time."""
        end = self.context.now + duration
        while self.table.due_at and self.table.due_at <= end:
            self.context = replace(self.context, now=max(self.table.due_at, self.context.now))
            self.do(NOBODY, actions.Tick(), rolls)
        self.context = replace(self.context, now=end)

    def jump(self, duration):
        """Time passes, and nothing is seen to."""
        self.context = replace(self.context, now=self.context.now + duration)

    def be_off(self, duration):
        """The bot is off for so long, and notices that when it is back."""
        since = self.context.now
        self.jump(duration)
        return self.do(NOBODY, actions.HeldUp(since))

    def win(self):
        """Ann takes her last piece home."""
        self.put(Phase.MOVE, roll=3, red=[31, "goal", "goal"])
        return self.reply(actions.MovePiece, 1)

    def all(self, kind):
        return [entry for entry in (*self.events, *self.notices) if isinstance(entry, kind)]
