/* The drafts that the pipeline's early steps made of one picture. */
#pragma once

#include "engine/draft.h"

typedef enum { MDL_STEP_DRAFT, MDL_STEP_REFINE, MDL_STEP_FINISH } MdlStep;

/* Whether the two settings give the same work up to and including `step`. */
gboolean mdl_step_is_same(MdlStep step, const MdlParams *a, const MdlParams *b);

typedef struct MdlDraftCache MdlDraftCache;

MdlDraftCache *mdl_draft_cache_new(void);
void mdl_draft_cache_free(MdlDraftCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MdlDraftCache, mdl_draft_cache_free)

/* Drops the drafts that do not suit `params`. If any is left, it gives a branch of the latest, the
 * step that is to follow, and the back end that made the first. */
gboolean mdl_draft_cache_recall(MdlDraftCache *cache, const MdlParams *params, MdlDraft *draft,
                                int *next_step, MdlBackendKind *backend, GError **error);

/* Takes the draft that `step` has made, and leaves a branch in its place. */
gboolean mdl_draft_cache_keep(MdlDraftCache *cache, MdlStep step, const MdlParams *params,
                              MdlBackendKind backend, MdlDraft *draft, GError **error);
