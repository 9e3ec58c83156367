"""The presets, the rows that come and go, and errors before OK."""

import numpy as np
from gi.repository import Atspi, Gimp
from PIL import Image

from driver import focus_window, has, load_named, wait_for, xdotool
from pictures import INKS, assert_close, load_layer, new_layer, quadrants, read
from plug_in import partition


def is_folded(widget):
    return has(widget, "EXPANDABLE") or bool(widget.get_parent() and is_folded(widget.get_parent()))


def test_each_job_starts_afresh(open_dialog):
    source = load_layer()
    expected = partition(source)
    dialog = open_dialog(source)
    dialog.take_job("Stencil")
    assert len(dialog.swatches()) == 4 and not is_folded(dialog.slider("Smallest width"))
    dialog.take_job("Poster")
    assert not dialog.swatches() and is_folded(dialog.slider("Smallest width"))
    assert np.array_equal(read(dialog.close("OK").layer), read(expected.layer))


def test_jobs_by_keyboard(open_dialog):
    dialog = open_dialog(new_layer(quadrants()))
    focus_window("^MDL Partition$")
    xdotool("key", "--delay", 100, "alt+j", "Right")
    wait_for(lambda: has(dialog.find(Atspi.Role.RADIO_BUTTON, "Logo clean-up"), "CHECKED"))
    assert len(dialog.swatches()) == len(INKS)


def test_reset_brings_back_the_poster(open_dialog):
    dialog = open_dialog(new_layer(quadrants()))
    dialog.take_job("Stencil")
    dialog.press("Reset")
    wait_for(lambda: dialog.survey() or any(
        "Factory" in button.get_name() and button.do_action(0)
        for button in dialog.widgets[Atspi.Role.PUSH_BUTTON]))
    wait_for(lambda: has(dialog.find(Atspi.Role.RADIO_BUTTON, "Poster"), "CHECKED"))
    assert not dialog.swatches()
    assert not dialog.close("OK").paths


def test_stencil_is_remembered_and_gives_a_layer_and_a_path_per_ink(open_dialog):
    source = new_layer(quadrants(500, 250, noise=0.02))
    dialog = open_dialog(source)
    dialog.take_job("Stencil")
    result = dialog.close("OK")
    assert len(result.layer.get_children()) == len(result.paths) == 4
    dialog = open_dialog(source)
    assert has(dialog.find(Atspi.Role.RADIO_BUTTON, "Stencil"), "CHECKED")


def test_paint_by_number_scales_its_width_and_shows_the_sheet(open_dialog):
    source = new_layer(quadrants(625, 400))
    dialog = open_dialog(source)
    dialog.take_job("Paint by number")
    assert dialog.slider("Smallest width").get_current_value() == 6
    dialog.point_at()
    wait_for(lambda: (dialog.preview().max(axis=2) < 0.05).sum() > 100)
    assert len(dialog.close("OK").lines[0].get_children()) == 4


def test_logo_jobs_restore_the_inks_and_replace_no_file(open_dialog, tmp_path):
    Image.fromarray(np.uint8(quadrants(200, 100) * 255)).save(tmp_path / "a.jpg", quality=60)
    (tmp_path / "a.svg").write_text("older")
    dialog = open_dialog(load_named(tmp_path / "a.jpg"))
    dialog.take_job("Logo to SVG")
    assert dialog.text("SVG file") == str(tmp_path / "a-2.svg")
    dialog.take_job("Logo clean-up")
    assert dialog.text("SVG file") == "" and len(dialog.swatches()) == len(INKS)
    dialog.take_job("Logo to SVG")
    assert dialog.close("OK").regions == 4
    assert (tmp_path / "a.svg").read_text() == "older"
    assert "<path" in (tmp_path / "a-2.svg").read_text()


def test_denoise_tells_the_noise(open_dialog):
    dialog = open_dialog(new_layer(quadrants(200, 100, noise=0.04)))
    dialog.take_job("Denoise")
    assert abs(float(dialog.status().split("noise ")[1].split(",")[0]) - 0.04) < 0.004
    assert_close(read(dialog.close("OK").layer), quadrants(200, 100), levels=3)


def test_rows_show_only_where_they_apply(open_dialog, tmp_path):
    dialog = open_dialog(new_layer(quadrants()))
    for fold in ("Shapes", "Layers", "Paths and files", "Solver"):
        dialog.unfold(fold)
    svg = str(tmp_path / "a.svg")
    for role, name, change in [
            (Atspi.Role.SPIN_BUTTON, "Ink overlap", lambda: dialog.tick("A layer per ink")),
            (Atspi.Role.COMBO_BOX, "SVG style", lambda: dialog.type("SVG file", svg)),
            (Atspi.Role.SPIN_BUTTON, "Sweeps", lambda: dialog.choose("Method", "Relaxation only")),
            (Atspi.Role.SPIN_BUTTON, "Noise", lambda: dialog.choose("Mode", "Denoise"))]:
        row = dialog.find(role, name).get_parent()
        assert not has(row, "VISIBLE")
        change()
        wait_for(lambda: has(row, "VISIBLE"))


def test_errors_come_before_ok(open_dialog):
    cells = np.random.default_rng(1).random((20, 20, 3)).repeat(8, 0).repeat(8, 1)
    dialog = open_dialog(new_layer(cells))
    ok = dialog.find(Atspi.Role.PUSH_BUTTON, "OK")
    dialog.set("Simplify", 10)
    dialog.unfold("Layers")
    dialog.tick("A layer per ink")
    assert "at most 256" in dialog.status() and not has(ok, "SENSITIVE")
    dialog.set("Colours", 1)
    assert len(dialog.swatches()) == 2 and has(ok, "SENSITIVE")
    dialog.unfold("Inks and palette")
    dialog.type("Inks", "mauve")
    assert "mauve" in dialog.status() and not has(ok, "SENSITIVE")


def test_scripts_do_not_see_the_job():
    arguments = Gimp.get_pdb().lookup_procedure("plug-in-mdl-partition").get_arguments()
    assert "job" not in [argument.name for argument in arguments]
