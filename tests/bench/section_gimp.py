"""From a Script-Fu call to its outputs in headless GIMP, in seconds."""

import json
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import cv2  # type: ignore[import]
import numpy as np

from harness import BenchError, Options, Table

ROOT = Path(__file__).parents[2]
SMALL, LARGE = (600, 400), (6000, 4000)
CELLS, CELL_SIDE = (160, 125), 8
MARK = "bench-mark"

EIGHT = "#:colors 8 "
# SOURCE is the picture's layer, and SCRATCH a folder.
CASES = {
    "Defaults": "",
    "Detail map": "#:detail-map SOURCE",
    "Label map": "#:label-map TRUE",
    "Outline layer": "#:outline-layer TRUE",
    "One path": '#:paths "single"',
    "SVG file": '#:svg-file (string-append SCRATCH "/a.svg")',
    "Table file": '#:csv-file (string-append SCRATCH "/a.csv")',
    "8 colours": EIGHT,
    "8, saved palette": EIGHT + '#:save-palette "bench"',
    "8, no background": EIGHT + "#:drop-background TRUE #:antialias TRUE",
    "8, ink layers": EIGHT + "#:ink-layers TRUE",
    "8, trapped": EIGHT + "#:ink-layers TRUE #:trap 3",
    "8, path per ink": EIGHT + '#:paths "per-ink"',
    "8, number sheet": EIGHT + "#:number-sheet TRUE #:min-width 8",
}

SCRIPT = """
(define (copy-of image layer)
  (let ((copy (car (gimp-layer-copy layer))))
    (gimp-image-insert-layer image copy 0 0)
    copy))
(define (timed picture layers call)
  (let* ((image (car (gimp-image-duplicate picture)))
         (source (vector-ref (car (gimp-image-get-layers image)) 0))
         (stack (if (= layers 1) (vector source) (vector source (copy-of image source)))))
    (gimp-message "MARK")
    (let ((labels (list-ref (call image stack source) 8)))
      (gimp-message "MARK")
      (if (> labels 0) (gimp-image-delete labels)))
    (gimp-image-delete image)))
""".replace("MARK", MARK)


def quoted(path: Path) -> str:
    return json.dumps(str(path), ensure_ascii=False)


def batch_intervals(script: Path) -> list[float]:
    """Script-Fu has no fine clock, so its messages are timed as they arrive."""
    marks, log = [], []
    with subprocess.Popen(["make", "-C", ROOT, "batch", f"SCRIPT={script}"], text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        for line in process.stdout or []:
            log.append(line)
            if MARK in line:
                marks.append(time.perf_counter())
    if process.returncode != 0:
        raise BenchError("".join(log[-10:]))
    return [end - start for start, end in zip(marks[::2], marks[1::2])]


def measure(options: Options, picture: Path, settings: str, layers: int = 1) -> str:
    script = options.scratch / "bench.scm"
    call = (f"(timed picture {layers} (lambda (image stack SOURCE) (plug-in-mdl-partition"
            f" #:run-mode RUN-NONINTERACTIVE #:image image #:drawables stack {settings})))\n")
    load = f"(car (gimp-file-load RUN-NONINTERACTIVE {quoted(picture)}))"
    script.write_text(f"{SCRIPT}(define SCRATCH {quoted(options.scratch)})(define picture {load})\n"
                      f"{call * options.repeat}(gimp-image-delete picture)")
    return f"{statistics.median(batch_intervals(script)):.2f}"


def resized_photo(options: Options, size: tuple[int, int]) -> Path:
    photo = cv2.imread(str(max(options.photos, key=lambda path: path.stat().st_size)))
    method = cv2.INTER_AREA if size[0] < photo.shape[1] else cv2.INTER_CUBIC
    path = options.scratch / f"photo-{size[0]}.ppm"
    cv2.imwrite(str(path), cv2.resize(photo, size, interpolation=method))
    return path


def cell_picture(options: Options) -> Path:
    """Squares in four greys, each a region of its own."""
    y, x = np.mgrid[:CELLS[1] * CELL_SIDE, :CELLS[0] * CELL_SIDE] // CELL_SIDE
    path = options.scratch / "cells.pgm"
    cv2.imwrite(str(path), ((y % 2 * 2 + x % 2) * 85).astype(np.uint8))
    return path


def rows(options: Options) -> Iterator[list[str]]:
    if subprocess.run(["make", "-C", ROOT, "all"], capture_output=True, check=False).returncode:
        yield ["needs `make setup`"]
        return
    photos = [resized_photo(options, size) for size in (SMALL, LARGE)]
    for name, settings in CASES.items():
        yield [name, *(measure(options, photo, settings) for photo in photos)]
    yield ["Two layers", *(measure(options, photo, "", layers=2) for photo in photos)]
    settings = '#:mode "potts" #:lambda 0.01 #:paths "per-ink"'
    yield [f"{CELLS[0] * CELLS[1]:,} outlines as paths", "", "",
           measure(options, cell_picture(options), settings)]


def run(options: Options) -> Table:
    columns = ["Settings and outputs", "0.24 megapixels", "24 megapixels", "Grid"]
    return Table(columns, rows(options))
