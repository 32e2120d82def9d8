"""What must hold after every step."""

import re

from bot.engine.events import Graded, Moved, Passed
from bot.table.events import StoodIn, WentAway
from bot.table.notices import Results
from cogs.messages.text import plain
from tests.support.party import PROMPT_ACTIONS

_TURN_OR_GRADE = re.compile(
    r"\*\* (?:rolled|slog) \d[:,]|^## (?:Grade|Karakter) |\*\* (?:gets|får) -?\d+: ", re.MULTILINE
)
_CARD_IN_A_HAND = re.compile(r"\*\*(?:[ABC] · )?(?:Grade|Karakter) \S+\*\*.*\n(?:.*\n)??> (.*)")
_ENDING_WITHOUT_WINNER = re.compile(r"⏹️.*(?:Game|Spil) (\d+)\b")


class Checks:
    def __init__(self, server, games, inbox, texts, figures):
        self._server, self._games, self._inbox, self._texts = server, games, inbox, texts
        self._party, self._figures = server.party, figures
        # Turns and grades: how many have not been announced, and how many of those need never be.
        self._untold = self._excused = 0
        self._undelivered = {}
        self._ending_refused, self._ended_in_public = set(), set()

    async def after(self, step):
        assert not self._party.strict.violations, self._party.strict.violations
        for written in step.written:
            assert not written.message.mentions_everyone
            self._count_ending(written)
            self.a_hand_is_shown_only_to_its_holder(written)
            self.a_text_is_shown_only_when_and_where_it_may_be(written)
        self.only_the_games_addressed_have_changed(step)
        self.a_barred_person_has_changed_nothing(step)
        self.each_turn_and_grade_is_announced_once(step)
        for game in self._games:
            self.a_clock_runs_only_on_a_prompt_that_can_be_seen(game)
            self.no_time_runs_out_unseen(game, step)
            self.someone_is_told_of_a_lost_channel(game, step)
            self.no_answer_is_lost(game, step)
            await self.an_ending_is_posted_or_owed(game, step)

    def nothing_is_left_undone(self):
        """At the very end, with every bar lifted and every retry waited for."""
        assert not any(game.stored.owes_messages for game in self._games), "an ending never arrives"
        self.are_taken_down([text for game in self._games for text in self._texts.of(game) if text.withdrawn])

    # Games

    def only_the_games_addressed_have_changed(self, step):
        now = self._party.env.now()
        for game in self._games:
            due_at = game.before.table.due_at
            fell_due = step.time_passed and (game.before.owes_messages or (due_at and due_at <= now))
            # A change to any channel makes the bot look at all of the server's games.
            found_lost = step.by is None and game.lost_unnoticed and game.table.unreachable
            assert not game.changed or game in step.addressed or fell_due or found_lost, (
                f"game {game.stored.number} changed, and was not addressed"
            )

    def a_barred_person_has_changed_nothing(self, step):
        if step.by is None or step.open_to_all or step.time_passed:
            return
        barred = [game for game in step.addressed if not self._server.acts(step.by, game.before)]
        assert not any(game.changed for game in barred), "a barred person changed a game"
        if barred and barred == step.addressed:
            self._figures["tries by barred people"] += 1
            assert not any(written.reader is None and written.earlier is None for written in step.written), (
                "a barred person made the bot post"
            )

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
        assert live_buttons(game, server, self._inbox), "a clock runs, and its player has no live button"

    def no_time_runs_out_unseen(self, game, step):
        stored, server, before = game.stored, self._server, game.before.table
        if not (step.time_passed and game.changed):
            return
        late = [event.who for event in game.new_events if isinstance(event, StoodIn) and event.at_deadline]
        clocks = before.clock, game.table.clock
        same_wait = all(clocks) and before.prompt == game.table.prompt
        if same_wait and clocks[1].reminders_sent > clocks[0].reminders_sent:
            late.append(before.waiting_for.holder)
        for who in late:
            assert server.bot_can_post(stored.home_channel_id), "time ran out in a lost channel"
            assert server.sees(stored.user_of(who), stored), "time ran out for someone who cannot see it"
        gone = [
            event.who for event in game.new_events if isinstance(event, WentAway) and event.reason == "gone"
        ]
        if game.table.host in gone:
            assert all(seat.away for seat in game.table.humans), "a host who has gone is still the host"

    def someone_is_told_of_a_lost_channel(self, game, step):
        stored, server = game.stored, self._server
        if not game.table.unreachable or game.before.table.unreachable or game.table.ending or step.trouble:
            return
        self._figures["channels lost"] += 1
        above = stored.channel_id != stored.home_channel_id and server.bot_can_post(stored.channel_id)
        if above or set(game.seated_users) - server.closed_dms:
            new = [written for written in step.written if written.earlier is None]
            assert any(not written.message.ephemeral for written in new), "nobody was told of a lost channel"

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
            self._figures["endings kept for later"] += not game.before.table.ending

    def _count_ending(self, written):
        if written.earlier is not None or written.message.ephemeral:
            return
        number = _ENDING_WITHOUT_WINNER.match(written.text)
        with_buttons = [button.game_id for button in written.new_buttons if button.action == "yearbook"]
        for game in self._games if number or with_buttons else ():
            if game.id in with_buttons and written.reader is None:
                assert game.id not in self._ended_in_public, "an ending came twice"
                self._ended_in_public.add(game.id)
            if game.id in with_buttons or (number and int(number[1]) == game.stored.number):
                assert game.table.ending
                game.ending_posted = True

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

    # Secrets and people's words

    def a_hand_is_shown_only_to_its_holder(self, written):
        shown = set(_CARD_IN_A_HAND.findall(written.text))
        if written.reader is None:
            assert not shown and all(b.action != "grade" for b in written.new_buttons), "a hand was posted"
        elif shown:
            held = {text for game in self._games for text in game.held.get(written.reader, ())}
            assert shown <= held or shown - held <= {plain(text, 520) for text in held}, "a hand was shown"
            self._figures["hands shown"] += 1

    def a_text_is_shown_only_when_and_where_it_may_be(self, written):
        for text in self._texts.found_in(written.text):
            if written.reader == text.author or text in self._texts.found_in(written.earlier or ""):
                continue
            stored, server = text.game.stored, self._server
            self._figures["texts shown"] += 1
            assert not (text.withdrawn or text.forgotten), f"an erased text was shown: {text}"
            if written.reader in text.rehearsed_by:
                continue
            if text.is_card and written.reader and text.is_drawn_ahead_by(written.reader):
                text.rehearsed_by.add(written.reader)
            else:
                assert text.is_due, f"a sealed text was shown: {text}"
            # What came out before the bar can still be looked up privately, as it can in the thread.
            if written.reader is None or not (text.posted or text.released):
                assert server.writes(text.author, stored), f"a barred person's text was posted: {text}"
            if written.reader is None:
                text.posted = text.posted or written.message.channel_id
            else:
                # Its game may since have moved to a channel that the reader cannot see.
                in_view = text.posted and server.can_open(written.reader, text.posted)
                assert in_view or server.sees(written.reader, stored), f"an outsider was shown a text: {text}"

    def are_taken_down(self, withdrawn):
        for message in self._inbox.public.values():
            if self._inbox.exists(message) and self._server.bot_can_post(message.channel_id):
                for text in self._texts.found_in(self._inbox.texts[message.id]):
                    assert text not in withdrawn, f"a withdrawn text is still posted: {text} in {message}"

    def no_answer_is_lost(self, game, step):
        if not game.changed:
            return
        for text in self._texts.of(game):
            if text.posted or text.void or not text.is_due:
                continue
            writes = self._server.writes(text.author, game.stored)
            text.released |= writes
            text.void = step.trouble == "refusing" or not writes
            # A card that a stand-in draws is shown only with its grade.
            assert text.void or text.is_card or game.table.unreachable, f"a text was lost: {text}"


def live_buttons(game, server, inbox):
    """Those with which the player who is waited for can answer, in the game's channel or their DMs."""
    stored, user_id = game.stored, game.waiting_user
    mark = f":{game.id}:{game.table.prompt}:"
    buttons = [
        button
        for button in game.buttons
        if mark in f"{button.id}:"
        and button.action not in ("laugh", "metoo", "unoffer", "yearbook")
        and (
            button.reader == user_id
            or (not button.reader and button.message.channel_id == stored.home_channel_id)
        )
        and server.can_open(user_id, button.message.channel_id)
        and inbox.still_lies(button)
    ]
    return buttons if any(button.action in PROMPT_ACTIONS for button in buttons) else []
