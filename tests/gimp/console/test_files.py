"""Files, and what a failure leaves behind."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from gi.repository import Gimp

from pictures import assert_close, new_layer, quadrants, read, state
from plug_in import EVERYTHING, Failure, call, potts, scheme_call, script_fu


def test_svg_has_the_name_and_printed_size_and_opens_in_gimp(tmp_path):
    source = new_layer(quadrants(600, 300))
    source.set_name("<é> & co")
    source.get_image().set_resolution(254, 127)
    script_fu(scheme_call(source, f'#:mode "potts" #:svg-file "{tmp_path}/é.svg"'))
    root = ElementTree.parse(tmp_path / "é.svg").getroot()
    assert root.findtext("{*}title") == "<é> & co"
    assert [float(root.get(side).removesuffix("mm")) for side in ("width", "height")] == [60, 60]
    image, = call("file-svg-load", run_mode=Gimp.RunMode.NONINTERACTIVE, file=tmp_path / "é.svg")
    opened = read(image.get_layers()[0])
    assert_close(opened[[10, -10]][:, [10, -10]], quadrants(2, 2))


@pytest.mark.parametrize("path, reason", [
    ("absent/a.csv", "No such file"), ("old.svg/a.csv", "Not a directory"),
    ("old.svg", "Two settings"), ("x" * 300, "too long")], ids=lambda text: text[:14])
def test_bad_path_is_refused_and_changes_nothing(path, reason, tmp_path):
    source = new_layer(quadrants())
    source.get_image().clean_all()
    (tmp_path / "old.svg").write_text("old")
    before = state(source.get_image(), tmp_path)
    with pytest.raises(Failure, match=reason):
        potts(source, svg_file=tmp_path / "old.svg", csv_file=tmp_path / path, **EVERYTHING)
    assert state(source.get_image(), tmp_path) == before


def test_late_failure_changes_nothing(tmp_path):
    """The folder is writable, but the path leaves no room for the temporary file's longer name."""
    folder = tmp_path / "deep"
    while len(str(folder)) < 3900:
        folder /= "d" * 100
    folder /= "d" * (4092 - len(str(folder)))
    folder.mkdir(parents=True)
    kept = tmp_path / "kept"
    kept.mkdir()
    (kept / "old.svg").write_text("old")
    source = new_layer(quadrants())
    source.get_image().clean_all()
    before = state(source.get_image(), kept)
    with pytest.raises(Failure, match="too long"):
        potts(source, svg_file=kept / "old.svg", csv_file=folder / "a", **EVERYTHING)
    assert state(source.get_image(), kept) == before


def test_paths_are_checked_before_the_picture_is_read():
    with pytest.raises(Failure, match="Cannot write"):
        potts(new_layer(quadrants()).copy(), svg_file=Path(__file__) / "a.svg")
