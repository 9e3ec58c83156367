/* Short texts at any size. Pango lays each out once, and the shapes are scaled from that. */
#pragma once

#include "outline/pen.h"

#include <cairo.h>
#include <glib.h>

typedef struct MdlLettering MdlLettering;

MdlLettering *mdl_lettering_new(void);
void mdl_lettering_free(MdlLettering *lettering);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlLettering, mdl_lettering_free)

/* `anchor` is on the baseline: at its left end for an `alignment` of 0, its middle for 0.5. */
void mdl_lettering_show(MdlLettering *lettering, cairo_t *cairo, const char *text, MdlPoint anchor,
                        double size, double alignment);
