"""Running a small network with NumPy.

A network is a plain function of its `Layers`. Training hands that function PyTorch's arrays and layers instead, so
each network is written once. Arrays are always (batch, row, column, channel).
"""

from __future__ import annotations

from importlib.resources import files
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Array = NDArray[Any]


class Layers:
    arrays: Any = np
    """The library of the arrays."""

    def __init__(self, name: str) -> None:
        with files(__package__).joinpath(f"{name}.npz").open("rb") as file, np.load(file) as stored:
            self.weights = {key: stored[key].astype(np.float32) for key in stored}

    def linear(self, name: str, x: Array, width: int, size: int = 1, stride: int = 1) -> Array:
        """A convolution with `width` outputs. The input is padded with zeros, so only the stride shrinks it."""
        if size > 1:
            pad = (size - stride + 1) // 2
            padded = np.pad(x, ((0, 0), (pad, pad), (pad, pad), (0, 0)))
            windows = sliding_window_view(padded, (size, size), (1, 2))[:, ::stride, ::stride]
            x = windows.transpose(0, 1, 2, 4, 5, 3).reshape(*windows.shape[:3], -1)
        y: Array = x.reshape(-1, x.shape[-1]) @ self.weights[name].T
        y += self.weights[f"{name}.bias"]
        return y.reshape(*x.shape[:-1], width)

    def rectified(self, name: str, x: Array, width: int, size: int = 1, stride: int = 1) -> Array:
        return self.linear(name, x, width, size, stride).clip(min=0)

    def joined(self, *parts: Array) -> Array:
        whole: Array = self.arrays.concatenate(parts, axis=-1)
        return whole

    def chances(self, scores: Array) -> Array:
        raised: Array = self.arrays.exp(scores - self.arrays.amax(scores, axis=-1, keepdims=True))
        shares: Array = raised / raised.sum(axis=-1, keepdims=True)
        return shares
