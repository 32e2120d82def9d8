"""What must hold of people's words: where they show, that they go when taken back, and never otherwise."""

from bot.table.events import Revealed
from tests.support.party import Seen
from tests.support.soak.inbox import Button
from tests.support.soak.occasions import check, expect

expect("texts shown", "texts shown under an age restriction", "texts handed back", "texts behind a button")
expect("texts in an encore", "late answers gathered in one message", "unheard Deletes found")


class WordChecks:
    def __init__(self, server, inbox, texts, figures):
        self._server, self._inbox, self._texts, self._figures = server, inbox, texts, figures

    @check
    def a_text_is_shown_only_when_and_where_it_may_be(self, written, step):
        for text in self._texts.found_in(written.text):
            if not written.message.ephemeral:
                text.stands_in[written.message.id] = written.message
            if text in self._texts.found_in(written.earlier or ""):
                continue
            # It may have been worded just before. `erased_texts_stand_nowhere` sees to its edit.
            overtaken = text in step.withdrawn_meanwhile
            assert overtaken or not text.erased, f"an erased text was shown: {text}"
            if text.kept and not self._is_in_its_own_game(text, written):
                continue
            if written.reader != text.author:
                # A moderator who means to erase it for good is shown what they have picked.
                assert not text.deleted or "withdrawn" in written.message.actions, (
                    f"a deleted text went somewhere new: {text}"
                )
                self._words_reach_only_those_who_could_read_them(text, written)
                self._check_shown_to_others(text, written, step)
            elif text.returned:
                self._figures["texts handed back"] += not text.handed_back
                text.handed_back = True
        for custom_id in written.message.ids if not written.message.ephemeral else ():
            button = Button(written.message, custom_id, written.reader)
            if button.action == "extras" and written.reader is None:
                self._note_behind_button(button)
            if button.action == "encore" and written.reader is None:
                self._note_encore(button)
        for button in written.new_buttons:
            if button.action == "returned":
                for text in self._texts.of_game_id(button.game_id):
                    if text.returned and f"<@{text.author}>" in written.text:
                        text.offered_in = written.message
        return self._texts.found_in(written.text)

    def _is_in_its_own_game(self, text, written):
        ids = {part for custom_id in written.message.ids for part in custom_id.split(":")}
        return str(text.game.id) in ids

    def excuse_deletes_in_lost_channels(self, game):
        """One that the bot has missed cannot be told from the loss of the channel, which hides nothing."""
        server = self._server
        for text in self._texts.of(game):
            if text.deleted and not text.is_hidden:
                channel_id = text.posted.channel_id
                if not server.channel(channel_id) or server.party.strict.view.is_hidden(channel_id):
                    text.deleted, text.may_be_hidden = False, True

    def note_stored_message(self, text):
        """Take the bot's word for where a text was posted, if that message does not show it just now."""
        where = text.stored
        text.posted = Seen(
            self._server.party.env, self._server.backend.messages[where.channel_id][where.message_id]
        )

    def _note_behind_button(self, button):
        """The answers that a message has no room for count as posted in it. `players` pages through them."""
        for text in self._texts.of_game_id(button.game_id):
            revealed = (event for event in text.game.events if isinstance(event, Revealed))
            posts = [extra.post for e in revealed if e.activity == button.number for extra in e.extras]
            is_there = text.stored and text.stored.message_id == button.message.id
            if text.post in posts and is_there and not text.posted:
                text.posted = button.message
                self._figures["texts behind a button"] += 1

    def _note_encore(self, button):
        for text in self._texts.of_game_id(button.game_id):
            is_there = text.stored and text.stored.message_id == button.message.id
            if is_there and text.is_in_the_encore and not text.posted:
                text.posted = button.message
                self._figures["texts in an encore"] += 1

    @check
    def _words_reach_only_those_who_could_read_them(self, text, written):
        """Where they were first posted. One member's bar from an open channel does not make it private."""
        server, here = self._server, written.message.channel_id
        if not text.posted or (source := text.posted.channel_id) == here:
            return False
        # A channel that is hidden from the bot cannot tell it whom of a game's own people it bars.
        is_unknown = server.party.strict.view.is_hidden(source) and text.game.stored.number_of(written.reader)
        if written.reader and server.channel(source) and not is_unknown:
            assert server.can_open(written.reader, source), f"{written.reader} could not read {text}"
        if source not in server.let_in:
            return False
        everyone = {member.id for member in server.people}
        readers = {written.reader} if written.reader else server.let_in.get(here, everyone)
        assert readers <= server.let_in[source], f"a text left its private channel, for {here}: {text}"
        return True

    def _check_shown_to_others(self, text, written, step):
        stored, server, here = text.game.stored, self._server, written.message.channel_id
        self._figures["texts shown"] += 1
        if server.channel(here).guild_id and text.game.age_restricted:
            assert server.party.strict.view.is_age_restricted(here), f"a text left its age limit: {text}"
            self._figures["texts shown under an age restriction"] += 1
        if written.reader in text.rehearsed_by:
            return
        if text.is_card and written.reader and text.is_drawn_ahead_by(written.reader):
            text.rehearsed_by.add(written.reader)
        else:
            assert text.is_due, f"a sealed text was shown: {text}"
        # What came out before the bar can still be looked up privately, as it can in the thread.
        is_edited_in = text.posted and text.posted.id == written.message.id
        if not is_edited_in and (written.reader is None or not (text.posted or text.released)):
            assert server.writes(text.author, stored), f"a barred person's text was posted: {text}"
        if written.reader is None:
            self._figures["late answers gathered in one message"] += bool(written.earlier and not text.posted)
            first = text.is_card and not text.posted and text.stored and text.stored.message_id
            if first and first != written.message.id and first in (each.message.id for each in step.written):
                # A prompt showed it, and another took over within the same step.
                self.note_stored_message(text)
            text.posted = text.posted or written.message
        else:
            # Its game may since have moved to a channel that the reader cannot see.
            in_view = text.posted and server.can_open(written.reader, text.posted.channel_id)
            assert in_view or server.sees(written.reader, stored), f"an outsider was shown a text: {text}"

    @check
    def erased_texts_stand_nowhere(self, texts, excused=()):
        """Nor hidden ones. In no message that the bot can edit, DMs included, but for the `excused` ids."""
        erased = [text for text in texts if text.stands_in and (text.erased or text.is_hidden)]
        for text in erased:
            for message in text.stands_in.values() if text.erased or not text.kept else ():
                if message.id in excused or text not in self._texts.found_in(self._inbox.texts[message.id]):
                    continue
                can_edit = self._inbox.exists(message) and self._server.bot_can_edit(message.channel_id)
                assert not can_edit, f"an erased text still stands: {text} in {message}"
        return erased

    @check
    def a_delete_erases_nothing(self, game):
        """And it hides what its message was the first to show, and nothing else."""
        for text in self._texts.of(game) if game.changed else ():
            text.deleted |= text.may_be_hidden and bool(text.stored and text.stored.hidden)
            if text.deleted and not text.erased:
                assert text.stored, f"a Delete erased a text: {text}"
                self._figures["unheard Deletes found"] += text.is_hidden and not text.delete_was_heard
                text.delete_was_heard = text.is_hidden
            if text.stored:
                assert text.stored.hidden == text.is_hidden, f"a Delete hid too much or too little: {text}"
        return game.changed and any(text.deleted for text in self._texts.of(game))

    @check
    def no_text_vanishes(self, game):
        for text in self._texts.of(game):
            if text.post is not None and not (text.erased or text.dropped or text.deleted):
                assert text.stored, f"a text vanished: {text}"
                is_cut_off = game.table.unreachable and text.author in self._server.closed_dms
                text.out_of_reach |= bool(text.returned and game.table.ending and is_cut_off)
        return self._texts.of(game)

    @check
    def every_text_has_arrived(self, game):
        """Check that each text of a finished game was posted or handed back, if there was a way to."""
        for text in self._texts.of(game):
            if text.post is None or text.erased or text.dropped or text.posted or text.handed_back:
                continue
            if text.returned:
                note_is_gone = text.offered_in and not self._inbox.exists(text.offered_in)
                assert text.out_of_reach or note_is_gone, f"a text did not get back to its author: {text}"
                self._figures["texts kept for an author out of reach"] += 1
            else:
                # What a game that ended with no channel had not yet posted stands in its yearbook.
                in_yearbook = game.table.unreachable and text.released and not text.after_the_end
                assert in_yearbook, f"a text was neither posted nor handed back: {text}"
                self._figures["texts only in a yearbook"] += 1
        return self._texts.of(game)

    @check
    def no_answer_is_passed_over(self, game, step):
        if not game.changed:
            return
        for text in self._texts.of(game):
            if text.posted or text.void or not text.is_due:
                continue
            writes = self._server.writes(text.author, game.stored) and text.author not in step.timed_out
            text.released |= self._server.writes(text.author, game.stored)
            had_no_channel = text.returned and game.table.unreachable
            text.void = step.trouble == "refusing" or not writes or bool(had_no_channel)
            # A card that a stand-in draws is shown only with its grade.
            assert text.void or text.is_card or game.table.unreachable, f"a text was passed over: {text}"
        return any(text.is_due for text in self._texts.of(game))
