#include "bridge/reduced.h"

#include "base/memory.h"
#include "bridge/sampler.h"

#include <math.h>

/* The pixels of a colour picture that two cores partition and show within 100 ms, in any mode. */
#define MOST_PIXELS 36000.0

static MdlGrid grid_of(const MdlSnapshot *source)
{
    int width = source->area.width, height = source->area.height;
    double most = MOST_PIXELS * 8 / (MAX(source->picture->channels, 3) + 5);
    /* The second term is for a strip that is one cell high. */
    int factor = (int)ceil(MAX(sqrt((double)width * height / most), MAX(width, height) / most));
    return (MdlGrid){0, 0, factor, (width - 1) / factor + 1, (height - 1) / factor + 1};
}

int mdl_reduced_factor(const MdlSnapshot *source)
{
    return (int)grid_of(source).step;
}

static void store_row(int row, float *cells, void *data)
{
    const MdlMember *member = data;
    const MdlPicture *picture = member->picture;
    size_t pixel = (size_t)row * picture->width;
    for (int x = 0; x < picture->width; x++, pixel++, cells += picture->channels + 1) {
        mdl_samples_from_floats(cells, picture->channels, picture->type,
                                mdl_samples_at(picture, pixel));
        if (member->alpha) {
            float alpha = MIN(cells[picture->channels], 1);
            mdl_samples_from_floats(&alpha, 1, picture->type, mdl_samples_at(member->alpha, pixel));
            picture->coverage[pixel] = (uint8_t)ceilf(alpha * 255);
        }
    }
}

static MdlMember *reduce_member(const MdlMember *whole, MdlGrid grid, GError **error)
{
    GeglRectangle area = {0, 0, grid.width, grid.height};
    MdlSampleType type = whole->picture->type;
    g_autoptr(MdlMember) member = g_new(MdlMember, 1);
    *member = (MdlMember){.name = g_strdup(whole->name),
                          .area = area,
                          .held = area,
                          .has_alpha = whole->has_alpha,
                          .encoding = whole->encoding};
    member->picture =
        mdl_picture_new(grid.width, grid.height, whole->picture->channels, type, error);
    if (!member->picture)
        return NULL;
    member->picture->space = mdl_encoding_color_space(&member->encoding);
    if (whole->picture->coverage) {
        member->alpha = mdl_picture_new(grid.width, grid.height, 1, type, error);
        member->picture->coverage = MDL_NEW(uint8_t, (size_t)grid.width * grid.height, error);
        if (!member->alpha || !member->picture->coverage)
            return NULL;
    }
    return mdl_sample_grid(whole, NULL, grid, G_MAXINT, store_row, member, error)
               ? g_steal_pointer(&member)
               : NULL;
}

MdlSnapshot *mdl_reduced_snapshot(const MdlSnapshot *source, GError **error)
{
    g_autoptr(GPtrArray) members = g_ptr_array_new_with_free_func((GDestroyNotify)mdl_member_free);
    for (int m = 0; m < source->count; m++) {
        MdlMember *member = reduce_member(source->members[m], grid_of(source), error);
        if (!member)
            return NULL;
        g_ptr_array_add(members, member);
    }
    return mdl_snapshot_new(members, error);
}

static GBytes *reduce_detail(const MdlSnapshot *source, const uint8_t *whole)
{
    MdlGrid grid = grid_of(source);
    size_t factor = (size_t)grid.step, width = grid.width, total = width * grid.height;
    uint8_t *detail = g_new(uint8_t, total);
    for (size_t cell = 0; cell < total; cell++)
        detail[cell] = whole[(cell / width * source->area.width + cell % width) * factor];
    return g_bytes_new_take(detail, total);
}

MdlSettings mdl_reduced_settings(const MdlSnapshot *source, const MdlSettings *settings)
{
    MdlSettings reduced = {.params = mdl_params_copy(&settings->params)};
    if (settings->detail)
        reduced.detail = reduce_detail(source, g_bytes_get_data(settings->detail, NULL));
    double factor = grid_of(source).step;
    MdlParams *params = &reduced.params;
    params->quality = MDL_QUALITY_FAST;
    params->backend = MDL_BACKEND_CPU;
    params->method = MDL_METHOD_FULL;
    params->lambda /= factor;
    params->noise /= factor;
    params->min_area = (int)ceil(params->min_area / (factor * factor));
    params->min_width = (int)lround(params->min_width / factor);
    return reduced;
}
