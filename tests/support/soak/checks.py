"""What must hold after every step."""

import re
from datetime import timedelta

from discord.utils import snowflake_time

from bot.engine.events import Graded, Moved, Passed
from bot.table.events import WentAway
from bot.table.notices import Results
from tests.support.party import PROMPT_ACTIONS
from tests.support.soak.absence_checks import AbsenceChecks
from tests.support.soak.clock_checks import ClockChecks
from tests.support.soak.database_checks import DatabaseChecks
from tests.support.soak.digest_checks import DigestChecks
from tests.support.soak.hand_checks import HandChecks
from tests.support.soak.occasions import check
from tests.support.soak.record_checks import RecordChecks
from tests.support.soak.series_checks import SeriesChecks
from tests.support.soak.word_checks import WordChecks

_TURN_OR_GRADE = re.compile(
    r"\*\* (?:rolled|slog) \d[:,]|^## (?:Grade|Karakter) |\*\* (?:gets|får) -?\d+: ", re.MULTILINE
)
_ENDING_WITHOUT_WINNER = re.compile(r"⏹️.*(?:Game|Spil) (\d+)\b")


class Checks:
    def __init__(self, server, games, inbox, texts, figures):
        self._server, self._games, self._inbox, self._texts = server, games, inbox, texts
        self._party, self._figures = server.party, figures
        self.words, self._records = WordChecks(server, inbox, texts, figures), RecordChecks(server, figures)
        self.digests, self._absence = DigestChecks(server, games, figures), AbsenceChecks(server, figures)
        self._hands, self.database = HandChecks(games, figures), DatabaseChecks(figures)
        self.clock, self.series = ClockChecks(server, figures), SeriesChecks(server, games, figures)
        # Turns and grades: how many have not been announced, and how many of those need never be.
        self._untold = self._excused = 0
        self._undelivered = {}
        self._ending_refused, self._ended_in_public = set(), set()

    async def after(self, step):
        assert not self._party.strict.violations, self._party.strict.violations
        self.database.no_statement_fails()
        for game in self._games:
            self.words.excuse_deletes_in_lost_channels(game)
        for written in step.written:
            assert not written.message.mentions_everyone
            self.an_ending_comes_once(written)
            self._hands.a_hand_is_shown_only_to_its_holder(written)
            self.words.a_text_is_shown_only_when_and_where_it_may_be(written, step)
            self._records.note(written)
        await self.digests.after(step)
        self.only_the_games_addressed_have_changed(step)
        self.a_barred_person_has_changed_nothing(step)
        self.each_turn_and_grade_is_announced_once(step)
        for game in self._games:
            self.no_time_runs_out_unseen(game, step)
            self.a_clock_runs_only_on_a_prompt_that_can_be_seen(game)
            self.clock.after(game)
            self.series.after(game, step)
            self.someone_is_told_of_a_lost_channel(game, step)
            self.nobody_who_is_there_is_taken_for_gone(game)
            self._absence.after(game, step)
            self.words.no_text_vanishes(game)
            self.words.a_delete_erases_nothing(game)
            await self._note_late_answers_that_wait(game)
            self.words.no_answer_is_passed_over(game, step)
            await self.an_ending_is_posted_or_owed(game, step)
            concerned = game.changed or game in step.addressed
            if concerned and self._records.is_due_a_look(game, step, self.database.writes):
                await self.messages_are_true(game, excused=await self._records.awaiting_edit(game))

    async def _note_late_answers_that_wait(self, game):
        for text in self._texts.of(game) if game.changed else ():
            is_placed = text.kind == "alsoanswered" and not text.posted and text.stored and text.stored.posted
            if is_placed and text.stored.message_id in await self._records.awaiting_edit(game):
                self.words.note_stored_message(text)

    async def nothing_is_left_undone(self):
        """At the very end, with every bar lifted and every retry waited for."""
        assert not any(game.stored.owes_messages for game in self._games), "an ending never arrives"
        self.digests.every_follower_has_heard_of_the_end()
        for game in self._games:
            await self.messages_are_true(game)
            self.words.every_text_has_arrived(game)

    async def messages_are_true(self, game, excused=()):
        await self._records.messages_equal_their_rendering(game, excused)
        self.words.erased_texts_stand_nowhere(self._texts.of(game), excused)

    @check
    async def a_withdrawal_shows_at_once(self, game, texts):
        """Only a message that is an hour old may wait for its turn, which comes once the clock moves."""
        an_hour_ago = self._party.env.now() - timedelta(hours=1)
        waiting = {id for id in await self._records.awaiting_edit(game) if snowflake_time(id) <= an_hour_ago}
        self._figures["withdrawals from a message that waits"] += any(
            waiting & text.stands_in.keys() for text in texts
        )
        self.words.erased_texts_stand_nowhere(texts, excused=waiting)
        return True

    # Games

    @check
    def only_the_games_addressed_have_changed(self, step):
        now = self._party.env.now()
        for game in self._games:
            due_at = game.before.table.due_at
            fell_due = step.time_passed and (game.before.owes_messages or (due_at and due_at <= now))
            # A change to any channel makes the bot look at all of the server's games.
            found_lost = step.by is None and game.lost_unnoticed and game.table.unreachable
            given_time = step.was_down and due_at and not game.new_events
            found_lost = found_lost or game.may_have_got_its_buttons_back
            assert not game.was_acted_on or game in step.addressed or fell_due or found_lost or given_time, (
                f"game {game.stored.number} changed, and was not addressed"
            )
        return any(game not in step.addressed for game in self._games.open)

    @check
    def a_barred_person_has_changed_nothing(self, step):
        if step.by is None or step.open_to_all or step.time_passed:
            return
        barred = [game for game in step.addressed if not self._server.acts(step.by, game.before)]
        assert not any(game.was_acted_on for game in barred), "a barred person changed a game"
        if barred and barred == step.addressed:
            assert not any(written.reader is None and written.earlier is None for written in step.written), (
                "a barred person made the bot post"
            )
        return barred

    @check
    def a_clock_runs_only_on_a_prompt_that_can_be_seen(self, game):
        """The bot is not told of a barred player, nor of what happens while it is down: see the next."""
        stored, server = game.stored, self._server
        if server.bot_can_post(stored.home_channel_id) or game.table.unreachable:
            game.lost_unnoticed = False
        assert (game.table.clock is not None) == (game.table.status == "playing")
        if not game.table.clock:
            return
        assert not stored.owes_messages, "messages are stuck"
        if game.lost_unnoticed or not server.sees(game.waiting_user, stored):
            assert game.table.due_at, "someone who cannot see the game is waited for for ever"
            return
        assert server.bot_can_post(stored.home_channel_id), "a clock runs in a lost channel"
        if live_buttons(game, server, self._inbox):
            game.deleted_unnoticed = None
        else:
            assert game.deleted_unnoticed == game.table.prompt, "a clock runs with no live button"
        return True

    @check
    def no_time_runs_out_unseen(self, game, step):
        stored, server, before = game.stored, self._server, game.before.table
        if not (step.time_passed and game.changed):
            return
        went_away = [event for event in game.new_events if isinstance(event, WentAway)]
        late = [event.who for event in went_away if event.reason == "missed"]
        clocks = before.clock, game.table.clock
        same_wait = all(clocks) and before.prompt == game.table.prompt
        if same_wait and clocks[1].reminders_sent > clocks[0].reminders_sent:
            late.append(before.waiting_for.holder)
        if late and game.deleted_unnoticed == before.prompt:
            posted = (button.id for written in step.written for button in written.new_buttons)
            came_back = any(f":{game.id}:{before.prompt}:" in f"{each}:" for each in posted)
            assert came_back or _posted_before_its_next_event(game, step), (
                "time ran out on buttons that were deleted"
            )
        for who in late:
            assert server.bot_can_post(stored.home_channel_id), "time ran out in a lost channel"
            assert server.sees(stored.user_of(who), stored), "time ran out for someone who cannot see it"
        if game.table.host in [event.who for event in went_away if event.reason == "gone"]:
            assert all(seat.away for seat in game.table.humans), "a host who has gone is still the host"
        return late

    @check
    def nobody_who_is_there_is_taken_for_gone(self, game):
        gone = [event for event in game.new_events if isinstance(event, WentAway) and event.reason == "gone"]
        for event in gone:
            user_id = game.stored.user_of(event.who)
            assert not self._server.sees(user_id, game.before), "someone who is there was taken for gone"
        return gone

    @check
    def someone_is_told_of_a_lost_channel(self, game, step):
        stored, server = game.stored, self._server
        if not game.table.unreachable or game.before.table.unreachable or game.table.ending or step.trouble:
            return
        self._figures["channels lost"] += 1
        above = stored.channel_id != stored.home_channel_id and server.bot_can_post(stored.channel_id)
        if above or set(game.seated_users) - server.closed_dms:
            new = [written for written in step.written if written.earlier is None]
            assert any(not written.message.ephemeral for written in new), "nobody was told of a lost channel"
            return True

    @check
    async def an_ending_is_posted_or_owed(self, game, step):
        """One without a winner may have no buttons, so nothing is left of it if Discord refuses its words."""
        table = game.table
        if not (table.ending and table.game and table.humans) or game.ending_posted:
            return
        if step.trouble == "refusing" and not table.ending.winner:
            self._ending_refused.add(game.id)
        if game.id not in self._ending_refused:
            owed = await self._party.bot.stores.outbox.owed(game.id)
            assert any(isinstance(row.notice, Results) for row in owed), "an ending was dropped"
            assert game.stored.owes_messages, "an ending is kept, but will never be tried again"
            return True

    @check
    def an_ending_comes_once(self, written):
        if written.earlier is not None or written.message.ephemeral:
            return
        number = _ENDING_WITHOUT_WINNER.match(written.text)
        with_buttons = [b.game_id for b in written.new_buttons if b.action in ("yearbook", "rematch")]
        for game in self._games if number or with_buttons else ():
            if written.reader not in (None, *game.seated_users):
                continue
            if game.id in with_buttons and written.reader is None:
                assert game.id not in self._ended_in_public, "an ending came twice"
                self._ended_in_public.add(game.id)
            if game.id in with_buttons or (number and int(number[1]) == game.stored.number):
                assert game.table.ending
                game.ending_posted = True
        return number or with_buttons

    @check
    def each_turn_and_grade_is_announced_once(self, step):
        """Counted over the whole server, since games can share a channel."""
        for game in self._games:
            count = sum(isinstance(event, Moved | Passed | Graded) for event in game.new_events)
            self._untold += count
            count += self._undelivered.pop(game, 0)
            if step.trouble == "refusing" or (game.table.unreachable and game.table.ending):
                self._excused += count
            elif count and game.table.unreachable:
                self._undelivered[game] = count
        for written in step.written:
            if written.reader is None and written.earlier is None:
                self._untold -= len(_TURN_OR_GRADE.findall(written.text))
        assert self._untold >= 0, "a turn or a grade was announced twice"
        assert self._untold <= self._excused + sum(self._undelivered.values()), "a turn or a grade is untold"
        if not any(game.table.unreachable for game in self._games.open):
            self._untold = self._excused = 0
        return any(game.new_events for game in self._games)


def _posted_before_its_next_event(game, step):
    """In one long step, buttons can come back and be gone again."""
    new = [written.message for written in step.written if written.earlier is None]
    posted_at = [snowflake_time(each.id) for each in new if each.channel_id == game.stored.home_channel_id]
    return any(moment < at for moment in posted_at for at, _ in game.newly_dated[:1])


def live_buttons(game, server, inbox):
    """Those with which the player who is waited for can answer, in the game's channel or their DMs."""
    stored, user_id = game.stored, game.waiting_user
    mark = f":{game.id}:{game.table.prompt}:"
    buttons = [
        button
        for button in game.buttons
        if mark in f"{button.id}:"
        and button.action
        not in ("laugh", "metoo", "extras", "unoffer", "yearbook", "encore", "channeldigest")
        and (
            button.reader == user_id
            or (not button.reader and button.message.channel_id == stored.home_channel_id)
        )
        and server.can_open(user_id, button.message.channel_id)
        and inbox.still_lies(button)
    ]
    return buttons if any(button.action in (*PROMPT_ACTIONS, "aloud") for button in buttons) else []
