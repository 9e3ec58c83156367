import shutil
from pathlib import Path

import pytest
from gi.repository import Gimp

from driver import Run


@pytest.fixture
def open_dialog():
    """Opens the dialog on a drawable, at factory settings, and shuts it if the case does not."""
    shutil.rmtree(Path(Gimp.directory()) / "plug-in-settings", ignore_errors=True)
    runs = []

    def start(*drawables, **arguments):
        runs.append(Run(*drawables, **arguments))
        return runs[-1]

    yield start
    for run in runs:
        if not run.call.done():
            run.press("Cancel")
            run.call.exception()
