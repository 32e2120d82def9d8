from io import BytesIO
from random import Random

import pytest
from PIL import ExifTags, Image, ImageSequence, PngImagePlugin

from cogs.interaction import uploads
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
        *(saved(Image.new("RGBA", (4, 4)), file_format) for file_format in ("PNG", "WEBP")),
        saved(Image.new("P", (4, 4)), "GIF", transparency=0),
    ],
    ids=["PNG", "WEBP", "GIF"],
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
        *(saved(noise(8), name, **metadata()) for name in ("JPEG", "PNG", "GIF", "WEBP")),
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


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_as_the_camera_was_held(file_format):
    photo, exif = Image.new("L", (64, 32)), Image.Exif()
    photo.paste(255, (0, 0, 32, 32))
    exif[ExifTags.Base.Orientation] = 6
    picture = cleaned(saved(photo, file_format, exif=exif)).convert("L")
    assert picture.size == (32, 64)
    assert picture.getpixel((16, 8)) > 240 > 15 > picture.getpixel((16, 56))


def test_damaged_metadata_does_not_spoil_a_photo():
    assert cleaned(saved(noise(8), "JPEG", exif=b"Exif\0\0nonsense")).size == (8, 8)


@pytest.mark.parametrize("file_format", ["GIF", "PNG", "WEBP"])
def test_an_animation_keeps_its_frames_and_their_pace(file_format):
    frames = ImageSequence.Iterator(cleaned(film(file_format, duration=[50, 200, 700])))
    shown = [(frame.convert("RGB").getpixel((8, 8))[0], frame.info["duration"]) for frame in frames]
    assert [red for red, _ in shown] == pytest.approx([0, 100, 200], abs=6)
    assert [duration for _, duration in shown] == [50, 200, 700]


def test_a_photo_of_50_megapixels_is_scaled_down():
    assert cleaned(saved(Image.new("L", (8160, 6120)), "JPEG")).size == (2040, 1530)


def test_a_png_that_would_be_too_heavy_is_scaled_down(monkeypatch):
    monkeypatch.setattr(uploads, "MOST_BYTES", 30_000)
    assert len(clean_picture(saved(noise(100, "RGBA"), "PNG"))[1]) < 30_000


def progressive_jpeg_claiming(side):
    data = saved(noise(8), "JPEG", progressive=True)
    size_at = data.index(b"\xff\xc2") + 5
    return data[:size_at] + side.to_bytes(2) * 2 + data[size_at + 4 :]


@pytest.mark.parametrize(
    "make",
    [
        lambda: saved(Image.new("1", (4000, 4000)), "PNG")[:200],
        lambda: saved(Image.new("1", (1, 20_000)), "PNG"),
        lambda: progressive_jpeg_claiming(7000),
        lambda: progressive_jpeg_claiming(16_000),
        lambda: film("GIF", count=uploads.MOST_FRAMES + 1, side=1),
        lambda: film("GIF", count=2, side=1001),
    ],
    ids=["pixels", "side", "progressive", "bomb", "frames", "frame size"],
)
def test_a_picture_past_a_limit_is_refused(make):
    with pytest.raises(PictureTooLarge):
        clean_picture(make())
