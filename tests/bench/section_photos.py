"""Time and energy per photo and solver."""

import json
import shlex
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

import cv2  # type: ignore[import]
import numpy as np
from numpy.typing import NDArray

from harness import (BenchError, Figures, Options, Table, Unavailable, milliseconds, run_command,
                     run_program)

Pixels = NDArray[np.uint8]


def read_pixels(path: Path) -> Pixels:
    pixels: Pixels | None = cv2.imread(str(path), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION)
    if pixels is None:
        raise BenchError(f"cannot read {path}")
    return pixels


def potts_energy(source: Pixels, result_file: Path, boundary_cost: float) -> float:
    """Scores every solver alike, from its pixels."""
    result = read_pixels(result_file)
    if source.shape != result.shape:
        raise BenchError(f"a result has the shape {result.shape}, not {source.shape}")

    def changes(first: Pixels, second: Pixels) -> int:
        return int((first != second).any(axis=-1).sum())

    axial = changes(result[1:], result[:-1]) + changes(result[:, 1:], result[:, :-1])
    diagonal = changes(result[1:, 1:], result[:-1, :-1]) + changes(result[1:, :-1], result[:-1, 1:])
    length = axial * (2**0.5 - 1) + diagonal * (1 - 0.5**0.5)
    return float(cv2.norm(source, result, cv2.NORM_L2SQR) / 255**2 + boundary_cost * length)


def time_yardstick(source: Pixels, repeat: int) -> float:
    """OpenCV's graph segmentation at its defaults, which makes times comparable across machines."""
    def once() -> float:
        start = time.perf_counter()
        cv2.ximgproc.segmentation.createGraphSegmentation().processImage(source)
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(max(repeat, 1)))


def run_backend(options: Options, backend: str, source: Path, result: Path) -> Figures:
    settings = {"mode": "potts", "lambda": options.boundary_cost, "quality": options.quality,
                "backend": backend, "repeat": options.repeat}
    return run_program(options.programs / "partition-bench", settings, source, result)


def run_solver(options: Options, template: str, source: Path, result: Path) -> float:
    words = shlex.split(template)
    for name, value in {"input": source, "output": result, "lambda": options.boundary_cost}.items():
        words = [word.replace(f"{{{name}}}", str(value)) for word in words]
    result.unlink(missing_ok=True)
    start = time.perf_counter()
    last_line = run_command(words)
    wall_seconds = time.perf_counter() - start
    try:
        return float(json.loads(last_line)["seconds"])
    except (ValueError, KeyError, TypeError):
        return wall_seconds


def stage(options: Options, photo: Path) -> tuple[Pixels, Path, Path]:
    """The pixels, a PNG of them, and a place for results. JPEG libraries differ in the last bit."""
    pixels = read_pixels(photo)
    source = options.scratch / "source.png"
    cv2.imwrite(str(source), pixels)
    return pixels, source, options.scratch / "result.png"


def photo_rows(options: Options, photo: Path) -> Iterator[list[str]]:
    pixels, source, result = stage(options, photo)
    yardstick = time_yardstick(pixels, options.repeat)
    yield [photo.stem, "OpenCV", milliseconds(yardstick), "1.00"]

    def row(solver: str, seconds: float) -> list[str]:
        energy = potts_energy(pixels, result, options.boundary_cost)
        return [photo.stem, solver, milliseconds(seconds), f"{seconds / yardstick:.2f}",
                f"{energy:.1f}"]

    for backend in options.backends:
        try:
            figures = run_backend(options, backend, source, result)
        except Unavailable:
            yield [photo.stem, backend, "not available"]
            continue
        used = figures["backend"]
        yield [*row(used if used == backend else f"{backend} ({used})", figures["seconds"]),
               milliseconds(figures["cold_seconds"]), f"{figures['peak_bytes'] / 1e6:.0f}"]
    for name, template in options.solvers.items():
        yield row(name, run_solver(options, template, source, result))


def run(options: Options) -> Table:
    return Table(["Photo", "Solver", "Warm ms", "Over OpenCV", "Energy", "Cold ms", "Peak MB"],
                 (row for photo in options.photos for row in photo_rows(options, photo)))
