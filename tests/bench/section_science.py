"""Denoising and smooth shading, on generated scenes with a known answer."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2  # type: ignore[import]
import numpy as np
from harness import Options, Table, milliseconds, run_program
from numpy.typing import NDArray

Pixels = NDArray[Any]


@dataclass(frozen=True)
class Scene:
    """Colours and noise are in 8-bit levels."""

    name: str
    own_noise: float
    shared_noise: float = 0
    slope: float = 0  # the typical change of colour across a cell
    channels: int = 3
    cell: int = 50
    size: tuple[int, int] = (384, 256)
    shading: str = "flat"


SCENES = [
    Scene("faint noise", 5),
    Scene("noise", 20),
    Scene("strong noise", 40),
    Scene("correlated", 5, shared_noise=25),
    Scene("small regions", 15, cell=10),
    Scene("shaded", 10, slope=20),
    Scene("shaded", 10, slope=20, shading="smooth"),
    *(Scene("stack", 20, channels=channels) for channels in (6, 12, 24, 48)),
    Scene("large", 10, slope=20, size=(2400, 1600)),
    Scene("large", 10, slope=20, size=(2400, 1600), shading="smooth"),
]


def draw_truth(scene: Scene, random: np.random.Generator) -> Pixels:
    """Curved cells around the points of a jittered grid."""
    y, x = np.indices(scene.size[::-1]) / scene.cell + 2
    y, x = y + 0.15 * np.sin(2 * x), x + 0.15 * np.sin(2 * y)
    grid = (int(y.max()) + 2, int(x.max()) + 2)
    point_y, point_x = (np.indices(grid) + random.random((2, *grid))).reshape(2, -1)
    home = y.astype(int) * grid[1] + x.astype(int)
    cell, least = home, np.full(x.shape, np.inf)
    for step in (row * grid[1] + column for row in (-1, 0, 1) for column in (-1, 0, 1)):
        distance = np.hypot(x - point_x[home + step], y - point_y[home + step])
        cell, least = np.where(distance < least, home + step, cell), np.minimum(distance, least)
    truth: Pixels = random.uniform(80, 175, (point_x.size, scene.channels))[cell]
    for offset in (x - point_x[cell], y - point_y[cell]):
        slopes = random.normal(0, scene.slope, (point_x.size, scene.channels))
        truth += slopes[cell] * offset[..., None]
    return truth.round().clip(0, 255)


def stack_files(first: Path, channels: int) -> list[Path]:
    return [first, *(first.with_stem(f"{first.stem}-{i + 1}") for i in range(1, channels // 3))]


def scene_row(options: Options, scene: Scene) -> list[str]:
    random = np.random.default_rng(1)
    truth = draw_truth(scene, random)
    noisy = (truth + random.normal(0, scene.own_noise, truth.shape)
             + random.normal(0, scene.shared_noise, (*truth.shape[:2], 1)))
    inputs = stack_files(options.scratch / "noisy.png", scene.channels)
    outputs = stack_files(options.scratch / "denoised.png", scene.channels)
    for file, part in zip(inputs, np.split(noisy.round().clip(0, 255), len(inputs), axis=2)):
        cv2.imwrite(str(file), part.astype(np.uint8))
    figures = run_program(options.programs / "partition-bench", {
        "mode": "denoise", "shading": scene.shading, "backend": "cpu",
        "quality": options.quality, "repeat": options.repeat,
    }, *(Path(f"--stack={file}") for file in inputs[1:]), inputs[0], outputs[0])
    error = np.dstack([cv2.imread(str(file)) for file in outputs]) - truth
    return [
        scene.name, "{} x {} x {}".format(*scene.size, scene.channels), scene.shading,
        f"{np.hypot(scene.own_noise, scene.shared_noise):.1f}", f"{255 * figures['noise']:.1f}",
        f"{10 * np.log10(255**2 / max(np.mean(error**2), 1e-9)):.1f}", str(figures["regions"]),
        milliseconds(figures["seconds"]), f"{figures['peak_bytes'] / 1e6:.0f}",
    ]


def run(options: Options) -> Table:
    return Table(["Scene", "Size", "Shading", "Noise", "Noise found", "PSNR dB", "Regions", "ms",
                  "Peak MB"], (scene_row(options, scene) for scene in SCENES))
