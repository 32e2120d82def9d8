import struct
from io import BytesIO
from random import Random
from unittest.mock import AsyncMock, Mock

import pytest
from PIL import ExifTags, Image, ImageCms, ImageSequence, PngImagePlugin

from cogs.interaction import uploads
from cogs.interaction.attachments import attached_picture
from cogs.interaction.context import UserError
from cogs.interaction.uploads import NotAPicture, PictureTooLarge, clean_picture

SECRET = "Hemmeligvej 12"


def saved(picture, file_format, **options):
    file = BytesIO()
    picture.save(file, file_format, **options)
    return file.getvalue()


def cleaned(data):
    return Image.open(BytesIO(clean_picture(data)[1]))


def noise(side, mode="RGB"):
    return Image.frombytes(mode, (side, side), Random(1).randbytes(side * side * len(mode)))


def film(file_format, count=3, side=16, **options):
    first, *rest = (Image.new("RGB", (side, side), (n * 100 % 256, 0, 0)) for n in range(count))
    return saved(first, file_format, save_all=True, append_images=rest, **options)


def metadata():
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[ExifTags.IFD.GPSInfo] = {1: "N", 2: (55.0, 40.0, 1.0)}
    exif[ExifTags.Base.ImageDescription] = SECRET
    text.add_text("Location", SECRET)
    return {"exif": exif, "pnginfo": text} | dict.fromkeys(("xmp", "comment", "icc_profile"), SECRET.encode())


@pytest.mark.parametrize(
    ("file_format", "mode", "suffix"),
    [
        *(("JPEG", mode, ".jpg") for mode in ("RGB", "L", "CMYK")),
        *(("PNG", mode, ".png") for mode in ("RGB", "P", "LA")),
        ("GIF", "P", ".png"),
        ("WEBP", "RGB", ".jpg"),
        ("AVIF", "RGB", ".jpg"),
    ],
)
def test_a_still_picture_keeps_its_looks(file_format, mode, suffix):
    data = saved(Image.new("RGB", (30, 70), (102, 102, 102)).convert(mode), file_format)
    picture = cleaned(data)
    assert clean_picture(data)[0] == suffix
    assert Image.registered_extensions()[suffix] == picture.format
    assert picture.size == (30, 70)
    assert picture.convert("RGB").getpixel((29, 69)) == pytest.approx((102, 102, 102), abs=4)


def test_sixteen_bits_of_grey_do_not_turn_white():
    assert cleaned(saved(Image.new("I;16", (4, 4), 0x8000), "PNG")).getpixel((0, 0)) == (128, 128, 128)


@pytest.mark.parametrize(
    "data",
    [
        *(saved(Image.new("RGBA", (4, 4)), file_format) for file_format in ("PNG", "WEBP", "AVIF")),
        saved(Image.new("RGB", (4, 4)), "PNG", transparency=(0, 0, 0)),
        saved(Image.new("P", (4, 4)), "GIF", transparency=0),
    ],
    ids=["PNG", "WEBP", "AVIF", "PNG with a colour key", "GIF"],
)
def test_transparency_is_kept(data):
    assert cleaned(data).getpixel((0, 0))[3] == 0


def test_a_phones_jpeg_with_several_frames_is_one_photo():
    assert cleaned(film("MPO")).format == "JPEG"


@pytest.mark.parametrize(
    "data",
    [b"", b"Hej", b"\0\0\0\x18ftypheic" + bytes(99), saved(noise(8), "TIFF")],
    ids=["empty", "text", "HEIC", "TIFF"],
)
def test_other_files_are_refused(data):
    with pytest.raises(NotAPicture):
        clean_picture(data)


@pytest.mark.parametrize(
    ("file_format", "frames"), [("JPEG", 1), *((name, n) for name in ("PNG", "GIF", "WEBP") for n in (1, 2))]
)
def test_a_file_that_is_cut_off_is_refused(file_format, frames):
    more = {"save_all": True, "append_images": [noise(40).rotate(90)]} if frames > 1 else {}
    data = saved(noise(40), file_format, **more)
    for length in (20, len(data) // 3, len(data) - 60):
        with pytest.raises(NotAPicture):
            clean_picture(data[:length])


@pytest.mark.parametrize(
    "data",
    [
        *(saved(noise(8), name, **metadata()) for name in ("JPEG", "PNG", "GIF", "WEBP", "AVIF")),
        *(film(name, **metadata()) for name in ("MPO", "PNG", "GIF", "WEBP")),
    ],
    ids=lambda data: Image.open(BytesIO(data)).format,
)
def test_no_metadata_is_passed_on(data):
    assert SECRET.encode() in data
    assert SECRET.encode() not in clean_picture(data)[1]
    picture = cleaned(data)
    assert not picture.getexif()
    assert not {"exif", "xmp", "comment", "icc_profile"} & set(picture.info)


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "WEBP", "AVIF"])
def test_a_photo_is_turned_as_the_camera_was_held(file_format):
    photo, exif = Image.new("L", (64, 32)), Image.Exif()
    photo.paste(255, (0, 0, 32, 32))
    exif[ExifTags.Base.Orientation] = 6
    picture = cleaned(saved(photo, file_format, exif=exif)).convert("L")
    assert picture.size == (32, 64)
    assert picture.getpixel((16, 8)) > 240 > 15 > picture.getpixel((16, 56))


def test_damaged_metadata_does_not_spoil_a_photo():
    assert cleaned(saved(noise(8), "JPEG", exif=b"Exif\0\0nonsense")).size == (8, 8)


@pytest.mark.parametrize("file_format", ["GIF", "PNG", "WEBP", "AVIF"])
def test_an_animation_keeps_its_frames_and_their_pace(file_format):
    frames = ImageSequence.Iterator(cleaned(film(file_format, duration=[50, 200, 700])))
    shown = [(frame.convert("RGB").getpixel((8, 8))[0], frame.info["duration"]) for frame in frames]
    assert [red for red, _ in shown] == pytest.approx([0, 100, 200], abs=6)
    assert [duration for _, duration in shown] == [50, 200, 700]


def display_p3():
    """sRGB's profile with P3's primaries, as XYZ under D50."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {b"rXYZ": (0.515, 0.241, 0), b"gXYZ": (0.292, 0.692, 0.042), b"bXYZ": (0.157, 0.067, 0.784)}
    for tag, xyz in primaries.items():
        [offset] = struct.unpack_from(">I", profile, profile.index(tag, 128) + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(part * 65536) for part in xyz))
    return bytes(profile)


@pytest.mark.parametrize(
    ("file_format", "mode"), [("JPEG", "RGB"), ("PNG", "RGBA"), ("WEBP", "RGB"), ("AVIF", "RGB")]
)
def test_a_display_p3_photo_is_as_vivid_in_srgb(file_format, mode):
    photo = Image.new(mode, (16, 16), (215, 70, 50, 128)[: len(mode)])
    picture = cleaned(saved(photo, file_format, icc_profile=display_p3()))
    assert picture.getpixel((8, 8)) == pytest.approx((233, 54, 36, 128)[: len(mode)], abs=5)
    assert "icc_profile" not in picture.info


def with_colour_codes(file_format, primaries, curve, **options):
    picture, codes = Image.new("RGB", (16, 16), "grey"), bytes([primaries, curve, 0, 1])
    if file_format == "AVIF":
        data = bytearray(saved(picture, "AVIF", **options))
        struct.pack_into(">2H", data, data.index(b"nclx") + 4, primaries, curve)
        return bytes(data)
    if file_format == "JPEG":
        return saved(picture, "JPEG", icc_profile=display_p3() + b"cicp" + bytes(4) + codes)
    chunks = PngImagePlugin.PngInfo()
    chunks.add(b"cICP", codes)
    return saved(picture, "PNG", pnginfo=chunks, **options)


@pytest.mark.parametrize("file_format", ["AVIF", "PNG", "JPEG"])
@pytest.mark.parametrize("curve", [16, 18], ids=["PQ", "HLG"])
def test_an_hdr_picture_is_refused(file_format, curve):
    with pytest.raises(NotAPicture):
        clean_picture(with_colour_codes(file_format, 9, curve))


@pytest.mark.parametrize("file_format", ["AVIF", "PNG"])
def test_wide_colours_need_a_profile(file_format):
    assert cleaned(with_colour_codes(file_format, 1, 13)).size == (16, 16)
    assert cleaned(with_colour_codes(file_format, 12, 13, icc_profile=display_p3())).size == (16, 16)
    with pytest.raises(NotAPicture):
        clean_picture(with_colour_codes(file_format, 12, 13))


@pytest.mark.parametrize(
    ("file_format", "size", "options"),
    [
        ("JPEG", (8192, 6144), {}),
        ("JPEG", (8160, 6120), {"progressive": True, "subsampling": "4:2:0"}),
        ("JPEG", (8160, 6120), {"subsampling": "4:4:4"}),
        ("PNG", (5712, 4284), {"compress_level": 1}),
        ("PNG", (1080, 20_000), {"compress_level": 1}),
        ("WEBP", (4096, 3072), {"method": 0}),
        ("AVIF", (4032, 3024), {"speed": 10}),
    ],
)
def test_what_a_phone_makes_is_scaled_down(file_format, size, options):
    width, height = cleaned(saved(Image.new("RGB", size), file_format, **options)).size
    assert 1_900_000 < width * height <= 2_000_000
    assert width / height == pytest.approx(size[0] / size[1], rel=0.01)


@pytest.mark.parametrize(("mode", "frames"), [("RGB", 1), ("RGBA", 1), ("RGB", 3)])
def test_a_picture_that_would_be_too_heavy_is_made_lighter(monkeypatch, mode, frames):
    monkeypatch.setattr(uploads, "POSTED_BYTES", 4000)
    first, *rest = (noise(100, mode).rotate(90 * turn) for turn in range(frames))
    _, posted = clean_picture(saved(first, "PNG", append_images=rest))
    picture = Image.open(BytesIO(posted))
    assert len(posted) <= 4000
    assert (picture.mode, getattr(picture, "n_frames", 1)) == (mode, frames)


def jpeg_claiming(side, **options):
    data = saved(noise(8), "JPEG", **options)
    size_at = data.index(b"\xff\xc2" if options.get("progressive") else b"\xff\xc0") + 5
    return data[:size_at] + side.to_bytes(2) * 2 + data[size_at + 4 :]


def with_one_colour_a_scan(jpeg):
    at = jpeg.index(b"\xff\xda")
    return jpeg[:at] + b"\xff\xda\0\x08\1\1\0\0\x3f\0" + jpeg[at + 14 :]


PAST_A_LIMIT = {
    "PNG": lambda: saved(Image.new("1", (5100, 5100)), "PNG")[:200],
    "WebP": lambda: saved(Image.new("L", (3606, 3606)), "WEBP", method=0),
    "side": lambda: saved(Image.new("1", (1, 70_000)), "PNG"),
    "JPEG": lambda: jpeg_claiming(7142),
    "progressive": lambda: jpeg_claiming(5100, progressive=True, subsampling="4:4:4"),
    "several scans": lambda: with_one_colour_a_scan(jpeg_claiming(5100, subsampling="4:4:4")),
    "bomb": lambda: jpeg_claiming(16_000),
    "frames": lambda: film("GIF", count=uploads.MOST_FRAMES + 1, side=1),
    "frame size": lambda: film("GIF", count=2, side=1733),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_picture_past_a_limit_is_refused(limit):
    with pytest.raises(PictureTooLarge):
        clean_picture(PAST_A_LIMIT[limit]())


@pytest.mark.parametrize(
    ("name", "make", "advice"),
    [
        ("voice-message.ogg", lambda: b"OggS", "thread instead, and tap **Done**"),
        ("IMG_0001.MOV", lambda: b"ftypqt", "thread instead, and tap **Done**"),
        ("IMG_0002.HEIC", lambda: b"\0\0\0\x18ftypheic", "thread instead, and tap **Done**"),
        ("hdr.avif", lambda: with_colour_codes("AVIF", 9, 16), "thread instead, and tap **Done**"),
        ("huge.png", PAST_A_LIMIT["PNG"], f"{uploads.MEGAPIXELS['PNG']} as PNG"),
        ("long.gif", PAST_A_LIMIT["frames"], f"{uploads.MOST_FRAMES} frames"),
    ],
)
async def test_a_refusal_says_what_to_do_and_hands_the_text_back(party, name, make, advice):
    await party.start(rolls=[3])
    form = await party.click(party.ann, party.last, "answer")
    reply = party.private(await party.submit(party.ann, form, text="My poem", picture=(name, make())))
    assert advice in reply.text and "My poem" in reply.text


@pytest.fixture
def ctx(monkeypatch):
    monkeypatch.setattr("cogs.interaction.forms.download", AsyncMock(return_value=saved(noise(8), "PNG")))
    ctx = Mock()
    ctx.services.drawing_threads.slowly = AsyncMock(side_effect=lambda work, data: work(data))
    return ctx


@pytest.mark.parametrize(
    ("file", "posted"),
    [
        ({"filename": "legs.png", "flags": 4}, "answer.png"),
        ({"filename": "SPOILER_legs.png"}, "SPOILER_answer.png"),
        ({"filename": "legs.png", "flags": 8}, "SPOILER_answer.png"),
    ],
)
async def test_a_spoiler_is_named_as_one(ctx, file, posted):
    assert (await attached_picture(ctx, file | {"size": 20 * 2**20}))[0] == posted


@pytest.mark.parametrize(
    ("file", "refusal"),
    [({}, "picture-too-large"), ({"content_type": "video/mp4"}, "picture-is-recording")],
)
async def test_what_discord_says_of_a_file_can_refuse_it_unread(ctx, file, refusal):
    with pytest.raises(UserError, match=refusal):
        await attached_picture(ctx, file | {"filename": "file", "size": 500 * 2**20})
    assert not ctx.services.drawing_threads.slowly.called
