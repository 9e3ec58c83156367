"""Each kind of drawable is partitioned as the user sees it, or refused with a reason."""

import numpy as np
import pytest
from gi.repository import Gimp

from pictures import (add_channel, add_layer, assert_close, color_count, format_name, new_layer,
                      quadrants, read, read_alpha, with_alpha, write)
from plug_in import Failure, partition, potts

STEPS = np.repeat([[0.2, 0.8]], 48, axis=0).repeat(32, axis=1)[..., None]


def add_filter(drawable, operation):
    live_filter = Gimp.DrawableFilter.new(drawable, operation, operation)
    live_filter.update()
    drawable.append_filter(live_filter)
    return live_filter


def add_group(image):
    """A group that shows the quadrants, half from each of two layers."""
    group = Gimp.GroupLayer.new(image, "group")
    image.insert_layer(group, None, 0)
    add_layer(image, quadrants()[:, :32], "left", group)
    add_layer(image, quadrants()[:, 32:], "right", group).set_offsets(32, 0)
    return group


@pytest.mark.parametrize("mode", ["poster", "potts"])
@pytest.mark.parametrize("pixels", [STEPS, with_alpha(STEPS, 0.8)], ids=["opaque", "alpha"])
def test_grey(pixels, mode):
    source = new_layer(pixels)
    result = partition(source, mode=mode)
    assert result.regions == 2
    assert format_name(result.layer) == format_name(source)
    assert_close(read(result.layer, "Y'A"), read(source, "Y'A"), 0)


def test_indexed():
    source = new_layer(quadrants(noise=0.02))
    source.get_image().convert_indexed(Gimp.ConvertDitherType.NONE,
                                       Gimp.ConvertPaletteType.GENERATE, 64, False, False, "")
    layer = potts(source).layer
    assert layer.is_indexed()
    assert color_count(read(layer)) == 4
    assert_close(read(layer), quadrants(), 10)


def test_text_layer():
    image = new_layer(quadrants()).get_image()
    text = Gimp.TextLayer.new(image, "ll", Gimp.context_get_font(), 40, Gimp.Unit.pixel())
    image.insert_layer(text, None, 0)
    result = potts(text)
    assert result.regions == 2
    assert np.array_equal(read_alpha(result.layer), read_alpha(text))
    assert text.is_text_layer()


def test_group():
    image = new_layer(np.zeros((48, 64, 3))).get_image()
    group = add_group(image)
    layer = potts(group).layer
    assert image.get_layers()[:2] == [layer, group]
    assert_close(read(layer), quadrants(), 0)


def test_layer_mask():
    owner = new_layer(quadrants())
    owner.set_offsets(4, 6)
    top = add_layer(owner.get_image(), quadrants(), "top")
    owner.add_mask(owner.create_mask(Gimp.AddMaskType.WHITE))
    write(owner.get_mask(), STEPS)
    layer = potts(owner.get_mask()).layer
    assert owner.get_image().get_layers() == [top, layer, owner]
    assert layer.get_offsets()[1:] == (4, 6)
    assert_close(read(layer), read(owner.get_mask()))


def test_channel():
    image = new_layer(quadrants()).get_image()
    channel = add_channel(image, STEPS[..., 0])
    layer = potts(channel).layer
    assert image.get_layers()[0] == layer
    assert_close(read(layer), read(channel))


@pytest.mark.parametrize("visible", [True, False])
def test_live_filter_counts_while_it_is_visible(visible):
    source = new_layer(quadrants())
    add_filter(source, "gegl:invert-gamma").set_visible(visible)
    source.set_lock_content(True)
    assert_close(read(potts(source).layer), 1 - quadrants() if visible else quadrants())
    assert len(source.get_filters()) == 1
    assert Gimp.get_images() == [source.get_image()]


@pytest.mark.parametrize("target", ["group", "member"])
def test_live_filter_in_a_group(target):
    group = add_group(new_layer(quadrants()).get_image())
    source = group if target == "group" else group.get_children()[1]
    add_filter(source, "gegl:invert-gamma")
    assert_close(read(potts(source).layer), 1 - quadrants()[:, :source.get_width()])


def test_live_filter_with_a_selection():
    source = new_layer(quadrants())
    add_filter(source, "gegl:invert-gamma")
    source.get_image().select_rectangle(Gimp.ChannelOps.REPLACE, 20, 10, 30, 30)
    assert_close(read(potts(source).layer), 1 - quadrants()[10:40, 20:50])


def test_floating_selection_is_refused():
    source = new_layer(quadrants())
    source.get_image().select_rectangle(Gimp.ChannelOps.REPLACE, 0, 0, 10, 10)
    floating = Gimp.Selection.float(source.get_image(), [source], 0, 0)
    with pytest.raises(Failure, match="floating selection"):
        potts(floating)


def test_layer_outside_the_image_is_refused():
    with pytest.raises(Failure, match="not been added"):
        potts(new_layer(quadrants()).copy())
