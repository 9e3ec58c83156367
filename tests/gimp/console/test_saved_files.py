"""Files as people save them, opened by GIMP's own loaders."""

import numpy as np
import pytest
from gi.repository import Gimp, Gio
from PIL import Image, ImageOps

from pictures import (add_layer, assert_close, boundaries, color_count, format_name, load_layer,
                      new_layer, quadrants, read, read_alpha)
from plug_in import partition, script_fu

MODES = ["poster", "artwork", "denoise"]
ORIENTATION = 0x0112


def as_image(pixels):
    return Image.fromarray(np.round(pixels * 255).astype(np.uint8))


def save(image, path):
    assert Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, image, Gio.File.new_for_path(str(path)))


@pytest.mark.parametrize("mode", MODES)
def test_palette_png_with_a_transparent_entry(mode, tmp_path):
    indexed = as_image(quadrants()).quantize(4)
    indexed.save(tmp_path / "a.png", transparency=indexed.getpixel((0, 0)), bits=2)
    source = load_layer(tmp_path / "a.png")
    assert source.is_indexed()
    result = partition(source, mode=mode)
    assert result.regions == 3
    shown = read_alpha(result.layer) > 0
    assert not shown[:24, :32].any() and shown.sum() == 3 * 24 * 32
    assert_close(read(result.layer)[shown], quadrants()[shown], 0)


@pytest.mark.parametrize("mode", MODES)
def test_cmyk_jpeg(mode, tmp_path):
    as_image(quadrants(256, 192)).convert("CMYK").save(tmp_path / "a.jpg", quality=95)
    source = load_layer(tmp_path / "a.jpg")
    result = partition(source, mode=mode)
    assert result.regions == 4
    assert_close(read(result.layer), read(source), 3)


def test_rotated_jpeg_comes_out_of_a_folder_upright(tmp_path):
    exif = Image.Exif()
    exif[ORIENTATION] = 6  # turn right to view
    as_image(quadrants(256, 192)).save(tmp_path / "a.jpg", quality=90, subsampling=0, exif=exif)
    script_fu(f'(script-fu-mdl-partition-folder "{tmp_path}" "{tmp_path}/out" "jpg svg" "")')
    shown = np.asarray(ImageOps.exif_transpose(Image.open(tmp_path / "out" / "a.jpg"))) / 255
    assert_close(shown[4::8, 4::8], np.rot90(quadrants(32, 24), -1), 6)
    assert 'viewBox="0 0 192 256"' in (tmp_path / "out" / "a.svg").read_text()


def test_16_bit_tiff_that_uses_little_of_its_range(tmp_path):
    truth = np.where(np.arange(128) < 64, 1000, 1060) * np.ones((96, 1))
    noisy = np.random.default_rng(1).normal(truth, 10)
    Image.fromarray(np.round(noisy).astype(np.uint16)).save(tmp_path / "a.tif")
    source = load_layer(tmp_path / "a.tif")
    result = partition(source, mode="denoise")
    assert result.regions == 2
    model = format_name(source).split()[0]
    assert format_name(result.layer) == format_name(source) and "u16" in format_name(source)
    np.testing.assert_allclose(read(result.layer, model)[..., 0] * 65535, truth, atol=1.5)


def test_xcf_with_a_group_a_mask_and_a_live_filter(tmp_path):
    image = new_layer(np.zeros((48, 64, 3))).get_image()
    group = Gimp.GroupLayer.new(image, "group")
    image.insert_layer(group, None, 0)
    inner = add_layer(image, quadrants(), "inner", group)
    inner.append_filter(Gimp.DrawableFilter.new(inner, "gegl:invert-gamma", "invert"))
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 0, 0, 48, 48)
    group.add_mask(group.create_mask(Gimp.AddMaskType.SELECTION))
    Gimp.Selection.none(image)
    save(image, tmp_path / "a.xcf")

    group = load_layer(tmp_path / "a.xcf")
    inner, = group.get_children()
    assert len(inner.get_filters()) == 1
    whole = partition(group).layer
    assert np.array_equal(read_alpha(whole), np.tile(np.arange(64) < 48, (48, 1)))
    assert_close(read(whole)[:, :48], 1 - quadrants()[:, :48])
    assert_close(read(partition(inner).layer), 1 - quadrants())

    save(group.get_image(), tmp_path / "b.xcf")
    again = load_layer(tmp_path / "b.xcf")
    assert color_count(read(again)[:, :48]) == 4
    assert np.array_equal(boundaries(read(again)[:, :48]), boundaries(quadrants()[:, :48]))
