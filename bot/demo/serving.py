"""Adds the files in `static` to simcord's page, and serves pictures without recoding them."""

from importlib.resources import files
from io import BytesIO
from typing import Any, ClassVar

from aiohttp import web
from PIL import Image, UnidentifiedImageError
from simcord import Preview
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._media import MediaInfo, MediaWorker
from simcord.preview._server import PreviewServer

from bot.demo.scripts import adapted
from bot.i18n import Texts

_OURS = {f"/demo/{file.name}": file for file in (files("bot.demo") / "static").iterdir()}
_SIMCORDS_SCRIPT = '<script type="module" src="/app.js"></script>'
_EXPORTS = "export { commandPicker, dispatch, presentation, selections, state, timeline, ui, workbench };"


class DemoServer(PreviewServer):
    _STATIC_FILES: ClassVar[dict[str, str]] = PreviewServer._STATIC_FILES | dict.fromkeys(_OURS, "")

    def __init__(self, preview: Preview, port: int, texts: Texts) -> None:
        super().__init__(preview, port)
        self._texts = texts

    async def start(self) -> None:
        # Discord shows `-# ` as small print in an embed too.
        _FIELD_POLICIES["embed_description"]["subtext"] = True
        await super().start()

    async def _static(self, request: Any) -> Any:
        if file := _OURS.get(request.path):
            kind = "text/css" if file.name.endswith(".css") else "text/javascript"
            text = file.read_text("utf-8")
            return web.Response(text=text, content_type=kind, headers=self._SECURITY_HEADERS)
        response = await super()._static(request)
        if request.path == "/" or request.path.endswith(".js"):
            response.text = adapted(response.text, self._texts)
        if request.path == "/":
            additions = _OURS["/demo/additions.html"].read_text("utf-8")
            response.text = response.text.replace(_SIMCORDS_SCRIPT, additions)
        elif request.path == "/app.js":
            response.text += _EXPORTS
        return response


class UnchangedPictures(MediaWorker):
    """simcord recodes each picture in a new process, and drops all but eight that wait.

    Every switch of person asks for all the pictures again, so the newest boards would be missing.
    """

    async def validate(self, key: str, blob: bytes, *, media_time: float | None = None) -> MediaInfo:
        try:
            with Image.open(BytesIO(blob), formats=("PNG", "GIF")) as picture:
                kind, size = str(picture.format), picture.size
        except (UnidentifiedImageError, Image.DecompressionBombError):
            return await super().validate(key, blob, media_time=media_time)
        return MediaInfo(kind, *size, 1, len(blob), blob, Image.MIME[kind], memory_limited=True)
