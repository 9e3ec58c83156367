"""Hurried use of the real dialog. `make dialog-stress` runs it on a sanitized plug-in, which any
finding ends, so that its call fails."""

import random

import numpy as np
import pytest
from gi.repository import Gimp

from driver import xdotool
from pictures import add_layer, disc, load_layer, new_layer, quadrants, read, with_alpha
from plug_in import Cancelled, partition

JOBS = ["Logo clean-up", "Stencil", "Paint by number", "Denoise"]


def hurry(dialog, job, seed, turns=12):
    chance = random.Random(seed)
    dialog.tick("Before and after")
    dialog.tick("Outlines")
    dialog.choose_job(job)
    dialog.point_at()
    for _ in range(turns):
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


def indexed():
    layer = load_layer()
    layer.get_image().convert_indexed(Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.GENERATE,
                                      16, False, False, "")
    return [layer]


def wild_grey():
    pixels = with_alpha(quadrants(500, 300, 0.02)[..., :1], disc(500, 300, 120))
    pixels[150, 250, 0], pixels[100, 250, 0] = np.nan, np.inf
    return [new_layer(pixels, Gimp.Precision.FLOAT_NON_LINEAR)]


def stack():
    layer = load_layer()
    return [layer, add_layer(layer.get_image(), quadrants(), "small")]


@pytest.mark.parametrize("make", [indexed, wild_grey, stack, lambda: [new_layer(quadrants(1, 1))],
                                  lambda: [new_layer(quadrants(120000, 1))]])
def test_odd_pictures(open_dialog, make):
    drawables = make()
    expected = partition(*drawables, simplify=70).regions
    dialog = open_dialog(*drawables)
    hurry(dialog, "Poster", 0, turns=2)
    dialog.set("Simplify", 70)
    assert dialog.regions() == expected
    assert dialog.close("OK").regions == expected
