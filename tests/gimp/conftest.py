import gi
import pytest

gi.require_version("Gimp", "3.0")
gi.require_version("Gegl", "0.4")
gi.require_version("Babl", "0.1")
gi.require_version("Atspi", "2.0")


@pytest.fixture(autouse=True)
def close_images():
    """Cases share one GIMP, so each leaves it empty."""
    from gi.repository import Gimp

    yield
    for image in Gimp.get_images():
        image.delete()
