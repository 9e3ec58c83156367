/* The user's settings, declared once for the procedure, the dialog, the benchmark and the docs. */
#pragma once

#include <glib.h>

#define MDL_MAX_INKS 256

typedef enum { MDL_MODE_POSTER, MDL_MODE_ARTWORK, MDL_MODE_DENOISE, MDL_MODE_POTTS } MdlMode;
typedef enum { MDL_METHOD_FULL, MDL_METHOD_RELAXATION } MdlMethod;
typedef enum { MDL_SHADING_FLAT, MDL_SHADING_SMOOTH } MdlShading;
typedef enum { MDL_SVG_STACKED, MDL_SVG_ABUTTING } MdlSvgStyle;
typedef enum { MDL_PATHS_NONE, MDL_PATHS_PER_INK, MDL_PATHS_SINGLE } MdlPaths;
typedef enum { MDL_QUALITY_FAST, MDL_QUALITY_BALANCED, MDL_QUALITY_BEST } MdlQuality;
typedef enum {
    MDL_BACKEND_AUTO,
    MDL_BACKEND_CPU,
    MDL_BACKEND_GLSL_FRAGMENT,
    MDL_BACKEND_GLSL_COMPUTE,
    MDL_BACKEND_CUDA,
    MDL_BACKEND_CUDA_SHARED,
    MDL_BACKEND_CUDA_TEXTURE,
} MdlBackendKind;

typedef struct {
    MdlMode mode;
    double simplify;
    double lambda;
    MdlQuality quality;
    MdlBackendKind backend;
    MdlMethod method;
    double first_scale, last_scale;
    int stages, sweeps;
    double noise;

    int colors;
    char *inks;
    int min_area, min_width;
    MdlShading shading;
    gboolean antialias;

    gboolean drop_background, ink_layers;
    int trap;
    gboolean outline_layer, label_map, number_sheet;
    char *save_palette;

    MdlPaths paths;
    double tolerance;
    char *svg_file;
    MdlSvgStyle svg_style;
    char *sheet_file, *csv_file;
} MdlParams;

typedef enum {
    MDL_PARAM_CHOICE,  /* an enum, which indexes `choices` */
    MDL_PARAM_DOUBLE,  /* a double */
    MDL_PARAM_INT,     /* an int */
    MDL_PARAM_BOOLEAN, /* a gboolean */
    MDL_PARAM_TEXT,    /* an owned string; NULL when empty */
    MDL_PARAM_FILE,    /* an owned path to write to; NULL for none */
} MdlParamType;

typedef enum {
    MDL_GROUP_MAIN,
    MDL_GROUP_SHAPES,
    MDL_GROUP_LAYERS,
    MDL_GROUP_FILES,
    MDL_GROUP_SOLVER,
    MDL_GROUP_RELAXATION, /* only for that method */
} MdlParamGroup;

typedef struct {
    const char *name, *label, *help;
} MdlChoice;

typedef struct {
    const char *name, *label, *help;
    MdlParamType type;
    MdlParamGroup group;
    unsigned modes; /* bit per MdlMode that the setting affects; 0 means all */
    size_t offset;  /* into MdlParams */
    double initial, minimum, maximum;
    double slider_maximum;    /* where that is below `maximum` */
    const MdlChoice *choices; /* ends with a NULL name */
} MdlParam;

/* Ends with a NULL name. */
extern const MdlParam mdl_param_table[];

MdlParams mdl_params_default(void);
MdlParams mdl_params_copy(const MdlParams *params);
void mdl_params_clear(MdlParams *params);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MdlParams, mdl_params_clear)

gboolean mdl_params_equal(const MdlParams *a, const MdlParams *b);

/* The member of `params` that `param` describes. */
static inline void *mdl_param_member(const MdlParam *param, const MdlParams *params)
{
    return (char *)params + param->offset;
}

/* NULL for an unknown name. */
const MdlParam *mdl_param_find(const char *name);

/* These fail with MDL_ERROR_ARGUMENT, naming the setting and what it accepts. */
gboolean mdl_param_parse(const MdlParam *param, const char *text, MdlParams *params,
                         GError **error);
gboolean mdl_params_check(const MdlParams *params, GError **error);

/* The name that the `backend` argument uses. */
const char *mdl_backend_name(MdlBackendKind kind);
