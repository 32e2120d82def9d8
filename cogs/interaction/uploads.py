"""A player's picture, checked by its content and encoded anew, so that only its pixels are passed on."""

from io import BytesIO
from math import ceil, sqrt

from PIL import ExifTags, Image, ImageOps, ImageSequence, JpegImagePlugin

MOST_BYTES = 8_000_000
MOST_FRAMES = 500

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_LONGEST_SIDE = 16_383
# What decoding may take. A larger still picture than `_POSTED_PIXELS` is scaled down.
_MOST_MEMORY, _POSTED_PIXELS = 50_000_000, 4_200_000
# Of one frame, for the sake of memory, and of all frames, for the sake of time.
_MOST_FRAME_PIXELS, _MOST_ANIMATED_PIXELS = 1_000_000, 60_000_000
_STRIP_HEIGHT = 32
_USUAL_FRAME_MS = 100


class NotAPicture(Exception):
    """The file is no whole PNG, JPEG, GIF or WebP."""


class PictureTooLarge(Exception):
    """The picture has too many pixels or frames."""


def clean_picture(data: bytes) -> tuple[str, bytes]:
    """The file's suffix and the bytes to post. Blocks, and may take 50 MB: run one at a time in a thread."""
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as picture:
            _require(max(picture.size) <= _LONGEST_SIDE)
            # A phone's JPEG may hold further frames, but they are previews and depth maps.
            if picture.format not in ("JPEG", "MPO") and getattr(picture, "is_animated", False):
                return ".webp", _animation(picture)
            drawing = picture.format in ("PNG", "GIF") or picture.has_transparency_data
            still = _upright_pixels(picture)
        if not drawing:
            return ".jpg", _encoded(still, "JPEG", quality=85)
        png = _encoded(still, "PNG", compress_level=3)
        return ".png", png if len(png) < MOST_BYTES else _encoded(_reduced(still, 2), "PNG")
    except Image.DecompressionBombError as error:
        raise PictureTooLarge from error
    except PictureTooLarge:
        raise
    except Exception as error:
        # Pillow reports a damaged file with anything from OSError to IndexError.
        raise NotAPicture from error


def _require(within_limit: bool) -> None:
    if not within_limit:
        raise PictureTooLarge


def _encoded(picture: Image.Image, file_format: str, **options: object) -> bytes:
    file = BytesIO()
    picture.save(file, file_format, **options)
    return file.getvalue()


def _pixels(picture: Image.Image) -> int:
    return picture.width * picture.height


def _reduction(picture: Image.Image) -> int:
    return ceil(sqrt(_pixels(picture) / _POSTED_PIXELS))


def _decoder_memory(picture: Image.Image) -> int:
    """Bytes that the decoder takes besides the decoded picture."""
    if picture.info.get("progressive"):
        # Two bytes a sample at full size, however small the draft. Most files have fewer for the colours.
        per_pixel = {1: 4, 2: 3}.get(JpegImagePlugin.get_sampling(picture), 2 * len(picture.getbands()))
        return per_pixel * _pixels(picture)
    return (12 if picture.format == "WEBP" else 1 if picture.format == "PNG" else 0) * _pixels(picture)


def _upright_pixels(picture: Image.Image) -> Image.Image:
    """A copy without metadata, turned as the camera was held. Closes `picture`, to make room for that."""
    memory, factor = _decoder_memory(picture), _reduction(picture)
    picture.draft(None, (max(picture.width // factor, 1), max(picture.height // factor, 1)))
    _require(memory + 4 * _pixels(picture) <= _MOST_MEMORY)
    copy = _reduced(picture, _reduction(picture))
    copy.getexif()[ExifTags.Base.Orientation] = picture.getexif().get(ExifTags.Base.Orientation, 1)
    picture.close()
    ImageOps.exif_transpose(copy, in_place=True)
    return copy


def _reduced(picture: Image.Image, factor: int) -> Image.Image:
    """A new picture, `factor` times smaller. A strip at a time, since converting it whole doubles memory."""
    picture.load()
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    copy = Image.new(mode, (ceil(picture.width / factor), ceil(picture.height / factor)))
    for top in range(0, copy.height, _STRIP_HEIGHT):
        strip = picture.crop(
            (0, top * factor, picture.width, min((top + _STRIP_HEIGHT) * factor, picture.height))
        )
        if strip.mode == "I;16":
            strip = strip.point(lambda grey: grey / 256)
        copy.paste(strip.convert(mode).reduce(factor), (0, top))
    return copy


def _animation(picture: Image.Image) -> bytes:
    """As WebP, which Pillow encodes a frame at a time. For a GIF it would hold them all in memory."""
    count, durations = getattr(picture, "n_frames", 1), []
    _require(count <= MOST_FRAMES)
    for frame in ImageSequence.Iterator(picture):
        # A GIF may grow from one frame to the next.
        _require(_pixels(frame) <= min(_MOST_FRAME_PIXELS, _MOST_ANIMATED_PIXELS / count))
        frame.load()
        durations.append(frame.info.get("duration") or _USUAL_FRAME_MS)
    webp = _encoded(picture, "WEBP", save_all=True, duration=durations, background=(0, 0, 0, 0), method=0)
    _require(len(webp) < MOST_BYTES)
    return webp
