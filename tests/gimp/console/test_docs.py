"""The docs' examples, run by the docs' own commands in a second GIMP."""

import csv
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from pictures import INKS, SAMPLE, color_count, disc, load_layer, mix, names, quadrants
from plug_in import procedure

DOCS = Path(__file__).parents[3] / "docs"
SCRIPTING = (DOCS / "scripting.md").read_text()
LOGO = mix(disc(256, 192, 70), INKS[0], INKS[3]) * 255


def blocks(text, language):
    return re.findall(f"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def pixels_of(path):
    return np.asarray(Image.open(path).convert("RGB"), float)


def ink_groups(path):
    return [group for group in ElementTree.parse(path).findall(".//{*}g")
            if group.get("id", "").startswith("ink-")]


@pytest.fixture
def run(tmp_path):
    """Runs a page's one example in a language, in a folder with the pictures that examples name."""
    Image.open(SAMPLE).convert("RGB").save(tmp_path / "photo.jpg", quality=90)
    (tmp_path / "logos").mkdir()
    for path in "logo.jpg", "logos/logo.jpg":
        Image.fromarray(np.round(LOGO).astype(np.uint8)).save(tmp_path / path, quality=60)
    cells = quadrants(128, 96, noise=0.03)[..., 1] * 65535
    Image.fromarray(cells.astype(np.uint16)).save(tmp_path / "cells.tif")

    def run_example(page, language="scheme"):
        name = {"scheme": "job.scm", "python": "job.py"}[language]
        script, = blocks((DOCS / page).read_text(), language)
        command, = [block for block in blocks(SCRIPTING, "sh") if name in block]
        (tmp_path / name).write_text(script)
        done = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run_example


def test_poster(run, tmp_path):
    run("guides/poster.md")
    poster = pixels_of(tmp_path / "poster.png")
    counts = np.sort(np.unique(poster.reshape(-1, 3), axis=0, return_counts=True)[1])
    assert counts[-12:].sum() > 0.85 * counts.sum()
    assert np.abs(poster - pixels_of(SAMPLE)).mean() < 15


def test_logo(run, tmp_path):
    run("guides/logo.md")
    clean, damaged = (np.square(pixels_of(tmp_path / name) - LOGO).mean()
                      for name in ("clean.png", "logo.jpg"))
    assert clean < damaged / 2


def test_svg(run, tmp_path):
    run("guides/svg.md")
    assert [len(group) for group in ink_groups(tmp_path / "logo.svg")] == [1, 1]


def test_stencil(run, tmp_path):
    run("guides/stencil.md")
    group = load_layer(tmp_path / "stencil.xcf")
    assert sorted(names(group.get_children())) == sorted(names(group.get_image().get_paths()))
    assert len(group.get_children()) == len(ink_groups(tmp_path / "stencil.svg")) == 3


def test_numbers(run, tmp_path):
    run("guides/numbers.md")
    texts = {text.text for text in ElementTree.parse(tmp_path / "sheet.svg").findall(".//{*}text")}
    assert texts >= {str(number) for number in range(1, 17)}
    sheet = pixels_of(tmp_path / "sheet.png")
    assert len(sheet) > len(pixels_of(SAMPLE)) and np.median(sheet) == 255


def test_denoise(run, tmp_path):
    run("guides/denoise.md")
    assert np.unique(Image.open(tmp_path / "labels.tif")).tolist() == [1, 2, 3, 4]
    assert len(np.unique(Image.open(tmp_path / "denoised.tif"))) == 4
    rows = csv.DictReader((tmp_path / "regions.csv").open(encoding="utf-8-sig"))
    assert [int(row["area"]) for row in rows] == pytest.approx([64 * 48] * 4, abs=10)


def test_python(run, tmp_path):
    assert re.search(r"\d+ regions in( #[0-9a-f]{6}){6}\n", run("scripting.md", "python"))
    assert color_count(pixels_of(tmp_path / "six.png")) == 6
    assert len(ink_groups(tmp_path / "six.svg")) == 6


def test_folder(run, tmp_path):
    run("scripting.md")
    assert sorted(file.name for file in (tmp_path / "vectors").iterdir()) == ["logo.png",
                                                                              "logo.svg"]


def test_every_guide_is_run():
    assert all(f"test_{page.stem}" in globals() for page in (DOCS / "guides").iterdir())


def test_every_argument_and_return_value_is_listed():
    pages = SCRIPTING + (DOCS / "arguments.md").read_text()
    assert all(f"`{spec.name}`" in pages for spec in procedure().get_arguments())
    table = SCRIPTING.partition("## Return values")[2].partition("##")[0]
    listed = re.findall(r"^\| [\d, ]+ \| (.*?) \|", table, re.MULTILINE)
    assert ", ".join(listed) == ", ".join(f"`{s.name}`" for s in procedure().get_return_values())
