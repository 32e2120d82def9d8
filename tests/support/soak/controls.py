"""A tap, a form and a command, each as one step, with the checks that only that step can make."""

import re
from dataclasses import dataclass

from simcord.results import InteractionResult

from tests.support.soak.games import WatchedGame

_ANSWERS_A_PROMPT = {"roll", "move", "swap", "skip", "skipped", "done", "answer", "hand", "comment", "grade"}
_OWN_BUSINESS = {"leave", "quit", "withdraw", "withdrawn", "zone", "digest", "settings", "forget"}
_FORMS = {"answered", "alsoanswered", "prepared", "commented", "secreted"}
_NAMES = re.compile(r"\b(?:Ann|Bo|Cy|Eve|Boss|Søren|محمد)\b")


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

    def button(self, *actions):
        return next((button for button in reversed(self.buttons) if button.action in actions), None)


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
        if action == "forget":
            addressed = [other for other in self._games if other.stored.number_of(member.id) is not None]
        if action == "rematch":
            addressed += [other for other in self._games.open if other.stored.is_rematch]
        async with self._steps.step(
            f"tap {button.id}", addressed, member.id, open_to_all=action in _OWN_BUSINESS
        ) as step:
            result = await self._party.click_gone(member, button.message, button.id)
            withdrawn = await self._note_withdrawal(game, member, button) if action == "withdrawn" else []
            if action == "forget" and step.trouble != "not acknowledging":
                await self._note_forgetting(member)
        assert result.acknowledged or step.trouble == "not acknowledging"
        self._figures.update(["taps", f"taps of {action}"])
        if game and not step.time_passed:
            self._check_refused(game, member, button, step)
        if withdrawn and not step.trouble:
            self._steps.checks.are_taken_down(withdrawn)
        form = result.modal and Form(game, member, result, button.message.channel_id, game.drawn)
        return self._outcome(step, form)

    def _check_refused(self, game, member, button, step):
        table, who = game.before.table, game.before.number_of(member.id)
        if step.trouble == "not acknowledging":
            assert not game.changed, "a tap counted, though Discord showed it as failed"
        if button.action in _ANSWERS_A_PROMPT and not (table.asks(button.number) and table.waits_for(who)):
            assert not game.changed, f"a stale {button.action} counted"
            self._figures["stale taps"] += 1

    async def _note_withdrawal(self, game, member, button):
        post = (await self._party.bot.stores.submissions.of_game(game.id)).get(button.number)
        if post and not post.withdrawn:
            return []
        texts = [text for text in self._texts.of(game) if text.post == button.number and not text.withdrawn]
        for text in texts:
            assert not post or text.void or member.id in (text.author, self._server.moderator.id)
            text.withdrawn = text.void = True
            self._figures["texts withdrawn"] += 1
        return texts

    async def _note_forgetting(self, member):
        await self._games.reload()
        assert all(game.stored.number_of(member.id) is None for game in self._games), "not forgotten"
        self._figures["people forgotten"] += 1
        for text in (text for game in self._games for text in self._texts.of(game)):
            if text.author == member.id:
                text.forgotten = text.void = True

    def can_send(self, form):
        return form.action in _FORMS and self._server.can_open(form.member.id, form.channel_id)

    async def send(self, form, rest, **picture):
        game, member, kind = form.game, form.member, form.action
        text = self._texts.new(game, member.id, kind, form.activity)
        async with self._steps.step(f"send {kind} {text.tag}", [game], member.id) as step:
            typed = {"line0" if text.is_card else "text": f"{text.tag} {rest}"}
            await self._party.submit(member, form.opened, **typed, **picture)
            await self._games.reload()
            if taken := game.changed:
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
            assert sum(game.changed for game in meant) <= 1, "one command changed two games"
        outcome = self._outcome(step)
        if question := outcome.button("quit", "remove", "stop"):
            assert question.game_id in [game.id for game in meant], "it asks about another game"
        if meant and not any(self._may_know(member, game) for game in meant):
            named = [written.text for written in step.written if written.reader == member.id]
            assert not _NAMES.search("\n".join(named)), "an outsider was told who plays"
        return outcome

    def _may_know(self, member, game):
        return self._server.sees(member.id, game.before) or game.before.number_of(member.id) is not None

    def games_of(self, member):
        return [game for game in self._games.open if member.id in game.seated_users]

    def _outcome(self, step, form=None):
        replies = [written for written in step.written if written.reader in (None, step.by)]
        return Outcome([button for written in replies for button in written.new_buttons], form)
