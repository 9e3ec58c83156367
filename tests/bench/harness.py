"""What the benchmark's sections share: options, pictures, programs and tables."""

import json
import os
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SKIMAGE = Path("/usr/lib/python3/dist-packages/skimage/data")
MATE = Path("/usr/share/backgrounds/mate")
DEBIAN_PHOTOS = [
    SKIMAGE / "astronaut.png",
    SKIMAGE / "chelsea.png",
    SKIMAGE / "coffee.png",
    SKIMAGE / "ihc.png",
    SKIMAGE / "rocket.jpg",
    MATE / "nature/Dune.jpg",
    MATE / "nature/LadyBird.jpg",
]

Figures = dict[str, Any]


class BenchError(Exception):
    """Stops the benchmark with a message."""


class Unavailable(BenchError):
    """This machine lacks the back end."""


@dataclass(frozen=True)
class Options:
    programs: Path
    scratch: Path
    photos: list[Path]
    backends: list[str]
    solvers: dict[str, str]
    boundary_cost: float
    quality: str
    repeat: int
    plot: Path | None


@dataclass(frozen=True)
class Table:
    """Rows may be a generator, so that each is printed as soon as it is measured."""

    columns: Sequence[str]
    rows: Iterable[Sequence[str]]

    def print(self) -> None:
        self._print_row(self.columns)
        self._print_row(["---"] * len(self.columns))
        for row in self.rows:
            self._print_row(row)

    def _print_row(self, row: Sequence[str]) -> None:
        cells = [*row, *[""] * (len(self.columns) - len(row))]
        padded = (cell.ljust(max(len(name), 13)) for cell, name in zip(cells, self.columns))
        print("|", " | ".join(padded), "|", flush=True)


def find_photos(folder: Path | None) -> list[Path]:
    if folder is None:
        return DEBIAN_PHOTOS
    files = sorted(folder.glob("*"))
    photos = [file for file in files if file.suffix.lower() in (".png", ".jpg", ".jpeg")]
    if not photos:
        raise BenchError(f"there is no PNG or JPEG file in {folder}")
    return photos


def run_command(command: Sequence[str], threads: int | None = None) -> str:
    """Returns the last line that the command printed."""
    environment = os.environ | ({"OMP_NUM_THREADS": str(threads)} if threads else {})
    try:
        process = subprocess.run(command, capture_output=True, text=True, check=False,
                                 env=environment)
    except OSError as error:
        raise BenchError(f"cannot run {command[0]}: {error.strerror}") from error
    if process.returncode != 0:
        message = process.stderr.strip() or f"{command[0]} ended with status {process.returncode}"
        raise (Unavailable if "back end is not available" in message else BenchError)(message)
    return process.stdout.strip().rpartition("\n")[2]


def run_program(program: Path, settings: Mapping[str, object], *files: Path,
                threads: int | None = None) -> Figures:
    """Runs one of the benchmark's own programs, and returns the JSON that it prints."""
    flags = [f"--{name}={value}" for name, value in settings.items()]
    figures: Figures = json.loads(run_command([str(program), *flags, *map(str, files)], threads))
    return figures


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:.1f}"
