#include "outline/svg.h"

#include "base/memory.h"
#include "outline/gradient.h"
#include "outline/markup.h"
#include "outline/path-data.h"
#include "outline/stack.h"

#include <stdlib.h>
#include <string.h>

/* Regions are written in batches, which threads share. Readers limit the number of elements, so in
 * a picture of very many regions, those of one colour in a batch share a path. */
enum { BATCH = 64, MOST_SEPARATE_PATHS = 200000 };

typedef struct {
    const MdlDrawing *drawing;
    MdlStack stack;  /* without `covered` if the shapes abut */
    uint32_t *order; /* the labels to paint */
    uint32_t count;
    gboolean backdrop; /* the first is painted as the whole picture */
} Plan;

static int compare_fills(const void *a, const void *b)
{
    const MdlFill *first = *(const MdlFill *const *)a, *second = *(const MdlFill *const *)b;
    if (first->area != second->area)
        return first->area > second->area ? -1 : 1;
    return first < second ? -1 : first > second;
}

static int opacity_of(const MdlOutlines *outlines, uint32_t label)
{
    return outlines->opacity ? outlines->opacity[label] : 255;
}

/* The background comes first. Stacked colours then go from the most used to the least, so that
 * details lie on top; abutting ones keep the inks' order. */
static gboolean order_regions(Plan *plan, MdlSvgStyle style, uint32_t *ranks, GError **error)
{
    const MdlDrawing *drawing = plan->drawing;
    const MdlFills *fills = drawing->fills;
    g_autofree const MdlFill **sorted = MDL_NEW(const MdlFill *, fills->count, error);
    if (!sorted)
        return FALSE;
    size_t count = 0;
    if (fills->background != MDL_NO_FILL && !drawing->drop_background)
        sorted[count++] = &fills->fills[fills->background];
    size_t fixed = count;
    for (uint32_t i = 0; i < fills->count; i++)
        if (i != fills->background)
            sorted[count++] = &fills->fills[i];
    if (style == MDL_SVG_STACKED)
        qsort(sorted + fixed, count - fixed, sizeof *sorted, compare_fills);
    memset(ranks, 0, (drawing->partition->count + 1) * sizeof *ranks);
    uint32_t solid = 0;
    for (size_t i = 0; i < count; i++) {
        for (uint32_t k = 0; k < sorted[i]->label_count; k++) {
            uint32_t label = plan->order[plan->count++] = sorted[i]->labels[k];
            if (opacity_of(drawing->outlines, label) == 255)
                ranks[label] = ++solid;
        }
    }
    plan->backdrop = style == MDL_SVG_STACKED && solid == drawing->partition->count &&
                     drawing->outlines->first_loop[MDL_OUTSIDE + 1] == 0;
    return TRUE;
}

static void append_shape(GString *svg, const Plan *plan, uint32_t index)
{
    const MdlOutlines *outlines = plan->drawing->outlines;
    MdlPathData path;
    MdlPen pen = mdl_path_data_pen(&path, svg);
    if (plan->backdrop && index == 0)
        g_string_append_printf(svg, "M0 0h%dv%dH0z", outlines->width, outlines->height);
    else if (plan->stack.covered)
        mdl_stack_draw_region(&plan->stack, plan->order[index], &pen);
    else
        mdl_outlines_draw_region(outlines, plan->order[index], &pen);
}

static uint32_t fill_at(const Plan *plan, uint32_t index)
{
    return index < plan->count ? plan->drawing->fills->fill_of[plan->order[index]] : MDL_NO_FILL;
}

/* Returns the index after the last region that it took in. */
static uint32_t append_region(GString *svg, const Plan *plan, uint32_t index, uint32_t end)
{
    const MdlDrawing *drawing = plan->drawing;
    uint32_t label = plan->order[index], next = index + 1;
    gboolean plain = !drawing->partition->ramps;
    if (plan->backdrop && plain && index > 0 && fill_at(plan, index) == fill_at(plan, 0))
        return next;
    int opacity = opacity_of(drawing->outlines, label);
    MdlGradients gradients = {0, 0};
    if (!plain) /* A cutter would cut an overlay's outline a second time. */
        gradients =
            mdl_gradients_append(svg, drawing->picture, drawing->partition, drawing->outlines,
                                 label, plan->stack.covered && opacity == 255 ? 2 : 1);
    while (plain && plan->count > MOST_SEPARATE_PATHS && next < end &&
           fill_at(plan, next) == fill_at(plan, index) &&
           opacity_of(drawing->outlines, plan->order[next]) == opacity)
        next++;
    for (int layer = 0; layer < MAX(gradients.count, 1); layer++) {
        g_string_append(svg, "<path");
        if (gradients.count)
            g_string_append_printf(svg, " fill=\"url(#g%u-%d)\"", label, layer);
        if (layer || opacity < 255)
            mdl_markup_number(svg, "fill-opacity",
                              layer ? gradients.overlay_opacity : opacity / 255.);
        g_string_append(svg, " d=\"");
        for (uint32_t i = index; i < next; i++)
            append_shape(svg, plan, i);
        g_string_append(svg, "\"/>\n");
    }
    return next;
}

static GString *write_batch(const Plan *plan, uint32_t index)
{
    GString *svg = g_string_new(NULL);
    for (uint32_t end = MIN(index + BATCH, plan->count); index < end;) {
        uint32_t fill = fill_at(plan, index);
        if (index == 0 || fill != fill_at(plan, index - 1))
            g_string_append_printf(svg, "<g id=\"%s-%u\" fill=\"%s\">\n",
                                   plan->drawing->partition->ink_count ? "ink" : "color", fill + 1,
                                   plan->drawing->fills->fills[fill].name);
        index = append_region(svg, plan, index, end);
        if (fill != fill_at(plan, index))
            g_string_append(svg, "</g>\n");
    }
    return svg;
}

char *mdl_svg_regions(const MdlDrawing *drawing, MdlSvgStyle style, GError **error)
{
    const MdlPartition *partition = drawing->partition;
    g_autofree uint32_t *order = MDL_NEW(uint32_t, partition->count, error);
    g_autofree uint32_t *ranks = MDL_NEW(uint32_t, (size_t)partition->count + 1, error);
    g_autofree GString **batches = MDL_NEW(GString *, partition->count / BATCH + 1, error);
    g_auto(MdlStack) stack = {
        drawing->outlines, drawing->outlines->shown ? drawing->outlines->shown : partition->labels,
        ranks, NULL};
    Plan plan = {.drawing = drawing, .order = order};
    if (!batches || !order_regions(&plan, style, ranks, error) ||
        (style == MDL_SVG_STACKED && !mdl_stack_find_covered(&stack, error)))
        return NULL;
    plan.stack = stack;
    uint32_t batch_count = (plan.count + BATCH - 1) / BATCH;
#pragma omp parallel for schedule(dynamic)
    for (uint32_t i = 0; i < batch_count; i++)
        batches[i] = write_batch(&plan, i * BATCH);
    GString *svg = mdl_markup_begin(drawing->document, partition->width, partition->height);
    for (uint32_t i = 0; i < batch_count; i++) {
        g_string_append_len(svg, batches[i]->str, (gssize)batches[i]->len);
        g_string_free(batches[i], TRUE);
    }
    return mdl_markup_end(svg);
}
