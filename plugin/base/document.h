/* What exported files say about the picture besides its pixels. */
#pragma once

typedef struct {
    const char *title;                /* the user's text, or NULL */
    double x_dpi, y_dpi;              /* 0 if unknown */
    const char *const *channel_names; /* the user's text, one per channel, or NULL */
} MdlDocument;
