"""The kinds of picture on which tracers and quantisers commonly fail."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from gi.repository import Gimp

from pictures import (INKS, assert_close, color_count, disc, load_layer, mix, new_layer, quadrants,
                      read, read_alpha, with_alpha)
from plug_in import call, partition

MODES = ["poster", "artwork", "denoise", "potts"]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("height, width, alpha",
                         [(1, 1, 1), (1, 7, 1), (7, 1, 1), (64, 64, 1), (8, 8, 0)])
def test_noise_of_any_size_gives_a_valid_result(mode, height, width, alpha, tmp_path):
    pixels = with_alpha(np.random.default_rng(1).random((height, width, 3)), alpha)
    result = partition(new_layer(pixels), mode=mode, antialias=True, svg_file=tmp_path / "a.svg")
    assert np.array_equal(read_alpha(result.layer), pixels[..., 3])
    assert alpha <= result.regions <= alpha * height * width
    assert ElementTree.parse(tmp_path / "a.svg").getroot().get("viewBox") == f"0 0 {width} {height}"


@pytest.mark.parametrize("mode", MODES)
def test_three_colours_in_and_eight_allowed(mode):
    stripes = INKS[np.tile(np.arange(96) // 16 % 3, (64, 1))]
    result = partition(new_layer(stripes), mode=mode, colors=8)
    assert len(result.inks.split()) == 3
    assert_close(read(result.layer), stripes)


@pytest.mark.parametrize("mode", MODES)
def test_small_patch_keeps_its_rare_colour(mode):
    pixels = quadrants(256, 192, noise=0.01)
    pixels[40:48, 40:48] = (0, 1, 1)
    result = partition(new_layer(pixels), mode=mode, colors=5)
    assert_close(read(result.layer)[41:47, 41:47], pixels[41:47, 41:47], 3)


@pytest.mark.parametrize("mode", ["artwork", "denoise"])
def test_one_pixel_strokes_survive(mode):
    pixels = np.ones((96, 128, 3))
    pixels[20, 10:100] = pixels[30:90, 15] = pixels[range(30, 80), range(40, 90)] = INKS[2]
    assert_close(read(partition(new_layer(pixels), mode=mode).layer), pixels, 2)


def test_poster_keeps_eyes():
    face = np.random.default_rng(1).normal((0.85, 0.65, 0.55), 0.02, (400, 400, 3))
    for x in (170, 220):
        face[180:188, x:x + 12] = mix(disc(12, 8, 4), np.full(3, 0.1), face[180:188, x:x + 12])
    assert (read(partition(new_layer(face)).layer)[184, [176, 226]] < 0.35).all()


@pytest.mark.parametrize("mode", ["poster", "artwork"])
@pytest.mark.parametrize("passes", [0, 1])
def test_soft_edge_leaves_no_strip_of_a_third_colour(mode, passes):
    share = disc(256, 192, 70.3)
    for axis in (0, 1) * passes:
        share = (np.roll(share, 1, axis) + 2 * share + np.roll(share, -1, axis)) / 4
    result = partition(new_layer(mix(share, INKS[0], INKS[3])), mode=mode)
    assert result.regions == color_count(read(result.layer)) == 2


@pytest.mark.parametrize("style", ["stacked", "abutting"])
def test_svg_of_a_photo_is_closed_and_has_no_holes(style, tmp_path):
    file = tmp_path / "a.svg"
    result = partition(load_layer(), colors=8, antialias=True, svg_file=file, svg_style=style)
    for path in ElementTree.parse(file).findall(".//{*}path"):
        assert re.fullmatch(r"([Mm][^MmZz]+[Zz]\s*)+", path.get("d"))
    image, = call("file-svg-load", run_mode=Gimp.RunMode.NONINTERACTIVE, file=file,
                  width=result.layer.get_width(), height=result.layer.get_height())
    drawn = image.get_layers()[0]
    # Where abutting tiles share a pixel, a renderer lets up to 1/e of the background through.
    assert read_alpha(drawn).min() > (0.9 if style == "stacked" else 0.6)
    assert (np.abs(read(drawn) - read(result.layer)).max(axis=2) > 0.25).mean() < 0.002
