#include "pipeline/cache.h"

struct MdlDraftCache {
    int count; /* of steps that are kept */
    MdlDraft drafts[MDL_STEP_FINISH];
    MdlParams params[MDL_STEP_FINISH];
    MdlBackendKind backend;
    gboolean overwritten; /* the first draft's samples, or they may be */
};

/* Blanks what is known not to matter, so that a new setting counts until it is listed here. The
 * result borrows its strings. */
static MdlParams read_up_to(MdlStep step, MdlParams key)
{
    key.drop_background = key.ink_layers = key.outline_layer = FALSE;
    key.label_map = key.number_sheet = FALSE;
    key.save_palette = key.svg_file = key.sheet_file = key.csv_file = NULL;
    key.trap = 0;
    key.paths = MDL_PATHS_NONE;
    key.svg_style = MDL_SVG_STACKED;
    if (step < MDL_STEP_FINISH) {
        key.antialias = FALSE;
        key.min_width = 0;
        if (key.mode == MDL_MODE_DENOISE || key.mode == MDL_MODE_POTTS)
            key.min_area = 0;
    }
    if (!key.antialias)
        key.tolerance = 0;
    /* Artwork finds its inks as it drafts, and denoising stops early where ramps will follow. */
    if (step == MDL_STEP_DRAFT && key.mode != MDL_MODE_ARTWORK) {
        if (key.mode != MDL_MODE_DENOISE || key.colors || key.inks)
            key.shading = MDL_SHADING_FLAT;
        key.colors = 0;
        key.inks = NULL;
    }
    return key;
}

gboolean mdl_step_is_same(MdlStep step, const MdlParams *a, const MdlParams *b)
{
    MdlParams first = read_up_to(step, *a), second = read_up_to(step, *b);
    return mdl_params_equal(&first, &second);
}

MdlDraftCache *mdl_draft_cache_new(void)
{
    return g_new0(MdlDraftCache, 1);
}

static void keep_first(MdlDraftCache *cache, int count)
{
    while (cache->count > count) {
        cache->count--;
        mdl_draft_clear(&cache->drafts[cache->count]);
        mdl_params_clear(&cache->params[cache->count]);
    }
}

void mdl_draft_cache_free(MdlDraftCache *cache)
{
    if (cache)
        keep_first(cache, 0);
    g_free(cache);
}

/* A poster's colour limit writes the stored values over the samples of its fields. Another limit
 * does so again, but all else needs the samples that were there. */
static gboolean overwrites_samples(const MdlParams *params)
{
    return params->mode == MDL_MODE_POSTER && params->colors;
}

gboolean mdl_draft_cache_recall(MdlDraftCache *cache, const MdlParams *params, MdlDraft *draft,
                                int *next_step, MdlBackendKind *backend, GError **error)
{
    if (cache->overwritten && !overwrites_samples(params))
        keep_first(cache, 0);
    cache->overwritten = overwrites_samples(params);
    int same = 0;
    while (same < cache->count && mdl_step_is_same(same, params, &cache->params[same]))
        same++;
    keep_first(cache, same);
    if (!same)
        return TRUE;
    *next_step = same;
    *backend = cache->backend;
    return mdl_draft_branch(&cache->drafts[same - 1], draft, error);
}

gboolean mdl_draft_cache_keep(MdlDraftCache *cache, MdlStep step, const MdlParams *params,
                              MdlBackendKind backend, MdlDraft *draft, GError **error)
{
    g_assert(cache->count == (int)step && step < MDL_STEP_FINISH);
    cache->count++;
    cache->drafts[step] = *draft;
    cache->params[step] = mdl_params_copy(params);
    cache->backend = backend;
    return mdl_draft_branch(&cache->drafts[step], draft, error);
}
