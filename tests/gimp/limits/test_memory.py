"""The plug-in's process under a cap on its memory."""

import numpy as np
import pytest
from gi.repository import Gegl, Gimp

from pictures import INKS, assert_close, hex_of, load_layer, state
from plug_in import Failure, partition

SIDE = 10_000


def cap(megabytes):
    # Each thread's stack counts, so the number of threads must not depend on the machine.
    return f"export OMP_NUM_THREADS=4 GEGL_THREADS=2; ulimit -s 8192 -d {megabytes * 1024}"


def huge_quadrants():
    image = Gimp.Image.new(SIDE, SIDE, Gimp.ImageBaseType.RGB)
    image.undo_disable()
    layer = Gimp.Layer.new(image, "huge", SIDE, SIDE, Gimp.ImageType.RGB_IMAGE, 100,
                           Gimp.LayerMode.NORMAL)
    image.insert_layer(layer, None, 0)
    for ink, (x, y) in zip(INKS, [(0, 0), (1, 0), (0, 1), (1, 1)]):
        Gimp.context_set_foreground(Gegl.Color.new(hex_of(ink)))
        image.select_rectangle(Gimp.ChannelOps.REPLACE, x * SIDE / 2, y * SIDE / 2, SIDE, SIDE)
        layer.edit_fill(Gimp.FillType.FOREGROUND)
    Gimp.Selection.none(image)
    image.clean_all()
    return layer


@pytest.mark.parametrize("mode", ["poster", "potts"])
def test_100_megapixels(mode, start_with):
    source = huge_quadrants()
    start_with(cap(600))
    with pytest.raises(Failure, match="not enough memory"):
        partition(source, mode=mode, backend="cpu")
    assert source.get_image().get_layers() == [source]
    assert not source.get_image().is_dirty()

    start_with(cap(5000))
    result = partition(source, mode=mode, backend="cpu", quality="fast")
    assert result.regions == 4
    corner = SIDE // 2 - 1
    middle = result.layer.get_buffer().get(Gegl.Rectangle.new(corner, corner, 2, 2), 1,
                                           "R'G'B' float", Gegl.AbyssPolicy.NONE)
    assert_close(np.frombuffer(middle, np.float32).reshape(4, 3), INKS, 0)


@pytest.mark.parametrize("mode", ["poster", "denoise"])
def test_every_cap_gives_a_result_or_a_clear_error(mode, start_with, tmp_path):
    source = load_layer()
    image = source.get_image()
    image.scale(1500, 1000)
    image.clean_all()
    before = state(image, tmp_path)
    for megabytes in range(40, 800, 12):
        start_with(cap(megabytes))
        try:
            partition(source, mode=mode, backend="cpu", quality="fast", colors=6, ink_layers=True,
                      number_sheet=True, paths="per-ink", svg_file=tmp_path / "a.svg")
        except Failure as failure:
            assert "not enough memory" in str(failure), f"at {megabytes} MB"
            assert state(image, tmp_path) == before
        else:
            assert megabytes > 40
            return
    pytest.fail("No cap was enough")
