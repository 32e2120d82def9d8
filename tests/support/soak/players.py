"""What people do, players and onlookers alike. They find buttons by action, never by wording."""

from dataclasses import replace
from io import BytesIO

from PIL import Image

from tests.support.soak.checks import live_buttons
from tests.support.soak.controls import Controls, Outcome
from tests.support.soak.inbox import LIST_OF_PEOPLE

_AWKWARD_TEXTS = ("`x` @everyone", "# a\n> b [c](https://example.org)", "*_" * 80)
# A prompt's other buttons have the weight 1.
_LIKELIER = {"answer": 8, "done": 2, "grade": 2, "move": 2}
# In a private panel the others have the weight 1. These end games, or make them long.
_RARER = {"/stop": 0.1, "/leave": 0.2, "/away": 0.5, "stop": 0.2, "quit": 0.3, "remove": 0.3, "long": 0.1}
_DEEPEST_PANEL = 5
# What is tapped at the same time. None opens a form.
_MOVING_ON = "roll", "move", "done", "grade", "swap"
_BESIDE_A_TURN = "laugh", "menu", "next", "back", "join", "start"


def _photo():
    file = BytesIO()
    Image.new("RGB", (4, 4), "teal").save(file, "PNG")
    return "photo.png", file.getvalue()


class Players:
    def __init__(self, steps, rng):
        self._steps, self._rng, self._controls = steps, rng, Controls(steps)
        self._server, self._games, self._members = steps.server, steps.games, steps.party.members
        self._open_forms = []

    # Lobbies

    async def open_lobby(self, host, room_id):
        rng = self._rng
        pace = rng.choice(["days"] * 5 + ["live"])
        options = {"limit": rng.choice(["12", "24", "24", "72", "none"])} if pace == "days" else {}
        options |= {"variant": rng.choice([1, 2]), "board": rng.choice(["short"] * 39 + ["long"])}
        outcome = await self._controls.command(
            host, "new", room_id, [], pace=pace, language=rng.choice(["da", "en"]), **options
        )
        return self._games.by_id[outcome.button("solo").game_id]

    async def fill_lobby(self, game, guests):
        """One more joins, or someone slips in a secret card, or the host starts it."""
        missing = [guest for guest in guests if guest.id not in game.seated_users and self._acts(guest, game)]
        host = self._members[game.stored.user_of(game.table.host)]
        if missing:
            await self._tap_newest(game, missing[0], "join")
        elif self._rng.random() < 0.45:
            await self._tap_newest(game, self._rng.choice(self._seated(game)), "secrets")
        elif self._rng.random() < 0.25:
            await self._go_through(host, await self._tap_newest(game, host, "setup"))
        elif len(game.table.seats) < 2 and self._rng.random() < 0.8:
            await self._tap_newest(game, host, "solo")
        elif len(game.table.seats) < 2 or self._rng.random() < 0.1:
            await self._change_the_game(game, host, "computer")
        elif self._rng.random() < 0.07:
            await self._change_the_game(game, host, "together")
        else:
            await self._tap_newest(game, host, "start")

    async def _change_the_game(self, game, host, wanted):
        for button in (await self._tap_newest(game, host, "setup")).buttons:
            if wanted in (button.action, button.value):
                await self._tap(host, button)

    async def ask_for_a_rematch(self, game):
        await self._tap_newest(game, self._likely_player(game), "rematch")

    # Playing

    async def answer_prompt(self, game, *, in_a_dm=False):
        """Someone who is barred tries too, if a DM lets them."""
        if not (game.waiting_user and (buttons := live_buttons(game, self._server, self._steps.inbox))):
            return
        member = self._members[game.waiting_user]
        if in_a_dm:
            buttons = [button for button in buttons if button.reader] or buttons
        elif self._rng.random() < 0.1:
            menu = await self._tap_newest(game, member, "menu")
            buttons = menu.with_actions("answer", "swap", "skip", "hand", "moretime") or buttons
        [button] = self._rng.choices(buttons, [_LIKELIER.get(button.action, 1) for button in buttons])
        outcome = await self._tap(member, button)
        if button.action in ("hand", "skip") or outcome.button("aloud"):
            wanted = outcome.with_actions("grade", "comment", "skipped", "aloud")
            if wanted:
                await self._tap(member, self._rng.choice(wanted))

    async def ask_for_the_board(self, game):
        await self._command(game, self._likely_player(game), "board")

    async def resume(self, game, *, elsewhere=False):
        """By someone who may; in a lost channel's place, wherever the bot can post."""
        able = [m for m in self._seated(game) if self._acts(m, game)] or [self._server.moderator]
        member, stored = self._rng.choice(able), game.stored
        places = (
            [stored.home_channel_id, stored.channel_id] if self._rng.random() < 0.7 and not elsewhere else []
        )
        usable = (p for p in places if self._server.bot_can_post(p) and self._server.can_type(member.id, p))
        if not (place := next(usable, None)):
            async with self._steps.step("new channel", []):
                place = self._server.new_room(age_restricted=game.age_restricted)
                await self._steps.party.env.settle()
        await self._controls.command(member, "resume", place, [game], game=str(game.id))
        if member.id in game.seated_users and not self._steps.trouble:
            assert not game.table.unreachable, "a game could not be resumed"
            assert self._server.bot_can_post(game.stored.home_channel_id), "resume saw no lost channel"

    async def rehearse(self, game):
        member = self._rng.choice(self._seated(game))
        outcome = await self._command(game, member, "rehearse")
        if button := outcome.button("prepare", "unprepare"):
            await self._tap(member, button)

    async def change_settings(self, game):
        member = self._rng.choice(self._seated(game))
        options = self._rng.choice(
            [{"moves": "auto"}] * 3
            + [{"moves": "ask"}, {"reminders": "thread"}, {"timezone": "Europe/Copenhagen", "quiet": "22-08"}]
        )
        await self._controls.command(member, "settings", None, self._controls.games_of(member), **options)

    # At the same time

    async def tap_at_once(self, game, seconds_before=0, first=()):
        """A double tap or two choices of one player, and others' taps in this game and the next."""
        taps = list(first)
        for each in (game, game, self._rng.choice(self._games.open or [game])):
            live = live_buttons(each, self._server, self._steps.inbox) if each.waiting_user else []
            if moving_on := [button for button in live if button.action in _MOVING_ON]:
                taps.append((self._members[each.waiting_user], self._rng.choice(moving_on)))
        others = [button for button in game.buttons if button.action in _BESIDE_A_TURN][-8:]
        for button in self._rng.sample(others, min(2, len(others))):
            taps.append((self._members.get(button.reader) or self._likely_player(game), button))
        self._rng.shuffle(taps)
        if taps := [tap for tap in taps if self._controls.can_tap(*tap)]:
            await self._controls.tap_at_once(taps, seconds_before)

    async def withdraw_as_others_tap(self, game):
        if texts := [text for text in self._steps.texts.of(game) if text.post and not text.erased]:
            member = self._members[texts[-1].author]
            if button := await self._ask_to_withdraw(game, member, texts[-1]):
                await self.tap_at_once(game, first=[(member, button)])

    # Panels and DMs

    async def use_menu(self, game):
        member = self._rng.choice([self._likely_player(game), self._anyone()])
        await self._go_through(member, await self._tap_newest(game, member, "menu"))

    async def ask_what_is_next(self, game):
        member = self._likely_player(game)
        await self._go_through(member, await self._tap_newest(game, member, "next"))

    async def act_on_a_dm(self, game):
        """On one of the latest that offer something to write or laugh at, or a way back."""
        wanted = ("laugh", "metoo", "next", "without", "unfollow", "follow", "back", "menu")
        in_dms = [b for b in game.buttons if b.reader and not b.message.ephemeral and b.action in wanted]
        if in_dms:
            button = self._rng.choice(in_dms[-12:])
            self._steps.figures[f"taps in a DM of {button.action}"] += 1
            member = self._members[button.reader]
            await self._go_through(member, await self._tap(member, button))

    # The audience

    async def follow(self, game):
        await self._tap_newest(game, self._anyone(), "follow")

    async def look_in(self, game, member):
        await self._command(game, member, "recap")
        await self._tap_newest(game, member, "follow")

    async def unfollow(self, game):
        if game.followers:
            await self._tap_newest(game, self._members[self._rng.choice(sorted(game.followers))], "unfollow")

    async def all_answer_too(self, game):
        """More than the thread has room for."""
        for member in self._rng.sample(self._server.people, 6) if game.table.open_activity else ():
            await self._tap_newest(game, member, "metoo")

    async def page_through_answers(self, game):
        """Whatever stands behind a button is on one of its pages."""
        reader, steps = self._server.moderator, self._steps
        for button in [b for b in game.buttons if b.action == "extras" and steps.inbox.still_lies(b)]:
            if not self._controls.can_tap(reader, button):
                continue
            read = await self._read_pages(reader, button)
            behind = [t for t in steps.texts.of(game) if t.posted and t.posted.id == button.message.id]
            unread = [text for text in behind if not (text.erased or text.is_card or text in read)]
            assert steps.trouble or not unread, f"answers are on no page: {unread}"

    async def watch_the_encore(self, game):
        reader, steps = self._server.moderator, self._steps
        for button in [b for b in game.buttons if b.action == "encore" and steps.inbox.still_lies(b)]:
            if button.reader or not self._controls.can_tap(reader, button):
                continue
            read = await self._read_pages(reader, button)
            encore = [text for text in steps.texts.of(game) if text.posted and text.is_in_the_encore]
            unread = [text for text in encore if not (text.erased or text.deleted or text in read)]
            assert steps.trouble or not unread, f"rehearsals are not in the encore: {unread}"

    async def _read_pages(self, reader, button):
        """The texts on all the pages that a button leads to."""
        read, onward, at = [], button, 0
        while onward:
            page = await self._tap(reader, onward)
            read += self._steps.texts.found_in(page.text)
            turns = {int(each.id.rpartition(":")[2]): each for each in page.with_actions(button.action)}
            at = next((number for number in turns if number > at), None)
            onward = turns.get(at)
        return read

    async def look_at_the_leaderboard(self, _):
        buttons = [each for each in self._steps.loose_buttons if each.action == "leaderboard"]
        await self._tap_one_of(buttons[-3:])

    async def laugh(self, game):
        await self._tap_one_of([button for button in game.buttons if button.action == "laugh"])

    async def answer_too(self, game):
        buttons = [button for button in game.buttons if button.action == "metoo"]
        await self._tap_one_of(buttons[-1:] if self._rng.random() < 0.7 else buttons, send_now=0.6)

    async def send_open_form(self, _):
        if self._open_forms:
            await self._send(self._open_forms.pop(self._rng.randrange(len(self._open_forms))))

    async def withdraw(self, game):
        texts = [text for text in self._steps.texts.of(game) if text.post is not None]
        if texts:
            text = self._rng.choice(texts)
            member = self._rng.choice([self._members[text.author], self._server.moderator, self._anyone()])
            if button := await self._ask_to_withdraw(game, member, text):
                await self._tap(member, button)

    async def _ask_to_withdraw(self, game, member, text):
        outcome = await self._controls.command(
            member, "withdraw", self._place(game, member), [], answer=f"{game.id}:{text.post}"
        )
        return outcome.button("withdrawn")

    async def fetch_returned(self, game):
        """Those whose DMs were closed tap for the words that were handed back to them."""
        for text in self._steps.texts.of(game):
            if text.returned and not text.handed_back:
                await self._tap_newest(game, self._members[text.author], "returned")

    async def look(self, game):
        member, name = self._anyone(), self._rng.choice(["board", "hand", "recap", "recap", "best", "games"])
        outside = self._steps.party.room.id
        if self._rng.random() < 0.4 and self._server.can_type(member.id, outside):
            named = {} if name in ("best", "games") else {"game": str(game.id)}
            await self._controls.command(member, name, outside, [game] if named else [], **named)
        elif name in ("best", "games"):
            await self._controls.command(member, name, self._place(game, member), [])
        else:
            await self._command(game, member, name)

    # Old buttons

    async def tap_anything(self, game):
        """Also a button that was private, or that has been removed."""
        pool = self._steps.loose_buttons if self._rng.random() < 0.1 else game.buttons
        await self._tap_one_of(pool)

    async def tap_every_button(self, game):
        """Seldom a second copy, or Stop following, which would leave nobody to tell of the end."""
        tapped = set()
        for button in list(game.buttons):
            is_spared = (button.id in tapped or button.action == "unfollow") and self._rng.random() < 0.8
            if self._steps.inbox.still_lies(button) and not is_spared:
                tapped.add(button.id)
                self._steps.figures["old buttons tapped in turn"] += 1
                outcome = await self._tap_one_of([button])
                if outcome and button.action == "yearbook":
                    await self._tap_one_of([page for page in outcome.buttons if page.action == "yearbook"])

    # Coming and going

    async def step_away(self, game):
        await self._command(game, self._likely_player(game), "away")

    async def go_on_without(self, game):
        """Whoever's menu offers it."""
        for member in self._seated(game):
            if button := (await self._tap_newest(game, member, "menu")).button("without"):
                await self._tap(member, button)
                return

    async def come_back(self, game):
        for seat in game.table.humans:
            if seat.away:
                await self._tap_newest(game, self._members[game.stored.user_of(seat.holder)], "back")

    async def pause(self, game):
        await self._command(game, self._likely_player(game), "pause")

    async def pause_or_resume(self, game):
        await self._command(game, self._likely_player(game), self._rng.choice(["pause", "resume", "resume"]))

    async def leave(self, game):
        await self._confirmed(game, self._likely_player(game), "leave")

    async def be_forgotten(self, game):
        member = self._rng.choice([self._likely_player(game), self._anyone()])
        if button := (await self._controls.command(member, "forget", None, [])).button("forget"):
            await self._tap(member, button)

    async def remove_player(self, game):
        seat = self._rng.choice(game.table.seats)
        await self._confirmed(game, self._server.moderator, "remove", player=f"#{seat.holder}")

    async def stop(self, game):
        await self._confirmed(game, self._server.moderator, "stop", by_name=True)

    async def hand_over(self, game):
        seat, other = self._rng.choice(game.table.seats), self._anyone()
        if self._server.is_member(other.id):
            options = {"player": f"#{seat.holder}", "to": other}
            outcome = await self._command(game, self._server.moderator, "offer", **options)
            if (button := outcome.button("accept")) and self._rng.random() < 0.7:
                await self._tap(other, button)

    async def command_in_finished_game(self, _):
        finished = [
            g for g in self._games if g.table.ending and self._server.is_thread(g.stored.home_channel_id)
        ]
        if finished:
            game = self._rng.choice(finished)
            name, options = self._rng.choice([("resume", {}), ("away", {}), ("remove", {"player": "#1"})])
            await self._command(game, self._likely_player(game), name, **options)

    # How they do it

    async def _tap(self, member, button, send_now=0.9):
        if not self._controls.can_tap(member, button):
            return Outcome([])
        if button.kind == LIST_OF_PEOPLE:
            button = replace(button, value=str(self._anyone().id))
        outcome = await self._controls.tap(member, button)
        if outcome.form and self._rng.random() < send_now:
            await self._send(outcome.form)
        elif outcome.form:
            self._open_forms.append(outcome.form)
        return outcome

    async def _tap_one_of(self, buttons, **details):
        if buttons:
            button = self._rng.choice(buttons)
            if able := [member for member in self._server.people if self._controls.can_tap(member, button)]:
                return await self._tap(self._rng.choice(able), button, **details)
        return None

    async def _tap_newest(self, game, member, action):
        for button in reversed(game.buttons):
            if button.action == action and self._controls.can_tap(member, button):
                return await self._tap(member, button)
        return Outcome([])

    async def _go_through(self, member, outcome):
        """Choose something in a private reply, and something in what that leads to."""
        for _ in range(_DEEPEST_PANEL):
            if not (buttons := outcome.private_buttons):
                return
            weights = [_RARER.get(button.action) or _RARER.get(button.value, 1) for button in buttons]
            outcome = await self._tap(member, self._rng.choices(buttons, weights)[0])
            if self._rng.random() < 0.2:
                return

    async def _send(self, form):
        if self._controls.can_send(form):
            with_picture = form.action not in ("commented", "secreted") and self._rng.random() < 0.15
            picture = {"picture": _photo()} if with_picture else {}
            await self._controls.send(form, self._rng.choice(_AWKWARD_TEXTS), **picture)

    async def _command(self, game, member, name, *, by_name=False, **options):
        """In a game's thread it need not be named, and then no game of another thread may be touched."""
        place = self._place(game, member)
        if by_name or self._rng.random() < 0.2 or place != game.stored.home_channel_id:
            return await self._controls.command(member, name, place, [game], game=str(game.id), **options)
        in_thread = self._server.is_thread(place)
        meant = [other for other in self._games if not in_thread or other.stored.home_channel_id == place]
        return await self._controls.command(member, name, place, meant, **options)

    async def _confirmed(self, game, member, name, **options):
        outcome = await self._command(game, member, name, **options)
        if button := outcome.button("quit", "remove", "stop"):
            await self._tap(member, button)

    def _place(self, game, member):
        """Where they can type: the game's channel, or another one, or else a DM."""
        places = game.stored.home_channel_id, self._steps.party.room.id
        return next((place for place in places if self._server.can_type(member.id, place)), None)

    def _acts(self, member, game):
        return self._server.acts(member.id, game.stored)

    def _seated(self, game):
        return [self._members[user_id] for user_id in game.seated_users]

    def _anyone(self):
        return self._rng.choice(self._server.people)

    def _likely_player(self, game):
        return self._rng.choice([*self._seated(game), *self._seated(game), self._anyone()])
