"""A file's bytes as an upright, opaque picture."""

from __future__ import annotations

import io
import warnings

import numpy as np
from PIL import Image, ImageOps

from sapper.engine.errors import InputError
from sapper.engine.limits import MAX_ANIMATION_PIXELS, MAX_PIXELS

KINDS = ("PNG", "JPEG", "WEBP", "BMP", "GIF")
LONGEST_SIDE = 30_000
BEHIND = (160, 160, 160)
"""What shows through where a picture is transparent. Both black ink and white can be seen on it."""


def opened(data: bytes) -> tuple[Image.Image, list[str]]:
    """The picture, with a note if it is one frame of several."""
    too_large = InputError(f"the picture is too large: the limit is {MAX_PIXELS:,} pixels")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            picture = Image.open(io.BytesIO(data), formats=KINDS)
            if picture.width * picture.height > MAX_PIXELS or max(picture.size) > LONGEST_SIDE:
                raise too_large
            notes = _go_to_last_frame(picture)
            picture.load()
            ImageOps.exif_transpose(picture, in_place=True)
            return _opaque(picture), notes
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except Exception:  # Pillow's decoders raise errors of many kinds on bad bytes
        raise InputError("the picture is damaged, or is not a PNG, JPEG, WebP, BMP or GIF") from None


def is_damaged(data: bytes) -> bool:
    """Return whether the picture cannot be opened, as happens while its file is still being written."""
    try:
        opened(data)
    except InputError:
        return True
    return False


def _go_to_last_frame(picture: Image.Image) -> list[str]:
    """A JPEG's further frames are only previews and depth maps."""
    frames = 1 if picture.format == "MPO" else getattr(picture, "n_frames", 1)
    if frames == 1:
        return []
    if frames * picture.width * picture.height > MAX_ANIMATION_PIXELS:
        raise InputError(f"this animation is too long, at {frames:,} frames: save the one that you mean as a picture")
    picture.seek(frames - 1)
    return [f"read the last of the animation's {frames} frames"]


def _opaque(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # sixteen bits of grey, which Pillow would clip to white
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if "A" not in picture.mode and "transparency" not in picture.info:
        return picture if picture.mode == "RGB" else picture.convert("RGB")
    picture = picture if picture.mode == "RGBA" else picture.convert("RGBA")
    ground = Image.new("RGB", picture.size, BEHIND)
    ground.paste(picture, mask=picture)
    return ground
