"""All that needs a picture's pixels, and so Pillow. In a browser, its own decoder stands in."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from adjudge.core.errors import BadInput
from adjudge.web import settings

if TYPE_CHECKING:
    from PIL.Image import Image, Transpose

DAMAGED = "is damaged or cut short: save it again"
TOO_MANY = f"is larger than the limit of {settings.PICTURE_PIXELS // 10**6} megapixels: scale it down"

_ONE_AT_A_TIME = Lock()  # the largest takes 200 MB to decode


class Redrawn(NamedTuple):
    content: bytes
    width: int
    height: int


def redraw(content: bytes, side: int) -> Redrawn:
    """Encode a picture afresh: upright, in sRGB, at most `side` long, with its transparency and without
    metadata.
    """
    with _opened(content) as picture:
        scale = min(1, side / max(picture.size))
        width, height = (max(1, round(length * scale)) for length in picture.size)
        picture.draft(None, (width, height))  # a JPEG is then decoded small
        turn, profile = _turn_to_upright(picture), picture.info.get("icc_profile")
        if picture.mode not in ("L", "CMYK") or picture.has_transparency_data:  # a profile is for one mode
            picture = _in_true_colour(picture)
        # `thumbnail` may leave a thin picture no width. This also makes a copy, whose tags can be cleared.
        picture = picture.resize((width, height), reducing_gap=2)
        picture = _in_true_colour(_in_srgb(picture, profile))
        picture = picture if turn is None else picture.transpose(turn)
    picture.info.clear()
    picture.save(out := BytesIO(), "WEBP", quality=85, method=2)
    return Redrawn(out.getvalue(), *picture.size)


def check_drawable(content: bytes, side: int) -> None:
    with _opened(content) as picture:
        if max(picture.size) > side:
            raise BadInput(f"is longer than the limit of {side:,} pixels")
        picture.load()


@contextmanager
def _opened(content: bytes) -> Iterator["Image"]:
    from PIL import Image, PngImagePlugin

    # One chunk of metadata may unpack to as much as Pillow allows all of them.
    PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY
    try:
        with _ONE_AT_A_TIME, warnings.catch_warnings(action="ignore"):
            picture = Image.open(BytesIO(content), formats=["PNG", "JPEG", "WEBP"])
            if picture.width * picture.height > settings.PICTURE_PIXELS:
                raise BadInput(TOO_MANY)
            yield picture
    except BadInput:
        raise
    except Image.DecompressionBombError:
        raise BadInput(TOO_MANY) from None
    # Pillow's decoders let through errors of every kind.
    except Exception:
        raise BadInput(DAMAGED) from None


def _turn_to_upright(picture: "Image") -> "Transpose | None":
    """Pillow's own `exif_transpose` writes all the tags out again, and fails on any that is badly typed."""
    from PIL.ExifTags import Base
    from PIL.Image import Transpose

    turns = (
        "FLIP_LEFT_RIGHT",
        "ROTATE_180",
        "FLIP_TOP_BOTTOM",
        "TRANSPOSE",
        "ROTATE_270",
        "TRANSVERSE",
        "ROTATE_90",
    )
    picture.load()  # a fault in the pixels must not pass for one in the tags
    with suppress(Exception):
        return Transpose[dict(enumerate(turns, 2))[picture.getexif()[Base.Orientation]]]
    return None


def _in_srgb(picture: "Image", profile: bytes | None) -> "Image":
    """A profile that is damaged, or is for other colours, is passed over as browsers do."""
    from PIL import ImageCms

    mode = "RGBA" if picture.mode == "RGBA" else "RGB"
    with suppress(ImageCms.PyCMSError):
        if profile:
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode=mode) or picture
    return picture


def _in_true_colour(picture: "Image") -> "Image":
    if picture.mode == "I;16":  # converted as it is, all but its darkest greys would be white
        picture = picture.point(lambda grey: grey / 256)
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)
