import re

import numpy as np
import pytest
from gi.repository import Gimp

from driver import is_showing, wait_for
from pictures import load_layer, new_layer, quadrants, read, snapshot
from plug_in import Cancelled, partition, potts


def shows(dialog, pixels):
    """For pictures as wide as the preview, which it draws pixel for pixel."""
    preview = dialog.preview()
    top = (len(preview) - len(pixels)) // 2
    return np.allclose(preview[top:top + len(pixels)], pixels, rtol=0, atol=1.5 / 255)


def test_preview_and_ok_follow_the_last_of_many_changes(open_dialog):
    source = load_layer()
    expected = partition(source, simplify=70, quality="fast", backend="cpu")
    pixels = read(expected.layer)
    dialog = open_dialog(source)
    dialog.choose("Quality", "Fast")
    dialog.choose("Back end", "CPU")
    for value in range(20, 71, 2):
        dialog.set("Simplify", value)
    assert re.fullmatch(rf"{expected.regions} regions in \d+\.\d\d s on cpu", dialog.status())
    wait_for(lambda: shows(dialog, pixels))
    assert np.array_equal(read(dialog.close("OK").layer), pixels)


def test_ok_does_not_take_a_stale_preview(open_dialog):
    source = load_layer()
    expected = partition(source, quality="best")
    dialog = open_dialog(source)
    dialog.status()
    dialog.choose("Quality", "Best")
    assert np.array_equal(read(dialog.close("OK").layer), read(expected.layer))


def test_preview_is_converted_to_srgb(open_dialog):
    source = new_layer(0.3 + quadrants(600, 100) / 2)
    source.get_image().set_color_profile(Gimp.ColorProfile.new_rgb_adobe())
    pixels = read(source)
    dialog = open_dialog(source)
    assert dialog.regions() == 4
    wait_for(lambda: shows(dialog, pixels))


def test_shader_back_end_previews(open_dialog):
    dialog = open_dialog(new_layer(quadrants()))
    dialog.choose("Back end", "GLSL fragment shaders")
    assert dialog.status().endswith("on glsl-fragment")
    assert dialog.close("OK")[1:] == (4, "glsl-fragment")


def test_each_mode_shows_its_own_slider(open_dialog):
    source = load_layer()
    expected = potts(source, 0.5).regions
    dialog = open_dialog(source)
    assert is_showing(dialog.slider("Simplify")) and not is_showing(dialog.slider("Lambda"))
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
    dialog.choose("Quality", "Best")
    with pytest.raises(Cancelled):
        dialog.close("Cancel")
    assert snapshot(image) == before
    assert not image.is_dirty()
