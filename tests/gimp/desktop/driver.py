"""Works the dialog from outside, through its accessibility tree and the X server."""

import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from gi.repository import Atspi, Gimp, GLib
from PIL import ImageGrab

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
    for child in filter(None, map(node.get_child_at_index, range(node.get_child_count()))):
        yield child
        yield from descendants(child)


def is_showing(widget):
    return widget.get_state_set().contains(Atspi.StateType.SHOWING)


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


class Dialog:
    """The dialog that is open, or about to be."""

    def __init__(self):
        self.window = wait_for(find_window)
        self.widgets = list(descendants(self.window))

    def find(self, role, name=None):
        return next(widget for widget in self.widgets
                    if widget.get_role() == role and name in (None, widget.get_name()))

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
        self.widgets = list(descendants(self.window))

    def tick(self, name):
        self.find(Atspi.Role.CHECK_BOX, name).do_action(0)

    def press(self, name):
        self.find(Atspi.Role.PUSH_BUTTON, name).do_action(0)

    def status(self):
        """The line under the preview, once the work is done."""
        label = self.find(Atspi.Role.STATUS_BAR)
        return wait_for(lambda: (text := Atspi.Text.get_text(label, 0, -1)) != "Working…" and text)

    def regions(self):
        return int(self.status().split()[0])

    @staticmethod
    def grab(widget):
        box = widget.get_extents(Atspi.CoordType.SCREEN)
        return ImageGrab.grab((box.x, box.y, box.x + box.width, box.y + box.height))

    def preview(self):
        return np.asarray(self.grab(self.find(Atspi.Role.DRAWING_AREA, "Preview"))) / 255

    def shows(self, pixels):
        """For pictures as wide as the preview, which it draws pixel for pixel."""
        preview = self.preview()
        top = (len(preview) - len(pixels)) // 2
        return np.allclose(preview[top:top + len(pixels)], pixels, rtol=0, atol=1.5 / 255)


class Run(Dialog):
    """An interactive call. libgimp serves one caller at a time, so leave it alone until `close`."""

    def __init__(self, drawable, **arguments):
        self.call = ThreadPoolExecutor(1).submit(partition, drawable,
                                                 run_mode=Gimp.RunMode.INTERACTIVE, **arguments)
        super().__init__()

    def close(self, button):
        self.press(button)
        return self.call.result(PATIENCE_SECONDS)
