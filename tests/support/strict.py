"""Makes simcord as unforgiving as Discord, and lets a test break the connection on purpose.

simcord itself checks the sizes of text, components and forms. The rest is added here: `formats` has the
rules for a request's body, `limits` how often some requests may be made, and `bots_view` what Discord
tells a bot of its servers.
"""

import contextlib
import fnmatch
import re
from collections import OrderedDict
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import datetime, timedelta
from types import SimpleNamespace
from typing import NamedTuple

import discord
from simcord.backend import errors, serializers
from simcord.backend.access import channel_accessible
from simcord.backend.errors import BackendError
from simcord.components import walk_components
from simcord.enums import MessageType
from simcord.http import router

from tests.support import formats, limits
from tests.support.bots_view import BotsView
from tests.support.formats import MAX_FILE_BYTES

INVITE_PERMISSIONS = 309237763072
NONCE_LIFE = timedelta(minutes=3)

_FORMAT_ERRORS = {40005, 50035}
_DEFER_UPDATE, _UPDATE_MESSAGE, _AUTOCOMPLETE, _MODAL = 6, 7, 8, 9
_EPHEMERAL, _V2 = 1 << 6, 1 << 15
# The requests made for the latest interaction. The tasks that handle it inherit the list.
_asked_for_interaction = ContextVar("asked_for_interaction")


class Request(NamedTuple):
    method: str
    path: str
    status: int | None  # None: the bot got no answer
    counted: bool  # toward the limit of 50 a second, from which interaction replies are exempt


class Violation(NamedTuple):
    method: str
    path: str
    reason: str


@dataclass
class _Fault:
    method: str
    path: re.Pattern
    fault: object
    times: int | None
    after: bool

    def error(self):
        if not isinstance(self.fault, int | tuple):
            # An instance raised again and again would pile up its tracebacks.
            return self.fault() if isinstance(self.fault, type) else self.fault.with_traceback(None)
        status, code = self.fault if isinstance(self.fault, tuple) else (self.fault, 0)
        kinds = {403: discord.Forbidden, 404: discord.NotFound}
        kind = discord.DiscordServerError if status >= 500 else kinds.get(status, discord.HTTPException)
        response = SimpleNamespace(status=status, reason="Injected fault", headers={})
        return kind(response, {"code": code, "message": "Injected fault"})


class Strict:
    """The controls and the records of `strict_discord`."""

    def __init__(self, env):
        self.requests = []
        self.violations = []
        self.view = BotsView(env.backend)
        self._backend = env.backend
        self._simcord_dispatch = router.dispatch
        self._locales = {}
        self._closed_dms = {}
        self._faults = []
        self._nonces = OrderedDict()
        self._forms = {}
        self.limits = limits.Limits(env.backend.clock)
        self._without_uploads = set()

    def set_locale(self, user_id, locale):
        self._locales[user_id] = discord.Locale(locale).value

    def archive(self, thread_id):
        self._set_thread(thread_id, archived=True)

    def lock(self, thread_id):
        self._set_thread(thread_id, archived=True, locked=True)

    def unlock(self, thread_id):
        self._set_thread(thread_id, locked=False)

    def close_dms(self, user_id, code=50007):
        self._closed_dms[user_id] = code

    def open_dms(self, user_id):
        self._closed_dms.pop(user_id, None)

    def limit_uploads(self, guild_id):
        self._without_uploads.add(guild_id)

    def allow_uploads(self, guild_id):
        self._without_uploads.discard(guild_id)

    def fail(self, method, path_pattern, fault, times=1, after=False):
        """Fail the next `times` matching requests, or with None all of them until `heal`.

        The method may be "*", and the pattern is a glob whose * also spans slashes. The fault is a status,
        a (status, code) pair, or an exception or its class. It is what the bot sees once discord.py has
        given up retrying. With `after`, Discord does the work and only the answer is lost.
        """
        self._faults.append(_Fault(method, re.compile(fnmatch.translate(path_pattern)), fault, times, after))

    def heal(self):
        self._faults.clear()

    def clear_logs(self):
        """Free what a long run piles up: every log but `violations`, and the bytes of uploaded files."""
        self.requests.clear()
        self._backend.http_requests.clear()
        self._backend.transcript.clear()
        self._backend.cdn._blobs.clear()

    def _dispatch(self, backend, method, path, **request):
        if backend is not self._backend:
            return self._simcord_dispatch(backend, method, path, **request)
        fault = self._matching_fault(method, path)
        status = 200
        try:
            if fault is None or fault.after:
                answer = self._serve(method, path, request)
            if fault is None:
                return answer
            if fault.times is not None:
                fault.times -= 1
            raise fault.error()
        except Exception as error:
            status = getattr(error, "status", None)
            if _is_violation(error):
                self.violations.append(Violation(method, path, error.message))
            raise
        finally:
            counted = not path.startswith(("/interactions/", "/webhooks/"))
            self.requests.append(Request(method, path, status, counted))
            if counted:
                _asked_for_interaction.get([]).append(f"{method} {path}")

    def _matching_fault(self, method, path):
        if self._faults:
            self._faults = [fault for fault in self._faults if fault.times != 0]
        return next((f for f in self._faults if f.method in (method, "*") and f.path.match(path)), None)

    def _serve(self, method, path, request):
        body = request.get("json") or {}
        files = request.get("files") or []
        request["message_content_access"] = False
        formats.check_files(files)

        match method, *path.strip("/").split("/"):
            case "POST", "channels", channel_id, "messages":
                return self._send(int(channel_id), body, path, request)
            case "PATCH", "channels", channel_id, "messages", message_id:
                self._check_attach_permission(int(channel_id), files)
                self._check_edit(int(channel_id), int(message_id), body, files)
                if self._backend.clock.now() - discord.utils.snowflake_time(int(message_id)) > limits.OLD:
                    self.limits.count(limits.OLD_EDITS, int(channel_id))
            case "POST", "users", "@me", "channels":
                if int(body["recipient_id"]) not in self._backend.dm_channels:
                    self.limits.count(limits.NEW_DMS)
            case "PATCH", "channels", thread_id if self._may_edit_thread(int(thread_id), body):
                return self._edit_thread(self._backend.get_thread(int(thread_id)), body)
            case "PUT", "channels", thread_id, "thread-members", user_id if user_id != "@me":
                return self._add_member(int(thread_id), int(user_id), path, request)
            case "GET", "guilds", _, "channels":
                listed = self._simcord_dispatch(self._backend, method, path, **request)
                return [channel for channel in listed if not self.view.is_hidden(int(channel["id"]))]
            case "GET", "channels", _, "messages" if "after" in (request.get("params") or {}):
                return self._history_after(path, request)
            case "POST", "channels", channel_id, "threads":
                self._check_new_thread(int(channel_id), None, body)
            case "POST", "channels", channel_id, "messages", message_id, "threads":
                self._check_new_thread(int(channel_id), int(message_id), body)
            case "POST", "interactions", _, token, "callback":
                self._check_callback(token, body["type"], body.get("data") or {}, files)
            case "POST", "webhooks", _, token if interaction := self._interaction(token):
                if interaction.loading:
                    self._check_edit(interaction.channel_id, interaction.message_id, body, files)
                else:
                    self._check_reply(interaction, body, files)
            case "PATCH", "webhooks", _, token, "messages", which if interaction := self._interaction(token):
                message_id = interaction.message_id if which == "@original" else int(which)
                self._check_edit(interaction.channel_id, message_id, body, files)
            case "PUT", "applications", *_, "commands":
                formats.check_commands(body)
        return self._simcord_dispatch(self._backend, method, path, **request)

    def _send(self, channel_id, body, path, request):
        channel = self._backend.get_channel(channel_id)
        nonce = body.get("nonce")
        if nonce is not None:
            formats.check_length("nonce", str(nonce), 0, 25)
        formats.check_components(body.get("components"))
        formats.check_embedded_files(body, request.get("files") or [])
        formats.check_notification(body)
        for user_id in channel.recipient_ids:
            if user_id in self._closed_dms:
                raise BackendError(403, self._closed_dms[user_id], "Cannot send messages to this user")
        _check_unlocked(channel)
        self._check_attach_permission(channel_id, request.get("files"))
        self._check_uploads(channel_id, request.get("files"))

        now = self._backend.clock.now()
        while self._nonces and next(iter(self._nonces.values()))[0] <= now:
            self._nonces.popitem(last=False)
        # A nonce belongs to the author, so one that is reused in another channel is a repeat too.
        if body.get("enforce_nonce") and nonce in self._nonces:
            return dict(self._nonces[nonce][1])
        message = self._simcord_dispatch(self._backend, "POST", path, **request)
        if channel.is_thread:
            self._add_mentioned(channel, int(message["id"]))
        if nonce is not None:
            message["nonce"] = nonce
            self._nonces.setdefault(nonce, (now + NONCE_LIFE, dict(message)))
        return message

    def _add_mentioned(self, thread, message_id):
        """A mention adds whoever can see the channel above, with no line about it. A silent one does too."""
        sent = self._backend.messages[thread.id].get(message_id)
        for user_id in sent.ping_user_ids if sent else ():
            if channel_accessible(self._backend, thread.parent_id, user_id):
                self._backend.add_thread_member(thread.id, user_id)

    def _add_member(self, thread_id, user_id, path, request):
        """Discord does it, and posts a line that pings them and that nobody can delete."""
        is_new = user_id not in self._backend.get_thread(thread_id).thread_members
        self._simcord_dispatch(self._backend, "PUT", path, **request)
        if is_new:
            self._backend.create_system_message(
                thread_id, MessageType.RECIPIENT_ADD, self._backend.bot_user.id, recipient_id=user_id
            )
            self.violations.append(Violation("PUT", path, "adding a thread member posts a line"))

    def _may_edit_thread(self, channel_id, body):
        """Anyone may reopen a thread, and its maker rename or close it. simcord asks for Manage Channels."""
        thread = self._backend.get_channel(channel_id)
        is_own = thread.owner_id == self._backend.bot_user.id and body.keys() <= {"name", "archived"}
        return thread.is_thread and (is_own or body == {"archived": False})

    def _edit_thread(self, thread, body):
        if self.view.is_hidden(thread.id):
            raise errors.missing_access()
        _check_unlocked(thread)
        if "name" in body:
            formats.check_length("thread name", body["name"], 1, 100)
            self._archive_if_idle(thread)
            if body.get("archived", thread.thread_metadata.archived):
                raise BackendError(400, 50083, "Thread is archived")
            self.limits.count(limits.RENAMES, thread.id)
            self._backend.edit_channel(thread.id, {"name": body["name"]})
        if "archived" in body:
            self._set_thread(
                thread.id, archived=body["archived"], archive_timestamp=self._backend.clock.now().isoformat()
            )
        return dict(serializers.channel_payload(self._backend, thread))

    def _history_after(self, path, request):
        """Discord gives the page right after the mark; simcord would give the newest page."""
        params = request["params"]
        request["params"] = {**params, "limit": 1 << 30}
        return self._simcord_dispatch(self._backend, "GET", path, **request)[-int(params.get("limit", 50)) :]

    def _interaction(self, token):
        return self._backend.interactions.get(self._backend.interaction_tokens.get(token))

    def _check_callback(self, token, kind, data, files):
        interaction = self._interaction(token)
        if interaction is None:
            return
        if kind == _UPDATE_MESSAGE:
            self._check_edit(interaction.channel_id, interaction.source_message_id, data, files)
        elif kind == _AUTOCOMPLETE:
            formats.check_choices("autocomplete", data.get("choices", []))
        elif kind == _MODAL:
            self._check_form(interaction.user_id, data)
        elif kind != _DEFER_UPDATE:
            self._check_reply(interaction, data, files)

    def _check_form(self, user_id, form):
        """A form cannot be deferred, so it waits for no request. A phone shows what it first saw by an id."""
        if asked := _asked_for_interaction.get([]):
            raise errors.invalid_form_body(f"{form['custom_id']}: a form waited for {asked}")
        formats.check_components(form.get("components"))
        if self._forms.setdefault((user_id, form["custom_id"]), repr(form)) != repr(form):
            raise errors.invalid_form_body(f"{form['custom_id']}: a form had other content under this id")

    def _check_reply(self, interaction, body, files):
        self._check_uploads(interaction.channel_id, files)
        formats.check_embedded_files(body, files)
        formats.check_components(body.get("components"))
        if not (body.get("flags") or 0) & _EPHEMERAL:
            _check_unlocked(self._backend.get_channel(interaction.channel_id))

    def _check_edit(self, channel_id, message_id, body, files):
        channel = self._backend.get_channel(channel_id)
        message = self._backend.get_message(channel_id, message_id)
        self._check_uploads(channel_id, files)
        formats.check_embedded_files(body, files, message)
        formats.check_components(body.get("components"))
        if message.flags & _V2 and any(
            "media" in part or "items" in part for part in walk_components(message.components)
        ):
            raise errors.invalid_form_body("a V2 message with a picture is edited, and may lose it")
        if len(body.get("attachments") or ()) > 10:
            raise errors.invalid_form_body("attachments: at most 10")
        if channel.is_thread and not message.is_ephemeral:
            _check_unlocked(channel)
            self._archive_if_idle(channel)
            if channel.thread_metadata.archived:
                raise BackendError(400, 50083, "Thread is archived")
        if "components" in body:
            # Discord forgets what the message was allowed to mention; simcord does so only for plain text.
            body.setdefault("allowed_mentions", None)

    def _check_attach_permission(self, channel_id, files):
        if files:
            guild_id = self._backend.get_channel(channel_id).guild_id
            self._backend.require_permissions(guild_id, self._backend.bot_user.id, channel_id, "attach_files")

    def _check_uploads(self, channel_id, files):
        if files and self._backend.get_channel(channel_id).guild_id in self._without_uploads:
            raise BackendError(403, 400001, "Access to file uploads has been limited for this guild")

    def _check_new_thread(self, channel_id, message_id, body):
        kinds = discord.ChannelType
        if kinds(self._backend.get_channel(channel_id).type) not in (kinds.text, kinds.news, kinds.forum):
            raise errors.cannot_execute_on_channel_type()
        formats.check_length("thread name", body.get("name"), 1, 100)
        if body.get("auto_archive_duration", 1440) not in (60, 1440, 4320, 10080):
            raise errors.invalid_form_body("auto_archive_duration: not one of 60, 1440, 4320, 10080")
        if message_id in self._backend.channels:
            raise BackendError(400, 160004, "A thread has already been created for this message")

    def _archive_if_idle(self, thread):
        """Opening a thread again counts as activity, as a message does."""
        settings = thread.thread_metadata
        posted_at = discord.utils.snowflake_time(thread.last_message_id or thread.id)
        idle = self._backend.clock.now() - max(posted_at, datetime.fromisoformat(settings.archive_timestamp))
        if not settings.archived and idle >= timedelta(minutes=settings.auto_archive_duration):
            self.archive(thread.id)

    def _set_thread(self, thread_id, **settings):
        self._backend.edit_channel(self._backend.get_thread(thread_id).id, {}, thread_metadata=settings)

    def _on_event(self, event, payload):
        if event == "INTERACTION_CREATE":
            user = payload.get("user") or payload["member"]["user"]
            payload["locale"] = self._locales.get(int(user["id"]), payload["locale"])
            payload["attachment_size_limit"] = MAX_FILE_BYTES
            _asked_for_interaction.set([])
        elif event == "MESSAGE_CREATE":
            settings = self._backend.get_channel(int(payload["channel_id"])).thread_metadata
            if settings and settings.archived and not settings.locked:
                self._set_thread(int(payload["channel_id"]), archived=False)

    def _check_synced_commands(self):
        """The bot synced its commands while it started, before anything here could listen."""
        for commands in self._backend.commands.values():
            try:
                formats.check_commands(list(commands.values()))
            except BackendError as error:
                path = f"/applications/{self._backend.application_id}/commands"
                self.violations.append(Violation("PUT", path, error.message))


@contextlib.contextmanager
def strict_discord(env):
    """Hold a running simcord env to Discord's rules, across `env.restart_bot`."""
    strict = Strict(env)
    strict._check_synced_commands()
    router.dispatch = strict._dispatch
    # First in line, so that every bot, present or future, gets the changed payload.
    env.backend.subscribers.insert(0, strict._on_event)
    try:
        with strict.view.installed():
            yield strict
    finally:
        env.backend.subscribers.remove(strict._on_event)
        router.dispatch = strict._simcord_dispatch


def limit_bot_permissions(env, guild, permissions=INVITE_PERMISSIONS):
    """Leave the bot exactly these permissions in the guild, and people the ones they had."""
    backend = env.backend
    permissions = getattr(permissions, "value", permissions)
    stored = backend.get_guild(guild.id)
    if "People" not in guild.roles:
        _move_everyone_to_a_role(backend, guild)
    backend.edit_role(guild.id, guild.id, {"permissions": stored.everyone_role.permissions & permissions})
    for role_id in stored.members[backend.bot_user.id].role_ids:
        backend.edit_role(guild.id, role_id, {"permissions": permissions})


def _move_everyone_to_a_role(backend, guild):
    """The bot has whatever @everyone has, so people, newcomers too, must get theirs from elsewhere."""
    stored = backend.get_guild(guild.id)
    people = guild.create_role("People", permissions=discord.Permissions(stored.everyone_role.permissions))
    for member in stored.members.values():
        if member.user_id != backend.bot_user.id:
            member.role_ids.append(people.id)
    add_member = backend.add_member

    def add_person(guild_id, user_id, *, roles=(), **details):
        if guild_id == guild.id and user_id != backend.bot_user.id:
            roles = [*roles, people.id]
        return add_member(guild_id, user_id, roles=roles, **details)

    backend.add_member = add_person


def _is_violation(error):
    """What simcord cannot simulate (501) counts too: the test proves nothing about that request."""
    return isinstance(error, limits.OverLimit) or (
        isinstance(error, BackendError) and (error.code in _FORMAT_ERRORS or error.status == 501)
    )


def _check_unlocked(channel):
    if channel.thread_metadata and channel.thread_metadata.locked:
        raise BackendError(403, 160005, "Thread is locked")
