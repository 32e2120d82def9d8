"""Makes simcord as unforgiving as Discord, and lets a test break the connection on purpose.

simcord itself checks the sizes of text, components and forms. The rest is added here.
"""

import contextlib
import fnmatch
import io
import re
from collections import OrderedDict
from dataclasses import dataclass
from datetime import timedelta
from types import SimpleNamespace
from typing import NamedTuple

import discord
from simcord.backend import errors, serializers
from simcord.backend.errors import BackendError
from simcord.components import walk_components
from simcord.http import router

INVITE_PERMISSIONS = 309237763072
MAX_FILE_BYTES = 10 * 1024 * 1024
NONCE_LIFE = timedelta(minutes=3)

_FORMAT_ERRORS = {40005, 50035}
_DEFER_UPDATE, _UPDATE_MESSAGE, _AUTOCOMPLETE, _MODAL = 6, 7, 8, 9
_EPHEMERAL, _SILENT, _V2 = 1 << 6, 1 << 12, 1 << 15
_LOCALES = {locale.value for locale in discord.Locale}
_COMMAND_NAME = re.compile(r"[-_\w]{1,32}")
_REFERABLE_FILE = re.compile(r"attachment://[A-Za-z0-9_.-]+")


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
        self._backend = env.backend
        self._simcord_dispatch = router.dispatch
        self._locales = {}
        self._closed_dms = {}
        self._faults = []
        self._nonces = OrderedDict()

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
            # What simcord cannot simulate (501) counts too: the test proves nothing about that request.
            if isinstance(error, BackendError) and (error.code in _FORMAT_ERRORS or status == 501):
                self.violations.append(Violation(method, path, error.message))
            raise
        finally:
            counted = not path.startswith(("/interactions/", "/webhooks/"))
            self.requests.append(Request(method, path, status, counted))

    def _matching_fault(self, method, path):
        if self._faults:
            self._faults = [fault for fault in self._faults if fault.times != 0]
        return next((f for f in self._faults if f.method in (method, "*") and f.path.match(path)), None)

    def _serve(self, method, path, request):
        body = request.get("json") or {}
        files = request.get("files") or []
        request["message_content_access"] = False
        _check_files(files)

        match method, *path.strip("/").split("/"):
            case "POST", "channels", channel_id, "messages":
                return self._send(int(channel_id), body, path, request)
            case "PATCH", "channels", channel_id, "messages", message_id:
                self._check_attach_permission(int(channel_id), files)
                self._check_edit(int(channel_id), int(message_id), body)
            case "PATCH", "channels", thread_id if body == {"archived": False}:
                # Discord lets anyone who can post do this, where simcord asks for Manage Channels.
                thread = self._backend.get_thread(int(thread_id))
                _check_unlocked(thread)
                self._set_thread(thread.id, archived=False)
                return dict(serializers.channel_payload(self._backend, thread))
            case "PATCH", "channels", thread_id if body.keys() == {"name"}:
                return self._rename_thread(self._backend.get_thread(int(thread_id)), body["name"])
            case "GET", "channels", _, "messages" if "after" in (request.get("params") or {}):
                return self._history_after(path, request)
            case "POST", "channels", channel_id, "threads":
                self._check_new_thread(int(channel_id), None, body)
            case "POST", "channels", channel_id, "messages", message_id, "threads":
                self._check_new_thread(int(channel_id), int(message_id), body)
            case "POST", "interactions", _, token, "callback":
                self._check_callback(token, body["type"], body.get("data") or {})
            case "POST", "webhooks", _, token if interaction := self._interaction(token):
                if interaction.loading:
                    self._check_edit(interaction.channel_id, interaction.message_id, body)
                else:
                    self._check_reply(interaction, body)
            case "PATCH", "webhooks", _, token, "messages", which if interaction := self._interaction(token):
                message_id = interaction.message_id if which == "@original" else int(which)
                self._check_edit(interaction.channel_id, message_id, body)
            case "PUT", "applications", *_, "commands":
                _check_commands(body)
        return self._simcord_dispatch(self._backend, method, path, **request)

    def _send(self, channel_id, body, path, request):
        channel = self._backend.get_channel(channel_id)
        nonce = body.get("nonce")
        if nonce is not None:
            _check_length("nonce", str(nonce), 0, 25)
        _check_components(body.get("components"))
        _check_notification(body)
        for user_id in channel.recipient_ids:
            if user_id in self._closed_dms:
                raise BackendError(403, self._closed_dms[user_id], "Cannot send messages to this user")
        _check_unlocked(channel)
        self._check_attach_permission(channel_id, request.get("files"))

        now = self._backend.clock.now()
        while self._nonces and next(iter(self._nonces.values()))[0] <= now:
            self._nonces.popitem(last=False)
        # A nonce belongs to the author, so one that is reused in another channel is a repeat too.
        if body.get("enforce_nonce") and nonce in self._nonces:
            return dict(self._nonces[nonce][1])
        message = self._simcord_dispatch(self._backend, "POST", path, **request)
        if nonce is not None:
            message["nonce"] = nonce
            self._nonces.setdefault(nonce, (now + NONCE_LIFE, dict(message)))
        return message

    def _rename_thread(self, thread, name):
        """Discord lets a thread's maker do this while it is open, where simcord asks for Manage Channels."""
        _check_length("thread name", name, 1, 100)
        if thread.owner_id != self._backend.bot_user.id:
            raise BackendError(403, 50013, "Missing Permissions")
        self._check_open(thread)
        self._backend.edit_channel(thread.id, {"name": name})
        return dict(serializers.channel_payload(self._backend, thread))

    def _history_after(self, path, request):
        """Discord gives the page right after the mark; simcord would give the newest page."""
        params = request["params"]
        request["params"] = {**params, "limit": 1 << 30}
        return self._simcord_dispatch(self._backend, "GET", path, **request)[-int(params.get("limit", 50)) :]

    def _interaction(self, token):
        return self._backend.interactions.get(self._backend.interaction_tokens.get(token))

    def _check_callback(self, token, kind, data):
        interaction = self._interaction(token)
        if interaction is None:
            return
        if kind == _UPDATE_MESSAGE:
            self._check_edit(interaction.channel_id, interaction.source_message_id, data)
        elif kind == _AUTOCOMPLETE:
            _check_choices("autocomplete", data.get("choices", []))
        elif kind == _MODAL:
            _check_components(data.get("components"))
        elif kind != _DEFER_UPDATE:
            self._check_reply(interaction, data)

    def _check_reply(self, interaction, body):
        _check_components(body.get("components"))
        if not (body.get("flags") or 0) & _EPHEMERAL:
            _check_unlocked(self._backend.get_channel(interaction.channel_id))

    def _check_edit(self, channel_id, message_id, body):
        channel = self._backend.get_channel(channel_id)
        message = self._backend.get_message(channel_id, message_id)
        _check_components(body.get("components"))
        if message.flags & _V2 and any(
            "media" in part or "items" in part for part in walk_components(message.components)
        ):
            raise errors.invalid_form_body("a V2 message with a picture is edited, and may lose it")
        if len(body.get("attachments") or ()) > 10:
            raise errors.invalid_form_body("attachments: at most 10")
        if channel.is_thread and not message.is_ephemeral:
            self._check_open(channel)
        if "components" in body:
            # Discord forgets what the message was allowed to mention; simcord does so only for plain text.
            body.setdefault("allowed_mentions", None)

    def _check_open(self, thread):
        _check_unlocked(thread)
        self._archive_if_idle(thread)
        if thread.thread_metadata.archived:
            raise BackendError(400, 50083, "Thread is archived")

    def _check_attach_permission(self, channel_id, files):
        if files:
            guild_id = self._backend.get_channel(channel_id).guild_id
            self._backend.require_permissions(guild_id, self._backend.bot_user.id, channel_id, "attach_files")

    def _check_new_thread(self, channel_id, message_id, body):
        kinds = discord.ChannelType
        if kinds(self._backend.get_channel(channel_id).type) not in (kinds.text, kinds.news, kinds.forum):
            raise errors.cannot_execute_on_channel_type()
        _check_length("thread name", body.get("name"), 1, 100)
        if body.get("auto_archive_duration", 1440) not in (60, 1440, 4320, 10080):
            raise errors.invalid_form_body("auto_archive_duration: not one of 60, 1440, 4320, 10080")
        if message_id in self._backend.channels:
            raise BackendError(400, 160004, "A thread has already been created for this message")

    def _archive_if_idle(self, thread):
        idle = self._backend.clock.now() - discord.utils.snowflake_time(thread.last_message_id or thread.id)
        settings = thread.thread_metadata
        if not settings.archived and idle >= timedelta(minutes=settings.auto_archive_duration):
            self.archive(thread.id)

    def _set_thread(self, thread_id, **settings):
        self._backend.edit_channel(self._backend.get_thread(thread_id).id, {}, thread_metadata=settings)

    def _on_event(self, event, payload):
        if event == "INTERACTION_CREATE":
            user = payload.get("user") or payload["member"]["user"]
            payload["locale"] = self._locales.get(int(user["id"]), payload["locale"])
            payload["attachment_size_limit"] = MAX_FILE_BYTES
        elif event == "MESSAGE_CREATE":
            settings = self._backend.get_channel(int(payload["channel_id"])).thread_metadata
            if settings and settings.archived and not settings.locked:
                self._set_thread(int(payload["channel_id"]), archived=False)

    def _check_synced_commands(self):
        """The bot synced its commands while it started, before anything here could listen."""
        for commands in self._backend.commands.values():
            try:
                _check_commands(list(commands.values()))
            except BackendError as error:
                path = f"/applications/{self._backend.application_id}/commands"
                self.violations.append(Violation("PUT", path, error.message))


@contextlib.contextmanager
def strict_discord(env):
    """Hold a running simcord env to Discord's rules, across `env.restart_bot`."""
    strict = Strict(env)
    strict._check_synced_commands()
    with_archived_threads = serializers.guild_create_payload

    def with_active_threads(*args, **kwargs):
        guild = with_archived_threads(*args, **kwargs)
        guild["threads"] = [t for t in guild["threads"] if not t["thread_metadata"]["archived"]]
        return guild

    router.dispatch = strict._dispatch
    serializers.guild_create_payload = with_active_threads
    # First in line, so that every bot, present or future, gets the changed payload.
    env.backend.subscribers.insert(0, strict._on_event)
    try:
        yield strict
    finally:
        env.backend.subscribers.remove(strict._on_event)
        serializers.guild_create_payload = with_archived_threads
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


def _check_notification(body):
    """Discord would take such a message, and push it empty: only `content` reaches a lock screen."""
    if (body.get("flags") or 0) & _SILENT:
        return
    first_line = (body.get("content") or "").partition("\n")[0]
    if not first_line.strip():
        raise errors.invalid_form_body("a message that is not silent has no content to notify with")


def _check_unlocked(channel):
    if channel.thread_metadata and channel.thread_metadata.locked:
        raise BackendError(403, 160005, "Thread is locked")


def _check_length(what, text, least, most):
    if not isinstance(text, str) or not least <= len(text) <= most:
        raise errors.invalid_form_body(f"{what}: must be {least} to {most} characters: {text!r:.120}")


def _check_files(files):
    if len(files) > 10:
        raise errors.invalid_form_body("files: at most 10")
    for file in files:
        _check_length(f"alt text of {file.filename}", file.description or "", 0, 1024)
        start = file.fp.tell()
        size = file.fp.seek(0, io.SEEK_END) - start
        file.fp.seek(start)
        if size > MAX_FILE_BYTES:
            raise BackendError(413, 40005, f"Request entity too large: {file.filename}")


def _check_components(components):
    for component in walk_components(components or ()):
        kind = component.get("type")
        if kind == 2 and not (component.get("label") or component.get("emoji") or component.get("sku_id")):
            raise errors.invalid_form_body("a button needs a label or an emoji")
        if kind == 4:
            _check_length("text input", component.get("value") or "", 0, component.get("max_length", 4000))
        if kind == 17 and not component.get("components"):
            raise errors.invalid_form_body("a container cannot be empty")
        for holder in (component, *component.get("items", ())):
            url = (holder.get("media") or holder.get("file") or {}).get("url", "")
            if url.startswith("attachment://") and not _REFERABLE_FILE.fullmatch(url):
                raise errors.invalid_form_body(f"{url}: only ASCII letters, digits, _, - and . can be named")


def _spellings(what, entry, field):
    """The field in the default language and in every translation."""
    translations = entry.get(f"{field}_localizations") or {}
    if unknown := translations.keys() - _LOCALES:
        raise errors.invalid_form_body(f"{what}: unknown locales {sorted(unknown)}")
    return [entry.get(field), *translations.values()]


def _check_commands(commands):
    slash_commands = [command for command in commands if command.get("type", 1) == 1]
    _check_distinct("commands", slash_commands)
    for command in commands:
        if command.get("type", 1) != 1:
            for name in _spellings("context menu", command, "name"):
                _check_length("context menu name", name, 1, 32)
        elif _check_command(f"/{command['name']}", command) > 8000:
            raise errors.invalid_form_body(f"/{command['name']}: over 8,000 characters in all")


def _check_command(what, command):
    """Check a command, group or option, and return its size as Discord counts it."""
    names, descriptions = _spellings(what, command, "name"), _spellings(what, command, "description")
    for name in names:
        if not _COMMAND_NAME.fullmatch(name) or name != name.lower():
            raise errors.invalid_form_body(f"{what}: {name!r} is not one lower-case word of 1 to 32 letters")
    for description in descriptions:
        _check_length(f"{what} description", description, 1, 100)
    options = command.get("options") or []
    if len(options) > 25:
        raise errors.invalid_form_body(f"{what}: at most 25 options")
    required = [bool(option.get("required")) for option in options]
    if required != sorted(required, reverse=True):
        raise errors.invalid_form_body(f"{what}: required options must come first")
    _check_distinct(what, options)
    size = max(map(len, names)) + max(map(len, descriptions))
    size += _check_choices(what, command.get("choices") or [])
    return size + sum(_check_command(f"{what} {option['name']}", option) for option in options)


def _check_distinct(what, siblings):
    """No name may be a sibling's in the same language, or a sibling's default name."""
    defaults = [sibling["name"] for sibling in siblings]
    taken = set()
    for sibling in siblings:
        for locale, name in {None: sibling["name"], **(sibling.get("name_localizations") or {})}.items():
            if (locale, name) in taken or (name != sibling["name"] and name in defaults):
                raise errors.invalid_form_body(f"{what}: the name {name!r} is used twice")
            taken.add((locale, name))


def _check_choices(what, choices):
    if len(choices) > 25:
        raise errors.invalid_form_body(f"{what}: at most 25 choices")
    size = 0
    for choice in choices:
        names = _spellings(what, choice, "name")
        for name in names:
            _check_length(f"{what} choice", name, 1, 100)
        _check_length(f"{what} choice value", str(choice["value"]), 0, 100)
        size += max(map(len, names)) + len(str(choice["value"]))
    return size
