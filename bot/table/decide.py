"""From a table and an action to the next table, its events and the messages owed; or a refusal."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import assert_never

from bot.engine.events import ActivityDrawn, Graded, Moved, Rolled
from bot.engine.game import RuleError
from bot.table import absence, actions, lobby, notifying, offers, people, timekeeping, turns
from bot.table.autoplay import play_on
from bot.table.draft import NOBODY, Context, Draft
from bot.table.events import Ended, Event, Left, PassedOver, Performed, StoodIn, TookSeat
from bot.table.notices import Ask, Lobby, Notice
from bot.table.refusals import Refusal, Refused
from bot.table.state import Outcome, Table
from bot.table.subjects import Watch
from bot.table.writing import audience, rehearsals, withdrawals


@dataclass(frozen=True)
class Decision:
    table: Table
    events: tuple[Event, ...]
    notices: tuple[Notice, ...]
    # The number and author under which to store the words that came with the action.
    new_post: tuple[int, int] | None = None
    dropped_posts: tuple[int, ...] = ()
    outdates: Watch = Watch.EVERYTHING
    hidden_posts: tuple[int, ...] = ()
    # By the number to store it under: what a computer has answered, as its author and text.
    computer_posts: Mapping[int, tuple[int, str]] = field(default_factory=dict)


def _show(draft: Draft) -> None:
    draft.notices.append(Ask(draft.table.prompt, "board") if draft.table.game else Lobby())


def _post_buttons_again(draft: Draft) -> None:
    """Bring deleted buttons back, once a wait. Whoever deletes them again does not want the game here."""
    if draft.may_notify(f"deleted {draft.table.prompt}", 1):
        _show(draft)
    else:
        timekeeping.lose_channel(draft, actions.LoseChannel("purged"))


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
            _show(draft)
        case actions.ButtonsDeleted():
            _post_buttons_again(draft)
        case actions.StartAlone():
            lobby.start_alone(draft, action)
        case actions.AllowChannelDigest():
            draft.require_host()
            draft.table = replace(
                draft.table, setup=replace(draft.table.setup, channel_digest=action.allowed)
            )
        case actions.Hide():
            withdrawals.hide(draft, action)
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
            absence.go_away(draft, action)
        case actions.GoOnWithout():
            absence.go_on_without(draft, action)
        case actions.TakeMoreTime():
            timekeeping.take_more_time(draft, action)
        case actions.ChangeSetup():
            lobby.change_setup(draft, action)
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
        case actions.Withdraw():
            withdrawals.withdraw(draft, action)
        case actions.HandBack():
            withdrawals.hand_back(draft, action)
        case actions.Forget():
            withdrawals.forget(draft, action)
        case actions.UseReplay():
            draft.table = replace(draft.table, replayed=True)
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
        case actions.HeldUp():
            timekeeping.held_up(draft, action)
        case actions.LoseChannel():
            timekeeping.lose_channel(draft, action)
        case _:
            assert_never(action)


_ENDS_A_PROMPT = (
    Performed | PassedOver | StoodIn | Rolled | Moved | Graded | ActivityDrawn | Left | TookSeat | Ended
)
_OUTCOMES: dict[type, Outcome] = {ActivityDrawn: "card", Left: "seat", TookSeat: "seat", Ended: "ended"}
_TAKES_WORDS_AWAY = actions.Withdraw | actions.Hide | actions.HandBack | actions.Forget


def decide(table: Table, action: actions.AnyAction, context: Context) -> Decision:
    by_person = context.actor != NOBODY
    # A card can still be answered, from a digest that was sent while the game ran.
    if table.ending and by_person and not isinstance(action, actions.AnswerToo):
        raise Refused(Refusal.OVER)
    draft = Draft(table, context)
    draft.retire_erased_cards()
    try:
        _apply(draft, action)
    except RuleError as error:
        raise Refused(Refusal.ILLEGAL) from error
    play_on(draft)
    if draft.table.game is None and _as_lobby(draft.table) != _as_lobby(table):
        draft.table = lobby.plan_nudge(draft.table, context.now)
    if table.game and draft.table.prompt != table.prompt:
        _close_prompt(table, draft, action)
        if draft.table.holders.get(draft.game.waiting_for) != table.holders.get(table.game.waiting_for):
            draft.table = replace(draft.table, waited_since=draft.table.prompt)
    draft.notices = notifying.owed(table, draft)
    return Decision(
        draft.table,
        tuple(draft.events),
        tuple(draft.notices),
        draft.new_post,
        tuple(draft.dropped_posts),
        Watch.ERASURE if isinstance(action, _TAKES_WORDS_AWAY) else notifying.outdated(table, draft.table),
        tuple(draft.hidden_posts),
        draft.computer_posts,
    )


def _close_prompt(before: Table, draft: Draft, action: actions.AnyAction) -> None:
    """Note what became of a prompt that its player did not answer, and return a comment left under it."""
    assert before.game
    first = next((event for event in draft.events if isinstance(event, _ENDS_A_PROMPT)), None)
    if isinstance(action, actions.TurnAction) or (isinstance(first, Performed) and first.by_person):
        return
    outcome = _OUTCOMES.get(type(first), "stand-in")
    draft.table = replace(draft.table, unanswered={**draft.table.unanswered, before.prompt: outcome})
    if draft.table.commented == before.prompt:
        draft.hand_back(before.prompt, before.holders[before.game.waiting_for], "unused")


def _as_lobby(table: Table) -> object:
    return table.seats, table.setup, len(table.secrets), table.takes_secrets
