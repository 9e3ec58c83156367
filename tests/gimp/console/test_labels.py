"""The label map."""

import numpy as np
import pytest
from gi.repository import Gegl, Gimp, Gio
from PIL import Image

from pictures import new_layer, quadrants, with_alpha
from plug_in import potts


def stored_numbers(image_id):
    layer, = Gimp.Image.get_by_id(image_id).get_layers()
    width, height = layer.get_width(), layer.get_height()
    data = layer.get_buffer().get(Gegl.Rectangle.new(0, 0, width, height), 1, None,
                                  Gegl.AbyssPolicy.NONE)
    return np.frombuffer(data, f"u{layer.get_bpp()}").reshape(height, width)


@pytest.mark.parametrize("kind", ["plain", "linear", "indexed", "wide gamut"])
def test_labels_are_exact_in_any_image(kind):
    expected = np.array([[1, 2], [3, 4]]).repeat(24, 0).repeat(32, 1)
    expected[5:9, 5:9] = 0
    source = new_layer(with_alpha(quadrants(), expected > 0))
    image = source.get_image()
    if kind == "linear":
        image.convert_precision(Gimp.Precision.HALF_LINEAR)
    elif kind == "indexed":
        image.convert_indexed(Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.GENERATE, 8,
                              False, False, "")
    elif kind == "wide gamut":
        image.set_color_profile(Gimp.ColorProfile.new_rgb_adobe())
    assert np.array_equal(stored_numbers(potts(source, label_map=True).labels), expected)


@pytest.mark.parametrize("height, ending", [(255, "png"), (256, "tif")])
def test_every_pixel_a_region_survives_export(height, ending, tmp_path):
    y, x = np.mgrid[:height, :257]
    result = potts(new_layer((y % 2 * 2 + x % 2)[..., None] / 3), 0, label_map=True)
    expected = np.arange(1, height * 257 + 1).reshape(height, 257)
    assert np.array_equal(stored_numbers(result.labels), expected)
    path = tmp_path / f"labels.{ending}"
    Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, Gimp.Image.get_by_id(result.labels),
                   Gio.File.new_for_path(str(path)))
    assert np.array_equal(np.asarray(Image.open(path)), expected)


def test_no_image_unless_asked_for():
    source = new_layer(quadrants())
    assert potts(source).labels == -1
    assert Gimp.get_images() == [source.get_image()]
