import shutil
from concurrent.futures import ThreadPoolExecutor

from gi.repository import Gimp

from driver import PATIENCE_SECONDS, focus_window, xdotool
from pictures import SAMPLE, color_count, load_layer, read
from plug_in import call


def test_folder_dialog_at_its_defaults(tmp_path):
    shutil.copy(SAMPLE, tmp_path)
    run = ThreadPoolExecutor(1).submit(call, "script-fu-mdl-partition-folder", dirname=tmp_path,
                                       dirname_2=tmp_path, run_mode=Gimp.RunMode.INTERACTIVE)
    focus_window("MDL Partition a Folder")
    xdotool("key", "--delay", 300, "alt+o")
    run.result(PATIENCE_SECONDS)
    assert color_count(read(load_layer(tmp_path / "sample-png.png"))) == 8
    assert (tmp_path / "sample-png.svg").exists()
