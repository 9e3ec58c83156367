"""The Script-Fu procedure that runs a whole folder."""

import json

import numpy as np
import pytest
from gi.repository import Gimp
from PIL import Image

from pictures import INKS, assert_close, color_count, ink_list, quadrants
from plug_in import Failure, procedure, script_fu

NAME = "script-fu-mdl-partition-folder"


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "it's [é]"
    path.mkdir()
    return path


def save(path, pixels=quadrants(noise=0.02), mode="RGB"):
    Image.fromarray(np.uint8(np.round(pixels * 255))).convert(mode).save(path)


def load(path):
    return np.asarray(Image.open(path).convert("RGB")) / 255


def run(*arguments):
    texts = (json.dumps(str(argument), ensure_ascii=False) for argument in arguments)
    script_fu(f"({NAME} {' '.join(texts)})")


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_is_in_the_artistic_menu():
    assert procedure(NAME).get_menu_paths() == ["<Image>/Filters/Artistic"]


def test_writes_each_format_with_the_settings(folder):
    save(folder / "a.b.png", mode="P")
    (folder / ".hidden").write_text("no picture")
    (folder / "inner").mkdir()
    out = folder / "out"
    run(folder, out, "PNG, svg sheet csv",
        f'#:mode "potts" #:lambda 1 #:inks "{ink_list(INKS)}" #:label-map TRUE')
    assert {*contents(out)} == {"a.b.png", "a.b.svg", "a.b-sheet.svg", "a.b.csv", "a.b-labels.tif"}
    assert_close(load(out / "a.b.png"), quadrants(), 0)
    assert Gimp.get_images() == []


def test_goes_past_bad_files_and_lists_them(folder, tmp_path):
    (folder / "a.png").write_text("no picture")
    save(folder / "b.png")
    (folder / "c.txt").write_text("")
    with pytest.raises(Failure, match=r"(?s)2 of 3 files failed:\na\.png: .*\nc\.txt: "):
        run(folder, tmp_path / "out", "svg", "")
    assert {*contents(tmp_path / "out")} == {"b.svg"}


def test_replaces_no_input_and_keeps_one_stem_apart(folder):
    save(folder / "a.bmp", quadrants(40, 30, 0.02))
    save(folder / "a.png")
    save(folder / "a-png.png", quadrants(20, 20, 0.02))
    inputs = contents(folder)
    run(folder, folder / ".." / folder.name, "png", "#:colors 4")
    assert inputs.items() <= contents(folder).items()
    results = {name: load(folder / name) for name in contents(folder).keys() - inputs.keys()}
    assert {name: len(pixels) for name, pixels in results.items()} == {
        "a-bmp.png": 30, "a-png-2.png": 48, "a-png-png.png": 20}
    assert all(color_count(pixels) == 4 for pixels in results.values())


@pytest.mark.parametrize("formats, settings, message", [
    ("", "", "at least one format"),
    ("svg nonesuch", "", "a.png: .*file type"),
    ("png", '#:mode "pots"', "not 'pots'"),
    ("png", '#:mode "potts', "unclosed|reading string"),
    ("png", '#:svg-file "one.svg"', "Add svg to the formats"),
])
def test_bad_request_writes_nothing(formats, settings, message, folder):
    save(folder / "a.png")
    with pytest.raises(Failure, match=message):
        run(folder, folder, formats, settings)
    assert {*contents(folder)} == {"a.png"}
    assert Gimp.get_images() == []


def test_missing_folder_is_named(folder):
    with pytest.raises(Failure, match="no folder.*absent"):
        run(folder / "absent", folder, "png", "")
