import shlex
from pathlib import Path

import pytest
from gi.repository import Gimp


@pytest.fixture
def start_with():
    """Has a shell command, such as ulimit, run in the plug-in's process alone before it starts."""
    program = Path(Gimp.directory()) / "plug-ins" / "mdl-partition" / "mdl-partition"
    real = program.rename(program.with_name("real"))

    def set_command(command):
        program.write_text(f'#!/bin/bash\n{command}\nexec {shlex.quote(str(real))} "$@"\n')
        program.chmod(0o755)

    yield set_command
    real.replace(program)
