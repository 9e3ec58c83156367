#include "base/params.h"

#include <glib/gi18n.h>
#include <stddef.h>

#define IN_MODE(mode) (1u << MDL_MODE_##mode)

static const MdlChoice modes[] = {
    [MDL_MODE_POSTER] = {"poster", N_("Poster"), N_("Flat shapes by perceived colour")},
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
    {0},
};

const MdlParam mdl_param_table[] = {
    {"mode", N_("_Mode"), N_("What kind of result to make"), MDL_PARAM_CHOICE, MDL_GROUP_MAIN,
     .offset = offsetof(MdlParams, mode), .initial = MDL_MODE_POSTER, .choices = modes},
    {"simplify", N_("Sim_plify"),
     N_("Higher values give fewer, larger regions; one value gives one look at any resolution"),
     MDL_PARAM_DOUBLE, MDL_GROUP_MAIN, .modes = ~IN_MODE(POTTS),
     .offset = offsetof(MdlParams, simplify), .initial = 50, .maximum = 100},
    {"lambda", N_("Lam_bda"),
     N_("Cost of one pixel of boundary, against squared error on channels from 0 to 1"),
     MDL_PARAM_DOUBLE, MDL_GROUP_MAIN, .modes = IN_MODE(POTTS),
     .offset = offsetof(MdlParams, lambda), .initial = 0.1, .maximum = 1000, .slider_maximum = 2},
    {"quality", N_("_Quality"), N_("Trades time against energy"), MDL_PARAM_CHOICE,
     MDL_GROUP_SOLVER, .offset = offsetof(MdlParams, quality), .initial = MDL_QUALITY_BALANCED,
     .choices = qualities},
    {"backend", N_("Back _end"),
     N_("The processor that does the work; naming one that is missing is an error"),
     MDL_PARAM_CHOICE, MDL_GROUP_SOLVER, .offset = offsetof(MdlParams, backend),
     .initial = MDL_BACKEND_AUTO, .choices = backends},
    {0},
};

const char *mdl_backend_name(MdlBackendKind kind)
{
    return backends[kind].name;
}
