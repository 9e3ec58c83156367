"""Palettes in and out, a layer per ink, trapping and the dropped background."""

import numpy as np
import pytest
from gi.repository import Babl, Gimp

from pictures import (INKS, assert_close, disc, hex_of, ink_list, load_layer, mix, names, new_layer,
                      new_palette, quadrants, read, read_alpha, snapshot, with_alpha)
from plug_in import Failure, partition, potts, scheme_call, script_fu

RED, GREEN, BLUE, YELLOW = INKS
LIGHT_TO_DARK = [YELLOW, GREEN, RED, BLUE]


def colors_of(palette):
    return ["#" + color.get_bytes(Babl.format("R'G'B' u8")).get_data().hex()
            for color in palette.get_colors()]


def grown(mask, radius):
    ys, xs = np.nonzero(mask)
    y, x = np.mgrid[:mask.shape[0], :mask.shape[1]]
    return ((y[..., None] - ys) ** 2 + (x[..., None] - xs) ** 2 <= radius ** 2).any(axis=2)


def badge():
    """A soft-edged disc of two inks on yellow."""
    return mix(disc(), np.where(np.arange(64)[:, None] < 32, RED, BLUE), YELLOW)


def test_palette_gives_the_inks_in_its_order():
    paints = np.vstack([[1, 0, 1], INKS[::-1] * 0.8 + 0.2])
    result = partition(new_layer(quadrants()), palette=new_palette(paints))
    assert result.inks == ink_list(paints)
    assert {hex_of(color) for color in read(result.layer).reshape(-1, 3)} <= {*result.inks.split()}


def test_typed_inks_follow_the_palette():
    result = potts(new_layer(quadrants()), palette=new_palette(INKS[:2]), inks=ink_list(INKS[2:]))
    assert result.inks == ink_list(INKS)
    assert_close(read(result.layer), quadrants(), 0)


def test_palette_from_script_fu():
    layer = new_layer(quadrants(noise=0.03))
    script_fu(scheme_call(layer, f"#:palette {new_palette(INKS).get_id()}"))
    assert_close(read(layer.get_image().get_layers()[0]), quadrants(), 0)


@pytest.mark.parametrize("count", [0, 257])
def test_palette_of_the_wrong_size_is_refused(count):
    palette = new_palette(np.random.default_rng(1).random((count, 3)), "odd")
    with pytest.raises(Failure, match=f"palette 'odd.*' has {count} colours"):
        partition(new_layer(quadrants()), palette=palette)


def test_indexed_image_takes_only_inks_of_its_map():
    source = new_layer(quadrants())
    source.get_image().convert_indexed(Gimp.ConvertDitherType.NONE,
                                       Gimp.ConvertPaletteType.GENERATE, 8, False, False, "")
    group = potts(source, inks=ink_list(INKS), ink_layers=True, outline_layer=True).layer
    assert_close(read(group), quadrants(), 0)
    with pytest.raises(Failure, match="lacks the ink #123456"):
        potts(source, inks=ink_list(INKS) + " #123456")


def test_saved_palette_replaces_none():
    old = new_palette(INKS[:1], "mine")
    result = partition(load_layer(), colors=5, save_palette="mine")
    assert colors_of(Gimp.Palette.get_by_name(result.palette)) == result.inks.split()
    assert len(result.inks.split()) == 5
    assert colors_of(old) == [hex_of(RED)]


def test_saved_palette_without_a_limit():
    assert potts(new_layer(quadrants()), save_palette="found").palette == "found"
    assert colors_of(Gimp.Palette.get_by_name("found")) == list(map(hex_of, INKS))


@pytest.mark.parametrize("precision", ["U8_NON_LINEAR", "U16_NON_LINEAR", "FLOAT_LINEAR"])
@pytest.mark.parametrize("limit", [0, 4])
def test_a_layer_per_ink(limit, precision):
    pixels = quadrants(300, 280)
    source = new_layer(pixels, getattr(Gimp.Precision, precision))
    source.set_offsets(7, -5)
    group = potts(source, colors=limit, ink_layers=True).layer
    assert source.get_image().get_layers() == [group, source]
    layers = group.get_children()[::-1]
    assert names(layers) == list(map(hex_of, LIGHT_TO_DARK))
    for layer, ink in zip(layers, LIGHT_TO_DARK):
        assert layer.get_offsets()[1:] == (7, -5)
        assert np.array_equal(read_alpha(layer), (pixels == ink).all(axis=2))
    assert_close(read(group), pixels, 0.1)


def test_second_group_still_names_its_colours():
    source = new_layer(mix(disc().round(), 0, np.ones(3)))
    potts(source, ink_layers=True)
    assert names(potts(source, ink_layers=True).layer.get_children()) == ["#000000 (2)",
                                                                          "#ffffff (2)"]


@pytest.mark.parametrize("trap", [1, 3, 20])
def test_trap_reaches_only_under_the_inks_above(trap):
    cells = np.random.default_rng(trap).integers(0, 5, (28, 6)).repeat(5, 0).repeat(5, 1)
    pixels = with_alpha(np.array(LIGHT_TO_DARK + [RED])[cells], cells < 4)
    group = potts(new_layer(pixels), 0.001, ink_layers=True, trap=trap).layer
    for level, layer in enumerate(group.get_children()[::-1]):
        expected = grown(cells == level, trap) & (cells >= level) & (cells < 4)
        assert np.array_equal(read_alpha(layer), expected)
    assert_close(read(group)[cells < 4], pixels[cells < 4][:, :3], 0)


@pytest.mark.parametrize("trap", [0, 2])
@pytest.mark.parametrize("drop", [False, True])
@pytest.mark.parametrize("alpha", [1, 0.6])
def test_smooth_inks_add_up_to_the_plain_layer(alpha, drop, trap):
    source = new_layer(with_alpha(badge(), alpha))
    settings = {"inks": ink_list(INKS), "antialias": True, "drop_background": drop}
    plain = read(partition(source, **settings).layer, "R'aG'aB'aA")
    group = partition(source, ink_layers=True, trap=trap, **settings).layer
    assert len(group.get_children()) == (2 if drop else 3)
    assert_close(read(group, "R'aG'aB'aA"), plain, 2.5)


@pytest.mark.parametrize("limit", [0, 2])
def test_dropped_background(limit):
    inside = disc().round()
    layer = potts(new_layer(mix(inside, RED, YELLOW)), colors=limit, drop_background=True).layer
    assert np.array_equal(read_alpha(layer), inside)
    assert_close(read(layer)[inside > 0] - RED, 0, 0)


def test_dropped_background_leaves_a_soft_edge_with_no_fringe():
    layer = potts(new_layer(mix(disc(), RED, YELLOW)), 0.01, inks=ink_list([RED, YELLOW]),
                  antialias=True, drop_background=True).layer
    alpha = read_alpha(layer)
    assert np.abs(alpha - disc()).sum() < 0.6 * np.abs(disc().round() - disc()).sum()
    assert_close(read(layer)[alpha > 0] - RED, 0, 0)


@pytest.mark.parametrize("setting", [{"ink_layers": True}, {"paths": "per-ink"},
                                     {"number_sheet": True}, {"save_palette": "too many"}], ids=str)
def test_too_many_colours_are_refused(setting):
    source = new_layer(np.random.default_rng(1).random((30, 30, 3)))
    before = snapshot(source.get_image()), len(Gimp.palettes_get_list(""))
    with pytest.raises(Failure, match=r"has \d+ colours.*at most 256: set 'colors'"):
        potts(source, 0, **setting)
    assert (snapshot(source.get_image()), len(Gimp.palettes_get_list(""))) == before


def test_inks_of_a_transparent_layer():
    result = partition(new_layer(with_alpha(quadrants(), 0)), colors=4, ink_layers=True,
                       drop_background=True, paths="per-ink", number_sheet=True, label_map=True)
    assert (result.regions, result.layer.get_children(), result.paths) == (0, [], [])
