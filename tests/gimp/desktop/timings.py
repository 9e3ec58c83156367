"""Times the real dialog from outside, for tests/bench/section_dialog.py.

It asks for the status line every few milliseconds. The line changes when a picture is handed to the
window, and the slowest answer is the longest time for which the UI thread was busy.
"""

import json
import os
import statistics
import time
from pathlib import Path

import pytest

from pictures import load_layer

POLL_SECONDS = 0.004
PICTURES = os.environ["MDL_PICTURES"].splitlines()
REPEAT = int(os.environ.get("MDL_REPEAT", 3))
HEAD_START_SECONDS = 0.3
INTERRUPTING = "Simplify, while busy"
# Each gets a number that it has not had before.
CHANGES = {
    "Simplify": lambda dialog, turn: dialog.set("Simplify", 46 + turn),
    INTERRUPTING: lambda dialog, turn: dialog.set("Simplify", 46 + turn),
    "Colours": lambda dialog, turn: dialog.set("Colours", 8 + turn),
    "Smallest width": lambda dialog, turn: dialog.set("Smallest width", 4 + turn),
    "Drop the background": lambda dialog, turn: dialog.tick("Drop the background"),
}


def time_change(dialog, change, to_the_end=True):
    """Seconds to the first picture and to the exact one, and the slowest answer."""
    start = time.perf_counter()
    change()
    first, slowest = None, time.perf_counter() - start
    while True:
        asked = time.perf_counter()
        text = dialog.status_now()
        now = time.perf_counter()
        slowest = max(slowest, now - asked)
        if text != "Working…":
            first = first or now - start
            if not to_the_end or not text.endswith("orking…"):
                return first, now - start, slowest
        time.sleep(POLL_SECONDS)


def megapixels(layer):
    return f"{layer.get_width() * layer.get_height() / 1e6:g}"


def report(size, name, *seconds):
    print("timing", json.dumps([size, name, *seconds]), flush=True)


@pytest.mark.parametrize("path", PICTURES)
def test_timings(open_dialog, path):
    layer = load_layer(Path(path))
    size = megapixels(layer)
    dialog = open_dialog(layer)
    dialog.status()
    for name, change in CHANGES.items():
        runs = []
        for turn in range(REPEAT):
            if name == INTERRUPTING:
                dialog.set("Simplify", 40)
                time.sleep(HEAD_START_SECONDS)
            runs.append(time_change(dialog, lambda: change(dialog, turn)))
        first, exact, slowest = zip(*runs)
        report(size, name, statistics.median(first), statistics.median(exact), max(slowest))
    start = time.perf_counter()
    dialog.close("OK")
    report(size, "OK", None, time.perf_counter() - start, None)


@pytest.mark.parametrize("path", PICTURES)
def test_first_picture_of_each_job(open_dialog, path):
    layer = load_layer(Path(path))
    size = megapixels(layer)
    dialog = open_dialog(layer)
    for job in ("Logo clean-up", "Stencil", "Paint by number", "Denoise"):
        time_change(dialog, lambda: dialog.choose_job(job), False)
        first, _, slowest = zip(*(time_change(dialog, lambda: CHANGES["Simplify"](dialog, turn),
                                              False) for turn in range(REPEAT)))
        report(size, f"Simplify, {job}", statistics.median(first), None, max(slowest))
