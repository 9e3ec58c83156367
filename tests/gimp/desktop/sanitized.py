"""Hurried use of the real dialog. `make dialog-stress` runs it on a sanitized plug-in, which any
finding ends, so that its call fails."""

import random

import numpy as np
import pytest

from driver import xdotool
from pictures import load_layer, read
from plug_in import Cancelled, partition

JOBS = ["Logo clean-up", "Stencil", "Paint by number", "Denoise"]


def hurry(dialog, job, seed):
    chance = random.Random(seed)
    dialog.tick("Before and after")
    dialog.tick("Outlines")
    dialog.choose_job(job)
    dialog.point_at()
    for _ in range(12):
        xdotool("click", chance.choice([4, 4, 5]))
        for _ in range(5):
            dialog.set("Simplify", chance.uniform(30, 90))


@pytest.mark.parametrize("seed, job", enumerate(JOBS))
def test_cancel_while_dragging(open_dialog, seed, job):
    dialog = open_dialog(load_layer())
    hurry(dialog, job, seed)
    with pytest.raises(Cancelled):
        dialog.close("Cancel")


def test_ok_while_dragging(open_dialog):
    source = load_layer()
    expected = read(partition(source, simplify=60).layer)
    dialog = open_dialog(source)
    hurry(dialog, "Poster", 0)
    dialog.set("Simplify", 60)
    assert np.array_equal(read(dialog.close("OK").layer), expected)
