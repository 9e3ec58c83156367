"""The procedure as scripts see it."""

import pytest
from gi.repository import Gimp

from pictures import assert_close, load_layer, new_layer, quadrants, read, snapshot
from plug_in import Failure, partition, potts, procedure, scheme_call, script_fu


def test_is_in_the_artistic_menu():
    assert procedure().get_menu_paths() == ["<Image>/Filters/Artistic"]
    assert procedure().get_menu_label().replace("_", "") == "MDL Partition..."


def test_defaults():
    config = procedure().create_config()
    expected = {"mode": "poster", "simplify": 50, "lambda": 0.1, "quality": "balanced",
                "backend": "auto"}
    assert {name: config.get_property(name) for name in expected} == expected


def test_help_lists_the_choices():
    assert '"glsl-fragment"' in procedure().find_argument("backend").get_blurb()


def test_script_fu_gets_layer_regions_and_back_end():
    layer = new_layer(quadrants(noise=0.03))
    call = scheme_call(layer, '#:mode "potts" #:lambda 0.2 #:backend "cpu"')
    script_fu(f"""(let ((result {call}))
                    (gimp-item-set-name (car result)
                      (string-append (number->string (cadr result)) " " (caddr result))))""")
    assert [each.get_name() for each in layer.get_image().get_layers()] == ["4 cpu", "source"]


@pytest.mark.parametrize("arguments, message", [
    ('#:mode "pots"', "'mode' must be one of .*potts.* not 'pots'"),
    ('#:backend ""', "'backend' must be one of auto"),
    ("#:simplify 101", "range"),
    ("#:lambda -1", "range"),
])
def test_script_fu_reports_a_bad_argument(arguments, message):
    layer = new_layer(quadrants())
    before = snapshot(layer.get_image())
    with pytest.raises(Failure, match=message):
        script_fu(scheme_call(layer, arguments))
    assert snapshot(layer.get_image()) == before


@pytest.mark.parametrize("backend", ["cpu", "glsl-fragment", "glsl-compute"])
def test_named_back_end_does_the_work(backend):
    result = potts(new_layer(quadrants(noise=0.03)), backend=backend)
    assert (result.regions, result.backend) == (4, backend)
    assert_close(read(result.layer), quadrants(), 2)


def test_stronger_settings_give_fewer_regions():
    layer = load_layer()
    assert partition(layer, simplify=80).regions < partition(layer, simplify=30).regions
    assert potts(layer, 1).regions < potts(layer, 0.1).regions


def test_no_drawable_is_refused():
    with pytest.raises(Failure, match="Select a layer"):
        partition(image=new_layer(quadrants()).get_image())


def test_denoise_returns_noise_and_bits():
    calm, rough = (partition(new_layer(quadrants(128, 96, noise)), mode="denoise")
                   for noise in (0.02, 0.05))
    assert (calm.noise, rough.noise) == pytest.approx((0.02, 0.05), rel=0.15)
    assert 0 < calm.bits < rough.bits


def test_drawable_of_another_image_is_refused():
    with pytest.raises(Failure, match="another image"):
        partition(new_layer(quadrants()), image=new_layer(quadrants()).get_image())


def test_size_limit_counts_the_selected_part():
    image = Gimp.Image.new(20000, 15000, Gimp.ImageBaseType.GRAY)
    layer = Gimp.Layer.new(image, "huge", 20000, 15000, Gimp.ImageType.GRAY_IMAGE, 100,
                           Gimp.LayerMode.NORMAL)
    image.insert_layer(layer, None, 0)
    with pytest.raises(Failure, match="20000 x 15000 pixels, and the limit is 250 megapixels"):
        partition(layer)
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 19000, 14000, 50, 50)
    assert partition(layer).regions == 1
