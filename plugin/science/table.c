#include "science/table.h"

#include "base/memory.h"
#include "base/rules.h"
#include "base/simd.h"
#include "engine/means.h"

#include <string.h>

typedef struct {
    uint64_t sum_x, sum_y;
    uint32_t area, axial, diagonal; /* the last two count neighbours in other regions */
    int left, top, right, bottom;
} Shape;

/* Three rows of labels, each with an MDL_OUTSIDE pixel at both ends. */
typedef struct {
    uint32_t *above, *row, *below;
} Window;

MDL_INLINE void add_run(Shape *shape, Window window, int start, int end, int y)
{
    uint32_t label = window.row[start], axial = 2, diagonal = 0, length = end - start;
    for (int x = start; x < end; x++) {
        axial += (window.above[x] != label) + (window.below[x] != label);
        diagonal += (window.above[x - 1] != label) + (window.above[x + 1] != label) +
                    (window.below[x - 1] != label) + (window.below[x + 1] != label);
    }
    if (!shape->area)
        *shape = (Shape){.left = start, .top = y};
    shape->left = MIN(shape->left, start);
    shape->right = MAX(shape->right, end);
    shape->bottom = y + 1;
    shape->area += length;
    shape->sum_x += (uint64_t)length * (start + end - 1) / 2;
    shape->sum_y += (uint64_t)length * y;
    shape->axial += axial;
    shape->diagonal += diagonal;
}

MDL_VECTORIZED
static void add_row(Shape *shapes, Window window, int width, int y)
{
    for (int start = 0, end = 0; start < width; start = end) {
        while (end < width && window.row[end] == window.row[start])
            end++;
        if (window.row[start] != MDL_OUTSIDE)
            add_run(&shapes[window.row[start]], window, start, end, y);
    }
}

static Shape *measure_shapes(const MdlPartition *partition, GError **error)
{
    size_t width = partition->width, pitch = width + 2, row_bytes = width * sizeof(uint32_t);
    g_autofree uint32_t *rows = MDL_NEW(uint32_t, 3 * pitch, error);
    Shape *shapes = MDL_NEW(Shape, (size_t)partition->count + 1, error);
    if (!shapes)
        return NULL;
    memset(shapes, 0, ((size_t)partition->count + 1) * sizeof *shapes);
    memset(rows, 0, 3 * pitch * sizeof *rows);
    Window window = {rows + 1, rows + pitch + 1, rows + 2 * pitch + 1};
    memcpy(window.below, partition->labels, row_bytes);
    for (int y = 0; y < partition->height; y++) {
        window = (Window){window.row, window.below, window.above};
        if (y + 1 < partition->height)
            memcpy(window.below, partition->labels + (y + 1) * width, row_bytes);
        else
            memset(window.below, 0, row_bytes);
        add_row(shapes, window, partition->width, y);
    }
    return shapes;
}

/* The heading starts with a word of ours, so a spreadsheet cannot take it for a formula. One that
 * splits at semicolons, tabs or line breaks despite the quotes could, so those are replaced. */
static void append_mean_heading(GString *text, const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_string_append(text, ",\"mean ");
    for (const char *letter = valid; *letter; letter++) {
        if (*letter == '"')
            g_string_append_c(text, '"');
        g_string_append_c(text, g_ascii_iscntrl(*letter) || *letter == ';' ? ' ' : *letter);
    }
    g_string_append_c(text, '"');
}

static void append_header(GString *text, const MdlPartition *partition, const MdlDocument *document)
{
    static const char *const rgb[] = {"red", "green", "blue"};
    int channels = partition->channels;
    g_string_append(text, "label,area,centroid_x,centroid_y,left,top,width,height,boundary");
    for (int c = 0; c < channels; c++) {
        g_autofree char *number = g_strdup_printf("channel %d", c + 1);
        append_mean_heading(text, document->channel_names ? document->channel_names[c]
                                  : channels == 3         ? rgb[c]
                                  : channels == 1         ? "grey"
                                                          : number);
    }
    g_string_append(text, partition->ink_count ? ",ink\n" : "\n");
}

static void append_number(GString *text, const char *format, double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_c(text, ',');
    g_string_append(text, g_ascii_formatd(digits, sizeof digits, format, value));
}

static void append_shape(GString *text, uint32_t label, const Shape *shape)
{
    g_string_append_printf(text, "%u,%u", label, shape->area);
    append_number(text, "%.2f", (double)shape->sum_x / shape->area);
    append_number(text, "%.2f", (double)shape->sum_y / shape->area);
    g_string_append_printf(text, ",%d,%d,%d,%d", shape->left, shape->top,
                           shape->right - shape->left, shape->bottom - shape->top);
    append_number(text, "%.2f",
                  (double)shape->axial * RULE_AXIAL + (double)shape->diagonal * RULE_DIAGONAL);
}

char *mdl_table_csv(const MdlPicture *picture, const MdlPartition *partition,
                    const MdlDocument *document, GError **error)
{
    MdlSource source = mdl_source_open(picture);
    g_autofree float *means = mdl_region_means(&source, partition->labels, partition->count, error);
    g_autofree Shape *shapes = means ? measure_shapes(partition, error) : NULL;
    if (!shapes)
        return NULL;
    GString *text = g_string_new(NULL);
    append_header(text, partition, document);
    for (uint32_t label = 1; label <= partition->count; label++) {
        append_shape(text, label, &shapes[label]);
        for (int c = 0; c < partition->channels; c++)
            append_number(text, "%.7g", means[(size_t)label * partition->channels + c]);
        if (partition->ink_count)
            g_string_append_printf(text, ",%d", partition->ink_of[label] + 1);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}
