"""The detail map."""

import numpy as np
import pytest

from pictures import add_channel, add_layer, boundaries, load_layer, new_layer, read, with_alpha
from plug_in import Failure, partition, scheme_call, script_fu

LEFT_HALF = np.tile(np.arange(600) < 300, (400, 1)).astype(float)


def result_with(source, detail_map):
    return read(partition(source, simplify=70, detail_map=detail_map).layer)


def test_white_keeps_detail():
    source = load_layer()
    plain = result_with(source, None)
    detailed = result_with(source, add_channel(source.get_image(), LEFT_HALF))
    left, right = (boundaries(detailed[:, half]).sum() / boundaries(plain[:, half]).sum()
                   for half in (slice(0, 300), slice(300, 600)))
    assert left > 1.3 > right


def test_map_of_any_kind_size_and_offset_lines_up():
    source = load_layer()
    image = source.get_image()
    expected = result_with(source, add_channel(image, LEFT_HALF))
    narrow = add_layer(image, np.ones((500, 320, 3)), "narrow")
    narrow.set_offsets(-20, -50)
    for same in (narrow, new_layer(with_alpha(np.ones((400, 600, 1)), LEFT_HALF))):
        assert np.array_equal(result_with(source, same), expected)

    source.set_offsets(40, 30)
    narrow.set_offsets(20, -20)
    script_fu(scheme_call(source, f"#:simplify 70 #:detail-map {narrow.get_id()}"))
    assert np.array_equal(read(image.get_layers()[-2]), expected)


def test_unusable_map_is_named():
    source = load_layer()
    with pytest.raises(Failure, match="detail map.*not been added"):
        partition(source, detail_map=source.copy())
