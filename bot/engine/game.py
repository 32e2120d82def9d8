"""A game, and the steps that lead from one state of it to the next."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from random import Random
from typing import TypeVar

from bot.engine import moves
from bot.engine.board import COLOURS, GOAL, START, Board, Place
from bot.engine.cards import HAND_SIZE, GradeCard
from bot.engine.events import ActivityDrawn, Dealt, Graded, Moved, Passed, Rolled, RuleEvent, Won
from bot.engine.moves import Move, Options, Pieces
from bot.engine.variant import Variant

MIN_PLAYERS, MAX_PLAYERS = 2, len(COLOURS)
PIECES = 3
T = TypeVar("T")


class Phase(StrEnum):
    ROLL = "roll"
    MOVE = "move"
    PERFORM = "perform"
    JUDGE = "judge"
    OVER = "over"


class Foul(StrEnum):
    PLAYER_COUNT = "player-count"
    DECK_TOO_SMALL = "deck-too-small"
    WRONG_PHASE = "wrong-phase"
    NO_SUCH_ROLL = "no-such-roll"
    ILLEGAL_MOVE = "illegal-move"
    NOT_IN_HAND = "not-in-hand"
    NO_CARD_TO_SPARE = "no-card-to-spare"


class RuleError(Exception):
    def __init__(self, foul: Foul) -> None:
        super().__init__(foul)
        self.foul = foul


@dataclass(frozen=True)
class Game:
    board: Board
    variant: Variant
    order: tuple[str, ...]
    pieces: Pieces
    # Top card first. An activity stays on top while it is performed and judged.
    activities: tuple[str, ...]
    grades: tuple[GradeCard, ...]
    hands: Mapping[str, tuple[GradeCard, ...]]
    # Whose turn it is; in the end, the winner.
    player: str
    phase: Phase = Phase.ROLL
    roll: int = 0
    # The piece that landed on an activity field.
    piece: int = 0
    # By colour: an activity that has been drawn ahead, and is out of the pile.
    drawn_ahead: Mapping[str, str] = field(default_factory=dict)
    # Who judges this performance in place of the player on the left, who is not there.
    substitute: str | None = None

    @property
    def left(self) -> str:
        """The player on the left: the judge, and the next to play."""
        return self.order[(self.order.index(self.player) + 1) % len(self.order)]

    @property
    def waiting_for(self) -> str:
        return (self.substitute or self.left) if self.phase is Phase.JUDGE else self.player

    @property
    def others(self) -> tuple[str, ...]:
        """The other players, clockwise from the one whose turn it is."""
        here = self.order.index(self.player)
        return *self.order[here + 1 :], *self.order[:here]

    @cached_property
    def options(self) -> Options:
        if self.phase is not Phase.MOVE:
            return Options((), ())
        return moves.options(self.board, self.pieces, self.player, self.roll)

    def grade_move(self, card: GradeCard) -> Move:
        return moves.grade_move(self.board, self.pieces, self.player, self.piece, card.effect)

    def wins(self, move: Move) -> bool:
        return all(place == GOAL for place in moves.after(self.pieces, self.player, move)[self.player])


Step = tuple[Game, tuple[RuleEvent, ...]]


def players_served(grade_cards: int) -> int:
    """How many can be dealt a hand in variant 2."""
    return min(MAX_PLAYERS, grade_cards // HAND_SIZE)


def begin(
    board: Board,
    variant: Variant,
    colours: Sequence[str],
    youngest: str,
    activities: Sequence[str],
    grades: Sequence[GradeCard],
    rng: Random,
    last_seen: Mapping[str, float] | None = None,
) -> Step:
    """Set the table. Activities in `last_seen` go under the rest, the most recent at the bottom."""
    circle = [colour for colour in COLOURS if colour in colours]
    if len(circle) != len(colours) or len(circle) < MIN_PLAYERS:
        raise RuleError(Foul.PLAYER_COUNT)
    if not activities or not grades or not variant.can_deal(len(grades), len(circle)):
        raise RuleError(Foul.DECK_TOO_SMALL)
    first = circle.index(youngest)
    order = (*circle[first:], *circle[:first])
    seen = last_seen or {}
    activity_pile = sorted(rng.sample(activities, len(activities)), key=lambda card: seen.get(card, 0))
    pile = tuple(rng.sample(grades, len(grades)))
    hands = {}
    if variant.has_hands:
        for colour in order:
            hands[colour], pile = pile[:HAND_SIZE], pile[HAND_SIZE:]
    game = Game(board, variant, order, starting_pieces(order), tuple(activity_pile), pile, hands, youngest)
    return game, tuple(Dealt(colour, tuple(card.id for card in hand)) for colour, hand in hands.items())


def starting_pieces(colours: Sequence[str]) -> Pieces:
    on_start: list[Place] = [START]
    return dict.fromkeys(colours, tuple(on_start * PIECES))


def roll(game: Game, pips: int) -> Step:
    """Take a roll of the die. With no legal move the player passes."""
    _expect(game, Phase.ROLL)
    if not 1 <= pips <= 6:
        raise RuleError(Foul.NO_SUCH_ROLL)
    game = replace(game, phase=Phase.MOVE, roll=pips)
    rolled = Rolled(game.player, pips)
    if game.options.moves:
        return game, (rolled,)
    return _next_turn(game), (rolled, Passed(game.player, pips))


def move(game: Game, piece: int, *, draws: bool = True) -> Step:
    """Move a piece. On an activity field its player `draws` a card, unless they are not there."""
    _expect(game, Phase.MOVE)
    chosen = next((option for option in game.options.moves if option.piece == piece), None)
    if chosen is None:
        raise RuleError(Foul.ILLEGAL_MOVE)
    moved = Moved(game.player, chosen)
    if not (draws and game.board.is_activity(chosen.to)):
        return _end_turn(game, chosen, moved)
    game = replace(
        game, pieces=moves.after(game.pieces, game.player, chosen), phase=Phase.PERFORM, piece=piece
    )
    if held := game.drawn_ahead.get(game.player):
        game = replace(
            game, activities=(held, *game.activities), drawn_ahead=_without(game.drawn_ahead, game.player)
        )
    return game, (moved, ActivityDrawn(game.player, game.activities[0]))


def pass_turn(game: Game) -> Step:
    """Leave a roll unused, as a stand-in does rather than win."""
    _expect(game, Phase.MOVE)
    return _next_turn(game), (Passed(game.player, game.roll),)


def draw_ahead(game: Game, colour: str) -> Game:
    """Take a player's next activity off the pile now. Asking again gives the same card."""
    if colour in game.drawn_ahead:
        return game
    # The pile keeps one card for whoever lands without having drawn ahead.
    if len(game.activities) < 2:
        raise RuleError(Foul.NO_CARD_TO_SPARE)
    pile = list(game.activities)
    card = pile.pop(1 if game.phase in (Phase.PERFORM, Phase.JUDGE) else 0)
    return replace(game, activities=tuple(pile), drawn_ahead={**game.drawn_ahead, colour: card})


def put_back(game: Game, colour: str) -> Game:
    """The activity that a player has drawn ahead, if any, goes under the pile."""
    held = (game.drawn_ahead[colour],) if colour in game.drawn_ahead else ()
    return replace(game, activities=(*game.activities, *held), drawn_ahead=_without(game.drawn_ahead, colour))


def draw_another(game: Game) -> Step:
    _expect(game, Phase.PERFORM)
    game = replace(game, activities=_top_to_bottom(game.activities))
    return game, (ActivityDrawn(game.player, game.activities[0]),)


def drop_activity(game: Game) -> Step:
    """The performer is not there: the card goes under the pile, and there is no grade."""
    _expect(game, Phase.PERFORM)
    return _next_turn(replace(game, activities=_top_to_bottom(game.activities))), ()


def finish_activity(game: Game, absent: Collection[str] = ()) -> Step:
    """End the performance. Variant 2 asks the judge.

    In variant 1 the top grade card is read out, by the next player who is not `absent` if there is one.
    """
    _expect(game, Phase.PERFORM)
    if game.variant.has_hands:
        return replace(game, phase=Phase.JUDGE), ()
    reader = next((colour for colour in game.others if colour not in absent), None)
    after = replace(game, grades=_top_to_bottom(game.grades), substitute=reader)
    return _grade(after, game.grades[0])


def judge(game: Game, card_id: str) -> Step:
    """The judge reads out a card from their hand, puts it under the pile and draws a new one."""
    _expect(game, Phase.JUDGE)
    colour = game.waiting_for
    card = next((card for card in game.hands[colour] if card.id == card_id), None)
    if card is None:
        raise RuleError(Foul.NOT_IN_HAND)
    drawn, *pile = (*game.grades, card)
    hands = {**game.hands, colour: (*(kept for kept in game.hands[colour] if kept != card), drawn)}
    return _grade(replace(game, grades=tuple(pile), hands=hands), card, Dealt(colour, (drawn.id,)))


def judge_instead(game: Game, colour: str) -> Step:
    """Have another player judge from their own hand, since the judge is not there."""
    _expect(game, Phase.JUDGE)
    return replace(game, substitute=colour), ()


def withdraw(game: Game, colour: str) -> Game:
    """A player leaves: their pieces come off and their cards go under the piles."""
    game = put_back(game, colour)
    if colour == game.player:
        if game.phase in (Phase.PERFORM, Phase.JUDGE):
            game = replace(game, activities=_top_to_bottom(game.activities))
        game = _next_turn(game)
    return replace(
        game,
        order=tuple(other for other in game.order if other != colour),
        pieces=_without(game.pieces, colour),
        grades=(*game.grades, *game.hands.get(colour, ())),
        hands=_without(game.hands, colour),
        substitute=None if game.substitute == colour else game.substitute,
    )


def _grade(game: Game, card: GradeCard, *then: RuleEvent) -> Step:
    effect = game.grade_move(card)
    graded = Graded(game.player, game.substitute or game.left, card, effect)
    return _end_turn(replace(game, activities=_top_to_bottom(game.activities)), effect, graded, *then)


def _end_turn(game: Game, last_move: Move, *events: RuleEvent) -> Step:
    won = game.wins(last_move)
    game = replace(game, pieces=moves.after(game.pieces, game.player, last_move))
    if won:
        return replace(game, phase=Phase.OVER), (*events, Won(game.player))
    return _next_turn(game), events


def _next_turn(game: Game) -> Game:
    return replace(game, player=game.left, phase=Phase.ROLL, roll=0, piece=0, substitute=None)


def _top_to_bottom(pile: tuple[T, ...]) -> tuple[T, ...]:
    return (*pile[1:], pile[0])


def _without(by_colour: Mapping[str, T], colour: str) -> dict[str, T]:
    return {other: value for other, value in by_colour.items() if other != colour}


def _expect(game: Game, phase: Phase) -> None:
    if game.phase is not phase:
        raise RuleError(Foul.WRONG_PHASE)
