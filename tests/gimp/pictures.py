"""Between GIMP's images and NumPy arrays of (height, width, channels), with 1 for white."""

from pathlib import Path

import numpy as np
from gi.repository import Babl, Gegl, Gimp, Gio

SAMPLE = Path(__file__).parents[2] / "screenshots" / "sample.png"
INKS = np.array([[200, 40, 50], [40, 160, 70], [50, 70, 210], [235, 220, 90]]) / 255
MODELS = {1: "Y'", 2: "Y'A", 3: "R'G'B'", 4: "R'G'B'A"}

Gegl.init(None)


def quadrants(width=64, height=48, noise=0.0):
    """Four flat colours, whose right partition is known, under seeded noise in 8-bit steps."""
    y, x = np.mgrid[:height, :width]
    flat = INKS[2 * (y >= height // 2) + (x >= width // 2)]
    noisy = flat + np.random.default_rng(1).normal(0, noise, flat.shape)
    return np.round(np.clip(noisy, 0, 1) * 255) / 255


def disc(width=64, height=48, radius=15.3):
    """How much of each pixel a central disc covers."""
    y, x = (np.mgrid[:4 * height, :4 * width] + 0.5) / 4
    inside = np.hypot(x - width / 2, y - height / 2) < radius
    return inside.reshape(height, 4, width, 4).mean(axis=(1, 3))


def mix(share, first, second):
    """`share` of the first colour, and the rest of the second."""
    return share[..., None] * first + (1 - share[..., None]) * second


def hex_of(color):
    return "#" + bytes(np.round(np.asarray(color) * 255).astype(np.uint8)).hex()


def ink_list(colors):
    return " ".join(map(hex_of, colors))


def with_alpha(colors, alpha):
    return np.dstack([colors, np.broadcast_to(alpha, colors.shape[:2])])


def _extent(drawable):
    return Gegl.Rectangle.new(0, 0, drawable.get_width(), drawable.get_height())


def write(drawable, pixels, model=None):
    buffer = drawable.get_buffer()
    buffer.set(_extent(drawable), f"{model or MODELS[pixels.shape[2]]} float",
               pixels.astype(np.float32).tobytes())
    buffer.flush()
    drawable.update(0, 0, drawable.get_width(), drawable.get_height())


def read(drawable, model="R'G'B'"):
    """The pixels as sRGB, whatever the image's profile."""
    data = drawable.get_buffer().get(_extent(drawable), 1, f"{model} float", Gegl.AbyssPolicy.NONE)
    return np.frombuffer(data, np.float32).reshape(drawable.get_height(), drawable.get_width(), -1)


def read_alpha(drawable):
    return read(drawable, "R'G'B'A")[..., 3]


def format_name(drawable):
    return Babl.get_name(drawable.get_format())


def add_layer(image, pixels, name="source", parent=None):
    height, width, channels = pixels.shape
    kind = [Gimp.ImageType.GRAY_IMAGE, Gimp.ImageType.GRAYA_IMAGE,
            Gimp.ImageType.RGB_IMAGE, Gimp.ImageType.RGBA_IMAGE][channels - 1]
    layer = Gimp.Layer.new(image, name, width, height, kind, 100, Gimp.LayerMode.NORMAL)
    image.insert_layer(layer, parent, 0)
    write(layer, pixels)
    return layer


def new_layer(pixels, precision=Gimp.Precision.U8_NON_LINEAR):
    """The only layer of a new image."""
    height, width, channels = pixels.shape
    base = Gimp.ImageBaseType.GRAY if channels < 3 else Gimp.ImageBaseType.RGB
    return add_layer(Gimp.Image.new_with_precision(width, height, base, precision), pixels)


def add_channel(image, values, name="channel"):
    channel = Gimp.Channel.new(image, name, image.get_width(), image.get_height(), 50,
                               Gegl.Color.new("black"))
    image.insert_channel(channel, None, 0)
    write(channel, values[..., None])
    return channel


def new_palette(colors, name="paints"):
    palette = Gimp.Palette.new(name)
    for color in colors:
        palette.add_entry("", Gegl.Color.new(hex_of(color)))
    return palette


def names(items):
    return [item.get_name() for item in items]


def load_layer(path=SAMPLE):
    file = Gio.File.new_for_path(str(path))
    return Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, file).get_layers()[0]


def snapshot(image):
    """Equal for two moments if the layers are."""
    return [(layer.get_id(), layer.get_name(), tuple(layer.get_offsets()),
             read(layer, "R'G'B'A").tobytes()) for layer in image.get_layers()]


def state(image, folder):
    """All that a failed call must leave as it was."""
    return (snapshot(image), image.get_paths(), image.get_height(), image.is_dirty(),
            Gimp.get_images(), Gimp.palettes_get_list(""),
            {file.name: file.read_bytes() for file in folder.iterdir()})


def color_count(pixels):
    return len(np.unique(pixels.reshape(-1, pixels.shape[-1]), axis=0))


def boundaries(pixels):
    """Where each pixel differs from its right and from its lower neighbour."""
    return np.concatenate([np.any(np.diff(pixels, axis=axis) != 0, axis=2).ravel()
                           for axis in (0, 1)])


def assert_close(actual, expected, levels=1.0):
    """Equal to within so many 8-bit steps."""
    np.testing.assert_allclose(actual, expected, rtol=0, atol=levels / 255 + 1e-6)
