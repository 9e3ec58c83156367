#include "base/params.h"

#include <glib/gi18n.h>
#include <stddef.h>

#define IN_MODE(mode) (1u << MDL_MODE_##mode)

static const MdlChoice modes[] = {
    [MDL_MODE_POSTER] = {"poster", N_("Poster"), N_("Flat shapes by perceived colour")},
    [MDL_MODE_ARTWORK] = {"artwork", N_("Artwork"),
                          N_("Restores logos, cartoons and maps, and finds their inks")},
    [MDL_MODE_DENOISE] = {"denoise", N_("Denoise"),
                          N_("The shortest description, given the layer's noise")},
    [MDL_MODE_POTTS] = {"potts", N_("Potts energy"),
                        N_("The plain energy at lambda, on the stored RGB values")},
    {0},
};

static const MdlChoice qualities[] = {
    [MDL_QUALITY_FAST] = {"fast", N_("Fast"), N_("The least time")},
    [MDL_QUALITY_BALANCED] = {"balanced", N_("Balanced"), N_("Close to the best, and quick")},
    [MDL_QUALITY_BEST] = {"best", N_("Best"), N_("The lowest energy")},
    {0},
};

static const MdlChoice backends[] = {
    [MDL_BACKEND_AUTO] = {"auto", N_("Automatic"), N_("The fastest that works")},
    [MDL_BACKEND_CPU] = {"cpu", N_("CPU"), N_("All processor cores")},
    [MDL_BACKEND_GLSL_FRAGMENT] = {"glsl-fragment", N_("GLSL fragment shaders"),
                                   N_("Needs OpenGL 3.3")},
    [MDL_BACKEND_GLSL_COMPUTE] = {"glsl-compute", N_("GLSL compute shaders"),
                                  N_("Needs OpenGL 4.3")},
    [MDL_BACKEND_CUDA] = {"cuda", N_("CUDA"), N_("Sweeps in global memory; needs the CUDA module")},
    [MDL_BACKEND_CUDA_SHARED] = {"cuda-shared", N_("CUDA, shared memory"), N_("For comparison")},
    [MDL_BACKEND_CUDA_TEXTURE] = {"cuda-texture", N_("CUDA, texture memory"), N_("For comparison")},
    {0},
};

static const MdlChoice methods[] = {
    [MDL_METHOD_FULL] = {"full", N_("Full"), N_("Relaxation, merging and minimum cuts")},
    [MDL_METHOD_RELAXATION] = {"relaxation", N_("Relaxation only"),
                               N_("The published GNC scheme alone; slower, and higher in energy")},
    {0},
};

static const MdlChoice shadings[] = {
    [MDL_SHADING_FLAT] = {"flat", N_("Flat"), N_("One colour per region")},
    [MDL_SHADING_SMOOTH] = {"smooth", N_("Smooth"),
                            N_("A gradient where that describes a region better")},
    {0},
};

static const MdlChoice path_kinds[] = {
    [MDL_PATHS_NONE] = {"none", N_("None"), N_("No paths")},
    [MDL_PATHS_PER_INK] = {"per-ink", N_("One per colour"),
                           N_("A path around the regions of each colour")},
    [MDL_PATHS_SINGLE] = {"single", N_("One for all"), N_("One path with every outline")},
    {0},
};

static const MdlChoice svg_styles[] = {
    [MDL_SVG_STACKED] = {"stacked", N_("Stacked"), N_("Overlapping shapes, for screen and print")},
    [MDL_SVG_ABUTTING] = {"abutting", N_("Abutting"), N_("Exact tiles, for cutters")},
    {0},
};

const MdlParam mdl_param_table[] = {
    {"mode", N_("_Mode"), N_("What kind of result to make"), MDL_PARAM_CHOICE, MDL_GROUP_SHAPES,
     .offset = offsetof(MdlParams, mode), .initial = MDL_MODE_POSTER, .choices = modes},
    {"simplify", N_("Sim_plify"),
     N_("Higher values give fewer, larger regions; one value gives one look at any resolution"),
     MDL_PARAM_DOUBLE, MDL_GROUP_MAIN, .modes = ~IN_MODE(POTTS),
     .offset = offsetof(MdlParams, simplify), .initial = 50, .maximum = 100},
    {"lambda", N_("Lam_bda"),
     N_("Cost of one pixel of boundary, against squared error on channels from 0 to 1"),
     MDL_PARAM_DOUBLE, MDL_GROUP_MAIN, .modes = IN_MODE(POTTS),
     .offset = offsetof(MdlParams, lambda), .initial = 0.1, .maximum = 1000, .slider_maximum = 2},
    {"colors", N_("Colo_urs"), N_("The most colours in the result, 2 to 256; 0 sets no limit"),
     MDL_PARAM_INT, MDL_GROUP_MAIN, .offset = offsetof(MdlParams, colors), .maximum = MDL_MAX_INKS,
     .slider_maximum = 32},
    {"inks", N_("_Inks"),
     N_("Colours as \"#rrggbb #rrggbb\": the only ones allowed, or pinned ones if the colour limit "
        "is higher"),
     MDL_PARAM_TEXT, MDL_GROUP_MAIN, .offset = offsetof(MdlParams, inks)},
    {"noise", N_("_Noise"),
     N_("Standard deviation of the noise, on channels from 0 to 1; 0 measures it"),
     MDL_PARAM_DOUBLE, MDL_GROUP_SHAPES, .modes = IN_MODE(DENOISE),
     .offset = offsetof(MdlParams, noise), .maximum = 1e6, .slider_maximum = 0.25},
    {"min-area", N_("Smallest _area"), N_("No region has fewer pixels; 0 lets the mode decide"),
     MDL_PARAM_INT, MDL_GROUP_SHAPES, .offset = offsetof(MdlParams, min_area), .maximum = 1e7,
     .slider_maximum = 1000},
    {"min-width", N_("Smallest _width"),
     N_("Every region has room for a disc of this many pixels across; 0 sets no limit"),
     MDL_PARAM_INT, MDL_GROUP_SHAPES, .offset = offsetof(MdlParams, min_width), .maximum = 1000,
     .slider_maximum = 50},
    {"shading", N_("Sha_ding"), N_("How regions are filled; inks are always flat"),
     MDL_PARAM_CHOICE, MDL_GROUP_SHAPES, .modes = ~IN_MODE(ARTWORK),
     .offset = offsetof(MdlParams, shading), .choices = shadings},
    {"antialias", N_("Smooth ed_ges"), N_("Blends the colours along boundaries in the new layer"),
     MDL_PARAM_BOOLEAN, MDL_GROUP_SHAPES, .offset = offsetof(MdlParams, antialias)},
    {"drop-background", N_("Drop the _background"),
     N_("Leaves out the colour that covers most of the picture's border"), MDL_PARAM_BOOLEAN,
     MDL_GROUP_LAYERS, .offset = offsetof(MdlParams, drop_background)},
    {"ink-layers", N_("A layer per in_k"),
     N_("Makes a group with a layer for each colour, named by it"), MDL_PARAM_BOOLEAN,
     MDL_GROUP_LAYERS, .offset = offsetof(MdlParams, ink_layers)},
    {"trap", N_("Ink o_verlap"),
     N_("How many pixels each ink's layer reaches under the inks above it"), MDL_PARAM_INT,
     MDL_GROUP_LAYERS, .offset = offsetof(MdlParams, trap), .maximum = 100, .slider_maximum = 10},
    {"outline-layer", N_("O_utline layer"), N_("Adds a layer with the boundaries as lines"),
     MDL_PARAM_BOOLEAN, MDL_GROUP_LAYERS, .offset = offsetof(MdlParams, outline_layer)},
    {"label-map", N_("Label _map"), N_("Adds a picture whose pixels hold their region's number"),
     MDL_PARAM_BOOLEAN, MDL_GROUP_LAYERS, .offset = offsetof(MdlParams, label_map)},
    {"number-sheet", N_("Paint-by-_number sheet"),
     N_("Adds layers with outlines, ink numbers and a legend"), MDL_PARAM_BOOLEAN, MDL_GROUP_LAYERS,
     .offset = offsetof(MdlParams, number_sheet)},
    {"save-palette", N_("Save as pal_ette"),
     N_("Saves the result's colours as a GIMP palette of this name"), MDL_PARAM_TEXT,
     MDL_GROUP_LAYERS, .offset = offsetof(MdlParams, save_palette)},
    {"paths", N_("P_aths"), N_("Adds the outlines to the image as paths"), MDL_PARAM_CHOICE,
     MDL_GROUP_FILES, .offset = offsetof(MdlParams, paths), .choices = path_kinds},
    {"tolerance", N_("Curve _tolerance"),
     N_("How many pixels a curve may stray from its boundary; 0 follows the pixels' edges"),
     MDL_PARAM_DOUBLE, MDL_GROUP_FILES, .offset = offsetof(MdlParams, tolerance), .initial = 0.4,
     .maximum = 20, .slider_maximum = 3},
    {"svg-file", N_("SV_G file"), N_("Also writes the regions to this file, as SVG"),
     MDL_PARAM_FILE, MDL_GROUP_FILES, .offset = offsetof(MdlParams, svg_file)},
    {"svg-style", N_("SVG st_yle"), N_("How the shapes in the SVG meet"), MDL_PARAM_CHOICE,
     MDL_GROUP_FILES, .offset = offsetof(MdlParams, svg_style), .choices = svg_styles},
    {"sheet-file", N_("Sheet _file"),
     N_("Also writes a paint-by-number sheet to this file, as SVG"), MDL_PARAM_FILE,
     MDL_GROUP_FILES, .offset = offsetof(MdlParams, sheet_file)},
    {"csv-file", N_("Ta_ble file"), N_("Also writes a table of the regions to this file, as CSV"),
     MDL_PARAM_FILE, MDL_GROUP_FILES, .offset = offsetof(MdlParams, csv_file)},
    {"quality", N_("_Quality"), N_("Trades time against energy"), MDL_PARAM_CHOICE,
     MDL_GROUP_SOLVER, .offset = offsetof(MdlParams, quality), .initial = MDL_QUALITY_BALANCED,
     .choices = qualities},
    {"backend", N_("Back _end"),
     N_("The processor that does the work; naming one that is missing is an error"),
     MDL_PARAM_CHOICE, MDL_GROUP_SOLVER, .offset = offsetof(MdlParams, backend),
     .initial = MDL_BACKEND_AUTO, .choices = backends},
    {"method", N_("Me_thod"), N_("How the energy is minimised"), MDL_PARAM_CHOICE, MDL_GROUP_SOLVER,
     .modes = ~IN_MODE(ARTWORK), .offset = offsetof(MdlParams, method), .choices = methods},
    {"first-scale", N_("_First scale"),
     N_("The relaxation's first scale s, in square roots of the boundary cost"), MDL_PARAM_DOUBLE,
     MDL_GROUP_RELAXATION, .modes = ~IN_MODE(ARTWORK), .offset = offsetof(MdlParams, first_scale),
     .initial = 0.7, .minimum = 0.001, .maximum = 100, .slider_maximum = 3},
    {"last-scale", N_("L_ast scale"), N_("The relaxation's last scale s, likewise"),
     MDL_PARAM_DOUBLE, MDL_GROUP_RELAXATION, .modes = ~IN_MODE(ARTWORK),
     .offset = offsetof(MdlParams, last_scale), .initial = 0.02, .minimum = 0.001, .maximum = 100,
     .slider_maximum = 1},
    {"stages", N_("Sta_ges"), N_("How many scales the relaxation passes through"), MDL_PARAM_INT,
     MDL_GROUP_RELAXATION, .modes = ~IN_MODE(ARTWORK), .offset = offsetof(MdlParams, stages),
     .initial = 16, .minimum = 1, .maximum = 1000, .slider_maximum = 100},
    {"sweeps", N_("S_weeps"), N_("The most sweeps in a stage, which ends sooner if it converges"),
     MDL_PARAM_INT, MDL_GROUP_RELAXATION, .modes = ~IN_MODE(ARTWORK),
     .offset = offsetof(MdlParams, sweeps), .initial = 1000, .minimum = 1, .maximum = 1e6,
     .slider_maximum = 5000},
    {0},
};

const char *mdl_backend_name(MdlBackendKind kind)
{
    return backends[kind].name;
}
