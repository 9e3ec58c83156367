"""Systems unlike the usual one."""

import csv
import subprocess
from xml.etree import ElementTree

import pytest

from pictures import assert_close, load_layer, new_layer, quadrants, read
from plug_in import partition, potts


def test_decimal_comma_changes_no_file(start_with, tmp_path):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "comma"], check=True)
    source = load_layer()
    source.set_name("<é> & \"it's\"")
    files = {}
    for locale in "C.UTF-8", "comma":
        start_with(f"export LOCPATH={tmp_path} LC_ALL={locale};"
                   f" /usr/bin/printf %.1f 1 >{tmp_path}/one")
        paths = {kind: tmp_path / f"<é> & '{kind}" for kind in ("svg", "sheet", "csv")}
        partition(source, colors=4, **{f"{kind}_file": path for kind, path in paths.items()})
        files[(tmp_path / "one").read_text()] = [path.read_bytes() for path in paths.values()]
    assert files["1,0"] == files["1.0"]
    assert ElementTree.parse(paths["svg"]).findtext("{*}title") == source.get_name()
    assert len({len(row) for row in csv.reader(paths["csv"].open())}) == 1


@pytest.mark.parametrize("backend", ["glsl-fragment", "glsl-compute"])
def test_picture_wider_than_a_texture(backend):
    pixels = quadrants(17_000, 2)
    result = potts(new_layer(pixels), backend=backend, quality="fast")
    assert result.backend == backend
    assert_close(read(result.layer), pixels, 0)
