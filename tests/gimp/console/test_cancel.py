"""GIMP cancels a plug-in by killing it, so the image must be whole at every moment."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from pictures import new_layer, snapshot
from plug_in import Failure, potts, running_plug_in


def test_killed_plug_in_leaves_the_image_as_it_was():
    source = new_layer(np.random.default_rng(1).random((1500, 2000, 3)))
    before = snapshot(source.get_image())
    with ThreadPoolExecutor(1) as thread:
        run = thread.submit(potts, source, quality="best", backend="glsl-fragment")
        # The shader module is loaded once the job is under way.
        while not run.done():
            pid = running_plug_in()
            if pid and "libEGL" in Path(f"/proc/{pid}/maps").read_text():
                os.kill(pid, signal.SIGKILL)
                break
            time.sleep(0.05)
        with pytest.raises(Failure):
            run.result()
    assert snapshot(source.get_image()) == before
