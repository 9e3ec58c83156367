"""A full disk, and the plug-in's death while it builds its outputs."""

import os
from pathlib import Path

import pytest

from pictures import load_layer, snapshot, state
from plug_in import EVERYTHING, Failure, partition


def test_full_disk_changes_nothing():
    disk = Path(os.environ["MDL_SMALL_DISK"])
    (disk / "old.svg").write_text("old")
    (disk / "old.csv").write_text("old")
    source = load_layer()
    source.get_image().clean_all()
    before = state(source.get_image(), disk)
    with pytest.raises(Failure, match="Cannot write .*old.*No space left"):
        partition(source, simplify=10, colors=16, svg_file=disk / "old.svg",
                  csv_file=disk / "old.csv", **EVERYTHING)
    assert state(source.get_image(), disk) == before


def assert_death_changes_nothing(folder):
    (folder / "old.svg").write_text("old")
    source = load_layer()
    image = source.get_image()
    image.scale(2400, 1600)
    image.clean_all()
    before = snapshot(image), image.get_paths(), image.get_height()
    with pytest.raises(Failure):
        partition(source, colors=16, svg_file=folder / "old.svg", ink_layers=True,
                  number_sheet=True, paths="per-ink")
    assert (snapshot(image), image.get_paths(), image.get_height()) == before
    assert not image.is_dirty()
    assert (folder / "old.svg").read_text() == "old"


def test_killed_between_layers(start_with, tmp_path):
    """The font is mapped for the sheet's numbers, after the inks' layers and before the legend."""
    start_with(f"(while [ -e /proc/$$/exe ]; do grep -qsE '[.][ot]tf$' /proc/$$/maps &&"
               f" touch {tmp_path}/killed && kill -KILL $$; done) &")
    assert_death_changes_nothing(tmp_path)
    assert (tmp_path / "killed").exists()


def test_killed_in_the_middle_of_a_file(start_with, tmp_path):
    """The system ends a process that writes past its limit on file size."""
    start_with("ulimit -c 0 -f 4")
    assert_death_changes_nothing(tmp_path)
    assert [file.stat().st_size for file in tmp_path.glob(".mdl-partition-*")] == [4096]
