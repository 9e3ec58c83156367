#include "backend/gl/card-field.h"

#include <string.h>

/* Pixels that follow each other both on the card and in the field. */
typedef struct {
    int plane, x, y, length;
} Run;

/* The run that starts at pixel `index` of the window's stacked planes. */
static Run run_at(MdlRect window, size_t index, size_t end)
{
    size_t row = index / window.width, column = index % window.width;
    return (Run){(int)(row / window.height), window.x + (int)column,
                 window.y + (int)(row % window.height),
                 (int)MIN(window.width - column, end - index)};
}

static size_t field_index(const MdlField *field, int plane, int x, int y)
{
    return plane * field->pixels + (size_t)y * field->width + x;
}

typedef struct {
    const MdlField *field;
    MdlRect window;
    const void *planes;
    size_t pixel_bytes;
} Source;

static void gather(void *part, size_t offset, size_t bytes, const void *data)
{
    const Source *source = data;
    size_t size = source->pixel_bytes, first = offset / size, end = first + bytes / size;
    for (size_t index = first; index < end;) {
        Run run = run_at(source->window, index, end);
        memcpy((char *)part + (index - first) * size,
               (const char *)source->planes +
                   field_index(source->field, run.plane, run.x, run.y) * size,
               run.length * size);
        index += run.length;
    }
}

gboolean mdl_card_field_upload(MdlGpu *gpu, MdlCardField *card, const MdlField *field,
                               MdlRect window, GError **error)
{
    card->width = window.width;
    card->height = window.height;
    card->channels = field->channels;
    card->resumed = FALSE;
    card->pixels = (size_t)window.width * window.height;
    MdlGlTransfer samples = {&card->planes, 0, mdl_card_field_sample_bytes(card), gather,
                             &(Source){field, window, field->samples, sizeof *field->samples}};
    MdlGlTransfer weight_and_toll = {&card->planes, samples.bytes, 2 * card->pixels, gather,
                                     &(Source){field, window, field->weight, 1}};
    return mdl_gl_buffer_reserve(gpu, &card->planes, samples.bytes + weight_and_toll.bytes,
                                 error) &&
           mdl_gl_upload(gpu, &samples, error) && mdl_gl_upload(gpu, &weight_and_toll, error);
}

static size_t relaxed_bytes(const MdlCardField *card)
{
    size_t planes = (card->channels + card->lanes - 1) / card->lanes;
    return planes * card->pixels * card->lanes * sizeof(float);
}

static void gather_lanes(void *part, size_t offset, size_t bytes, const void *data)
{
    const Source *source = data;
    const float *planes = source->planes;
    int lanes = (int)(source->pixel_bytes / sizeof(float));
    float *to = part;
    for (size_t index = offset / source->pixel_bytes, end = index + bytes / source->pixel_bytes;
         index < end;) {
        Run run = run_at(source->window, index, end);
        for (int x = run.x; x < run.x + run.length; x++)
            for (int c = run.plane * lanes; c < (run.plane + 1) * lanes; c++)
                *to++ = c < source->field->channels
                            ? planes[field_index(source->field, c, x, run.y)]
                            : 0;
        index += run.length;
    }
}

gboolean mdl_card_field_resume(MdlGpu *gpu, MdlCardField *card, const MdlField *field,
                               MdlRect window, const float *start, GError **error)
{
    MdlGlTransfer values = {&card->relaxed, 0, relaxed_bytes(card),
                            card->lanes == 1 ? gather : gather_lanes,
                            &(Source){field, window, start, card->lanes * sizeof(float)}};
    card->resumed = TRUE;
    return mdl_gl_buffer_reserve(gpu, &card->relaxed, values.bytes, error) &&
           mdl_gl_upload(gpu, &values, error);
}

typedef struct {
    const MdlField *field;
    MdlTile tile;
    int lanes;
    float *relaxed;
} Destination;

static void store_run(const Destination *destination, Run run, const float *values)
{
    MdlRect core = destination->tile.core;
    int left = MAX(run.x, core.x), length = MIN(run.x + run.length, core.x + core.width) - left;
    if (run.y < core.y || run.y >= core.y + core.height || length <= 0)
        return;
    int lanes = destination->lanes, first_channel = run.plane * lanes;
    values += (size_t)(left - run.x) * lanes;
    for (int lane = 0; lane < MIN(lanes, destination->field->channels - first_channel); lane++) {
        float *to = destination->relaxed +
                    field_index(destination->field, first_channel + lane, left, run.y);
        if (lanes == 1)
            memcpy(to, values, length * sizeof *to);
        else
            for (int x = 0; x < length; x++)
                to[x] = values[x * lanes + lane];
    }
}

static void scatter(void *part, size_t offset, size_t bytes, const void *data)
{
    const Destination *destination = data;
    size_t size = destination->lanes * sizeof(float);
    size_t first = offset / size, end = first + bytes / size;
    for (size_t index = first; index < end;) {
        Run run = run_at(destination->tile.window, index, end);
        store_run(destination, run, (const float *)part + (index - first) * destination->lanes);
        index += run.length;
    }
}

gboolean mdl_card_field_download(MdlGpu *gpu, const MdlCardField *card, const MdlField *field,
                                 MdlTile tile, float *relaxed, GError **error)
{
    MdlGlTransfer transfer = {&card->relaxed, 0, relaxed_bytes(card), scatter,
                              &(Destination){field, tile, card->lanes, relaxed}};
    return mdl_gl_download(gpu, &transfer, error);
}
