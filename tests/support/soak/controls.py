"""A tap, a form and a command, each as one step, with the checks that only that step can make."""

import re
from dataclasses import dataclass

from simcord.backend import serializers
from simcord.interactions import base_payload
from simcord.results import InteractionResult

from tests.support.soak.checks import live_buttons
from tests.support.soak.games import WatchedGame
from tests.support.soak.occasions import check, expect

_ANSWERS_A_PROMPT = {"roll", "move", "swap", "skip", "skipped", "done", "answer", "hand", "comment", "grade"}
_ANSWERS_A_PROMPT |= {"aloud"}
_OWN_BUSINESS = {"leave", "/leave", "quit", "withdraw", "withdrawn", "forget", "returned"}
_OWN_BUSINESS |= {"zone", "zones", "digest", "settings", "automove"}
_FORMS = {"answered", "alsoanswered", "prepared", "commented", "secreted"}
_NAMES = re.compile(r"\b(?:Ann|Bo|Cy|Eve|Boss|Søren|محمد)\b")

expect("stale taps", "more time given", "texts withdrawn", "people forgotten", "forms alsoanswered late")
expect("taps at once", "texts withdrawn while others tap", *(f"forms {kind}" for kind in _FORMS))


@dataclass
class Form:
    game: WatchedGame
    member: object
    opened: InteractionResult
    channel_id: int
    activity: int

    @property
    def action(self):
        return self.opened.modal["custom_id"].split(":")[1]


@dataclass
class Outcome:
    buttons: list
    form: Form | None = None
    text: str = ""

    @property
    def private_buttons(self):
        return [button for button in self.buttons if button.message.ephemeral]

    def with_actions(self, *actions):
        return [button for button in self.buttons if button.action in actions]

    def button(self, *actions):
        return next(reversed(self.with_actions(*actions)), None)


class Controls:
    def __init__(self, steps):
        self._steps, self._party, self._server = steps, steps.party, steps.server
        self._games, self._texts, self._figures = steps.games, steps.texts, steps.figures

    def can_tap(self, member, button):
        return (
            button.reader in (None, member.id)
            and self._steps.inbox.exists(button.message)
            and self._server.can_open(member.id, button.message.channel_id)
        )

    async def tap(self, member, button):
        game, action = self._games.by_id.get(button.game_id), button.action
        addressed = [game] if game else self.games_of(member)
        if action in ("new", "friends"):
            addressed = []
        if action == "forget":
            addressed = [each for each in self._games if each.knows(member.id)]
        if action in ("forget", "withdrawn"):
            addressed += self._games_that_may_hold_a_kept_card(member, button)
        if action == "keep":
            for text in self._texts.of(game):
                text.kept |= text.is_card and text.post == button.number
        if action == "laugh":
            game.laughers.add(member.id)
        if action == "rematch":
            addressed += [other for other in self._games.open if other.stored.is_rematch]
        async with self._steps.step(
            f"tap {button.id} {button.value or ''}", addressed, member.id, open_to_all=action in _OWN_BUSINESS
        ) as step:
            result = self._use(member, button)
            await self._party.env.settle()
            withdrawn = await self._note_withdrawal(game, member, button) if action == "withdrawn" else []
            if action == "forget" and step.trouble != "not acknowledging":
                await self._note_forgetting(member)
            if action == "unprepare":
                await self._note_dropping(game, member)
            if action == "unfollow":
                # Nobody follows twice in the same instant, which would give two first digests one nonce.
                step.time_passed = True
                await self._party.wait(seconds=1)
            if action in ("follow", "unfollow"):
                await self._note_following(game, member, action, step)
        assert result.acknowledged or step.trouble == "not acknowledging"
        self._figures.update(["taps", f"taps of {action}"])
        if game and not step.time_passed:
            self._check_refused(game, member, button, step)
        if action == "leaderboard" and not step.trouble and button.reader is None:
            shown = self._outcome(step).text
            await self._steps.checks.series.the_leaderboard_equals_our_own_count(member.id, shown)
        if game and not step.trouble:
            self._a_turn_goes_on_in_the_dm_that_was_tapped(game, member, button)
        if withdrawn and not step.trouble:
            await self._steps.checks.a_withdrawal_shows_at_once(game, withdrawn)
        assert not any(text.erased for text in self._texts.found_in(str(result.modal))), "a form has it still"
        if game and action not in ("accept", "rematch"):
            self._an_outsider_learns_no_names(member, [game], step)
        activity = game.place_of(button.number) if action == "metoo" else 0
        form = result.modal and Form(game, member, result, button.message.channel_id, activity)
        return self._outcome(step, form)

    async def tap_at_once(self, taps, seconds_before=0):
        """Each of these members taps their button without waiting for the others.

        What falls due in the `seconds_before` is taken up by the sweep at the same time.
        """
        games = [self._games.by_id[button.game_id] for _, button in taps]
        label = "at once: " + ", ".join(f"{member.id} taps {button.id}" for member, button in taps)
        addressed = dict.fromkeys([*games, *(game for member, _ in taps for game in self.games_of(member))])
        for member, button in taps:
            if button.action == "withdrawn":
                addressed |= dict.fromkeys(self._games_that_may_hold_a_kept_card(member, button))
        async with self._steps.step(label, addressed, time_passed=bool(seconds_before)) as step:
            self._steps.move_clock(seconds_before)
            results = []
            for member, button in taps:
                await self._steps.a_moment()
                if self.can_tap(member, button):
                    results.append(self._use(member, button))
            await self._party.env.settle()
            for game, (member, button) in zip(games, taps, strict=True):
                if button.action == "laugh":
                    game.laughers.add(member.id)
                if button.action == "withdrawn":
                    step.withdrawn_meanwhile += await self._note_withdrawal(game, member, button)
        assert step.trouble == "not acknowledging" or all(result.acknowledged for result in results)
        self._figures["taps at once"] += len(results)
        self._figures["texts withdrawn while others tap"] += len(step.withdrawn_meanwhile)

    def _games_that_may_hold_a_kept_card(self, member, button):
        """All of them, if this tap erases a secret card that has been kept in the server's deck."""
        kept = [text for game in self._games for text in self._texts.of(game) if text.kept]
        if button.action == "forget":
            return list(self._games) if any(text.author == member.id for text in kept) else []
        is_kept = any((text.game.id, text.post) == (button.game_id, button.number) for text in kept)
        return list(self._games) if is_kept else []

    def _use(self, member, button):
        """As on a phone that is behind, so the message need not have the button any more."""
        backend, message = self._server.backend, button.message
        data = {"custom_id": button.list_id or button.id, "component_type": button.kind}
        interaction, payload = base_payload(
            backend,
            type=3,
            channel_id=message.channel_id,
            guild_id=backend.get_channel(message.channel_id).guild_id,
            user_id=member.id,
            data=data | ({"values": [button.value]} if button.value else {}),
        )
        interaction.source_message_id = message.id
        shown = serializers.message_payload(backend, message._message)
        backend.emit("INTERACTION_CREATE", payload | {"message": shown})
        return InteractionResult(self._party.env, interaction)

    def _check_refused(self, game, member, button, step):
        table, who = game.before.table, game.before.number_of(member.id)
        if step.trouble == "not acknowledging":
            assert not game.was_acted_on, "a tap counted, though Discord showed it as failed"
        if button.action in _ANSWERS_A_PROMPT and not (table.asks(button.number) and table.waits_for(who)):
            assert not game.was_acted_on, f"a stale {button.action} counted"
            self._figures["stale taps"] += 1
        if button.action in ("without", "moretime") and not table.asks(button.number):
            assert not game.was_acted_on, f"a stale {button.action} counted"
        if button.action == "moretime" and game.was_acted_on:
            assert not table.clock.extended, "more time was given twice"
            # The tap's edit can find a missed Delete, which pauses the game.
            assert (game.table.clock or game.table.stopped_clock).deadline > table.clock.deadline
            self._figures["more time given"] += 1
        self._figures["lobbies set up anew"] += button.action == "setting" and game.changed

    @check
    def _a_turn_goes_on_in_the_dm_that_was_tapped(self, game, member, button):
        in_dm = button.reader and not (button.message.ephemeral or member.id in self._server.closed_dms)
        moved_on = game.table.prompt != game.before.table.prompt and button.action in _ANSWERS_A_PROMPT
        if not (in_dm and moved_on and game.waiting_user == member.id):
            return False
        live = live_buttons(game, self._server, self._steps.inbox)
        assert any(each.reader for each in live), "a turn that was played in a DM does not go on there"
        return True

    async def _note_following(self, game, member, action, step):
        for each in self._games.of_series(game) if action == "unfollow" else [game]:
            follows = await self._party.bot.stores.subscriptions.follows(each.id, member.id)
            assert not (follows and action == "unfollow" and not step.trouble), "one tap did not stop it"
            if follows and member.id not in each.followers:
                assert self._server.sees(member.id, each.stored), "an outsider follows a game"
            self._steps.checks.digests.note_following(each, member.id, follows=follows)

    async def _note_withdrawal(self, game, member, button):
        await self._games.reload()
        texts = [
            text
            for text in self._texts.of(game)
            if text.post == button.number and not (text.erased or text.dropped or text.stored)
        ]
        for text in texts:
            assert member.id in (text.author, self._server.moderator.id), "someone else withdrew a text"
            text.erased = text.void = True
            self._figures["texts withdrawn"] += 1
        return texts

    async def _note_dropping(self, game, member):
        await self._games.reload()
        for text in self._texts.of(game):
            text.dropped |= (text.author, text.kind) == (member.id, "prepared") and not text.stored

    async def _note_forgetting(self, member):
        await self._games.reload()
        assert all(game.stored.number_of(member.id) is None for game in self._games), "not forgotten"
        self._figures["people forgotten"] += 1
        for game in self._games:
            game.followers.discard(member.id)
        for text in (text for game in self._games for text in self._texts.of(game)):
            if text.author == member.id:
                text.erased = text.void = True

    def can_send(self, form):
        return form.action in _FORMS and self._server.can_open(form.member.id, form.channel_id)

    async def send(self, form, rest, **picture):
        game, member, kind = form.game, form.member, form.action
        text = self._texts.new(game, member.id, kind, form.activity)
        async with self._steps.step(f"send {kind} {text.tag}", [game], member.id) as step:
            typed = {"line0" if text.is_card else "text": f"{text.tag} {rest}"}
            await self._party.submit(member, form.opened, **typed, **picture)
            await self._games.reload()
            if taken := game.was_acted_on:
                self._texts.note_taken(text)
        self._figures[f"forms {kind}"] += 1
        if kind == "alsoanswered" and taken and form.activity <= game.done_with:
            self._figures["forms alsoanswered late"] += 1
        if not taken and step.trouble not in ("failing", "not acknowledging"):
            assert any(text.tag in written.text for written in step.written), (
                "a refused text was not given back"
            )
        return self._outcome(step)

    async def command(self, member, name, channel_id, meant, **options):
        """With no channel it is typed in a DM. `meant` are the games that it may change."""
        async with self._steps.step(
            f"/{name} {options} in {channel_id}", meant, member.id, open_to_all=name in _OWN_BUSINESS
        ) as step:
            if channel_id:
                result = await member.slash(self._party.channel(channel_id), f"spasmager {name}", **options)
            else:
                result = await member.user.slash(f"spasmager {name}", **options)
        assert result.acknowledged or step.trouble == "not acknowledging"
        self._figures.update(["commands", f"commands {name}"])
        if name != "settings" and not step.time_passed:
            assert sum(game.was_acted_on for game in meant) <= 1, "one command changed two games"
        outcome = self._outcome(step)
        if question := outcome.button("quit", "remove", "stop"):
            assert question.game_id in [game.id for game in meant], "it asks about another game"
        self._an_outsider_learns_no_names(member, meant, step)
        return outcome

    @check
    def _an_outsider_learns_no_names(self, member, games, step):
        if games and not any(self._may_know(member, game) for game in games):
            replies = [
                each.text for each in step.written if each.reader == member.id and each.message.ephemeral
            ]
            assert not _NAMES.search("\n".join(replies)), "an outsider was told who plays"
            return replies

    def _may_know(self, member, game):
        return self._server.sees(member.id, game.before) or game.before.number_of(member.id) is not None

    def games_of(self, member):
        return [game for game in self._games.open if member.id in game.seated_users]

    def _outcome(self, step, form=None):
        replies = [written for written in step.written if written.reader in (None, step.by)]
        buttons = [button for written in replies for button in written.new_buttons]
        return Outcome(buttons, form, "\n".join(written.text for written in replies))
