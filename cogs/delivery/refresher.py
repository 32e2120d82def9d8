"""Editing posted answers after laughs, grades and withdrawals: at once, and then at most once a second."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from http import HTTPStatus

from discord.utils import snowflake_time

from bot.client import DiscordFailure, Spasmager
from bot.reports.history import PastActivity, past_activities, posts_of
from bot.storage.records import MessageRef, Submission
from bot.table.events import Event
from bot.table.secrets import post_of, secret_posts
from cogs.delivery.rendering import for_reader, render_context, without_barred
from cogs.discord_api.api import DiscordApi, channel_fault, is_refusal
from cogs.messages import answers, hand, results, story
from cogs.messages.context import RenderContext
from cogs.messages.layout import Message, classic, say
from cogs.messages.prompt import prompt
from cogs.messages.secret_cards import authorship
from cogs.messages.text import small

log = logging.getLogger(__name__)
_BETWEEN_EDITS = timedelta(seconds=1)
_RETRY_WHEN_CLOSED = timedelta(hours=6)
_ARCHIVED = 50083


class Refresher:
    """What is out of date is marked in the database, so the sweep finishes whatever is left here."""

    def __init__(self, bot: Spasmager, api: DiscordApi) -> None:
        self._bot, self._stores, self._api = bot, bot.stores, api
        self._busy: set[int] = set()
        # Games whose turn comes with the next sweep.
        self.waiting: set[int] = set()
        self._not_before: dict[int, datetime] = {}

    async def refresh(self, game_id: int, *, at_once: bool = False) -> None:
        now = self._bot.games.now()
        self._not_before = {
            game: moment for game, moment in self._not_before.items() if now < moment <= now + _BETWEEN_EDITS
        }
        if game_id in self._busy or (game_id in self._not_before and not at_once):
            self.waiting.add(game_id)
            self._bot.dispatch("work_due", now + _BETWEEN_EDITS)
            return
        self._busy.add(game_id)
        self.waiting.discard(game_id)
        try:
            if stale := await self._stores.submissions.stale(game_id):
                await self._edit_all(game_id, stale)
                if not at_once:
                    self._not_before[game_id] = self._bot.games.now() + _BETWEEN_EDITS
        except DiscordFailure as error:
            log.warning("Game %s: an edit failed, and is left to the sweep: %s", game_id, error)
        finally:
            self._busy.discard(game_id)

    async def _edit_all(self, game_id: int, stale: dict[int, float]) -> None:
        stored, events = await self._stores.games.load(game_id), await self._stores.games.events(game_id)
        activities = past_activities(events)
        shown = posts_of(activities)
        render = await render_context(
            self._bot, stored, [*stale, *shown, *hand.posts_for_judge(stored.table)], pictures=False
        )
        edited = set()
        for number, mark in stale.items():
            post = render.posts.get(number)
            if post and not post.shown_in and stored.owes_messages and number in shown:
                # Its message may be on its way, with the count as it was.
                continue
            done = True
            if post and (post.withdrawn or post.shown_in not in edited):
                edited.add(post.shown_in)
                done = await self._edit_post(render, events, activities, number)
            # A message that was made before a withdrawal may be on its way, and needs another look.
            on_its_way = post and post.withdrawn and stored.owes_messages and not stored.table.unreachable
            if not done:
                await self._stores.submissions.refresh_later(game_id, number, render.now + _RETRY_WHEN_CLOSED)
            elif not on_its_way:
                await self._stores.submissions.refreshed(game_id, number, mark)

    async def _edit_post(
        self, render: RenderContext, events: list[Event], activities: list[PastActivity], number: int
    ) -> bool:
        """Wherever it can be edited. False if what was withdrawn stays in a thread that is closed."""
        post, table, done = render.posts[number], render.table, True
        if post.withdrawn:
            for copy in await self._stores.submissions.prompts_quoting(render.stored.id, number):
                done &= await self._edit_prompt(render, copy)
        for activity in activities:
            is_card = post.withdrawn and post_of(activity.card) == number
            if number == activity.comment and post.channel_id and post.shown_in:
                done &= await self._edit(
                    MessageRef(post.channel_id, post.shown_in, 0),
                    story.without_comment(render, activity),
                    must=True,
                )
            if not (is_card or any(number == answer for _, answer in activity.answers)):
                continue
            if table.performance and table.performance == activity.performance:
                await self._edit_judges_dm(
                    render, replace_files=post.withdrawn and number == table.performance.post
                )
            if post.withdrawn and render.stored.results_message_id:
                done &= await self._edit_results(render, events, render.stored.results_message_id)
            done &= await (
                self._take_out_secret(render, activity, post)
                if is_card
                else self._edit_answer(render, activity, number, must=post.withdrawn)
            )
        return done

    async def _edit_prompt(self, render: RenderContext, copy: MessageRef) -> bool:
        if render.table.asks(copy.prompt):
            return await self._edit(copy, prompt(render, "none"), must=True)
        if await self._change(copy, partial(self._api.remove_buttons, copy), must=True):
            return True
        # Tidying reads the message first, which takes a permission that editing does not.
        return await self._edit(copy, classic(say(small(render.texts("quote-withdrawn")))), must=True)

    async def _take_out_secret(self, render: RenderContext, activity: PastActivity, post: Submission) -> bool:
        """Its text stands over every answer to it, too."""
        done = True
        if post.channel_id and post.shown_in:
            message = authorship(render, activity.card, activity.colour)
            done = await self._edit(MessageRef(post.channel_id, post.shown_in, 0), message, must=True)
        answered = {
            render.posts[answer].shown_in: answer for _, answer in activity.answers if answer in render.posts
        }
        for answer in answered.values():
            done &= await self._edit_answer(render, activity, answer, must=True)
        return done

    async def _edit_answer(
        self, render: RenderContext, activity: PastActivity, number: int, *, must: bool
    ) -> bool:
        post, performance = render.posts[number], activity.performance
        is_performance = performance is not None and performance.post == number
        if post.channel_id and post.shown_in:
            if performance and is_performance:
                message = answers.performance(render, performance, activity.colour)
            else:
                together = [
                    extra
                    for extra in activity.extras
                    if extra.post in render.posts and render.posts[extra.post].shown_in == post.shown_in
                ]
                if any(extra.late for extra in together):
                    # Its heading quotes the card, whose author may have been barred before it was posted.
                    render = await without_barred(self._api, render, secret_posts([activity.card]), None)
                message = answers.extras_together(render, activity.card, activity.colour, together)
            copy = MessageRef(post.channel_id, post.shown_in, 0)
            return await self._edit(
                copy, message, replace_files=post.withdrawn and message.classic, must=must
            )
        if (
            post.withdrawn
            and post.channel_id
            and post.message_id
            and performance
            and performance.how == "answered"
        ):
            # The first release gave an answer a V2 message of its own, which may hold a picture.
            copy = MessageRef(post.channel_id, post.message_id, 0)
            return await self._change(copy, partial(self._api.delete, copy), must=True)
        return True

    async def _edit_judges_dm(self, render: RenderContext, *, replace_files: bool) -> None:
        stored, judge = render.stored, render.table.waiting_for
        if not judge:
            return
        dm = stored.participants[judge.holder].dm_channel_id
        if not (copies := await self._stores.outbox.copies_of_live_prompt(stored, dm)):
            return
        # The DM may have left out the answer of someone who was barred after it reached the thread.
        quoted, judges_id = hand.posts_for_judge(render.table), stored.user_of(judge.holder)
        reader = for_reader(await without_barred(self._api, render, quoted, judges_id), judge.holder)
        for copy in copies:
            await self._edit(copy, hand.hand(reader, judge.holder), replace_files=replace_files)
            latest = await self._stores.games.load(stored.id)
            if latest.table.prompt != copy.prompt:
                # They graded meanwhile, and that edit may have gone over the reply to their tap.
                await self._edit(
                    copy, classic(hand.after_judging(replace(reader, stored=latest), judge.holder))
                )

    async def _edit_results(self, render: RenderContext, events: list[Event], message_id: int) -> bool:
        render = await without_barred(self._api, render, results.posts_quotable(render, events), None)
        *_, message = results.ending(replace(render, now=snowflake_time(message_id)), events)
        return await self._edit(
            MessageRef(render.stored.results_channel_id or 0, message_id, 0),
            message,
            replace_files=True,
            must=True,
        )

    async def _edit(
        self, copy: MessageRef, message: Message, *, replace_files: bool = False, must: bool = False
    ) -> bool:
        edit = partial(self._api.edit, copy, message, replace_files=replace_files)
        return await self._change(copy, edit, must=must)

    async def _change(self, copy: MessageRef, change: Callable[[], Awaitable[None]], *, must: bool) -> bool:
        """A change that `must` be made opens an archived thread first, and gives False if it has to wait."""
        try:
            await change()
        except DiscordFailure as error:
            if not is_refusal(error):
                raise
            if must and error.code == _ARCHIVED and await self._api.reopen(copy.channel_id):
                return await self._change(copy, change, must=False)
            if (
                must
                and channel_fault(error) in ("locked", "no-access")
                and error.status != HTTPStatus.NOT_FOUND
            ):
                return False
            log.info("Message %s could not be brought up to date: %s", copy.message_id, error)
        return True
