"""Getting a table together, and starting the game."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.decks.builtin import BUILTIN_DECKS
from bot.engine import game as rules
from bot.engine.board import COLOURS
from bot.table import wordings
from bot.table.actions import (
    AddComputer,
    AllowSecrets,
    ChangeSetup,
    ClaimYoungest,
    Join,
    RemoveComputer,
    SlipCards,
    Start,
    StartAlone,
)
from bot.table.clock import LOBBY_LIFE
from bot.table.draft import NOBODY, Draft
from bot.table.events import Started
from bot.table.notices import AddToThread, Hand
from bot.table.refusals import Refusal, Refused
from bot.table.state import Seat, Secret, Setup, Table
from bot.table.writing import secrets

FIRST_PARTICIPANT = 1
_IDLE_BEFORE_NUDGE = {"days": timedelta(hours=3), "live": timedelta(minutes=10)}
_IDLE_BEFORE_START = timedelta(minutes=10)
COMPUTERS_TO_TRY_IT_WITH = 2
# Free colours are handed out across the board from each other, so that a small table spreads out.
_SEATING_ORDER = ("red", "teal", "yellow", "blue", "purple", "orange")


def open_lobby(
    setup: Setup, grade_cards: int, now: datetime, computers: int = 0, regulars: tuple[Seat, ...] = ()
) -> Table:
    _check_deck(setup, grade_cards, rules.MIN_PLAYERS)
    table = Table(setup, FIRST_PARTICIPANT, (), closes_at=now + LOBBY_LIFE, regulars=regulars)
    for holder in (FIRST_PARTICIPANT, *range(-1, -computers - 1, -1)):
        table = _with_seat(table, holder)
    return plan_nudge(table, now)


def plan_nudge(table: Table, now: datetime) -> Table:
    """Plan what a lobby that has just changed does if it sits idle: start, or nudge its host once."""
    if starts_by_itself(table):
        return replace(table, nudge_at=now + _IDLE_BEFORE_START)
    wanted = len(table.seats) >= rules.MIN_PLAYERS and "nudge" not in table.notified
    return replace(table, nudge_at=now + _IDLE_BEFORE_NUDGE[table.setup.pace] if wanted else None)


def starts_by_itself(table: Table) -> bool:
    """Whether it is a rematch over days that everyone has joined who was there at the end, two at least."""
    there = [seat.holder for seat in table.regulars if not seat.away]
    is_complete = len(there) >= rules.MIN_PLAYERS and all(map(table.seat_of, there))
    return table.status == "lobby" and table.setup.pace == "days" and is_complete


def free_colours(table: Table) -> list[str]:
    return [colour for colour in _SEATING_ORDER if colour not in table.holders]


def join(draft: Draft, action: Join) -> None:
    require_lobby(draft)
    seat = draft.table.seat_of(draft.context.actor)
    if action.colour and action.colour not in free_colours(draft.table):
        raise Refused(Refusal.COLOUR_TAKEN)
    if seat is None:
        _seat(draft, draft.context.actor, action.colour)
    elif action.colour:
        draft.change_seat(seat.colour, colour=action.colour)
    else:
        raise Refused(Refusal.ALREADY_JOINED)


def claim_youngest(draft: Draft, _: ClaimYoungest) -> None:
    """Join as the youngest, or claim to be it. A second tap takes the claim back."""
    require_lobby(draft)
    if draft.table.seat_of(draft.context.actor) is None:
        _seat(draft, draft.context.actor)
    draft.change_seat(draft.own_seat.colour, youngest=not draft.own_seat.youngest)


def add_computer(draft: Draft, _: AddComputer) -> None:
    require_lobby(draft)
    draft.require_host()
    _seat(draft, next(-n for n in range(1, len(COLOURS) + 1) if draft.table.seat_of(-n) is None))


def remove_computer(draft: Draft, _: RemoveComputer) -> None:
    require_lobby(draft)
    draft.require_host()
    computers = [seat for seat in draft.table.seats if seat.computer]
    if not computers:
        raise Refused(Refusal.NO_SUCH_PLAYER)
    draft.table = replace(
        draft.table, seats=tuple(seat for seat in draft.table.seats if seat != computers[-1])
    )


def slip_cards(draft: Draft, action: SlipCards) -> None:
    require_lobby(draft)
    author = draft.own_seat.holder
    if not draft.table.takes_secrets:
        raise Refused(Refusal.NO_SECRETS)
    if action.count > secrets.MAX_SECRETS:
        raise Refused(Refusal.ILLEGAL)
    draft.dropped_posts += [secret.post for secret in draft.table.secrets if secret.author == author]
    draft.retire_secrets(lambda secret: secret.author == author)
    own = [Secret(draft.number_a_post(), author) for _ in range(action.count)]
    draft.table = replace(draft.table, secrets=(*draft.table.secrets, *own))
    draft.new_post = (own[0].post, author) if own else None


def allow_secrets(draft: Draft, action: AllowSecrets) -> None:
    """Turn secret cards on or off. Those that were written stay, in case the host changes their mind."""
    require_lobby(draft)
    draft.require_host()
    draft.table = replace(draft.table, takes_secrets=action.allowed)


def change_setup(draft: Draft, action: ChangeSetup) -> None:
    require_lobby(draft)
    draft.require_host()
    _check_deck(action.setup, len(draft.context.cards.grades), rules.MIN_PLAYERS)
    draft.table = replace(draft.table, setup=action.setup)


def start_alone(draft: Draft, action: StartAlone) -> None:
    require_lobby(draft)
    if draft.context.actor != draft.table.host:
        raise Refused(Refusal.HOST_STARTS)
    if len(draft.table.seats) > 1:
        raise Refused(Refusal.NOT_ALONE)
    for _ in range(COMPUTERS_TO_TRY_IT_WITH):
        add_computer(draft, AddComputer())
    draft.table = replace(draft.table, setup=replace(draft.table.setup, deck=action.deck, together=False))
    start(draft, Start())


def start(draft: Draft, action: Start) -> None:
    require_lobby(draft)
    table, context = draft.table, draft.context
    is_due = table.nudge_at is not None and table.nudge_at <= context.now
    by_itself = context.actor == NOBODY and starts_by_itself(table) and is_due
    if context.actor != table.host and not by_itself:
        raise Refused(Refusal.HOST_STARTS)
    if len(table.seats) < rules.MIN_PLAYERS:
        raise Refused(Refusal.TOO_FEW)
    _check_deck(table.setup, len(context.cards.grades), len(table.seats))
    claims = [seat for seat in table.seats if seat.youngest]
    first = context.rng.choice(claims or table.seats)
    game, deal = rules.begin(
        table.setup.board,
        table.setup.variant,
        list(table.holders),
        first.colour,
        context.cards.activities,
        context.cards.grades,
        context.rng,
        context.last_seen,
    )
    game = replace(game, activities=context.cards.with_own_cards_spread(game.activities))
    draft.hand_back_secrets(lambda _: not table.takes_secrets)
    game = secrets.shuffled_in(game, draft.table, context.rng)
    seats = {colour: table.holders[colour] for colour in game.order}
    deck_lost = action.deck in BUILTIN_DECKS and action.deck != table.setup.deck
    draft.record(Started(seats, first.holder, len(claims), by_itself=by_itself, deck_lost=deck_lost))
    # A lobby whose channel was lost tries it again, and the game pauses if it still is.
    draft.table = replace(draft.table, closes_at=None, nudge_at=None, unreachable=None)
    draft.table = replace(draft.table, setup=replace(table.setup, deck=action.deck or table.setup.deck))
    draft.table = wordings.deal_wordings(draft.table, game, context.cards, context.last_seen, context.rng)
    draft.take((game, deal))
    draft.notices.append(AddToThread())
    if game.hands:
        draft.notices += [Hand(seat.holder) for seat in table.humans]


def require_lobby(draft: Draft) -> None:
    if draft.table.game:
        raise Refused(Refusal.STARTED)


def _seat(draft: Draft, holder: int, colour: str | None = None) -> None:
    draft.table = _with_seat(draft.table, holder, colour)


def _with_seat(table: Table, holder: int, colour: str | None = None) -> Table:
    """Seat someone. In a rematch people get their own seat back, and others take such a colour last."""
    if not (free := free_colours(table)):
        raise Refused(Refusal.FULL)
    own = next((seat for seat in table.regulars if seat.holder == holder), Seat(holder, ""))
    reserved = {seat.colour for seat in table.regulars if not table.seat_of(seat.holder)}
    colour = colour or min(free, key=lambda each: (each != own.colour, each in reserved))
    return replace(table, seats=(*table.seats, Seat(holder, colour, own.youngest)))


def _check_deck(setup: Setup, grade_cards: int, players: int) -> None:
    if not setup.variant.can_deal(grade_cards, players):
        raise Refused(Refusal.DECK_TOO_SMALL, cards=grade_cards, players=players)
