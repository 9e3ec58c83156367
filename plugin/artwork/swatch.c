#include "artwork/swatch.h"

#include <string.h>

enum { PITCH = MDL_SWATCH_PITCH, MARGIN = MDL_SWATCH_MARGIN, BLEED_STEPS = 5 };

/* Returns whether any pixel of the row is transparent. */
MDL_INLINE gboolean load_row(MdlSwatch *swatch, const MdlField *field, int row)
{
    MdlRect rect = swatch->rect;
    int y = CLAMP(rect.y + row, 0, field->height - 1), origin = mdl_swatch_cell(0, row);
    int start = MAX(-MARGIN, -rect.x), end = MIN(rect.width + MARGIN, field->width - rect.x);
    size_t first = (size_t)y * field->width + rect.x;
    for (int c = 0; c < field->channels; c++) {
        const uint16_t *samples = field->samples + c * field->pixels + first;
        float *levels = swatch->color[c] + origin;
        for (int x = start; x < end; x++)
            levels[x] = (float)samples[x] * (MDL_LEVELS / 65535);
        for (int x = -MARGIN; x < start; x++)
            levels[x] = levels[start];
        for (int x = end; x < rect.width + MARGIN; x++)
            levels[x] = levels[end - 1];
    }
    const uint8_t *weight = field->weight + first;
    float unit = y == rect.y + row ? MDL_WEIGHT_UNIT : 0;
    memset(swatch->weight + origin - MARGIN, 0, PITCH * sizeof(float));
    for (int x = start; x < end; x++)
        swatch->weight[origin + x] = (float)weight[x] * unit;
    return memchr(weight + start, 0, end - start) != NULL;
}

static void bleed(MdlSwatch *swatch)
{
    static const int sides[] = {-1, 1, -PITCH, PITCH};
    int cells = (swatch->rect.height + 2 * MARGIN) * PITCH;
    uint8_t padded[MDL_SWATCH_CELLS + 2 * PITCH] = {0}, *filled_at = padded + PITCH;
    for (int cell = 0; cell < cells; cell++)
        filled_at[cell] = swatch->weight[cell] > 0;
    for (int step = 1; step <= BLEED_STEPS && memchr(filled_at, step, cells); step++) {
        for (int cell = 0; cell < cells; cell++) {
            for (int side = 0; side < 4 && !filled_at[cell]; side++) {
                if (filled_at[cell + sides[side]] != step)
                    continue;
                filled_at[cell] = (uint8_t)(step + 1);
                for (int c = 0; c < 3; c++)
                    swatch->color[c][cell] = swatch->color[c][cell + sides[side]];
            }
        }
    }
}

MDL_VECTORIZED
void mdl_swatch_load(MdlSwatch *swatch, const MdlField *field, MdlRect rect)
{
    swatch->rect = rect;
    gboolean hidden = FALSE;
    for (int row = -MARGIN; row < rect.height + MARGIN; row++)
        hidden |= load_row(swatch, field, row);
    if (hidden)
        bleed(swatch);
}

MDL_VECTORIZED
void mdl_swatch_blur(const MdlSwatch *swatch, float *plane, int passes)
{
    int columns = swatch->rect.width + 2 * MARGIN, rows = swatch->rect.height + 2 * MARGIN;
    MdlPlane across = {0};
    for (int pass = 0; pass < passes; pass++) {
        for (ptrdiff_t first = 0; first < (ptrdiff_t)rows * PITCH; first += PITCH) {
            const float *row = plane + first;
            across[first] = 4 * row[0];
            across[first + columns - 1] = 4 * row[columns - 1];
            for (int x = 1; x < columns - 1; x++)
                across[first + x] = row[x - 1] + 2 * row[x] + row[x + 1];
        }
        for (ptrdiff_t y = 0; y < rows; y++) {
            const float *row = across + y * PITCH, *above = y ? row - PITCH : row;
            const float *below = y < rows - 1 ? row + PITCH : row;
            for (int x = 0; x < columns; x++)
                plane[y * PITCH + x] = (above[x] + 2 * row[x] + below[x]) * (1.0f / 16);
        }
    }
}
