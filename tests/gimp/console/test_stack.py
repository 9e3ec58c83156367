"""Several drawables as one picture of many channels."""

import csv

import numpy as np
import pytest
from gi.repository import Gimp

from pictures import (add_channel, add_layer, assert_close, boundaries, names, new_layer, quadrants,
                      read, read_alpha, with_alpha)
from plug_in import Failure, partition


def stack_of(pictures):
    first = new_layer(pictures[0])
    return [first] + [add_layer(first.get_image(), pixels, f"band {number}")
                      for number, pixels in enumerate(pictures[1:], 2)]


def potts_stack(layers, strength=0.1, **arguments):
    return partition(*layers, mode="potts", **{"lambda": strength}, **arguments)


@pytest.mark.parametrize("mode", ["poster", "denoise", "potts"])
def test_regions_that_differ_only_in_the_fifth_band(mode):
    truth = np.full((5, 48, 64, 1), 0.4)
    truth[4, :, 32:] = 0.8
    layers = stack_of(truth + np.random.default_rng(1).normal(0, 0.01, truth.shape))
    result = partition(*layers, mode=mode)
    assert result.regions == 2
    assert result.layer == result.layers[0]
    order = layers[0].get_image().get_layers()
    for source, layer, expected in zip(layers, result.layers, truth, strict=True):
        assert order.index(layer) == order.index(source) - 1
        assert_close(read(layer, "Y'"), expected)


def test_sixteen_colour_layers_share_their_regions():
    pictures = [np.roll(quadrants(noise=0.02), shift, axis=2) for shift in range(16)]
    result = potts_stack(stack_of(pictures), 1)
    for shift, layer in enumerate(result.layers):
        assert np.array_equal(boundaries(read(layer)), boundaries(quadrants()))
        assert_close(read(layer), np.roll(quadrants(), shift, axis=2), 2)
    assert len(result.layers) == 16


def test_too_many_channels_are_refused():
    with pytest.raises(Failure, match="51 channels, and the limit is 48"):
        partition(*stack_of([quadrants()] * 17))


@pytest.mark.parametrize("strength", [0.1, 1000])
def test_each_layer_keeps_its_size_place_and_alpha(strength):
    """At the greater strength the one region reaches past each layer, and must not be tinted."""
    alpha = np.tile(np.linspace(0, 1, 200), (150, 1))
    flats = [np.full((48, 64, 3), 0.6), with_alpha(np.full((150, 200, 3), 0.2), alpha)]
    layers = stack_of(flats)
    layers[1].set_offsets(-30, 20)
    for source, layer in zip(layers, potts_stack(layers, strength).layers, strict=True):
        assert layer.get_offsets() == source.get_offsets()
        assert layer.has_alpha() == source.has_alpha()
        assert np.array_equal(read_alpha(layer), read_alpha(source))
        shown = read_alpha(source) > 0
        assert_close(read(layer)[shown], read(source)[shown], 0)


def test_offset_layers_line_up():
    layers = stack_of([quadrants(), quadrants()[10:, 20:]])
    layers[1].set_offsets(20, 10)
    layers[0].get_image().select_rectangle(Gimp.ChannelOps.REPLACE, 25, 12, 30, 30)
    result = potts_stack(layers)
    assert result.regions == 4
    for layer in result.layers:
        assert_close(read(layer), quadrants()[12:42, 25:55], 0)


def test_layer_with_a_mask_and_a_channel_of_other_types():
    layer = new_layer(quadrants())
    channel = add_channel(layer.get_image(), quadrants()[..., 1])
    layer.add_mask(layer.create_mask(Gimp.AddMaskType.WHITE))
    sources = [layer, channel, layer.get_mask()]
    for source, result in zip(sources, potts_stack(sources).layers, strict=True):
        assert_close(read(result), read(source))


def test_each_layer_gets_its_own_gradients():
    slope = np.tile(np.linspace(0.3, 0.7, 64), (48, 1))[..., None]
    pictures = [slope, slope[:, ::-1]]
    result = partition(*stack_of(pictures), mode="potts", shading="smooth")
    for layer, expected in zip(result.layers, pictures, strict=True):
        assert_close(read(layer, "Y'"), expected, 2)


def test_each_layer_gets_its_group_of_inks():
    pictures = [quadrants(), 1 - quadrants()]
    result = potts_stack(stack_of(pictures), ink_layers=True)
    assert names(result.layers) == ["source partition", "band 2 partition"]
    for group, expected in zip(result.layers, pictures, strict=True):
        assert len(group.get_children()) == 4
        assert_close(read(group), expected, 0)


def test_layer_names_head_the_table(tmp_path):
    layers = stack_of([quadrants(), 1 - quadrants()])
    layers[1].set_name('DAPI, "é"')
    potts_stack(layers, csv_file=tmp_path / "regions.csv")
    head, *rows = csv.reader((tmp_path / "regions.csv").open(encoding="utf-8-sig"))
    assert len(rows) == 4
    assert "source red" in head[-6] and 'DAPI, "é" blue' in head[-1]


@pytest.mark.parametrize("settings", [{"colors": 2}, {"shading": "smooth"}], ids=str)
def test_missing_pixels_tint_neither_inks_nor_gradients(settings):
    slope = np.tile(np.linspace(0.2, 0.8, 64), (48, 1))[..., None]
    wanted = slope[10:30, 20:50] if "shading" in settings else np.full((20, 30, 1), 0.6)
    layers = stack_of([slope, wanted])
    layers[1].set_offsets(20, 10)
    result = potts_stack(layers, 10, **settings)
    assert result.regions == 1
    assert_close(read(result.layers[1], "Y'"), wanted)
