#include "solver/regions.h"

#include "base/memory.h"
#include "solver/seeds.h"
#include "solver/survey.h"

#include <math.h>

/* Merging starts at this share of lambda, and gives up after so many rounds at all of it. */
#define FIRST_SHARE 0.3f
#define SETTLING_ROUNDS 4

static gboolean merge_survey(MdlSurvey *survey, const MdlField *field, MdlRegions *regions,
                             MdlMerging merging, GError **error)
{
    if (!mdl_graph_merge(&survey->graph, merging, merging.lambda * FIRST_SHARE, SETTLING_ROUNDS))
        return mdl_out_of_memory(error);
    return mdl_survey_apply(survey, field, regions, error);
}

gboolean mdl_regions_seed(const MdlField *field, float *relaxed, const MdlSeeding *seeding,
                          MdlRegions *regions, GError **error)
{
    MdlMerging merging = {seeding->lambda, 0};
    g_auto(MdlSurvey) survey = {0};
    regions->labels = MDL_NEW(uint32_t, field->pixels, error);
    gboolean linked = regions->labels &&
                      mdl_seeds_link(field, relaxed, seeding->tolerance, regions->labels, error);
    g_free(relaxed);
    return linked && mdl_survey_seeds(&survey, field, regions->labels, merging, error) &&
           merge_survey(&survey, field, regions, merging, error);
}

static gboolean survey_regions(MdlSurvey *survey, const MdlField *field, MdlRegions *regions,
                               MdlMerging merging, GError **error)
{
    g_clear_pointer(&regions->colors, g_free);
    g_clear_pointer(&regions->ramps, g_free);
    return mdl_survey_labels(survey, field, regions->labels, merging, error);
}

gboolean mdl_regions_split(const MdlField *field, MdlRegions *regions, GError **error)
{
    g_auto(MdlSurvey) survey = {0};
    return survey_regions(&survey, field, regions, (MdlMerging){0}, error) &&
           mdl_survey_apply(&survey, field, regions, error);
}

gboolean mdl_regions_merge(const MdlField *field, MdlRegions *regions, MdlMerging merging,
                           GError **error)
{
    g_auto(MdlSurvey) survey = {0};
    return survey_regions(&survey, field, regions, merging, error) &&
           merge_survey(&survey, field, regions, merging, error);
}

float mdl_regions_boundary_density(const MdlField *field, const MdlRegions *regions)
{
    enum { ROW_STEP = 13 };
    size_t width = field->width, changes = 0, pixels = 0;
#pragma omp parallel for reduction(+ : changes, pixels)
    for (int y = 0; y < field->height; y += ROW_STEP) {
        const uint32_t *row = regions->labels + y * width, *above = y ? row - width : row;
        for (size_t x = 1; x < width; x++)
            changes += (row[x] != row[x - 1]) + (row[x] != above[x]);
        pixels += width;
    }
    /* A boundary of any direction crosses 4 / pi axial pairs per unit of length, on average. */
    return (float)(G_PI_4 * (double)changes / (double)pixels);
}

gboolean mdl_regions_absorb(const MdlField *field, MdlRegions *regions, float lambda,
                            int least_area, GError **error)
{
    /* With every pixel at full weight, a region's weight is its area. */
    g_autofree uint8_t *full = MDL_NEW(uint8_t, field->pixels, error);
    if (!full)
        return FALSE;
#pragma omp parallel for simd
    for (size_t i = 0; i < field->pixels; i++)
        full[i] = field->weight[i] ? 255 : 0;
    MdlField counted = *field;
    counted.weight = full;

    g_auto(MdlSurvey) survey = {0};
    if (!survey_regions(&survey, &counted, regions, (MdlMerging){INFINITY, 0}, error))
        return FALSE;
    if (!mdl_graph_absorb(&survey.graph, (MdlMerging){lambda, 0}, (float)least_area - 0.5f))
        return mdl_out_of_memory(error);
    return mdl_survey_apply(&survey, field, regions, error);
}
