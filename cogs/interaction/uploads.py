"""A player's picture, checked by its content and encoded anew: small, upright, in sRGB, without metadata."""

import ctypes
import platform
import re
from contextlib import suppress
from io import BytesIO
from math import sqrt

from PIL import ExifTags, Image, ImageCms, ImageOps, ImageSequence, JpegImagePlugin

# Whole megapixels, as a phone's maker counts them: its "12" may be 12.6.
MEGAPIXELS = {"JPEG": 50, "PNG": 25, "GIF": 25, "WEBP": 12, "AVIF": 12}
PROGRESSIVE_MEGAPIXELS, LONGEST_SIDE = 20, 65_000
MOST_FRAMES, FRAME_MEGAPIXELS, ANIMATION_MEGAPIXELS = 500, 2, 200
POSTED_BYTES = 1_000_000

_POSTED_PIXELS, _POSTED_FRAME_PIXELS, _POSTED_ANIMATION_PIXELS = 2_000_000, 300_000, 8_000_000
_LONGEST_POSTED_SIDE = 16_000
_USUAL_FRAME_MS = 100
_QUARTER_COLOUR = 2
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
# How a scan of one colour starts in a JPEG. Progressive files have them, and a few others.
_ONE_COLOUR_SCAN = b"\xff\xda\x00\x08\x01"
# The H.273 codes of the primaries and the transfer curve, which Pillow ignores: in AVIF, PNG and a profile.
_COLOUR_CODES = re.compile(rb"(?:colrnclx\0|\0\0\0\x04cICP|cicp\0{4})(.)\0?(.)", re.DOTALL)
_SRGB_PRIMARIES, _HDR_CURVES = (1, 2, 5, 6), (8, 16, 18)


class NotAPicture(Exception):
    """The file is damaged, in none of our formats, or in colours that we would show wrongly."""


class PictureTooLarge(Exception):
    """The picture has too many pixels."""


class AnimationTooLarge(PictureTooLarge):
    """The animation has too many pixels or frames."""


def clean_picture(data: bytes) -> tuple[str, bytes]:
    """The file's suffix and the bytes to post. Blocks, and may take 270 MB: run one at a time in a thread."""
    _return_freed_memory()
    try:
        picture = Image.open(BytesIO(data), formats=list(MEGAPIXELS))
        if _megapixels(picture) > _most_megapixels(picture, data) or max(picture.size) > LONGEST_SIDE:
            raise PictureTooLarge
        _check_colours(picture, data)
        # A phone's JPEG may hold further frames, but they are previews and depth maps.
        if picture.format != "MPO" and getattr(picture, "is_animated", False):
            return ".webp", _animation(picture)
        return _still(picture)
    except Image.DecompressionBombError as error:
        raise PictureTooLarge from error
    except (PictureTooLarge, NotAPicture):
        raise
    except Exception as error:
        # Pillow reports a damaged file with anything from OSError to IndexError.
        raise NotAPicture from error


def _return_freed_memory() -> None:
    """Make glibc give back what a replay or an earlier picture has freed. It would keep up to 200 MB."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        for threshold in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
            libc.mallopt(threshold, 4 * 2**20)
        libc.malloc_trim(0)


def _megapixels(picture: Image.Image, frames: int = 1) -> int:
    return picture.width * picture.height * frames // 1_000_000


def _most_megapixels(picture: Image.Image, data: bytes) -> int:
    if not isinstance(picture, JpegImagePlugin.JpegImageFile):
        return MEGAPIXELS[str(picture.format)]
    # A JPEG of several scans is held whole while it is decoded: at 50, only the usual 4:2:0 fits.
    full_colour = picture.mode != "L" and JpegImagePlugin.get_sampling(picture) != _QUARTER_COLOUR
    return PROGRESSIVE_MEGAPIXELS if full_colour and _ONE_COLOUR_SCAN in data else MEGAPIXELS["JPEG"]


def _check_colours(picture: Image.Image, data: bytes) -> None:
    """Refuse HDR, which would turn grey, and wide colours that come with no profile to convert them by."""
    profile = picture.info.get("icc_profile") or b""
    # A JPEG's own data may hold the codes of an HDR layer, on top of a picture that is fine.
    codes = _COLOUR_CODES.search(profile + data if picture.format in ("AVIF", "PNG") else profile)
    if codes and (ord(codes[2]) in _HDR_CURVES or not (profile or ord(codes[1]) in _SRGB_PRIMARIES)):
        raise NotAPicture


def _still(picture: Image.Image) -> tuple[str, bytes]:
    """A drawing or a screenshot stays a PNG, if that is small enough."""
    drawing = picture.format in ("PNG", "GIF")
    picture = _cleaned(picture, _POSTED_PIXELS)
    if drawing and len(png := _encoded([picture], "PNG")) <= POSTED_BYTES:
        return ".png", png
    if picture.has_transparency_data:
        return ".webp", _small_file([picture], "WEBP")
    return ".jpg", _small_file([picture], "JPEG", quality=85)


def _animation(picture: Image.Image) -> bytes:
    count, frames, durations = getattr(picture, "n_frames", 1), [], []
    for frame in ImageSequence.Iterator(picture):
        too_long = count > MOST_FRAMES or _megapixels(frame, count) > ANIMATION_MEGAPIXELS
        if too_long or _megapixels(frame) > FRAME_MEGAPIXELS:
            raise AnimationTooLarge
        frames.append(_cleaned(frame.copy(), min(_POSTED_FRAME_PIXELS, _POSTED_ANIMATION_PIXELS // count)))
        durations.append(frame.info.get("duration") or _USUAL_FRAME_MS)
    return _small_file(frames, "WEBP", duration=durations, method=0)


def _cleaned(picture: Image.Image, pixels: int) -> Image.Image:
    """A copy with at most so many pixels, as it is meant to look. `picture` is used up, to save memory."""
    scale = min(sqrt(pixels / (picture.width * picture.height)), _LONGEST_POSTED_SIDE / max(picture.size))
    size = max(int(picture.width * scale), 1), max(int(picture.height * scale), 1)
    picture.draft(None, size)
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    if mode == "RGBA" or picture.mode not in ("RGB", "CMYK", "L"):
        # Blending these takes copies, so a huge one is first thinned to twice its final size.
        picture.thumbnail((2 * size[0], 2 * size[1]), Image.Resampling.NEAREST, reducing_gap=None)
        picture = picture.point(lambda grey: grey / 256) if picture.mode == "I;16" else picture
        picture = picture if picture.mode == mode else picture.convert(mode)
    picture.thumbnail(size)
    clean = picture.convert(mode)
    if profile := picture.info.get("icc_profile"):
        # A viewer ignores a broken profile too.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            clean = ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode=mode) or clean
    clean.info = {}
    clean.getexif()[ExifTags.Base.Orientation] = picture.getexif().get(ExifTags.Base.Orientation, 1)
    return ImageOps.exif_transpose(clean)


def _small_file(frames: list[Image.Image], file_format: str, **options: object) -> bytes:
    """Encode the frames, and scale them further down for as long as the file is too large."""
    while len(file := _encoded(frames, file_format, **options)) > POSTED_BYTES:
        scale = 0.9 * sqrt(POSTED_BYTES / len(file))
        for frame in frames:
            frame.thumbnail((max(frame.width * scale, 1), max(frame.height * scale, 1)))
    return file


def _encoded(frames: list[Image.Image], file_format: str, **options: object) -> bytes:
    file = BytesIO()
    frames[0].save(file, file_format, append_images=frames[1:], **options)
    return file.getvalue()
