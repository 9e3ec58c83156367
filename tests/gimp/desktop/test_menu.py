"""From GIMP's own window, by keyboard."""

import numpy as np
import pytest
from gi.repository import Gimp

from driver import Dialog, focus_window, wait_for, xdotool
from pictures import add_layer, load_layer, read, snapshot
from plug_in import partition, running_plug_in


@pytest.fixture
def source():
    layer = load_layer()
    display = Gimp.Display.new(layer.get_image())
    yield layer
    display.delete()


def press_in_gimp(*keys):
    focus_window("600x4[0-9][0-9].*GIMP")
    xdotool("key", "--delay", 300, *keys)


def new_result(source):
    layer = wait_for(lambda: source.get_image().get_layers()[:-1])[0]
    wait_for(lambda: not running_plug_in())
    return layer


def undo(image, before):
    press_in_gimp("ctrl+z")
    wait_for(lambda: len(image.get_layers()) == len(before))
    assert snapshot(image) == before
    assert not image.is_dirty()


def test_every_output_of_a_stack_is_one_undo_step(source):
    image = source.get_image()
    other = add_layer(image, read(source)[::-1], "other")
    image.clean_all()
    before = snapshot(image)
    partition(source, other, colors=4, ink_layers=True, outline_layer=True, number_sheet=True,
              paths="per-ink")
    assert len(image.get_layers()) == 6 and image.get_paths() and image.get_height() > 400
    undo(image, before)
    assert not image.get_paths() and image.get_height() == 400


def test_menu_undo_repeat_and_reshow(source):
    image = source.get_image()
    image.clean_all()
    before = snapshot(image)
    expected = read(partition(load_layer(), simplify=75).layer)

    press_in_gimp("alt+r", "a", "d")
    dialog = Dialog()
    dialog.set("Simplify", 75)
    dialog.press("OK")
    assert np.array_equal(read(new_result(source)), expected)
    undo(image, before)

    press_in_gimp("ctrl+f")
    assert np.array_equal(read(new_result(source)), expected)
    undo(image, before)

    press_in_gimp("ctrl+shift+f")
    dialog = Dialog()
    assert dialog.slider("Simplify").get_current_value() == 75
    dialog.press("Cancel")
