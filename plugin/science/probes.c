#include "science/probes.h"

#include <math.h>
#include <string.h>

/* The pitch is no power of two, which would put all planes in the same cache lines. */
enum { STRIP_SQUARES = 16, MOST_SQUARES = 16384, PITCH = MOST_SQUARES + STRIP_SQUARES };

/* A row of squares, judged together so that the choice does not depend on any one's noise. */
typedef struct {
    int first, count; /* among the residuals */
    int clipped;      /* squares' share of samples at either end of the range, in per cent */
    int moving;       /* squares whose residual is not zero */
} Strip;

typedef struct {
    const MdlSource *source;
    MdlProbes *probes;
    int cell;
    gboolean lateral;
    int square_width, square_height, strip_squares; /* a single line has squares of 4 x 1 cells */
    size_t width, columns, rows;                    /* the last two count strips */
    float *pixels;
    Strip *strips;
    int strip_count;
} Survey;

static void lay_out(Survey *survey)
{
    const MdlPicture *picture = survey->source->picture;
    gboolean line = picture->width == 1 || picture->height == 1;
    survey->width = line ? (size_t)picture->width * picture->height : (size_t)picture->width;
    survey->square_width = line ? 4 * survey->cell * survey->cell : 2 * survey->cell;
    survey->square_height = line ? 1 : 2 * survey->cell;
    size_t squares = survey->width / survey->square_width;
    survey->strip_squares =
        (int)MIN(squares, (size_t)MIN(STRIP_SQUARES, MDL_SPAN / survey->square_width));
    survey->columns = squares / MAX(survey->strip_squares, 1);
    survey->rows = line ? 1 : picture->height / survey->square_height;
}

static float sign_at(const Survey *survey, int x, int y)
{
    if (survey->lateral)
        return x < survey->square_width / 2 ? 1 : -1;
    if (survey->square_height == 1)
        return x < survey->square_width / 4 || x >= survey->square_width / 4 * 3 ? 1 : -1;
    return (x < survey->cell) == (y < survey->cell) ? 1 : -1;
}

typedef struct {
    double sums[MDL_MAX_CHANNELS];
    int clipped;
    gboolean hidden;
} Square;

static void add_square_row(const Survey *survey, const float *pixels, const uint8_t *coverage,
                           int y, Square *square)
{
    int channels = survey->source->picture->channels;
    float low = survey->source->low, high = survey->source->high, *step = survey->probes->step;
    for (int x = 0; x < survey->square_width; x++)
        square->hidden |= coverage[x] <= 1;
    for (int x = 0; x < survey->square_width && !square->hidden; x++) {
        const float *pixel = pixels + x * channels, *before = x ? pixel - channels : pixel;
        float sign = sign_at(survey, x, y);
        for (int c = 0; c < channels; c++) {
            float gap = fabsf(pixel[c] - before[c]);
            square->sums[c] += sign * pixel[c];
            square->clipped += (pixel[c] == low) | (pixel[c] == high);
            step[c] = gap > 0 && gap < step[c] ? gap : step[c];
        }
    }
}

static void read_strip(Survey *survey, size_t index)
{
    MdlVectors *residuals = &survey->probes->residuals;
    int channels = residuals->channels, length = survey->strip_squares * survey->square_width;
    size_t corner = index / survey->columns * survey->square_height * survey->width +
                    index % survey->columns * length;
    Square squares[STRIP_SQUARES] = {0};
    uint8_t coverage[MDL_SPAN];
    for (int y = 0; y < survey->square_height; y++) {
        mdl_source_read(survey->source, corner + y * survey->width, length, survey->pixels,
                        coverage);
        for (int i = 0, x = 0; x < length; i++, x += survey->square_width)
            add_square_row(survey, survey->pixels + x * channels, coverage + x, y, &squares[i]);
    }
    Strip strip = {.first = residuals->count};
    for (const Square *square = squares; square < squares + survey->strip_squares; square++) {
        if (square->hidden)
            continue;
        for (int c = 0; c < channels; c++)
            residuals->planes[c * PITCH + residuals->count] =
                (float)(square->sums[c] / (2 * survey->cell));
        residuals->count++;
        strip.count++;
        strip.clipped += square->clipped;
    }
    if (strip.count) {
        strip.clipped =
            100 * strip.clipped / (strip.count * channels * 4 * survey->cell * survey->cell);
        survey->strips[survey->strip_count++] = strip;
    }
}

/* The least gap between neighbours tells the step, whatever type the samples have. A few clean
 * colours must not pass for coarse rounding, and a field has no room for steps that are too fine.
 */
static void settle_steps(MdlProbes *probes, const MdlExtent *extent)
{
    const float fewest_steps = 4, most_steps = 8192, finest = 1e-30f;
    for (int c = 0; c < probes->residuals.channels; c++) {
        float range = extent->high[c] - extent->low[c];
        if (range > 0)
            probes->step[c] =
                MAX(CLAMP(probes->step[c], range / most_steps, range / fewest_steps), finest);
        for (int i = 0; i < probes->residuals.count; i++)
            probes->residuals.planes[c * PITCH + i] /= probes->step[c];
    }
}

static gboolean find_noise(Survey *survey)
{
    const MdlVectors *residuals = &survey->probes->residuals;
    int filled = 0, crossed = 0;
    for (Strip *strip = survey->strips; strip < survey->strips + survey->strip_count; strip++) {
        for (int i = strip->first; i < strip->first + strip->count; i++) {
            int c = 0;
            while (c < residuals->channels && fabsf(residuals->planes[c * PITCH + i]) < 0.05f)
                c++;
            strip->moving += c < residuals->channels;
        }
        if (4 * strip->moving > 3 * strip->count)
            filled += strip->count;
        else if (strip->moving)
            crossed += strip->count;
    }
    return filled > crossed;
}

/* Padding has no noise, and clipping hides some. Keeps the less clipped half of the rest. */
static void drop_quiet_strips(const Survey *survey)
{
    MdlVectors *residuals = &survey->probes->residuals;
    const Strip *end = survey->strips + survey->strip_count;
    int by_clipping[101] = {0}, total = 0, limit = 0;
    for (const Strip *strip = survey->strips; strip < end; strip++) {
        by_clipping[strip->clipped] += strip->moving ? strip->count : 0;
        total += strip->moving ? strip->count : 0;
    }
    for (int below = by_clipping[0]; 2 * below < total;)
        below += by_clipping[++limit];
    residuals->count = 0;
    for (const Strip *strip = survey->strips; strip < end; strip++) {
        if (!strip->moving || strip->clipped > limit)
            continue;
        for (int c = 0; c < residuals->channels; c++)
            memmove(residuals->planes + c * PITCH + residuals->count,
                    residuals->planes + c * PITCH + strip->first, strip->count * sizeof(float));
        residuals->count += strip->count;
    }
}

MdlProbes mdl_probes_take(const MdlSource *source, const MdlExtent *extent, MdlProbeShape shape)
{
    const uint64_t large_prime = 2654435761u;
    int channels = source->picture->channels;
    MdlProbes probes = {.residuals = {g_new(float, (size_t)channels *PITCH), channels, 0, PITCH}};
    for (int c = 0; c < channels; c++)
        probes.step[c] = (source->high - source->low) / 255;
    g_autofree float *pixels = g_new(float, (size_t)channels *MDL_SPAN);
    g_autofree Strip *strips = g_new(Strip, MOST_SQUARES);
    Survey survey = {source,        &probes,          shape.cell,
                     shape.lateral, .pixels = pixels, .strips = strips};
    lay_out(&survey);
    size_t total = survey.columns * survey.rows;
    for (size_t i = 0; i < total && probes.residuals.count < MOST_SQUARES; i++)
        read_strip(&survey, i * large_prime % total);
    settle_steps(&probes, extent);
    probes.noisy = find_noise(&survey);
    if (probes.noisy)
        drop_quiet_strips(&survey);
    return probes;
}
