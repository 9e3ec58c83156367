"""Time and memory on awkward pictures of two sizes."""

from collections.abc import Callable, Iterator

import cv2  # type: ignore[import]
import numpy as np
from numpy.typing import NDArray

from harness import Options, Table, run_program
from section_photos import Pixels, read_pixels

SIDES = (632, 2000)


def as_color(share: NDArray[np.generic]) -> Pixels:
    return np.repeat((share.astype(float) * 255).astype(np.uint8)[..., None], 3, axis=2)


def noise(side: int) -> Pixels:
    return np.random.default_rng(1).integers(0, 256, (side, side, 3), dtype=np.uint8)


def checkerboard(side: int) -> Pixels:
    return as_color(np.indices((side, side)).sum(axis=0) % 2)


def gradient(side: int) -> Pixels:
    return as_color(np.indices((side, side))[1] / side)


def spiral(side: int) -> Pixels:
    y, x = np.indices((side, side)) - side / 2
    return as_color((np.hypot(x, y) / 8 + np.arctan2(y, x) / (2 * np.pi)) % 1 < 0.5)


def one_row(side: int) -> Pixels:
    """A quarter of the others' pixels, since PNG libraries stop at a million columns."""
    return np.repeat(noise(side).reshape(1, -1, 3)[:, :side * side // 80], 20, axis=1)


def rows(options: Options) -> Iterator[list[str]]:
    def tiled_photo(side: int) -> Pixels:
        photo = read_pixels(options.photos[0])
        return np.pad(photo, ((0, side), (0, side), (0, 0)), "symmetric")[:side, :side]

    source, result = options.scratch / "source.png", options.scratch / "result.png"
    makers: list[Callable[[int], Pixels]] = [tiled_photo, noise, checkerboard, gradient, spiral,
                                             one_row]
    settings = {"mode": "potts", "quality": options.quality, "backend": "cpu",
                "repeat": options.repeat}
    for make in makers:
        runs = []
        for side in SIDES:
            cv2.imwrite(str(source), make(side))
            runs.append(run_program(options.programs / "partition-bench", settings, source, result))
        small, large = runs
        pixels = large["width"] * large["height"]
        yield [make.__name__.replace("_", " "), f"{pixels / 1e6:.1f}",
               f"{large['seconds'] / pixels * 1e6:.3f}",
               f"{large['seconds'] / small['seconds']:.1f}", f"{large['peak_bytes'] / pixels:.0f}"]


def run(options: Options) -> Table:
    return Table(["Picture", "Megapixels", "Seconds per megapixel",
                  "Time over a tenth the pixels", "Peak bytes per pixel"], rows(options))
