"""Where the new layer goes."""

import numpy as np
import pytest
from gi.repository import Gimp

from pictures import add_layer, assert_close, new_layer, quadrants, read, snapshot
from plug_in import partition, potts


def test_goes_just_above_the_untouched_source():
    source = new_layer(quadrants(noise=0.03))
    image = source.get_image()
    top = add_layer(image, quadrants(), "top")
    source.set_name("Café <1> & \"2\" %s")
    before = snapshot(image)
    layer = potts(source).layer
    assert image.get_layers() == [top, layer, source]
    assert layer.get_name() == "Café <1> & \"2\" %s partition"
    assert snapshot(image)[::2] == before


def test_stays_in_the_group_of_the_source():
    image = new_layer(quadrants()).get_image()
    group = Gimp.GroupLayer.new(image, "group")
    image.insert_layer(group, None, 0)
    source = add_layer(image, quadrants(), parent=group)
    layer = potts(source).layer
    assert group.get_children() == [layer, source]


def test_lines_up_with_a_layer_partly_off_the_canvas():
    source = new_layer(quadrants())
    source.set_offsets(-20, 30)
    layer = potts(source).layer
    assert layer.get_offsets()[1:] == (-20, 30)
    assert_close(read(layer), quadrants(), 0)


@pytest.mark.parametrize("mode", ["poster", "potts"])
@pytest.mark.parametrize("width, height", [(1, 1), (7, 1), (1, 7), (3, 129), (300, 257)])
def test_flat_picture_of_any_size_comes_back(width, height, mode):
    pixels = np.full((height, width, 3), [0.2, 0.4, 0.8])
    result = partition(new_layer(pixels), mode=mode)
    assert result.regions == 1
    assert_close(read(result.layer), pixels, 0)
