"""Palettes, detail maps and file names in the dialog and in its last-used settings."""

import numpy as np
from gi.repository import Gimp

from driver import wait_for
from pictures import (INKS, SAMPLE, add_channel, color_count, disc, ink_list, load_layer, mix,
                      new_layer, new_palette, quadrants, read)
from plug_in import partition, script_fu


def repeat(source):
    return partition(source, run_mode=Gimp.RunMode.WITH_LAST_VALS)


def test_palette_is_previewed_remembered_and_can_be_taken_off(open_dialog):
    source = load_layer()
    palette = new_palette(INKS, "dialog's paints")
    free, limited = partition(source), partition(source, palette=palette)
    pixels = read(limited.layer)
    dialog = open_dialog(source)
    assert dialog.regions() == free.regions
    dialog.unfold("Inks and palette")
    dialog.choose("Palette", "dialog's paints")
    wait_for(lambda: dialog.shows(pixels))
    assert dialog.close("OK").inks == repeat(source).inks == ink_list(INKS)

    dialog = open_dialog(source)
    assert dialog.regions() == limited.regions
    dialog.unfold("Inks and palette")
    dialog.choose("Palette", "None")
    assert dialog.regions() == free.regions
    assert dialog.close("OK").inks == repeat(source).inks == ""


def test_detail_map_is_previewed(open_dialog):
    source = load_layer()
    face = add_channel(source.get_image(), disc(600, 400, 150), "face")
    plain, pixels = (read(partition(source, detail_map=each).layer) for each in (None, face))
    assert not np.array_equal(plain, pixels)
    dialog = open_dialog(source)
    dialog.unfold("Shapes")
    dialog.choose("Detail map", "face")
    wait_for(lambda: dialog.shows(pixels))
    assert np.array_equal(read(dialog.close("OK").layer), pixels)


def test_dropped_background_is_previewed(open_dialog):
    pixels = mix(disc(600, 100, 40).round(), INKS[0], INKS[3])
    dialog = open_dialog(new_layer(pixels))
    wait_for(lambda: dialog.shows(pixels))
    dialog.unfold("Layers")
    dialog.tick("Drop the background")
    wait_for(lambda: (abs(dialog.preview() - INKS[3]).max(axis=2) > 0.05).all())
    assert (abs(dialog.preview() - INKS[0]).max(axis=2) < 0.01).any()


def test_file_names_are_for_one_picture(open_dialog, tmp_path):
    file = tmp_path / "first.svg"
    dialog = open_dialog(new_layer(quadrants()), svg_file=file, save_palette="once")
    assert dialog.close("OK").palette == "once"
    written = file.read_bytes()
    assert repeat(new_layer(quadrants(30, 30))).palette == ""
    assert open_dialog(new_layer(quadrants(20, 20))).close("OK").palette == ""
    assert file.read_bytes() == written


def test_folder_with_the_last_settings(open_dialog, tmp_path):
    dialog = open_dialog(new_layer(quadrants()))
    dialog.set("Colours", 3)
    dialog.close("OK")
    (tmp_path / "a.png").write_bytes(SAMPLE.read_bytes())
    script_fu(f'(script-fu-mdl-partition-folder "{tmp_path}" "{tmp_path}/out" "png svg" "" TRUE)')
    assert color_count(read(load_layer(tmp_path / "out/a.png"))) == 3
    assert (tmp_path / "out/a.svg").exists()
