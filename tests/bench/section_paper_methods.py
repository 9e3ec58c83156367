"""GNC alone, multi-label graph cuts and the full pipeline, in milliseconds and energy."""

from collections.abc import Iterator
from pathlib import Path

import cv2  # type: ignore[import]

from harness import Options, Table, Unavailable, milliseconds, run_program
from section_photos import read_pixels

SHAPES = [(256, 1), (256, 3), (512, 3)]
# GNC alone takes thousands of sweeps, which is hours on a software renderer.
LONGEST_FULL_SECONDS = 0.5


def backend_row(options: Options, backend: str, source: Path) -> list[str]:
    files = (source, options.scratch / "result.png")
    shared = {"backend": backend, "lambda": options.boundary_cost}
    partition = shared | {"mode": "potts", "repeat": 1}
    full = run_program(options.programs / "partition-bench", partition, *files)
    if full["seconds"] > LONGEST_FULL_SECONDS:
        return ["too slow"]
    runs = [run_program(options.programs / "partition-bench",
                        partition | {"method": "relaxation", "repeat": 0}, *files),
            run_program(options.programs / "expansion-bench", shared, source), full]
    return [cell for run in runs for cell in (milliseconds(run["seconds"]), f"{run['energy']:.1f}")]


def rows(options: Options) -> Iterator[list[str]]:
    source = options.scratch / "source.png"
    for side, channels in SHAPES:
        pixels = cv2.resize(read_pixels(options.photos[0]), (side, side),
                            interpolation=cv2.INTER_AREA)
        cv2.imwrite(str(source),
                    pixels if channels == 3 else cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY))
        for backend in options.backends:
            try:
                cells = backend_row(options, backend, source)
            except Unavailable:
                cells = ["not available"]
            yield [str(side), str(channels), backend, *cells]


def run(options: Options) -> Table:
    return Table(["Side", "Channels", "Back end", "GNC alone", "Energy", "Alpha-expansion",
                  "Energy", "Full", "Energy"], rows(options))
