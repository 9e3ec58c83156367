/* The solver in compute shaders, against the oracles and against the CPU's. */
#include "backend/cpu.h"
#include "backend/device.h"
#include "base/error.h"
#include "base/rules.h"
#include "engine/schedule.h"
#include "faulty-driver.h"
#include "layout.h"
#include "support/oracles.h"
#include "support/scenes.h"

#include <math.h>

#define LAMBDA 0.05f

static MdlBackend *gpu, *cpu;

typedef struct {
    int width, height, channels;
    gboolean uneven; /* has holes, weights and tolls */
} Shape;

/* Either side of blocks, patches and spans of ranks; lines; and several batches of sums. */
static const Shape shapes[] = {
    {1, 1, 3, FALSE},   {300, 1, 3, FALSE}, {1, 70, 3, TRUE},  {16, 16, 3, FALSE},
    {32, 32, 3, TRUE},  {33, 17, 3, TRUE},  {67, 50, 3, TRUE}, {41, 35, MDL_MAX_CHANNELS, TRUE},
    {35, 34, 3, FALSE},
};

static MdlField *new_field(GRand *random, Shape shape)
{
    g_autoptr(MdlPicture) picture = scene_cells(random, shape.width, shape.height, shape.channels,
                                                1 + shape.width * shape.height / 150, 0.15);
    if (shape.uneven)
        scene_add_coverage(random, picture);
    MdlField *field = scene_field(picture);
    for (size_t i = 0; shape.uneven && i < field->pixels; i++)
        field->toll[i] = field->weight[i] ? g_rand_int_range(random, 60, 256) : 0;
    return field;
}

/* Labels at random, with the colours of random pixels. */
static MdlRegions new_regions(GRand *random, const MdlField *field, uint32_t count)
{
    int stride = field->channels + 1;
    MdlRegions regions = {g_new(uint32_t, field->pixels), count,
                          g_new0(float, (size_t)(count + 1) * stride), NULL};
    for (size_t i = 0; i < field->pixels; i++)
        regions.labels[i] = field->weight[i] ? g_rand_int_range(random, 1, (int)count + 1) : 0;
    for (size_t label = 1; label <= count; label++) {
        size_t pixel = g_rand_int_range(random, 0, (int)field->pixels);
        for (int c = 0; c < field->channels; c++)
            regions.colors[label * stride + c] =
                (float)field->samples[c * field->pixels + pixel] * MDL_SAMPLE_UNIT;
    }
    return regions;
}

typedef enum { MERGE, NUDGE, CUT } Step;

static MdlRegions after_step(MdlBackend *backend, const MdlField *field, const MdlRegions *start,
                             Step step, MdlMove move)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MdlSolver) solver = mdl_solver_new(backend, field, &error);
    g_assert_no_error(error);
    MdlRegions regions = {
        g_memdup2(start->labels, field->pixels * sizeof(uint32_t)), start->count,
        g_memdup2(start->colors, sizeof(float) * (start->count + 1) * (field->channels + 1)), NULL};
    gboolean done =
        solver->load(solver, &regions, &error) &&
        (step == MERGE ? solver->merge(solver, (MdlMerging){move.lambda, 0}, &error)
                       : (step == CUT ? solver->cut : solver->nudge)(solver, move, &error)) &&
        solver->take(solver, &regions, &error);
    g_assert_no_error(error);
    g_assert_true(done);
    return regions;
}

static void assert_same_labels(const MdlField *field, const uint32_t *a, const uint32_t *b)
{
    g_assert_cmpmem(a, field->pixels * sizeof *a, b, field->pixels * sizeof *b);
}

static void assert_pieces_of(const MdlField *field, const MdlRegions *regions,
                             const uint32_t *labels)
{
    uint32_t count = 0;
    g_autofree uint32_t *pieces = oracle_components(labels, field->width, field->height, &count);
    g_assert_cmpuint(regions->count, ==, count);
    assert_same_labels(field, regions->labels, pieces);
}

/* Connected, numbered in raster order, and coloured with their means and weights. */
static void assert_tidy(const MdlField *field, const MdlRegions *regions)
{
    assert_pieces_of(field, regions, regions->labels);
    size_t stride = field->channels + 1;
    g_autofree double *sums = g_new0(double, (regions->count + 1) * stride);
    for (size_t i = 0; i < field->pixels; i++) {
        g_assert_cmpint(regions->labels[i] == 0, ==, field->weight[i] == 0);
        for (size_t c = 0; c < stride; c++)
            sums[regions->labels[i] * stride + c] +=
                field->weight[i] / 255.0 *
                (c + 1 < stride ? field->samples[c * field->pixels + i] / 65535.0 : 1);
    }
    for (size_t i = stride; i < (regions->count + 1) * stride; i++) {
        double weight = sums[i - i % stride + field->channels];
        double expected = i % stride + 1 < stride ? sums[i] / weight : weight;
        g_assert_cmpfloat_with_epsilon(regions->colors[i], expected, 1e-5 * MAX(expected, 1));
    }
}

static double energy_of(const MdlField *field, const MdlRegions *regions)
{
    return oracle_energy(field, regions->labels, regions->colors, LAMBDA);
}

/* No two neighbours are worth merging. */
static void assert_settled(const MdlField *field, const MdlRegions *regions)
{
    double energy = oracle_energy(field, regions->labels, NULL, LAMBDA);
    g_autofree uint32_t *joined = g_new(uint32_t, field->pixels);
    size_t stride = field->pixels / 60 + 1;
    for (size_t i = 1; i < field->pixels; i += stride) {
        uint32_t kept = regions->labels[i - 1], lost = regions->labels[i];
        if (!kept || !lost || kept == lost)
            continue;
        for (size_t j = 0; j < field->pixels; j++)
            joined[j] = regions->labels[j] == lost ? kept : regions->labels[j];
        g_assert_cmpfloat(oracle_energy(field, joined, NULL, LAMBDA), >, energy - 1e-3);
    }
}

static void test_merge(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autoptr(MdlField) field = new_field(random, shapes[i]);
        g_auto(MdlRegions) start = new_regions(random, field, 7);
        g_auto(MdlRegions) split = after_step(gpu, field, &start, MERGE, (MdlMove){-1, 0, 0});
        assert_pieces_of(field, &split, start.labels);
        g_auto(MdlRegions) merged = after_step(gpu, field, &start, MERGE, (MdlMove){LAMBDA, 0, 0});
        assert_tidy(field, &merged);
        g_assert_cmpfloat(energy_of(field, &merged), <=, energy_of(field, &split) + 1e-6);
        assert_settled(field, &merged);
    }
}

/* Two winding regions, and two that hold together only at corners, across many blocks. */
static void test_long_regions(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(MdlField) field = new_field(random, (Shape){130, 100, 3, FALSE});
    g_auto(MdlRegions) start = new_regions(random, field, 2);
    for (int spiral = 0; spiral < 2; spiral++) {
        for (size_t i = 0; i < field->pixels; i++) {
            int x = (int)i % field->width - 65, y = (int)i / field->width - 50;
            int turns = (int)(hypot(x, y) / 3 + atan2(y, x) / G_PI + 2);
            start.labels[i] = 1 + ((spiral ? turns : x + y) & 1);
        }
        g_auto(MdlRegions) split = after_step(gpu, field, &start, MERGE, (MdlMove){-1, 0, 0});
        assert_pieces_of(field, &split, start.labels);
        assert_tidy(field, &split);
    }
}

static void test_region_cost_removes_specks(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(MdlField) field = new_field(random, (Shape){20, 20, 3, FALSE});
    g_auto(MdlRegions) regions = new_regions(random, field, 9);
    g_autoptr(MdlSolver) solver = mdl_solver_new(gpu, field, NULL);
    g_assert_true(solver->load(solver, &regions, NULL) &&
                  solver->merge(solver, (MdlMerging){1e-6f, 1e4f}, NULL) &&
                  solver->take(solver, &regions, NULL));
    g_assert_cmpuint(regions.count, ==, 1);
}

static void test_moves_lower_the_energy(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (size_t i = 1; i < G_N_ELEMENTS(shapes); i++) {
        g_autoptr(MdlField) field = new_field(random, shapes[i]);
        g_auto(MdlRegions) start = new_regions(random, field, 4);
        MdlMove move = {LAMBDA, (int)i % 4, (int)i};
        g_auto(MdlRegions) nudged = after_step(gpu, field, &start, NUDGE, move);
        g_auto(MdlRegions) cut = after_step(gpu, field, &nudged, CUT, move);
        g_assert_cmpuint(cut.count, ==, start.count);
        g_assert_cmpfloat(energy_of(field, &nudged), <, energy_of(field, &start));
        g_assert_cmpfloat(energy_of(field, &cut), <=, energy_of(field, &nudged) * 1.0001);
        for (size_t pixel = 0; pixel < field->pixels; pixel++)
            g_assert_cmpint(cut.labels[pixel] == 0, ==, field->weight[pixel] == 0);
    }
}

/* With this lambda and colours of 0 and 1, the misfit of a sample of k * 65535 / 257 is so near
 * the whole number (257 - 2k) * GRID_UNITS that no processor rounds it otherwise. */
enum { GRID_UNITS = 9, GRID_LEVELS = 257 };
#define GRID_LAMBDA (RULE_LAMBDA_UNITS / (GRID_LEVELS * GRID_UNITS))

static MdlField *new_grid(GRand *random, int width, int height)
{
    MdlField *field = mdl_field_new(width, height, 1, NULL);
    int spread = g_rand_int_range(random, 15, 110), least_toll = g_rand_int_range(random, 1, 256);
    for (size_t i = 0; i < field->pixels; i++) {
        int level = 129 + g_rand_int_range(random, -spread, spread) +
                    (int)(15 * sin(0.4 * (double)(i % width)));
        field->samples[i] = level * (65535 / GRID_LEVELS);
        field->weight[i] = 255;
        field->toll[i] = g_rand_int_range(random, least_toll, 256);
    }
    return field;
}

static int bright_misfit(const MdlField *field, size_t pixel)
{
    return (GRID_LEVELS - 2 * field->samples[pixel] / (65535 / GRID_LEVELS)) * GRID_UNITS;
}

static int pair_cost(const MdlField *field, size_t a, size_t b)
{
    int width = field->width;
    int dx = abs((int)a % width - (int)b % width), dy = abs((int)a / width - (int)b / width);
    if (MAX(dx, dy) != 1)
        return 0;
    return 2 * rule_pair_half(dx && dy ? RULE_DIAGONAL_HALF : RULE_AXIAL_HALF, field->toll[a],
                              field->toll[b]);
}

/* Label 1 is dark and label 2 is bright. */
static int64_t grid_cost(const MdlField *field, const uint32_t *labels)
{
    int64_t cost = 0;
    for (size_t a = 0; a < field->pixels; a++) {
        cost += MAX(labels[a] == 2 ? bright_misfit(field, a) : -bright_misfit(field, a), 0);
        for (size_t b = 0; b < a; b++)
            cost += labels[a] != labels[b] ? pair_cost(field, a, b) : 0;
    }
    return cost;
}

static int64_t grid_max_flow(const MdlField *field)
{
    size_t nodes = field->pixels + 2;
    g_autofree int *capacity = g_new0(int, nodes *nodes);
    g_autofree gboolean *reaches_sink = g_new(gboolean, nodes);
    for (size_t a = 0; a < field->pixels; a++) {
        capacity[a + 2] = MAX(bright_misfit(field, a), 0);
        capacity[(a + 2) * nodes + 1] = MAX(-bright_misfit(field, a), 0);
        for (size_t b = 0; b < field->pixels; b++)
            capacity[(a + 2) * nodes + b + 2] = pair_cost(field, a, b);
    }
    return oracle_max_flow(capacity, (int)nodes, reaches_sink);
}

/* Two labels that both expand once reach the least cost there is, if one patch holds the grid. */
static void test_cut_is_exact(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    int mixed = 0, trials = g_test_thorough() ? 300 : 12;
    for (int trial = 0; trial < trials; trial++) {
        g_autoptr(MdlField) field = new_grid(random, PATCH_SIDE - trial % 12 * 2,
                                             trial ? g_rand_int_range(random, 1, 14) : 20);
        g_auto(MdlRegions) start = new_regions(random, field, 2);
        start.colors[2] = 0;
        start.colors[4] = 1;
        MdlMove move = {GRID_LAMBDA, MDL_REACH_ALL, 0};
        g_auto(MdlRegions) on_gpu = after_step(gpu, field, &start, CUT, move);
        g_auto(MdlRegions) on_cpu = after_step(cpu, field, &start, CUT, move);
        g_assert_cmpint(grid_cost(field, on_gpu.labels), ==, grid_max_flow(field));
        g_assert_cmpint(grid_cost(field, on_gpu.labels), ==, grid_cost(field, on_cpu.labels));
        mixed += oracle_smallest_area(on_gpu.labels, field->pixels, 2) > 0;
    }
    g_assert_cmpint(mixed, >, trials / 2);
}

/* More offers than one call makes, of inks that no pixel has yet. */
static void test_every_ink_is_offered(void)
{
    enum { SIDE = 16, INKS = SIDE * SIDE };
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    g_autoptr(MdlField) field = new_grid(random, SIDE, SIDE);
    g_auto(MdlRegions) start = new_regions(random, field, INKS);
    for (size_t i = 0; i < INKS; i++) {
        field->samples[i] = i * 257;
        start.labels[i] = 1;
        start.colors[2 * (i + 1)] = (float)i / 255;
    }
    g_auto(MdlRegions) cut =
        after_step(gpu, field, &start, CUT, (MdlMove){1e-7f, MDL_REACH_ALL, 0});
    for (size_t i = 0; i < INKS; i++)
        g_assert_cmpuint(cut.labels[i], ==, i + 1);
}

static MdlRegions solve(MdlBackend *backend, const MdlField *field)
{
    g_autoptr(GError) error = NULL;
    MdlRegions regions = {0};
    mdl_schedule_run(field, LAMBDA, MDL_QUALITY_BALANCED, backend, &regions, (MdlProgress){0},
                     &error);
    g_assert_no_error(error);
    return regions;
}

static void test_whole_schedule(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    double lead = 0; /* in pictures this small, a single region sways one result */
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autoptr(MdlField) field = new_field(random, shapes[i]);
        g_auto(MdlRegions) on_gpu = solve(gpu, field);
        g_auto(MdlRegions) on_cpu = solve(cpu, field);
        assert_tidy(field, &on_gpu);
        g_assert_cmpfloat(energy_of(field, &on_gpu), <=, 1.02 * energy_of(field, &on_cpu) + 1e-9);
        lead += energy_of(field, &on_cpu) * 1.005 - energy_of(field, &on_gpu);
    }
    g_assert_cmpfloat(lead, >, 0);
}

static void test_nothing_shows(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    g_autoptr(MdlField) field = new_field(random, (Shape){20, 9, 3, FALSE});
    memset(field->weight, 0, 2 * field->pixels);
    g_auto(MdlRegions) regions = solve(gpu, field);
    assert_tidy(field, &regions);
}

/* The second run finds the first one's buffers in use by another solver. */
static void test_same_in_every_run(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    int side = g_test_thorough() ? 1500 : 60;
    g_autoptr(MdlField) field = new_field(random, (Shape){side, 40, 3, TRUE});
    g_auto(MdlRegions) first = solve(gpu, field);
    g_autoptr(MdlSolver) other = mdl_solver_new(gpu, field, NULL);
    g_assert_nonnull(other);
    g_auto(MdlRegions) second = solve(gpu, field);
    assert_same_labels(field, first.labels, second.labels);
    g_assert_cmpmem(first.colors, sizeof(float[4]) * (first.count + 1), second.colors,
                    sizeof(float[4]) * (second.count + 1));
}

/* The pixels fit, but not the edges between them. */
static void test_too_many_edges_for_the_card(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(10);
    g_autoptr(MdlField) field = new_field(random, (Shape){40, 40, 3, FALSE});
    g_auto(MdlRegions) regions = new_regions(random, field, 200);
    g_autoptr(GError) error = NULL;
    faults.largest_side = 70;
    g_autoptr(MdlSolver) solver = mdl_solver_new(gpu, field, NULL);
    g_assert_true(solver && solver->load(solver, &regions, NULL));
    g_assert_false(solver->merge(solver, (MdlMerging){LAMBDA, 0}, &error));
    faults = (Faults){0};
    g_assert_error(error, MDL_ERROR, MDL_ERROR_DEVICE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    faulty_driver_install();
    g_autoptr(GError) error = NULL;
    g_autoptr(MdlBackend) card = gpu =
        mdl_backend_open(MDL_BACKEND_GLSL_COMPUTE, MDL_ANY_RENDERER, &error);
    g_assert_no_error(error);
    g_autoptr(MdlBackend) host = cpu = mdl_cpu_open();
    g_test_add_func("/card-solver/merge", test_merge);
    g_test_add_func("/card-solver/long-regions", test_long_regions);
    g_test_add_func("/card-solver/region-cost-removes-specks", test_region_cost_removes_specks);
    g_test_add_func("/card-solver/moves-lower-the-energy", test_moves_lower_the_energy);
    g_test_add_func("/card-solver/cut-is-exact", test_cut_is_exact);
    g_test_add_func("/card-solver/every-ink-is-offered", test_every_ink_is_offered);
    g_test_add_func("/card-solver/whole-schedule", test_whole_schedule);
    g_test_add_func("/card-solver/nothing-shows", test_nothing_shows);
    g_test_add_func("/card-solver/same-in-every-run", test_same_in_every_run);
    g_test_add_func("/card-solver/too-many-edges-for-the-card", test_too_many_edges_for_the_card);
    return g_test_run();
}
