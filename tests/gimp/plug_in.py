"""Calls the procedure as a user's Python script would."""

import os
from collections import namedtuple
from pathlib import Path

from gi.repository import Gimp, Gio

Result = namedtuple("Result",
                    "layer regions backend inks noise bits layers lines labels paths palette")
EVERYTHING = {"ink_layers": True, "outline_layer": True, "number_sheet": True, "label_map": True,
              "paths": "per-ink", "save_palette": "left behind"}


class Failure(Exception):
    """Carries GIMP's message."""


class Cancelled(Exception):
    pass


def procedure(name="plug-in-mdl-partition"):
    return Gimp.get_pdb().lookup_procedure(name)


def call(name, drawables=None, **arguments):
    """Runs any procedure, and returns its values."""
    config = procedure(name).create_config()
    if drawables is not None:
        config.set_core_object_array("drawables", drawables)
    for key, value in arguments.items():
        if isinstance(value, Path):
            value = Gio.File.new_for_path(str(value))
        config.set_property(key.replace("_", "-"), value)
    values = procedure(name).run(config)
    if values.index(0) == Gimp.PDBStatusType.CANCEL:
        raise Cancelled()
    if values.index(0) != Gimp.PDBStatusType.SUCCESS:
        raise Failure(Gimp.get_pdb().get_last_error())
    return [values.get_core_object_array(i) if spec.value_type.name == "GimpCoreObjectArray"
            else values.index(i) for i, spec in enumerate(procedure(name).get_return_values(), 1)]


def partition(*drawables, run_mode=Gimp.RunMode.NONINTERACTIVE, image=None, **arguments):
    return Result(*call("plug-in-mdl-partition", list(drawables), run_mode=run_mode,
                        image=image or drawables[0].get_image(), **arguments))


def potts(drawable, strength=0.1, **arguments):
    return partition(drawable, mode="potts", **{"lambda": strength}, **arguments)


def running_plug_in():
    """The process id of the plug-in that this GIMP, our parent, has started."""
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            pid, name, _, parent = stat.read_text().split()[:4]
        except OSError:
            continue
        if name == "(mdl-partition)" and parent == str(os.getppid()):
            return int(pid)
    return None


def scheme_call(layer, arguments):
    return (f"(plug-in-mdl-partition #:run-mode RUN-NONINTERACTIVE"
            f" #:image {layer.get_image().get_id()} #:drawables (vector {layer.get_id()})"
            f" {arguments})")


def script_fu(script):
    call("plug-in-script-fu-eval", run_mode=Gimp.RunMode.NONINTERACTIVE, script=script)
