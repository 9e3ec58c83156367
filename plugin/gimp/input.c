#include "gimp/input.h"

#include "base/memory.h"
#include "gimp/failure.h"

#include <glib/gi18n.h>
#include <omp.h>

/* Leaves `area` as it is if nothing is selected. Returns FALSE if none of it is. */
static gboolean crop_to_selection(GimpImage *image, GeglRectangle *area)
{
    gboolean has_selection = FALSE;
    int left = 0, top = 0, right = 0, bottom = 0;
    gimp_selection_bounds(image, &has_selection, &left, &top, &right, &bottom);
    return !has_selection || gegl_rectangle_intersect(
                                 area, area, GEGL_RECTANGLE(left, top, right - left, bottom - top));
}

static gboolean add_drawable(MdlInput *input, int index, GError **error)
{
    GimpItem *item = GIMP_ITEM(input->drawables[index]);
    if (gimp_item_get_image(item) != input->image)
        return mdl_refuse(error, _("The drawable belongs to another image"));
    if (!mdl_shown_open(input->drawables[index], &input->shown[index], error))
        return FALSE;
    /* A filter such as a drop shadow makes the layer larger. */
    GeglRectangle area = mdl_drawable_bounds(input->shown[index].drawable);
    if (!crop_to_selection(input->image, &area)) {
        g_autofree char *name = gimp_item_get_name(item);
        return mdl_refuse(error, _("The selection does not touch the layer '%s'"), name);
    }
    gegl_rectangle_bounding_box(&input->area, &input->area, &area);
    input->channels += gimp_drawable_is_gray(input->drawables[index]) ? 1 : 3;
    return TRUE;
}

/* OpenMP ends the process if a thread gets no stack, so the threads start before the picture takes
 * the memory. */
static gboolean start_threads(GError **error)
{
    const size_t usual_stack = (size_t)8 << 20;
    void *room = mdl_alloc(omp_get_max_threads(), usual_stack, error);
    if (!room)
        return FALSE;
    g_free(room);
#pragma omp parallel
    {
#pragma omp barrier
    }
    return TRUE;
}

MdlInput *mdl_input_open(GimpImage *image, GimpDrawable **drawables, GError **error)
{
    if (!drawables || !drawables[0]) {
        mdl_refuse(error, _("Select a layer or a channel"));
        return NULL;
    }
    if (!start_threads(error))
        return NULL;
    int count = (int)gimp_core_object_array_get_length((GObject **)drawables);
    g_autoptr(MdlInput) input = g_new(MdlInput, 1);
    *input = (MdlInput){image, drawables, count, .shown = g_new0(MdlShown, count)};
    for (int i = 0; i < count; i++)
        if (!add_drawable(input, i, error))
            return NULL;
    if (!mdl_picture_check_size(input->area.width, input->area.height, input->channels, error))
        return NULL;
    return g_steal_pointer(&input);
}

void mdl_input_free(MdlInput *input)
{
    if (!input)
        return;
    for (int i = 0; i < input->count; i++)
        mdl_shown_clear(&input->shown[i]);
    g_free(input->shown);
    g_free(input);
}

MdlSnapshot *mdl_input_read(const MdlInput *input, MdlProgress progress, GError **error)
{
    GimpSelection *selection =
        gimp_selection_is_empty(input->image) ? NULL : gimp_image_get_selection(input->image);
    g_autoptr(GPtrArray) members = g_ptr_array_new_with_free_func((GDestroyNotify)mdl_member_free);
    for (int i = 0; i < input->count; i++) {
        MdlMember *member = mdl_shown_read(&input->shown[i], selection, input->area,
                                           mdl_progress_step(progress, i, input->count), error);
        if (!member)
            return NULL;
        member->name = gimp_item_get_name(GIMP_ITEM(input->drawables[i]));
        g_ptr_array_add(members, member);
    }
    return mdl_snapshot_new(members, error);
}
