"""Milliseconds per stage of a Potts job, and each stage's least memory traffic in GB/s."""

from collections.abc import Iterator
from pathlib import Path

from harness import Figures, Options, Table, Unavailable, milliseconds, run_program

LABEL_BYTES = 4
# Whether one call must read the field, and how often it must read or write the labels.
TRAFFIC = {"upload": (1, 0), "seed": (1, 1), "nudge": (1, 1), "merge": (1, 2), "cut": (1, 1),
           "download": (0, 1)}
# Below this a stage did nothing, as the CPU's transfers do.
LEAST_SECONDS = 2e-5


def stage_cell(figures: Figures, stage: str) -> str:
    seconds, calls = figures[stage]["seconds"], figures[stage]["calls"]
    if seconds < LEAST_SECONDS:
        return ""
    fields, labels = TRAFFIC[stage]
    pixel_bytes = fields * 2 * (figures["channels"] + 1) + labels * LABEL_BYTES
    rate = calls * figures["pixels"] * pixel_bytes / seconds
    return f"{milliseconds(seconds)} ({rate / 1e9:.3g})"


def stage_row(options: Options, photo: Path, backend: str) -> list[str]:
    settings = {"backend": backend, "quality": options.quality, "lambda": options.boundary_cost,
                "repeat": options.repeat}
    try:
        figures = run_program(options.programs / "stage-bench", settings, photo)
    except Unavailable:
        return [photo.stem, backend, "not available"]
    host_seconds = figures["seconds"] - sum(figures[stage]["seconds"] for stage in TRAFFIC)
    return [photo.stem, backend, *(stage_cell(figures, stage) for stage in TRAFFIC),
            milliseconds(host_seconds)]


def rows(options: Options) -> Iterator[list[str]]:
    for photo in options.photos:
        for backend in options.backends:
            if backend != "auto":
                yield stage_row(options, photo, backend)


def run(options: Options) -> Table:
    return Table(["Photo", "Back end", *map(str.capitalize, TRAFFIC), "Field and means"],
                 rows(options))
