/* The canvas, with its tools above and a line of status below. */
#pragma once

#include "ui/canvas.h"

typedef struct {
    GtkWidget *box;
    MdlCanvas *canvas;
    GtkToggleButton *overlay;
    GtkWidget *status, *spinner, *warning;
} MdlPreview;

typedef enum { MDL_STATUS_BUSY, MDL_STATUS_DONE, MDL_STATUS_ERROR } MdlStatus;

/* `box` owns the other widgets. */
MdlPreview mdl_preview_new(const MdlSnapshot *source);
void mdl_preview_set_status(const MdlPreview *preview, MdlStatus kind, const char *text);
