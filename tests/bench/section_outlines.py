"""Tracing, smoothing and writing, against the partition's own time."""

import statistics
from collections.abc import Iterator
from pathlib import Path

import cv2  # type: ignore[import]
import numpy as np
from harness import Options, Table, milliseconds, run_program

Settings = dict[str, object]


def file_row(options: Options, picture: Path, settings: Settings, output: str) -> list[str]:
    """`output` is an SVG style, or "sheet"."""
    file = options.scratch / "outlines.svg"
    wanted: Settings = ({"sheet-file": file} if output == "sheet"
                        else {"svg-file": file, "svg-style": output})
    runs = []
    for _ in range(max(options.repeat, 1)):
        file.unlink(missing_ok=True)  # replacing a file waits for the disk
        runs.append(run_program(options.programs / "partition-bench", {
            "backend": "cpu", "quality": options.quality, "repeat": 0, **settings, **wanted,
        }, picture, options.scratch / "result.png"))
    partition = statistics.median(run["seconds"] for run in runs)
    outlines = statistics.median(run["files_seconds"] for run in runs)
    return [picture.stem, str(settings["mode"]), output, str(runs[0]["regions"]),
            milliseconds(partition), milliseconds(outlines), f"{outlines / partition:.2f}",
            f"{file.stat().st_size / 1000:.0f}"]


def antialias_row(options: Options, picture: Path) -> list[str]:
    plain, smooth = (run_program(options.programs / "partition-bench", {
        "backend": "cpu", "quality": options.quality, "repeat": options.repeat, "antialias": flag,
    }, picture, options.scratch / "result.png") for flag in ("false", "true"))
    added = smooth["seconds"] - plain["seconds"]
    return [picture.stem, "poster", "antialias", str(plain["regions"]),
            milliseconds(plain["seconds"]), milliseconds(added), f"{added / plain['seconds']:.2f}"]


def specks(options: Options, side: int) -> Path:
    """The worst case: nearly every pixel edge is a boundary."""
    file = options.scratch / f"specks-{side}.png"
    cv2.imwrite(str(file), np.random.default_rng(1).choice(
        np.array([0, 128, 255], np.uint8), (side, side)))
    return file


def rows(options: Options) -> Iterator[list[str]]:
    for photo in options.photos:
        yield file_row(options, photo, {"mode": "poster"}, "stacked")
        yield file_row(options, photo, {"mode": "potts", "lambda": options.boundary_cost},
                       "stacked")
    for photo in dict.fromkeys((options.photos[0], options.photos[-1])):
        yield file_row(options, photo, {"mode": "poster"}, "abutting")
        yield file_row(options, photo, {"mode": "poster", "colors": 12}, "sheet")
        yield antialias_row(options, photo)
    for side in (250, 1000):
        yield file_row(options, specks(options, side), {"mode": "potts", "lambda": 0.001},
                       "stacked")


def run(options: Options) -> Table:
    return Table(["Picture", "Mode", "Output", "Regions", "Partition ms", "Added ms", "Share",
                  "kB"], rows(options))
