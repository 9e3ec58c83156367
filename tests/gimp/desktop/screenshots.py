"""Regenerates screenshots/ from the real program. `make screenshots` runs it."""

import time

import numpy as np
import pytest
from gi.repository import GdkPixbuf, Gimp
from PIL import Image, ImageDraw, ImageFont

from driver import load_named
from pictures import SAMPLE, load_layer, new_layer, read

GAP = 8
REPAINT_SECONDS = 1


def to_image(pixels):
    return Image.fromarray(np.round(np.clip(pixels, 0, 1) * 255).astype(np.uint8))


def save_pair(name, before, after, indexed=False):
    pair = Image.new("RGB", (before.width + GAP + after.width, after.height), "white")
    pair.paste(before, (0, 0))
    pair.paste(after, (before.width + GAP, 0))
    if indexed:
        pair = pair.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=3)
    pair.save(SAMPLE.with_name(name), optimize=True)


def emblem(width):
    """Flat art, drawn large and averaged down."""
    art = Image.new("RGB", (1200, 800), "#f6f1e4")
    draw = ImageDraw.Draw(art)
    draw.ellipse((330, 40, 870, 580), "#17456b")
    draw.ellipse((630, 130, 760, 260), "#f2b632")
    draw.polygon([(390, 440), (540, 190), (640, 360), (700, 300), (810, 440)], "#f6f1e4")
    draw.rounded_rectangle((430, 465, 770, 495), 15, "#d6452f")
    draw.text((600, 690), "Summit & Sun", "#17456b", ImageFont.truetype("DejaVuSans-Bold.ttf", 130),
              anchor="mm")
    return art.resize((width, width * 2 // 3), Image.Resampling.BOX)


def damaged_emblem(folder):
    emblem(300).save(folder / "emblem.jpg", quality=30)
    return load_named(folder / "emblem.jpg")


def do_job(open_dialog, source, job):
    dialog = open_dialog(source)
    dialog.take_job(job)
    return dialog.close("OK")


def visible(image):
    return to_image(read(Gimp.Layer.new_from_visible(image, image, "visible")))


def doubled(picture):
    return picture.resize((2 * picture.width, 2 * picture.height), Image.Resampling.NEAREST)


def test_dialog(open_dialog):
    dialog = open_dialog(load_layer())
    dialog.set("Colours", 8)
    dialog.tick("Before and after")
    assert len(dialog.swatches()) == 8
    time.sleep(REPAINT_SECONDS)
    dialog.grab(dialog.window).save(SAMPLE.with_name("dialog.png"), optimize=True)


@pytest.mark.parametrize("job, names", [("Poster", ["job-poster", "before-after"]),
                                        ("Stencil", ["job-stencil"]),
                                        ("Paint by number", ["job-numbers"])])
def test_photo_jobs(open_dialog, job, names):
    source = load_layer()
    do_job(open_dialog, source, job)
    for name in names:
        save_pair(f"{name}.png", to_image(read(source)), visible(source.get_image()),
                  indexed=name != "before-after")


def test_logo(open_dialog, tmp_path):
    source = damaged_emblem(tmp_path)
    result = do_job(open_dialog, source, "Logo clean-up").layer
    save_pair("job-logo.png", doubled(to_image(read(source))), doubled(to_image(read(result))))


def test_svg(open_dialog, tmp_path):
    source = damaged_emblem(tmp_path)
    do_job(open_dialog, source, "Logo to SVG")
    drawn = GdkPixbuf.Pixbuf.new_from_file_at_size(str(tmp_path / "emblem.svg"), 600, 400)
    drawn.savev(str(tmp_path / "drawn.png"), "png")
    save_pair("job-svg.png", doubled(to_image(read(source))),
              Image.open(tmp_path / "drawn.png").convert("RGB"))


def test_denoise(open_dialog):
    clean = np.asarray(emblem(300)) / 255 * np.linspace(0.6, 0.9, 300)[:, None] + 0.05
    source = new_layer(np.clip(clean + np.random.default_rng(1).normal(0, 0.1, clean.shape), 0, 1))
    result = do_job(open_dialog, source, "Denoise").layer
    save_pair("job-denoise.png", doubled(to_image(read(source))), doubled(to_image(read(result))))
