"""From a table and an action to the next table, its events and the messages owed; or a refusal."""

from dataclasses import dataclass
from typing import assert_never

from bot.engine.events import Dealt, Graded
from bot.engine.game import Phase, RuleError
from bot.table import actions, audience, digests, lobby, offers, people, rehearsals, timekeeping, turns
from bot.table.autoplay import play_on
from bot.table.draft import NOBODY, Context, Draft
from bot.table.events import Event, Offered
from bot.table.notices import Alert, Announcement, Ask, Lobby, Notice, Results, Story
from bot.table.position import walk
from bot.table.refusals import Refusal, Refused
from bot.table.state import Table


@dataclass(frozen=True)
class Decision:
    table: Table
    events: tuple[Event, ...]
    notices: tuple[Notice, ...]
    # The number and author under which to store the words that came with the action.
    new_post: tuple[int, int] | None = None
    dropped_posts: tuple[int, ...] = ()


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
        case actions.SlipCards():
            lobby.slip_cards(draft, action)
        case actions.AllowSecrets():
            lobby.allow_secrets(draft, action)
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
            offers.require_named(draft, action)
            people.accept(draft, action)
        case actions.Decline():
            offers.require_named(draft, action)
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
        case actions.WithdrawOffer():
            people.withdraw_offer(draft, action)
        case actions.AnswerToo():
            audience.answer_too(draft, action)
        case actions.DropAnswer():
            audience.drop_answer(draft, action)
        case actions.DrawAhead():
            rehearsals.draw_ahead(draft, action)
        case actions.Rehearse():
            rehearsals.rehearse(draft, action)
        case actions.DropRehearsal():
            rehearsals.drop_rehearsal(draft, action)
        case actions.SettingsChanged():
            timekeeping.settings_changed(draft, action)
        case actions.Gone():
            people.gone(draft, action)
        case actions.Tick():
            timekeeping.tick(draft, action)
        case actions.Delivering():
            timekeeping.delivering(draft, action)
        case actions.LoseChannel():
            timekeeping.lose_channel(draft, action)
        case _:
            assert_never(action)


# Onlookers can do these, and stepping away is the opposite of watching.
_NO_SIGN_OF_LIFE = actions.Show | actions.Decline | actions.AnswerToo | actions.GoAway
# A pause and a resume call the same person to the same prompt again.
_CALLS_AGAIN = 2


def decide(table: Table, action: actions.AnyAction, context: Context) -> Decision:
    by_person = context.actor != NOBODY
    # A form may have been open while the game ended.
    if table.ending and by_person and not isinstance(action, actions.AnswerToo):
        raise Refused(Refusal.OVER)
    draft = Draft(table, context)
    if by_person and not isinstance(action, _NO_SIGN_OF_LIFE):
        draft.change(turns_since_tap=0)
    try:
        _apply(draft, action)
    except RuleError as error:
        raise Refused(Refusal.ILLEGAL) from error
    play_on(draft)
    if draft.table.game is None and _as_lobby(draft.table) != _as_lobby(table):
        draft.table = lobby.plan_nudge(draft.table, context.now)
        draft.notices.insert(0, Lobby(edit=True))
    draft.notices = _owed(table, draft)
    if draft.table.status == "playing":
        digests.put_off(draft, _have_heard(table, draft))
        if isinstance(action, actions.Tick):
            digests.send_due(draft)
    return Decision(
        draft.table, tuple(draft.events), tuple(draft.notices), draft.new_post, tuple(draft.dropped_posts)
    )


def _as_lobby(table: Table) -> object:
    return table.seats, len(table.secrets), table.takes_secrets


def _is_called(before: Table, after: Table) -> bool:
    return after.clock is not None and (before.clock is None or after.prompt != before.prompt)


def _owed(before: Table, draft: Draft) -> list[Notice]:
    after = draft.table
    owed: list[Notice] = []
    # Hands stay out of the channel, and an offer has a message of its own.
    public = tuple(event for event in draft.events if not isinstance(event, Dealt | Offered))
    called = _is_called(before, after)
    judge_called = called and draft.game.phase is Phase.JUDGE
    enough = (
        called
        and after.prompt == before.prompt
        and not draft.may_notify(f"prompt {after.prompt}", _CALLS_AGAIN)
    )
    if public:
        alert = _alert(before, draft) if called and not (judge_called or enough) else "none"
        by_dm = judge_called and not enough
        owed.append(
            Story(
                public, after.holders, before.position, after.position, after.prompt, alert, judge_by_dm=by_dm
            )
        )
    owed += draft.notices
    if judge_called and not enough:
        owed.append(Ask(after.prompt, "turn", by_dm=True))
    if after.ending and after.game and not before.ending:
        owed += [Results(), Announcement()] if after.ending.winner else [Results()]
    return owed


def _have_heard(before: Table, draft: Draft) -> set[int]:
    """Whoever has just acted, or is being notified."""
    table = draft.table
    heard = {draft.context.actor}
    heard.update(
        table.holders.get(event.player, NOBODY) for event in draft.events if isinstance(event, Graded)
    )
    reminded = any(isinstance(notice, Ask) and notice.occasion == "reminder" for notice in draft.notices)
    if reminded or _is_called(before, table):
        heard.add(draft.waiting_seat.holder)
    return heard


def _alert(before: Table, draft: Draft) -> Alert:
    """One ping a turn: whoever has just tapped, and is still on that turn, is already looking."""
    actor = draft.context.actor
    turn_ended = any(ends_turn for _, _, ends_turn in walk(before.position, draft.events))
    if turn_ended or not (before.waits_for(actor) and draft.table.waits_for(actor)):
        return "ping"
    # In a slow game the mention leaves a badge on the thread for whoever puts the phone down.
    return "silent" if before.setup.pace == "days" else "none"
