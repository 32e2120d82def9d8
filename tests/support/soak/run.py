"""Drawing lots for what happens next, until every game has ended."""

from contextlib import contextmanager, nullcontext
from random import Random

from tests.support.soak.mishaps import Mishaps
from tests.support.soak.occasions import expect
from tests.support.soak.players import Players
from tests.support.soak.steps import Steps

_MOST_LOTS_A_GAME = 1000
_KINDS_OF_GAME = {
    "alone": lambda table: table.is_solo,
    "of two": lambda table: len(table.seats) == len(table.humans) == 2,
    "of three or more": lambda table: len(table.humans) > 2,
    "of friends and a computer": lambda table: 1 < len(table.humans) < len(table.seats),
    "round one table": lambda table: table.setup.together,
    "that were rematches": lambda table: bool(table.regulars),
}

expect(*(f"games {kind}" for kind in _KINDS_OF_GAME), "lots tidy_the_thread", "taps of solo", "taps of aloud")


def _figure_of(happening):
    return f"lots {happening.__name__.lstrip('_')}"


class Soak:
    def __init__(self, party, seed, schedule):
        self._rng, self._steps = Random(seed), Steps(party, schedule)
        self._server, self._games, self._figures = self._steps.server, self._steps.games, self._steps.figures
        self._players = players = Players(self._steps, self._rng)
        self._mishaps = mishaps = Mishaps(self._steps, self._rng)
        # By lobby: who means to join it. A lobby with no entry is not wanted.
        self._guests = {}
        self._put_away = set()
        # Few enough in each mishap that most games reach their end.
        self._doings = {
            self._play_on: 200,
            players.tap_at_once: 20,
            players.withdraw_as_others_tap: 2,
            self._tap_as_time_runs_out: 2,
            players.use_menu: 12,
            players.ask_what_is_next: 4,
            players.act_on_a_dm: 8,
            players.follow: 7,
            players.unfollow: 1,
            players.all_answer_too: 2.5,
            players.page_through_answers: 2,
            self._lose_patience: 1,
            self._play_from_a_reminder: 3,
            players.look_at_the_leaderboard: 2,
            players.laugh: 9,
            players.answer_too: 16,
            players.send_open_form: 10,
            players.rehearse: 8,
            players.change_settings: 3,
            players.withdraw: 4,
            players.fetch_returned: 2,
            players.look: 12,
            players.tap_anything: 12,
            players.tap_every_button: 0.3,
            players.step_away: 1.5,
            players.come_back: 12,
            players.pause_or_resume: 4,
            players.leave: 0.5,
            players.be_forgotten: 1,
            players.remove_player: 0.3,
            players.stop: 0.3,
            players.hand_over: 1.5,
            players.command_in_finished_game: 2,
            mishaps.pass_time: 4,
            mishaps.let_a_day_pass: 2,
        }
        self._troubles = {
            nullcontext: 88,
            mishaps.failing_calls: 6,
            mishaps.failed_acknowledgement: 1,
            mishaps.unavailable_server: 5,
            mishaps.refused_message: 2,
            mishaps.refused_pictures: 3,
        }
        self._outside = {
            mishaps.restart: 0.7,
            mishaps.fall_due_in_an_outage: 2,
            self._miss_a_deadline: 4,
            mishaps.delete_an_answer: 3,
            self._look_back_after_a_delete: 4,
            mishaps.delete_the_buttons: 1.5,
            mishaps.toggle_dms: 4,
            mishaps.bar_someone: 6,
            mishaps.bar_an_author: 14,
            mishaps.relent: 8,
            mishaps.archive_thread: 1.5,
            mishaps.lock_thread: 1.6,
            mishaps.delete_thread: 0.7,
            mishaps.delete_channel: 0.4,
            self._move_out_of_a_private_channel: 6,
            mishaps.shut_out_bot: 1.2,
        }
        expect(*map(_figure_of, self._doings | self._outside))

    @contextmanager
    def watching(self):
        """A context for the run."""
        with self._mishaps.refusing(), self._steps.checks.database.listening():
            yield

    async def run(self, games):
        """Returns the counts of what has happened."""
        try:
            await self._play(games)
            await self._mishaps.restore_all()
            await self._mishaps.wait_for_retries()
            for game in self._games:
                await self._let_happen(self._players.fetch_returned, game)
                await self._let_happen(self._players.page_through_answers, game)
            await self._steps.checks.nothing_is_left_undone()
        except Exception as error:
            error.add_note(self._steps.account())
            raise
        for game in self._games:
            kind = "games" if game.table.game else "lobbies"
            self._figures.update([kind, f"{kind} {game.table.ending.reason}"])
            self._figures.update(
                f"{kind} {name}" for name, is_one in _KINDS_OF_GAME.items() if is_one(game.table)
            )
            self._figures.update(f"events {event.kind}" for event in game.events)
        return self._figures

    async def _play(self, games):
        for _ in range(_MOST_LOTS_A_GAME * games):
            wanted = self._still_wanted(games)
            if wanted > 0 and len(self._games.open) < 2:
                await self._open_games(min(2, wanted))
            if not self._games.open:
                return
            await self._draw_a_lot(self._rng.choice(self._games.open))
            for game in self._games:
                if game.table.ending and game.id not in self._put_away:
                    self._put_away.add(game.id)
                    if game.table.game:
                        await self._after_the_game(game, games)
            self._adopt_rematches(games)
        raise AssertionError("a game does not end")

    async def _after_the_game(self, game, games):
        if self._still_wanted(games) > 0 and self._rng.random() < 0.35:
            await self._players.ask_for_a_rematch(game)
            for rematch in self._games.of_series(game):
                self._guests.setdefault(
                    rematch.id, [self._steps.party.members[id] for id in game.seated_users]
                )
        await self._players.watch_the_encore(game)
        await self._players.tap_every_button(game)
        await self._players.look_at_the_leaderboard(game)
        if self._rng.random() < 0.1:
            await self._let_happen(self._mishaps.tidy_the_thread, game)

    def _still_wanted(self, games):
        return games - sum(map(self._counts, self._games))

    def _counts(self, game):
        return bool(game.table.game or (game.id in self._guests and not game.table.ending))

    async def _open_games(self, count):
        """In one channel, with the same people."""
        only_for = self._rng.sample(self._server.people, 6) if self._rng.random() < 0.35 else ()
        async with self._steps.step(f"new channel for {[each.id for each in only_for] or 'all'}", []):
            room_id = self._server.new_room(age_restricted=self._rng.random() < 0.3, only_for=only_for)
            await self._steps.party.env.settle()
        able = [member for member in self._server.people if self._server.can_type(member.id, room_id)]
        friends = self._rng.sample(able, min(len(able), self._rng.choice([1] * 4 + [2] * 15 + [3] * 5 + [5])))
        for _ in range(count):
            game = await self._players.open_lobby(self._rng.choice(friends), room_id)
            self._guests[game.id] = friends

    def _adopt_rematches(self, games):
        for game in self._games.open:
            if not self._counts(game) and self._still_wanted(games) > 0 and self._rng.random() < 0.1:
                self._guests[game.id] = self._rng.sample(self._server.people, 1)

    async def _draw_a_lot(self, game):
        happening = self._draw(self._doings | self._outside)
        trouble = self._draw(self._troubles) if happening in self._doings else nullcontext
        if trouble is not nullcontext:
            self._figures[f"lots with {trouble.__name__}"] += 1
        with trouble():
            await self._let_happen(happening, game)

    async def _let_happen(self, happening, game):
        steps_before = self._figures["steps"]
        await happening(game)
        # Some find nothing to happen to.
        self._figures[_figure_of(happening)] += self._figures["steps"] > steps_before

    def _draw(self, weights):
        return self._rng.choices(list(weights), list(weights.values()))[0]

    async def _play_on(self, game):
        table, players, stored = game.table, self._players, game.stored
        needed = game.waiting_user or stored.user_of(table.host)
        lost = table.unreachable or not self._server.bot_can_post(stored.home_channel_id)
        if not self._counts(game):
            await players.stop(game)
        elif game.lost_unnoticed:
            await self._rng.choice([players.resume, players.resume, self._wait_a_while, self._go_on])(game)
        elif table.clock and game.deleted_unnoticed == table.prompt:
            await self._rng.choice([players.ask_for_the_board, self._wait_a_while, self._go_on])(game)
        elif lost and self._rng.random() < 0.5:
            # Some go on as if nothing had happened, with whatever buttons they still have.
            await self._rng.choice([self._go_on] * 8 + [self._give_up, self._wait_a_while])(game)
        elif table.pause and table.pause.reason == "all-away" and not lost:
            await self._rng.choice([players.come_back] * 3 + [players.resume, self._mishaps.relent])(game)
        elif lost or table.pause:
            if self._rng.random() < 0.5:
                await players.resume(game)
        elif not self._server.acts(needed, stored) and self._rng.random() < 0.4:
            await self._rng.choice([self._wait_a_while, self._mishaps.relent])(game)
        elif table.clock and len(table.humans) > 2 and self._rng.random() < 0.05:
            await self._lose_patience(game)
        else:
            await self._go_on(game)

    async def _go_on(self, game):
        if game.table.game:
            await self._players.answer_prompt(game)
        elif self._steps.checks.series.all_are_back(game) and self._rng.random() < 0.6:
            await self._let_it_start_by_itself(game)
        else:
            await self._players.fill_lobby(game, self._guests[game.id])

    async def _let_it_start_by_itself(self, game):
        await self._mishaps.leave_the_lobby_alone()
        can_start = self._steps.checks.series.all_are_back(game) and not game.table.unreachable
        assert self._steps.trouble or game.table.status != "lobby" or not can_start, "a rematch did not start"

    async def _lose_patience(self, game):
        await self._mishaps.wait_out_patience(game)
        await self._players.go_on_without(game)

    async def _look_back_after_a_delete(self, game):
        if any(text.posted for text in self._steps.texts.of(game)):
            await self._mishaps.delete_an_answer(game)
            await self._players.look_in(game, self._rng.choice(self._server.people))

    async def _miss_a_deadline(self, game):
        """Often after the bot has been down or the game paused, which must cost the player nothing."""
        if not (game.table.clock and game.table.clock.deadline):
            return
        await self._rng.choice([self._mishaps.restart, self._take_a_break, self._mishaps.pass_time])(game)
        await self._mishaps.wait_until_the_deadline(game)

    async def _take_a_break(self, game):
        await self._players.pause(game)
        await self._mishaps.pass_time(game)
        if game.table.pause:
            await self._players.resume(game)

    async def _play_from_a_reminder(self, game):
        if not (game.table.clock and game.table.clock.reminder_at):
            return
        await self._mishaps.wait_until_due(game)
        player = game.waiting_user
        for _ in range(4):
            if game.waiting_user == player:
                await self._players.answer_prompt(game, in_a_dm=True)

    async def _tap_as_time_runs_out(self, game):
        if game.table.clock and await self._mishaps.wait_until_nearly_due(game, 1):
            await self._players.tap_at_once(game, seconds_before=2)

    async def _move_out_of_a_private_channel(self, game):
        """With answers posted in it, and an outsider who then follows the game and looks back."""
        server, players, home = self._server, self._players, game.stored.home_channel_id
        if home not in server.let_in or not any(text.posted for text in self._steps.texts.of(game)):
            return
        await self._rng.choice([self._mishaps.lock_thread, self._mishaps.delete_thread])(game)
        if not game.table.ending:
            await players.resume(game, elsewhere=True)
        outsiders = [member for member in server.people if member.id not in server.let_in[home]]
        await players.look_in(game, self._rng.choice(outsiders))
        await self._mishaps.let_a_day_pass(game)

    async def _give_up(self, game):
        await self._players.leave(game)

    async def _wait_a_while(self, game):
        await (self._mishaps.wait_until_due if game.table.clock else self._mishaps.pass_time)(game)
