"""From a change in the dialog to its preview, in milliseconds."""

import json
import os
import subprocess
from collections.abc import Iterator

from harness import BenchError, Options, Table, milliseconds
from section_gimp import LARGE, ROOT, SMALL, resized_photo

MARK = "timing "


def rows(options: Options) -> Iterator[list[str]]:
    if subprocess.run(["make", "-C", ROOT, "all"], capture_output=True, check=False).returncode:
        yield ["needs `make setup`"]
        return
    pictures = "\n".join(str(resized_photo(options, size)) for size in (SMALL, LARGE))
    settings = {"MDL_PICTURES": pictures, "MDL_REPEAT": str(options.repeat)}
    process = subprocess.run(["make", "-C", ROOT, "dialog-timings"], env=os.environ | settings,
                             capture_output=True, text=True, check=False)
    if process.returncode != 0:
        raise BenchError(process.stdout + process.stderr)
    for line in process.stdout.splitlines():
        if line.startswith(MARK):
            size, change, *seconds = json.loads(line.removeprefix(MARK))
            yield [size, change, *(milliseconds(each) if each else "" for each in seconds)]


def run(options: Options) -> Table:
    columns = ["Megapixels", "Setting changed", "First picture", "Exact picture", "Longest stall"]
    return Table(columns, rows(options))
