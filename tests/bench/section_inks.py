"""Time and memory of inks, artwork and the least area and width, on small and large pictures."""

from collections.abc import Iterator
from pathlib import Path

import cv2  # type: ignore[import]
import numpy as np

from harness import BenchError, Options, Table, Unavailable, milliseconds, run_program

SIZES = [(480, 320), (3600, 2400)]
EIGHT_INKS = "#0b0505 #4c3c41 #802012 #d96742 #88766e #b4a6a0 #d0c5c1 #ece6e8"
JOBS: list[tuple[str, str, dict[str, object]]] = [
    ("8 given inks, potts", "photo.png", {"mode": "potts", "inks": EIGHT_INKS}),
    ("8 colours", "photo.png", {"colors": 8}),
    ("64 colours", "photo.png", {"colors": 64}),
    ("8 colours, min-area 200", "photo.png", {"colors": 8, "min-area": 200}),
    ("8 colours, min-width 9", "photo.png", {"colors": 8, "min-width": 9}),
    ("artwork, JPEG", "logo.jpg", {"mode": "artwork"}),
    ("artwork, clean", "logo.png", {"mode": "artwork"}),
    ("artwork, photo", "photo.png", {"mode": "artwork"}),
]


def write_logo(folder: Path, width: int, height: int) -> None:
    random = np.random.default_rng(1)
    inks = [(30, 22, 22), (45, 35, 205), (30, 190, 245), (170, 70, 30), (70, 150, 20)]
    logo = np.full((height, width, 3), (240, 248, 250), np.uint8)
    for shape in range(width // 20):
        center = (int(random.integers(width)), int(random.integers(height)))
        ink = inks[shape % len(inks)]
        if shape % 3:
            cv2.circle(logo, center, int(random.integers(8, 20 + width // 20)), ink, cv2.FILLED)
        else:
            cv2.putText(logo, "Partition", center, cv2.FONT_HERSHEY_SIMPLEX, 1, ink, 2)
    cv2.imwrite(str(folder / "logo.png"), logo)
    cv2.imwrite(str(folder / "logo.jpg"), logo, [cv2.IMWRITE_JPEG_QUALITY, 60])


def rows(options: Options, width: int, height: int) -> Iterator[list[str]]:
    photo = cv2.imread(str(options.photos[-1]))
    if photo is None:
        raise BenchError(f"cannot read {options.photos[-1]}")
    cv2.imwrite(str(options.scratch / "photo.png"),
                cv2.resize(photo, (width, height), interpolation=cv2.INTER_AREA))
    write_logo(options.scratch, width, height)
    for name, source, settings in JOBS:
        for backend in options.backends:
            try:
                figures = run_program(options.programs / "partition-bench",
                                      {**settings, "backend": backend, "repeat": options.repeat},
                                      options.scratch / source, options.scratch / "result.png")
            except Unavailable:
                continue
            yield [name, f"{width}x{height}", backend, milliseconds(figures["seconds"]),
                   str(figures["inks"]), str(figures["regions"]),
                   f"{figures['peak_bytes'] / 1e6:.0f}"]


def run(options: Options) -> Table:
    return Table(["Job", "Size", "Back end", "Warm ms", "Inks", "Regions", "Peak MB"],
                 (row for size in SIZES for row in rows(options, *size)))
