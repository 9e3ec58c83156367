"""Alpha, layer masks and the selection."""

import numpy as np
import pytest
from gi.repository import Gimp

from pictures import (INKS, assert_close, new_layer, quadrants, read, read_alpha, with_alpha,
                      write)
from plug_in import Failure, partition, potts

RAMP = np.tile(np.linspace(0, 1, 64), (300, 1)) * np.linspace(1, 0.5, 300)[:, None]


@pytest.mark.parametrize("mode", ["poster", "potts"])
def test_hidden_colour_changes_nothing(mode):
    shown = np.ones((48, 64), bool)
    shown[10:30, 20:50] = False
    results = []
    for hidden in ([1, 0, 1], [0, 1, 0]):
        colors = np.where(shown[..., None], quadrants(noise=0.005), hidden)
        results.append(partition(new_layer(with_alpha(colors, shown)), mode=mode).layer)
    assert np.array_equal(read_alpha(results[0]), shown)
    assert np.array_equal(read(results[0]), read(results[1]))
    assert_close(read(results[0])[shown], quadrants()[shown], 3)


@pytest.mark.parametrize("precision", ["U8_NON_LINEAR", "U16_NON_LINEAR", "FLOAT_LINEAR"])
def test_soft_alpha_is_kept_at_full_precision(precision):
    source = new_layer(with_alpha(quadrants(64, 300), RAMP), getattr(Gimp.Precision, precision))
    assert np.array_equal(read_alpha(potts(source).layer), read_alpha(source))


def test_pixels_too_faint_for_8_bits_keep_their_colour():
    source = new_layer(with_alpha(quadrants(), 0.0005), Gimp.Precision.U16_NON_LINEAR)
    assert_close(read(potts(source, 0.0001).layer), quadrants())


def test_colour_is_weighted_by_alpha():
    pixels = np.zeros((8, 8, 4))
    pixels[:, :4], pixels[:, 4:] = [0.2, 0.2, 0.2, 1], [0.8, 0.8, 0.8, 0.2]
    result = potts(new_layer(pixels), 1000)
    assert result.regions == 1
    assert_close(read(result.layer), (0.2 + 0.8 * 0.2) / 1.2)


def test_transparent_layer_has_no_regions():
    result = partition(new_layer(with_alpha(quadrants(), 0)))
    assert result.regions == 0
    assert not read_alpha(result.layer).any()


def test_selection_in_pieces_on_an_offset_layer():
    source = new_layer(quadrants())
    source.set_offsets(5, 3)
    image = source.get_image()
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 0, 6, 12, 10)
    image.select_rectangle(Gimp.ChannelOps.ADD, 20, 6, 10, 10)
    result = potts(source)
    selected = np.ones((10, 25), bool)
    selected[:, 7:15] = False
    assert result.regions == 2
    assert result.layer.get_offsets()[1:] == (5, 6)
    assert np.array_equal(read_alpha(result.layer), selected)
    assert_close(read(result.layer)[selected] - INKS[0], 0, 0)
    assert tuple(Gimp.Selection.bounds(image))[2:] == (0, 6, 30, 16)


def test_feathered_selection_multiplies_alpha():
    source = new_layer(with_alpha(quadrants(), 0.6))
    image = source.get_image()
    image.select_ellipse(Gimp.ChannelOps.REPLACE, 16, 12, 30, 24)
    Gimp.Selection.feather(image, 8)
    left, top, right, bottom = tuple(Gimp.Selection.bounds(image))[2:]
    selection = read(image.get_selection(), "Y")[top:bottom, left:right, 0]
    assert_close(read_alpha(potts(source).layer), 0.6 * selection)


def test_selection_beside_the_layer_is_refused():
    source = new_layer(quadrants())
    source.set_offsets(30, 0)
    source.get_image().select_rectangle(Gimp.ChannelOps.REPLACE, 0, 0, 10, 10)
    with pytest.raises(Failure, match="selection does not touch"):
        potts(source)


@pytest.mark.parametrize("applied", [True, False])
def test_layer_mask_counts_while_it_is_applied(applied):
    source = new_layer(quadrants(64, 300))
    source.set_offsets(7, -9)
    source.add_mask(source.create_mask(Gimp.AddMaskType.WHITE))
    write(source.get_mask(), RAMP[..., None], "Y")
    source.set_apply_mask(applied)
    assert_close(read_alpha(potts(source).layer), RAMP if applied else 1)
