"""What happens to a screenshot on its way: scaling, blur, a palette, compression."""

import io

import numpy as np
from PIL import Image, ImageFilter

LEAST_PITCH = 12


def scaled(dice, picture, pitch):
    """Never to cells smaller than the reader takes."""
    if dice.chance(0.45):
        return picture
    factor = dice.scale(max(LEAST_PITCH / pitch, 0.5), max(min(44 / pitch, 2.5), 1))
    stretch = dice.scale(1, 1.7) if dice.chance(0.08) else 1
    across, down = dice.sample((factor, factor * stretch), 2)
    resampling = Image.Resampling[dice.among(BICUBIC=3, BILINEAR=3, LANCZOS=2, BOX=1, NEAREST=1 * (factor > 1))]
    picture = picture.resize((round(picture.width * across), round(picture.height * down)), resampling)
    is_blurred = pitch * factor > 20 and dice.chance(0.1)
    return picture.filter(ImageFilter.GaussianBlur(dice.uniform(0.4, 1.1))) if is_blurred else picture


def photographed(dice, picture):
    """Imitate a camera that is held before the screen: a tilt, uneven light, blur and noise."""
    width, height = picture.size
    corners = np.array([0, 0, 0, height, width, height, width, 0]) + dice.arrays().normal(0, 0.04 * width, 8)
    picture = picture.transform(
        picture.size, Image.Transform.QUAD, corners.tolist(), Image.Resampling.BICUBIC, 1, "#333"
    )
    light = np.outer(*(np.linspace(dice.uniform(0.7, 0.8), 0.95, length) for length in (height, width)))
    pixels = dice.arrays().normal(20 + light[..., None] * np.asarray(picture.filter(ImageFilter.GaussianBlur(1))), 5)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def compressed(dice, picture):
    kind = dice.among(PNG=55, JPEG=35, WEBP=4, GIF=6)
    if kind == "PNG":
        return picture
    if kind == "GIF":
        palette = picture.quantize(dice.choice((64, 128, 256)), Image.Quantize.FASTOCTREE)
        return picture.quantize(palette=palette, dither=dice.choice(list(Image.Dither)[::3])).convert("RGB")
    data = io.BytesIO()
    picture.save(data, kind, quality=round(dice.triangular(35, 96, 80)), method=0)
    return Image.open(data).convert("RGB")
