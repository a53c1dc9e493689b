"""What the two networks' training shares: PyTorch's layers, a store of painted samples, and the loop."""

import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from sapper.engine.formats.picture.network import Layers

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "tools"))  # for the painter

KEPT = ROOT / "build/training"
"""For the painted samples, and the weights so far. Empty it after changing the painter."""
SHARD = 1000
"""Samples in one file."""


class Learning(Layers):
    """A layer's weights are made when it is first used."""

    arrays = torch

    def __init__(self):
        self.weights = {}

    def linear(self, name, x, width, size=1, stride=1):
        inputs = size * size * x.shape[-1]
        if name not in self.weights:
            self.weights[name] = (torch.randn(width, inputs) / inputs**0.5).requires_grad_()
            self.weights[f"{name}.bias"] = torch.zeros(width, requires_grad=True)
        weight, bias = self.weights[name], self.weights[f"{name}.bias"]
        if size == 1:
            return functional.linear(x, weight, bias)
        kernel = weight.view(width, size, size, -1).permute(0, 3, 1, 2)
        y = functional.conv2d(x.permute(0, 3, 1, 2), kernel, bias, stride, (size - stride + 1) // 2)
        return y.permute(0, 2, 3, 1)

    def rectified(self, name, x, width, size=1, stride=1):
        return self.linear(name, x, width, size, stride).relu()

    def save(self, path):
        halves = {key: weight.detach().numpy().astype(np.float16) for key, weight in self.weights.items()}
        np.savez_compressed(path, **halves)


def painted(name, sample, numbers):
    """The pixels and labels of `sample(number)`, for a range of whole thousands."""
    KEPT.mkdir(parents=True, exist_ok=True)
    shards = {
        first: [KEPT / f"{name}-{first}-{part}.npy" for part in ("pixels", "labels")] for first in numbers[::SHARD]
    }
    with ProcessPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for first, paths in shards.items():
            if not paths[-1].exists():
                print(f"painting {name} from {first:,}", flush=True)
                for path, part in zip(paths, zip(*pool.map(sample, range(first, first + SHARD), chunksize=20))):
                    np.save(path, np.stack(part))
    return [each for paths in shards.values() for each in zip(*(np.load(path, mmap_mode="r") for path in paths))]


def recoloured(pixels, arrays):
    """The same picture in other colours, half the time: channels swapped, dimmed, and now and then inverted."""
    if arrays.random() < 0.5:
        return pixels
    levels = np.arange(256) * arrays.uniform(0.65, 1)
    levels += arrays.uniform(0, 255 - levels[-1])
    levels = 255 - levels if arrays.random() < 0.15 else levels
    return levels.round().astype(np.uint8).take(pixels[..., arrays.permutation(3)])


def fit(name, layers, learn, samples, steps, batch, rate=0.012):
    """`learn(layers, pixels, labels)` adds to the gradients, and gives the loss and the share of errors."""
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    arrays = np.random.default_rng(0)

    def next_batch():
        chosen = [samples[index] for index in arrays.integers(len(samples), size=batch)]
        pixels = np.stack([recoloured(np.asarray(pixels), arrays) for pixels, _ in chosen])
        return learn(layers, pixels, torch.from_numpy(np.stack([labels for _, labels in chosen])))

    next_batch()
    matrices = [weight for weight in layers.weights.values() if weight.dim() == 2]
    momenta = [torch.zeros_like(matrix) for matrix in matrices]
    biases = torch.optim.Adam([weight for weight in layers.weights.values() if weight.dim() == 1])
    recent, start = [], time.process_time()
    for step in range(1, steps + 1):
        pace = rate * min(step / 100, 1, (steps - step + 1) / (0.8 * steps))
        recent.append(next_batch())
        torch.nn.utils.clip_grad_norm_(layers.weights.values(), 1)
        _muon_step(matrices, momenta, pace)
        biases.param_groups[0]["lr"] = pace / 5
        biases.step()
        biases.zero_grad()
        if step % 250 == 0 or step == steps:
            value, errors = np.mean(recent, axis=0)
            print(
                f"{name} {step:,}: loss {value:.4f}, errors {errors:.3%}, {time.process_time() - start:.0f} s",
                flush=True,
            )
            recent.clear()
            layers.save(KEPT / f"{name}.npz")
    layers.save(ROOT / "engine/formats/picture" / f"{name}.npz")


@torch.no_grad()
def _muon_step(matrices, momenta, pace):
    """Keller Jordan's Muon: momentum, made orthogonal. PyTorch's own works in bfloat16, which is slow on a CPU."""
    for matrix, momentum in zip(matrices, momenta):
        momentum.lerp_(matrix.grad, 0.05)
        x = matrix.grad.lerp(momentum, 0.95)
        x = x / (x.norm() + 1e-12)
        for _ in range(5):
            gram = x @ x.T
            x = 3.4445 * x + (-4.775 * gram + 2.0315 * gram @ gram) @ x
        matrix.mul_(1 - 0.02 * pace).sub_(x, alpha=pace)
        matrix.grad = None
