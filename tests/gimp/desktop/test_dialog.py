import re

import numpy as np
import pytest
from gi.repository import Gimp

from driver import is_showing, wait_for
from pictures import color_count, load_layer, new_layer, quadrants, read, snapshot
from plug_in import Cancelled, partition, potts


def test_preview_and_ok_follow_the_last_of_many_changes(open_dialog):
    source = load_layer()
    expected = partition(source, simplify=70, quality="fast", backend="cpu")
    pixels = read(expected.layer)
    dialog = open_dialog(source)
    dialog.unfold("Solver")
    dialog.choose("Quality", "Fast")
    dialog.choose("Back end", "CPU")
    for value in range(20, 71, 2):
        dialog.set("Simplify", value)
    assert re.fullmatch(rf"{expected.regions} regions, {color_count(pixels)} colours, "
                        r"\d+\.\d\d s on cpu", dialog.status())
    wait_for(lambda: dialog.shows(pixels))
    assert np.array_equal(read(dialog.close("OK").layer), pixels)


def test_ok_does_not_take_a_stale_preview(open_dialog):
    source = load_layer()
    expected = partition(source, quality="best")
    dialog = open_dialog(source)
    dialog.status()
    dialog.unfold("Solver")
    dialog.choose("Quality", "Best")
    assert np.array_equal(read(dialog.close("OK").layer), read(expected.layer))


def test_preview_is_converted_to_srgb(open_dialog):
    source = new_layer(0.3 + quadrants(600, 100) / 2)
    source.get_image().set_color_profile(Gimp.ColorProfile.new_rgb_adobe())
    pixels = read(source)
    dialog = open_dialog(source)
    assert dialog.regions() == 4
    wait_for(lambda: dialog.shows(pixels))


def test_shader_back_end_previews(open_dialog):
    dialog = open_dialog(new_layer(quadrants()))
    dialog.unfold("Solver")
    dialog.choose("Back end", "GLSL fragment shaders")
    assert dialog.status().endswith("on glsl-fragment")
    assert dialog.close("OK")[1:3] == (4, "glsl-fragment")


def test_each_mode_shows_its_own_slider(open_dialog):
    source = load_layer()
    expected = potts(source, 0.5).regions
    dialog = open_dialog(source)
    assert is_showing(dialog.slider("Simplify")) and not is_showing(dialog.slider("Lambda"))
    dialog.unfold("Shapes")
    dialog.choose("Mode", "Potts energy")
    wait_for(lambda: is_showing(dialog.slider("Lambda")))
    assert not is_showing(dialog.slider("Simplify"))
    dialog.set("Lambda", 0.5)
    assert dialog.regions() == expected


def test_cancel_leaves_the_image_as_it_was(open_dialog):
    source = load_layer()
    image = source.get_image()
    image.clean_all()
    before = snapshot(image)
    dialog = open_dialog(source)
    dialog.unfold("Solver")
    dialog.choose("Quality", "Best")
    with pytest.raises(Cancelled):
        dialog.close("Cancel")
    assert snapshot(image) == before
    assert not image.is_dirty()
