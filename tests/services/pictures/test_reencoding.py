"""What is kept of an uploaded file."""

import struct
from io import BufferedReader, BytesIO
from zipfile import ZipFile

import pytest
from PIL import ExifTags, Image, ImageCms

from harness.pictures import noise, opened, picture, saved
from harness.wording import refusals_in, untranslated
from rollbook.base.errors import RollbookError
from rollbook.campaigns.pictures import pixels, uploads, visibility
from rollbook.campaigns.pictures.pixels import reencoded
from rollbook.store.pictures import Picture
from rollbook.upkeep.bundle import unpacked
from rollbook_events import Rejection

RED = (255, 0, 0)


def kept(data):
    webp, size = reencoded(data)
    assert opened(webp).size == size
    return opened(webp)


def webp_that_claims(width, height):
    """A lossless file's sides, less one, are 14 bits each after the 21st byte."""
    data = picture(format="WEBP", lossless=True)
    return data[:21] + struct.pack("<I", width - 1 | (height - 1) << 14) + data[25:]


def near(*colour):
    return pytest.approx(colour, abs=12)


def test_a_phones_photograph_is_turned_upright_and_loses_its_metadata():
    lying = Image.new("RGB", (80, 40), "blue")
    lying.paste(RED, (0, 0, 40, 40))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Artist] = "Ana's phone"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    data = saved(lying, "JPEG", exif=exif, icc_profile=profile, xmp=b"at home", comment="at home")

    webp, size = reencoded(data + b"at home")
    assert size == (40, 80)
    assert opened(webp).getpixel((20, 15)) == near(*RED)
    assert not any(trace in webp for trace in (b"Ana", b"at home", b"EXIF", b"ICCP", b"XMP"))


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_mistyped_tag_spoils_nothing(format):
    on_its_side = struct.pack("<HHII", ExifTags.Base.Orientation, 3, 1, 6)
    number_as_text = struct.pack("<HHI4s", ExifTags.Base.XResolution, 2, 3, b"72")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + on_its_side + number_as_text + bytes(4)
    assert kept(picture(size=(80, 40), format=format, exif=exif)).size == (40, 80)


@pytest.mark.parametrize(
    "data",
    [picture(), picture(size=(1, 8193), format="WEBP"), b"words"],
    ids=["PNG", "tall", "text"],
)
def test_a_bundle_holds_only_what_an_upload_could_give(data):
    forged = Picture.new(data)
    with ZipFile(file := BytesIO(), "w") as bundle:
        bundle.writestr("log.jsonl", "")
        bundle.writestr(f"pictures/{forged.id}-{forged.salt.hex()}.webp", data)
    file.seek(0)
    with (
        unpacked(BufferedReader(file)) as (_, found),
        pytest.raises(RollbookError, match="not a WebP"),
    ):
        list(found)


@pytest.mark.parametrize(
    ("data", "colour"),
    [
        *((picture(RED, format=format), RED) for format in visibility.FORMATS),
        (picture((0, 255, 255, 0), format="JPEG", mode="CMYK"), RED),
        (picture(0x8000, mode="I;16"), (128, 128, 128)),
        (picture(1, mode="1"), (255, 255, 255)),
        (picture(RED, icc_profile=b"no profile"), RED),
        (picture(RED, format="GIF", save_all=True, append_images=[Image.new("P", (64, 48))]), RED),
    ],
    ids=[*visibility.FORMATS, "CMYK", "16 bits", "1 bit", "bad profile", "animation"],
)
def test_every_kind_of_picture_keeps_its_colour(data, colour):
    assert kept(data).getpixel((5, 5)) == near(*colour)


@pytest.mark.parametrize(
    "data",
    [picture((0, 0, 0, 0), mode="RGBA"), picture(0, mode="P", transparency=0)],
    ids=["alpha", "palette"],
)
def test_what_was_transparent_stays_so(data):
    assert kept(data).getpixel((5, 5))[3] == 0


def test_a_large_picture_is_scaled_down_and_a_thin_one_survives_that():
    assert kept(picture(size=(5120, 200), format="JPEG")).size == (2560, 100)
    assert kept(picture(size=(1, 20_000))).size == (1, 2560)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "not a picture in JPEG"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a picture in JPEG"),
        (lambda: picture(format="TIFF"), "not a picture in JPEG"),
        (lambda: noise(64)[:5000], "cut short"),
        (lambda: picture(0, (1, 65_536), mode="1"), "at most 65535 pixels wide or high"),
        (lambda: picture(0, (65_536, 1), mode="1"), "at most 65535 pixels wide or high"),
        (lambda: webp_that_claims(16_383, 2100), "at most 34 megapixels"),
        (lambda: picture(0, (8000, 7000), mode="1"), "at most 52 megapixels"),
        (lambda: picture(0, (14_000, 14_000), mode="1"), "at most 52 megapixels"),
    ],
)
def test_a_file_that_cannot_be_taken_is_refused_with_the_cause(make, cause):
    with pytest.raises(Rejection, match=cause):
        reencoded(make())


def test_every_refusal_has_its_spanish():
    assert untranslated(refusals_in(visibility.__file__, pixels.__file__, uploads.__file__)) == []
