"""Of a picture, only its pixels are kept: upright, in sRGB, and no larger than is useful."""

from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from rollbook.campaigns.pictures.visibility import FORMATS, LONGEST_SIDE, MAX_STORED_BYTES
from rollbook_events import Rejection, invalid

MAX_MEGAPIXELS = 52
"""A phone's camera gives a little over 50."""
FEWER_MEGAPIXELS: dict[str | None, int] = {"WEBP": 34, "AVIF": 34}
"""Their decoders hold about four copies of the pixels. This still takes a frame of 8K."""
MAX_SIDE = 65_535
"""JPEG's own limit. Each row and column takes memory too, so a thin PNG could take gigabytes."""

_QUALITIES = (85, 60, 30)
"""The first that fits is used. Only a map can be large enough to need a lower one."""
_SRGB = ImageCms.createProfile("sRGB")


def reencoded(data: bytes, side: int = LONGEST_SIDE) -> tuple[bytes, tuple[int, int]]:
    """As WebP, with its width and height. Of an animation, the first frame."""
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as image:
            _check_size(image)
            pixels = _pixels_of(image, side)
    except Rejection:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise _too_many_pixels(MAX_MEGAPIXELS) from None
    except UnidentifiedImageError:
        raise invalid("this is not a picture in JPEG, PNG, WebP, GIF or AVIF") from None
    except Exception:  # Each of Pillow's decoders fails in ways of its own.
        raise invalid("the picture is damaged, or was cut short") from None
    for quality in _QUALITIES:
        pixels.save(webp := BytesIO(), "WEBP", quality=quality)
        if webp.tell() <= MAX_STORED_BYTES:
            return webp.getvalue(), pixels.size
    raise Rejection(
        "too_large",
        "even compressed, this picture takes more than {size} MiB; make it smaller",
        size=MAX_STORED_BYTES // 2**20,
    )


def _check_size(image: Image.Image) -> None:
    megapixels = FEWER_MEGAPIXELS.get(image.format, MAX_MEGAPIXELS)
    if image.width * image.height > megapixels * 10**6:
        raise _too_many_pixels(megapixels)
    if max(image.size) > MAX_SIDE:
        raise Rejection(
            "too_large", "a picture may be at most {size} pixels wide or high", size=MAX_SIDE
        )


def _too_many_pixels(most: int) -> Rejection:
    return Rejection(
        "too_large", "a picture in this format may have at most {size} megapixels", size=most
    )


def _pixels_of(image: Image.Image, side: int) -> Image.Image:
    image.draft(None, (side, side))
    if image.mode == "I;16":  # A plain conversion would clip its greys to white.
        image = image.point(lambda value: value / 257)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode not in (mode, "CMYK"):
        image = image.convert(mode)
    image.thumbnail((side, side))
    with suppress(Exception):  # It turns the pixels, and may then fail to rewrite a mistyped tag.
        ImageOps.exif_transpose(image, in_place=True)
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):  # A browser ignores an unfit profile too.
            image = (
                ImageCms.profileToProfile(image, BytesIO(profile), _SRGB, outputMode=mode) or image
            )
    image = image.convert(mode)
    image.info.clear()
    return image
