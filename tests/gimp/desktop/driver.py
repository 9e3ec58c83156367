"""Works the dialog from outside, through its accessibility tree and the X server."""

import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from gi.repository import Atspi, Gimp, Gio, GLib
from PIL import ImageGrab

from pictures import load_layer
from plug_in import partition

PATIENCE_SECONDS = 60


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return value


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], check=True, capture_output=True,
                          text=True, timeout=PATIENCE_SECONDS).stdout


def focus_window(title):
    # The search fails if any other window closes during it, so it is repeated.
    search = ["xdotool", "search", "--onlyvisible", "--name", title]
    windows = wait_for(lambda: subprocess.run(search, capture_output=True, text=True).stdout)
    xdotool("windowactivate", "--sync", windows.split()[0])


def descendants(node):
    """Leaves out the items of combo boxes, which are many."""
    for child in filter(None, map(node.get_child_at_index, range(node.get_child_count()))):
        yield child
        if child.get_role() != Atspi.Role.COMBO_BOX:
            yield from descendants(child)


def has(widget, state):
    widget.clear_cache()
    return widget.get_state_set().contains(getattr(Atspi.StateType, state))


def is_showing(widget):
    return has(widget, "SHOWING")


def find_window():
    desktop = Atspi.get_desktop(0)
    for index in range(desktop.get_child_count()):
        try:
            application = desktop.get_child_at_index(index)
            if application and application.get_name() == "mdl-partition":
                return next(filter(is_showing, descendants(application)), None)
        except GLib.Error:  # The last dialog's process is going away.
            continue
    return None


def load_named(path):
    """Unlike File > Open, a script's load leaves the image with no name."""
    layer = load_layer(path)
    layer.get_image().set_file(Gio.File.new_for_path(str(path.with_suffix(".xcf"))))
    return layer


class Dialog:
    """The dialog that is open, or about to be."""

    def __init__(self):
        self.window = wait_for(find_window)
        self.survey()

    def survey(self):
        self.widgets = {}
        for widget in descendants(self.window):
            self.widgets.setdefault(widget.get_role(), []).append(widget)

    def find(self, role, name=None):
        return next(widget for widget in self.widgets[role] if name in (None, widget.get_name()))

    def slider(self, name):
        return self.find(Atspi.Role.SPIN_BUTTON, name)

    def set(self, name, value):
        self.slider(name).set_current_value(value)

    def choose(self, name, label):
        combo = self.find(Atspi.Role.COMBO_BOX, name)
        labels = [item.get_name() for item in descendants(combo.get_child_at_index(0))]
        Atspi.Selection.select_child(combo, labels.index(label))

    def unfold(self, name):
        self.find(Atspi.Role.TOGGLE_BUTTON, name).do_action(0)
        self.survey()

    def choose_job(self, name):
        self.find(Atspi.Role.RADIO_BUTTON, name).do_action(0)

    def take_job(self, name):
        self.choose_job(name)
        self.status()
        self.survey()

    def toggle(self, name):
        self.find(Atspi.Role.TOGGLE_BUTTON, name).do_action(0)

    def entry(self, name):
        return self.find(Atspi.Role.TEXT, name)

    def text(self, name):
        return Atspi.Text.get_text(self.entry(name), 0, -1)

    def type(self, name, text):
        Atspi.EditableText.set_text_contents(self.entry(name), text)

    def swatches(self):
        """Their names, such as "Ink 1, #102030, pinned", once the work is done."""
        self.status()
        self.survey()
        return sorted(widget.get_name() for widget in self.widgets[Atspi.Role.TOGGLE_BUTTON]
                      if widget.get_name().startswith("Ink ") and has(widget, "VISIBLE"))

    def tick(self, name):
        self.find(Atspi.Role.CHECK_BOX, name).do_action(0)

    def press(self, name):
        self.find(Atspi.Role.PUSH_BUTTON, name).do_action(0)

    def status_now(self):
        return Atspi.Text.get_text(self.find(Atspi.Role.STATUS_BAR), 0, -1)

    def status(self):
        """The line under the preview, once the work is done."""
        return wait_for(lambda: not (text := self.status_now()).endswith("orking…") and text)

    def regions(self):
        return int(self.status().split()[0])

    @staticmethod
    def grab(widget):
        box = widget.get_extents(Atspi.CoordType.SCREEN)
        return ImageGrab.grab((box.x, box.y, box.x + box.width, box.y + box.height))

    def canvas(self):
        return self.find(Atspi.Role.DRAWING_AREA, "Preview")

    def preview(self):
        return np.asarray(self.grab(self.canvas())) / 255

    def point_at(self, right=0, down=0):
        """Puts the pointer so far from the middle of the preview."""
        box = self.canvas().get_extents(Atspi.CoordType.SCREEN)
        xdotool("mousemove", box.x + box.width // 2 + right, box.y + box.height // 2 + down)

    def middle(self, pixels):
        """The part of the preview that a picture like `pixels` fills at actual size."""
        preview = self.preview()
        top, left = (np.array(preview.shape[:2]) - pixels.shape[:2]) // 2
        return preview[top:top + pixels.shape[0], left:left + pixels.shape[1]]

    def shows(self, pixels):
        """For pictures that fit the preview at actual size."""
        self.press("Actual size")
        return np.allclose(self.middle(pixels), pixels, rtol=0, atol=1.5 / 255)


class Run(Dialog):
    """An interactive call. libgimp serves one caller at a time, so leave it alone until `close`."""

    def __init__(self, *drawables, **arguments):
        self.call = ThreadPoolExecutor(1).submit(partition, *drawables,
                                                 run_mode=Gimp.RunMode.INTERACTIVE, **arguments)
        super().__init__()

    def close(self, button):
        self.press(button)
        return self.call.result(PATIENCE_SECONDS)
