"""Precisions and profiles."""

import re

import numpy as np
import pytest
from gi.repository import Gimp

from pictures import (INKS, assert_close, boundaries, format_name, hex_of, load_layer, new_layer,
                      quadrants, read)
from plug_in import partition, potts

PRECISIONS = ["U16_NON_LINEAR", "U32_NON_LINEAR", "HALF_NON_LINEAR", "FLOAT_NON_LINEAR",
              "U8_LINEAR", "U16_LINEAR", "FLOAT_LINEAR", "U8_PERCEPTUAL", "FLOAT_PERCEPTUAL"]


def convert_profile(layer, profile):
    layer.get_image().convert_color_profile(
        profile, Gimp.ColorRenderingIntent.RELATIVE_COLORIMETRIC, False)


@pytest.mark.parametrize("precision", PRECISIONS)
def test_result_has_the_precision_of_the_image(precision):
    source = new_layer(quadrants(noise=0.03))
    source.get_image().convert_precision(getattr(Gimp.Precision, precision))
    result = potts(source)
    assert result.regions == 4
    assert format_name(result.layer) == format_name(source)
    assert_close(read(result.layer), quadrants(), 4 if precision == "U8_LINEAR" else 2)


def test_16_bit_means_are_not_rounded_to_8_bits():
    pixels = np.full((8, 8, 3), 100.4 / 255)
    assert_close(read(potts(new_layer(pixels, Gimp.Precision.U16_NON_LINEAR)).layer), pixels, 0.01)


@pytest.mark.parametrize("mode", ["poster", "potts"])
@pytest.mark.parametrize("copy", ["U16_NON_LINEAR", "FLOAT_NON_LINEAR", "FLOAT_LINEAR",
                                  "linear profile"])
def test_copies_of_a_photo_give_the_same_partition(copy, mode):
    photo = read(load_layer())[40:200, 160:400]
    expected = read(partition(new_layer(photo), mode=mode).layer)
    source = new_layer(photo)
    source.get_image().convert_precision(
        getattr(Gimp.Precision, copy, Gimp.Precision.FLOAT_NON_LINEAR))
    if copy == "linear profile":
        convert_profile(source, Gimp.ColorProfile.new_rgb_srgb_linear())
    actual = read(partition(source, mode=mode).layer)
    assert np.array_equal(boundaries(actual), boundaries(expected))
    assert_close(actual, expected)


@pytest.mark.parametrize("mode", ["poster", "potts"])
def test_colours_outside_srgb_do_not_shift(mode):
    pixels = quadrants()
    pixels[:24, :32] = [0, 1, 0]
    source = new_layer(pixels, Gimp.Precision.U16_NON_LINEAR)
    source.get_image().set_color_profile(Gimp.ColorProfile.new_rgb_adobe())
    assert read(source, "RGB").min() < -0.1
    assert_close(read(partition(source, mode=mode).layer, "RGB"), read(source, "RGB"))


def test_potts_sees_the_stored_values_under_any_profile():
    photo = read(load_layer())[40:200, 160:400]
    plain, wide = new_layer(photo), new_layer(photo)
    wide.get_image().set_color_profile(Gimp.ColorProfile.new_rgb_adobe())
    assert np.array_equal(boundaries(read(potts(wide).layer)), boundaries(read(potts(plain).layer)))


@pytest.mark.parametrize("mode", ["poster", "potts"])
@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf, -3.0, 50.0])
def test_wild_floats_do_not_spread(value, mode):
    pixels = quadrants()
    pixels[5, 5] = value
    source = new_layer(pixels, Gimp.Precision.FLOAT_NON_LINEAR)
    result = read(partition(source, mode=mode).layer)
    assert np.isfinite(result).all()
    assert_close(result[10:], quadrants()[10:], 2)


def test_svg_of_a_wide_gamut_picture_is_in_srgb(tmp_path):
    source = new_layer(quadrants(), Gimp.Precision.U16_NON_LINEAR)
    convert_profile(source, Gimp.ColorProfile.new_rgb_adobe())
    partition(source, svg_file=tmp_path / "a.svg")
    fills = re.findall('fill="(#.*?)"', (tmp_path / "a.svg").read_text())
    assert set(fills) == set(map(hex_of, INKS))
