/* Moves from one ink to another: of pixels by cuts, and of whole pieces on the region graph. */
#pragma once

#include "engine/draft.h"

/* Lets each ink of the draft make `passes` moves, starting with `move`, on `backend`. */
gboolean mdl_inks_expand(MdlDraft *draft, MdlBackend *backend, MdlMove move, int passes,
                         MdlProgress progress, GError **error);

typedef struct {
    MdlMerging merging;    /* a piece takes a neighbour's ink if that lowers this energy... */
    gboolean for_gain;     /* ...and this is set, */
    int least_area;        /* or if it is smaller than this */
    const uint8_t *detail; /* NULL, or per pixel: 255 waives a piece's region cost */
} MdlSettling;

/* Fills empty `pieces` with the connected regions of `inked`, whose labels are inks and are used
 * up. Returns each piece's ink, counted from 0, to be freed with g_free. */
uint8_t *mdl_inks_settle(const MdlField *field, MdlRegions *inked, MdlSettling settling,
                         MdlRegions *pieces, GError **error);

/* The same, but `inked` gets the new inks as its labels. */
gboolean mdl_inks_settle_labels(const MdlField *field, MdlRegions *inked, MdlSettling settling,
                                GError **error);

/* Replaces each label but 0 by its ink, counted from 1. */
void mdl_labels_to_inks(uint32_t *labels, size_t pixels, const uint8_t *ink_of);
