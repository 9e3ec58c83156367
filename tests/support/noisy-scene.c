#include "support/noisy-scene.h"

#include "support/scenes.h"

#include <math.h>

typedef struct {
    double x, y, color[MDL_MAX_CHANNELS], slope[MDL_MAX_CHANNELS][2];
} Cell;

static double gaussian(GRand *random)
{
    double radius = sqrt(-2 * log(1 - g_rand_double(random)));
    return radius * cos(2 * G_PI * g_rand_double(random));
}

static Cell *new_cells(GRand *random, NoisySpec spec)
{
    Cell *cells = g_new0(Cell, spec.cells);
    for (Cell *cell = cells; cell < cells + spec.cells; cell++) {
        cell->x = g_rand_double(random) * spec.width;
        cell->y = g_rand_double(random) * spec.height;
        for (int c = 0; c < spec.channels; c++) {
            cell->color[c] = 128 + round(spec.contrast * g_rand_double_range(random, -1, 1));
            for (int axis = 0; axis < 2; axis++)
                cell->slope[c][axis] = spec.slope * g_rand_double_range(random, -1, 1);
        }
    }
    return cells;
}

static const Cell *nearest_cell(const Cell *cells, int count, int x, int y)
{
    const Cell *nearest = cells;
    for (const Cell *cell = cells; cell < cells + count; cell++)
        if (hypot(x - cell->x, y - cell->y) < hypot(x - nearest->x, y - nearest->y))
            nearest = cell;
    return nearest;
}

NoisyScene noisy_scene_new(NoisySpec spec)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(spec.seed);
    g_autofree Cell *cells = new_cells(random, spec);
    NoisyScene scene = {
        mdl_picture_new(spec.width, spec.height, spec.channels, MDL_SAMPLE_FLOAT, NULL),
        mdl_picture_new(spec.width, spec.height, spec.channels, MDL_SAMPLE_FLOAT, NULL)};
    float *truth = scene.truth->samples, *noisy = scene.picture->samples;
    for (int i = 0; i < spec.width * spec.height; i++) {
        int x = i % spec.width, y = i / spec.width;
        const Cell *cell = nearest_cell(cells, spec.cells, x, y);
        double shared = spec.shared * gaussian(random);
        for (int c = 0; c < spec.channels; c++) {
            double value = cell->color[c] + cell->slope[c][0] * (x - cell->x) +
                           cell->slope[c][1] * (y - cell->y);
            *truth++ = (float)(value / 255);
            *noisy++ = (float)((value + shared + spec.own * gaussian(random)) / 255);
        }
    }
    return scene;
}

void noisy_scene_clear(NoisyScene *scene)
{
    g_clear_pointer(&scene->truth, mdl_picture_free);
    g_clear_pointer(&scene->picture, mdl_picture_free);
}

double noisy_scene_psnr(const MdlPicture *truth, const MdlPartition *partition)
{
    g_autoptr(MdlPicture) painted = scene_paint(partition, MDL_SAMPLE_FLOAT);
    double sum = 0, count = 0;
    for (size_t i = 0; i < (size_t)truth->width * truth->height; i++) {
        float right[MDL_MAX_CHANNELS], found[MDL_MAX_CHANNELS];
        mdl_picture_read(truth, i, 1, right);
        mdl_picture_read(painted, i, 1, found);
        for (int c = 0; c < truth->channels && partition->labels[i]; c++, count++)
            sum += pow(right[c] - found[c], 2);
    }
    return -10 * log10(sum / MAX(count, 1) + 1e-20);
}
