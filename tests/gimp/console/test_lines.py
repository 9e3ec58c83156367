"""Paths, the outline layer and the paint-by-number sheet."""

import numpy as np
import pytest
from gi.repository import Gimp

from pictures import (INKS, assert_close, disc, hex_of, ink_list, load_layer, mix, names,
                      new_layer, quadrants, read, read_alpha)
from plug_in import partition, potts

RING = disc(radius=20).round() - disc(radius=9).round()


def enclosed_by(path):
    image = path.get_image()
    image.select_item(Gimp.ChannelOps.REPLACE, path)
    return read(image.get_selection(), "Y")[..., 0]


@pytest.mark.parametrize("dpi", [72, 300])
@pytest.mark.parametrize("tolerance", [0, 0.4])
def test_path_per_ink_encloses_its_pixels_on_an_offset_layer(tolerance, dpi):
    source = new_layer(mix(RING, INKS[0], INKS[1]))
    image = source.get_image()
    image.resize(100, 90, 21, 13)
    image.set_resolution(dpi, dpi)
    paths = potts(source, paths="per-ink", tolerance=tolerance).paths
    assert sorted(names(image.get_paths())) == sorted(names(paths))
    by_name = dict(zip(names(paths), paths))
    assert len(by_name) == 2
    for ink, pixels in ((INKS[0], RING), (INKS[1], 1 - RING)):
        error = np.abs(enclosed_by(by_name[hex_of(ink)]) - np.pad(pixels, ((13, 29), (21, 15))))
        assert error.sum() <= tolerance * 2 * np.pi * (20 + 9) + 0.01


def test_paths_of_a_photo_enclose_its_smooth_inks():
    source = load_layer()
    result = partition(source, colors=6, antialias=True, paths="per-ink")
    shares = [enclosed_by(path) for path in result.paths]
    colors = [np.array(list(bytes.fromhex(name[1:]))) / 255 for name in names(result.paths)]
    assert_close(sum(shares), 1, 60)
    assert_close(sum(share[..., None] * color for share, color in zip(shares, colors)),
                 read(result.layer), 60)


@pytest.mark.parametrize("kind", ["per-ink", "single"])
def test_paths_leave_out_the_background(kind):
    source = new_layer(mix(RING, INKS[0], INKS[1]))
    source.set_name("a<b & 'c' \"é\"")
    path, = potts(source, paths=kind, tolerance=0, drop_background=True).paths
    assert path.get_name() == ("a<b & 'c' \"é\" outlines" if kind == "single" else hex_of(INKS[0]))
    assert_close(enclosed_by(path), RING)


def test_single_path_has_a_closed_stroke_per_region():
    path, = potts(new_layer(quadrants()), paths="single").paths
    assert [path.stroke_get_points(stroke).closed for stroke in path.get_strokes()] == [True] * 4


@pytest.mark.parametrize("width, height", [(64, 48), (8, 1100), (1190, 8)])
def test_outline_layer_follows_the_boundaries(width, height):
    source = new_layer(quadrants(width, height))
    source.set_offsets(3, -4)
    result = potts(source, 0.01, outline_layer=True)
    assert source.get_image().get_layers() == [result.lines[0], result.layer, source]
    assert result.lines[0].get_offsets()[1:] == (3, -4)
    y, x = np.mgrid[:height, :width] + 0.5
    beside = (abs(x - width / 2) < 1) | (abs(y - height / 2) < 1)
    assert np.array_equal(read_alpha(result.lines[0]) > 0.2, beside)
    assert not read(result.lines[0]).any()


def test_outline_layer_wider_than_a_cairo_surface():
    alpha = read_alpha(potts(new_layer(quadrants(33000, 60)), outline_layer=True).lines[0])
    assert alpha[30].min() == 1 and alpha[0, -1] == 0


def test_number_sheet():
    source = new_layer(quadrants(400, 300))
    image = source.get_image()
    sheet = potts(source, inks=ink_list(INKS[::-1]), number_sheet=True).lines[0]
    legend, numbers, outlines, paper = sheet.get_children()
    assert names(sheet.get_children()) == ["Legend", "Numbers", "Outlines", "Paper"]
    assert image.get_height() == paper.get_height() == 300 + legend.get_height()
    assert read(paper, "R'G'B'A").min() == 1

    digits = read_alpha(numbers)
    assert not (digits * read_alpha(outlines)).any()
    weights = digits.reshape(2, 150, 2, 200).sum(axis=(1, 3))
    # The last region has the first ink, and a 1 takes the least printing.
    assert weights.min() == weights[1, 1] > 0
    swatches = {hex_of(color) for color in read(legend)[read_alpha(legend) == 1]}
    assert swatches >= set(map(hex_of, INKS))
