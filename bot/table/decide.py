"""From a table and an action to the next table, its events and the messages owed; or a refusal."""

from dataclasses import dataclass
from typing import assert_never

from bot.engine.events import Dealt
from bot.engine.game import Phase, RuleError
from bot.table import actions, lobby, people, timekeeping, turns
from bot.table.autoplay import play_on
from bot.table.draft import NOBODY, Context, Draft
from bot.table.events import Event, Offered
from bot.table.notices import Alert, Ask, Lobby, Notice, Results, Story
from bot.table.position import walk
from bot.table.refusals import Refusal, Refused
from bot.table.state import Table


@dataclass(frozen=True)
class Decision:
    table: Table
    events: tuple[Event, ...]
    notices: tuple[Notice, ...]


def _show(draft: Draft, _: actions.Show) -> None:
    draft.notices.append(Ask(draft.table.prompt, "board") if draft.table.game else Lobby())


def _apply(draft: Draft, action: actions.AnyAction) -> None:
    if isinstance(action, actions.TurnAction):
        turns.reply(draft, action)
        return
    match action:
        case actions.Join():
            lobby.join(draft, action)
        case actions.ClaimYoungest():
            lobby.claim_youngest(draft, action)
        case actions.AddComputer():
            lobby.add_computer(draft, action)
        case actions.RemoveComputer():
            lobby.remove_computer(draft, action)
        case actions.Start():
            lobby.start(draft, action)
        case actions.Show():
            _show(draft, action)
        case actions.Leave():
            people.leave(draft, action)
        case actions.Remove():
            people.remove(draft, action)
        case actions.Offer():
            people.offer(draft, action)
        case actions.Accept():
            people.accept(draft, action)
        case actions.Decline():
            people.decline(draft, action)
        case actions.GoAway():
            people.go_away(draft, action)
        case actions.ComeBack():
            people.come_back(draft, action)
        case actions.Pause():
            people.pause(draft, action)
        case actions.Resume():
            people.resume(draft, action)
        case actions.Stop():
            people.stop(draft, action)
        case actions.Tick():
            timekeeping.tick(draft, action)
        case actions.Delivering():
            timekeeping.delivering(draft, action)
        case actions.LoseChannel():
            timekeeping.lose_channel(draft, action)
        case _:
            assert_never(action)


# Onlookers can do these, and stepping away is the opposite of watching.
_NO_SIGN_OF_LIFE = actions.Show | actions.Decline | actions.GoAway


def decide(table: Table, action: actions.AnyAction, context: Context) -> Decision:
    by_person = context.actor != NOBODY
    if table.ending and by_person:
        raise Refused(Refusal.OVER)
    draft = Draft(table, context)
    if by_person and not isinstance(action, _NO_SIGN_OF_LIFE):
        draft.change(turns_since_tap=0)
    try:
        _apply(draft, action)
    except RuleError as error:
        raise Refused(Refusal.ILLEGAL) from error
    play_on(draft)
    return Decision(draft.table, tuple(draft.events), _owed(table, draft))


def _owed(before: Table, draft: Draft) -> tuple[Notice, ...]:
    after = draft.table
    owed: list[Notice] = []
    if after.status == "lobby" and after.seats != before.seats:
        owed.append(Lobby(edit=True))
    # Hands stay out of the channel, and an offer has a message of its own.
    public = tuple(event for event in draft.events if not isinstance(event, Dealt | Offered))
    called = after.clock is not None and (before.clock is None or after.prompt != before.prompt)
    judge_called = called and draft.game.phase is Phase.JUDGE
    if public:
        alert = _alert(before, draft) if called and not judge_called else "none"
        owed.append(Story(public, after.holders, before.position, after.position, after.prompt, alert))
    owed += draft.notices
    if judge_called:
        owed.append(Ask(after.prompt, "turn", by_dm=True))
    if after.ending and after.ending.winner and not before.ending:
        owed.append(Results())
    return tuple(owed)


def _alert(before: Table, draft: Draft) -> Alert:
    """One ping a turn: whoever has just tapped, and is still on that turn, is already looking."""
    actor = draft.context.actor
    turn_ended = any(ends_turn for _, _, ends_turn in walk(before.position, draft.events))
    if turn_ended or not (before.waits_for(actor) and draft.table.waits_for(actor)):
        return "ping"
    # In a slow game the mention leaves a badge on the thread for whoever puts the phone down.
    return "silent" if before.setup.pace == "days" else "none"
