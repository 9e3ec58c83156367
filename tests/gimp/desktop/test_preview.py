"""Zoom, pan, split, overlay, swatches and help."""

import numpy as np
from gi.repository import Atspi

from driver import descendants, focus_window, wait_for, xdotool
from pictures import INKS, hex_of, new_layer, quadrants, read
from plug_in import partition


def is_ink(color, ink):
    return np.allclose(color, ink, atol=2 / 255)


def test_split_shows_the_source_on_the_left(open_dialog):
    noisy = quadrants(400, 200, noise=0.03)
    source = new_layer(noisy)
    flat = read(partition(source).layer)
    dialog = open_dialog(source)
    wait_for(lambda: dialog.shows(flat))
    dialog.tick("Before and after")
    wait_for(lambda: is_ink(dialog.middle(flat)[:, :180], noisy[:, :180]))
    assert is_ink(dialog.middle(flat)[:, 220:], flat[:, 220:])
    dialog.point_at()
    xdotool("mousedown", 1, "mousemove_relative", 250, 0, "mouseup", 1)
    wait_for(lambda: is_ink(dialog.middle(flat), noisy))


def test_zoom_and_pan(open_dialog):
    dialog = open_dialog(new_layer(quadrants(400, 200)))
    dialog.status()
    for _ in range(4):
        dialog.press("Zoom in")
    dialog.point_at(-300, -200)
    xdotool("mousedown", 1, "mousemove_relative", 600, 400, "mouseup", 1)
    wait_for(lambda: is_ink(dialog.preview()[4:-4, 4:-4], INKS[0]))
    dialog.press("Fit")
    wait_for(lambda: is_ink(dialog.middle(np.zeros((100, 100)))[-1, -1], INKS[3]))


def test_outlines_lie_on_the_boundaries_and_stay_out_of_the_result(open_dialog):
    pixels = quadrants(400, 200)
    dialog = open_dialog(new_layer(pixels))
    wait_for(lambda: dialog.shows(pixels))
    dialog.tick("Outlines")

    def changed():
        return abs(dialog.middle(pixels) - pixels).max(axis=2) > 0.05

    wait_for(lambda: changed()[:, 199:201].any(axis=1).all())
    assert not changed()[:98, :198].any()
    assert is_ink(read(dialog.close("OK").layer), pixels)


def test_pinned_ink_outlasts_the_limit(open_dialog):
    dialog = open_dialog(new_layer(quadrants()))
    dialog.set("Colours", 4)
    lightest = hex_of(INKS[3])
    assert dialog.swatches()[3] == f"Ink 4, {lightest}"
    dialog.toggle(f"Ink 4, {lightest}")
    dialog.tick("Pin")
    dialog.set("Colours", 2)
    assert dialog.swatches()[0] == f"Ink 1, {lightest}, pinned" and len(dialog.swatches()) == 2
    assert dialog.text("Inks") == lightest
    dialog.tick("Pin")
    assert "pinned" not in "".join(dialog.swatches()) and dialog.text("Inks") == ""


def test_picking_adds_or_replaces_an_ink(open_dialog):
    dialog = open_dialog(new_layer(quadrants()))
    dialog.set("Colours", 2)
    dialog.swatches()
    for offset, ink in ((-100, INKS[0]), (100, INKS[3])):
        dialog.toggle("Pick")
        dialog.point_at(offset, offset)
        xdotool("click", 1)
        wait_for(lambda: dialog.text("Inks").startswith(hex_of(ink)))
        assert len(dialog.swatches()) == 3
    inks = dialog.text("Inks")
    assert dialog.close("OK").inks == inks


def test_changing_an_ink_keeps_the_others(open_dialog):
    dialog = open_dialog(new_layer(quadrants()))
    dialog.set("Colours", 4)
    before = [name.split()[2] for name in dialog.swatches()]
    dialog.toggle(f"Ink 4, {before[3]}")
    dialog.press("Change…")
    focus_window("Change the Ink")
    chooser = next(window for window in descendants(dialog.window.get_application())
                   if window.get_name() == "Change the Ink")
    entry = next(widget for widget in descendants(chooser) if widget.get_role() == Atspi.Role.TEXT)
    entry.grab_focus()
    Atspi.EditableText.set_text_contents(entry, "ffee00")
    xdotool("key", "--delay", 100, "Return", "alt+o")
    wait_for(lambda: dialog.text("Inks"))
    assert dialog.close("OK").inks.split() == before[:3] + ["#ffee00"]


def test_help_opens_by_its_mnemonic(open_dialog):
    dialog = open_dialog(new_layer(quadrants()))
    focus_window("^MDL Partition$")
    xdotool("key", "alt+h")
    focus_window("MDL Partition Help")
    texts = [Atspi.Text.get_text(widget, 0, -1)
             for widget in descendants(dialog.window.get_application())
             if widget.get_role() == Atspi.Role.TEXT]
    assert any("Paint by number" in text and "Smallest width" in text for text in texts)


def test_fits_the_screen_and_names_every_control(open_dialog):
    dialog = open_dialog(new_layer(quadrants()))
    for fold in ("Shapes", "Inks and palette", "Layers", "Paths and files", "Solver"):
        dialog.unfold(fold)
    box = dialog.window.get_extents(Atspi.CoordType.SCREEN)
    assert box.width <= 1366 and box.height <= 768 - 40
    for role in ("SPIN_BUTTON", "COMBO_BOX", "TEXT", "CHECK_BOX", "RADIO_BUTTON", "PUSH_BUTTON"):
        assert all(widget.get_name() for widget in dialog.widgets[getattr(Atspi.Role, role)])
