"""Regenerates screenshots/ from the real program. `make screenshots` runs it."""

import time

import numpy as np
from PIL import Image

from pictures import SAMPLE, load_layer, read

GAP = 8
REPAINT_SECONDS = 1


def test_take_screenshots(open_dialog):
    source = load_layer()
    dialog = open_dialog(source)
    assert dialog.regions() > 1
    time.sleep(REPAINT_SECONDS)
    dialog.grab(dialog.window).save(SAMPLE.with_name("dialog.png"), optimize=True)

    result = dialog.close("OK").layer
    pair = np.hstack([read(source), np.ones((source.get_height(), GAP, 3)), read(result)])
    Image.fromarray(np.round(pair * 255).astype(np.uint8)).save(
        SAMPLE.with_name("before-after.png"), optimize=True)
