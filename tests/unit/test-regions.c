/* The CPU's merging and boundary moves, one step at a time. */
#include "solver/moves.h"
#include "solver/regions.h"
#include "support/oracles.h"
#include "support/scenes.h"

#include <math.h>

/* On either side of the tile sizes. */
static const int sizes[][2] = {{1, 1},   {7, 1},    {1, 7},    {300, 1},  {1, 200},  {61, 62},
                               {63, 61}, {127, 65}, {128, 64}, {129, 63}, {257, 130}};

typedef struct {
    MdlField *field;
    MdlRegions regions;
    float lambda;
} Case;

static void case_clear(Case *self)
{
    mdl_field_free(self->field);
    mdl_regions_clear(&self->regions);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Case, case_clear)

/* Noisy cells, labelled by other cells with speckle, so that labels come in many pieces. */
static Case random_case(int round)
{
    static const int channel_counts[] = {3, 1, 5};
    g_autoptr(GRand) random = g_rand_new_with_seed(round);
    int width = sizes[round % G_N_ELEMENTS(sizes)][0],
        height = sizes[round % G_N_ELEMENTS(sizes)][1];
    g_autoptr(MdlPicture) picture =
        scene_cells(random, width, height, channel_counts[round % 3], 12, 0.2);
    g_autoptr(MdlPicture) other = scene_cells(random, width, height, 1, 30, round % 4 * 0.02);
    if (round % 2)
        scene_add_coverage(random, picture);
    Case self = {scene_field(picture), {0}, powf(10, (float)g_rand_double_range(random, -2, 0))};
    self.regions.labels = g_new(uint32_t, self.field->pixels);
    for (size_t i = 0; i < self.field->pixels; i++)
        self.regions.labels[i] =
            self.field->weight[i] ? 1 + ((uint8_t *)other->samples)[i] / 16 : 0;
    return self;
}

enum { ROUNDS = 3 * G_N_ELEMENTS(sizes) };

static double energy_of(const Case *self)
{
    return oracle_energy(self->field, self->regions.labels, self->regions.colors, self->lambda);
}

static void assert_components_of(const Case *self, const uint32_t *labels)
{
    uint32_t count;
    g_autofree uint32_t *components =
        oracle_components(labels, self->field->width, self->field->height, &count);
    size_t bytes = self->field->pixels * sizeof *labels;
    g_assert_cmpuint(self->regions.count, ==, count);
    g_assert_cmpmem(self->regions.labels, bytes, components, bytes);
}

static void assert_colors_are_means(const Case *self)
{
    double least = oracle_energy(self->field, self->regions.labels, NULL, self->lambda);
    g_assert_cmpfloat_with_epsilon(energy_of(self), least, 1e-7);
}

static void test_split_finds_components(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        g_auto(Case) self = random_case(round);
        g_autofree uint32_t *before =
            g_memdup2(self.regions.labels, self.field->pixels * sizeof *before);
        g_assert_true(mdl_regions_split(self.field, &self.regions, NULL));
        assert_components_of(&self, before);
        assert_colors_are_means(&self);
    }
}

static void test_steps_lower_the_energy(void)
{
    double first_total = 0, fall[3] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        g_auto(Case) self = random_case(round);
        g_assert_true(mdl_regions_split(self.field, &self.regions, NULL));
        double energy = energy_of(&self);
        first_total += energy;
        for (int pass = 0; pass < 6; pass++) {
            MdlMove move = {self.lambda, 1 + round % 7, pass};
            int step = (pass + round / 2) % 3;
            g_assert_true(step == 0   ? mdl_move_pixels(self.field, &self.regions, move, NULL)
                          : step == 1 ? mdl_move_bands(self.field, &self.regions, move, NULL)
                                      : mdl_regions_merge(self.field, &self.regions,
                                                          (MdlMerging){self.lambda, 0}, NULL));
            double after = energy_of(&self);
            g_assert_cmpfloat(after, <=, energy * (1 + 1e-4)); /* cuts count in rounded units */
            fall[step] += energy - after;
            energy = after;
            if (step == 2) {
                assert_components_of(&self, self.regions.labels);
                assert_colors_are_means(&self);
            }
        }
    }
    for (int step = 0; step < 3; step++)
        g_assert_cmpfloat(fall[step], >, 0.01 * first_total);
}

/* With two regions, an expansion of each finds the best of all labellings. */
static void test_cut_is_exact(void)
{
    enum { WIDTH = 2, HEIGHT = 5, PIXELS = WIDTH * HEIGHT };
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int round = 0; round < 40; round++) {
        g_autoptr(MdlPicture) picture = scene_cells(random, WIDTH, HEIGHT, 3, 2, 0.4);
        g_auto(Case) self = {scene_field(picture), {.labels = g_new(uint32_t, PIXELS)}, 0.4f};
        for (int i = 0; i < PIXELS; i++)
            self.regions.labels[i] = 1 + i % WIDTH;
        g_assert_true(mdl_regions_split(self.field, &self.regions, NULL));
        double least = INFINITY;
        for (unsigned choice = 0; choice < 1u << PIXELS; choice++) {
            uint32_t labels[PIXELS];
            for (int i = 0; i < PIXELS; i++)
                labels[i] = 1 + (choice >> i & 1);
            least =
                fmin(least, oracle_energy(self.field, labels, self.regions.colors, self.lambda));
        }
        g_assert_true(mdl_move_bands(self.field, &self.regions,
                                     (MdlMove){self.lambda, round % 2 ? MDL_REACH_ALL : 2, 0},
                                     NULL));
        g_assert_cmpfloat_with_epsilon(energy_of(&self), least, 0.002);
    }
}

/* Two opposite gradients have the same mean, so only their ramps can place the boundary. */
static void test_cut_heeds_ramps(void)
{
    enum { WIDTH = 40, HEIGHT = 50, EDGE = 23 };
    g_auto(Case) self = {mdl_field_new(WIDTH, HEIGHT, 1, NULL),
                         {.labels = g_new(uint32_t, WIDTH * HEIGHT), .count = 2},
                         0.01f};
    const float colors[] = {0, 0, 0.5f, 1, 0.5f, 1};
    const float ramps[] = {0, 0, 0, 0, 20, 24.5f, 0.002f, 0.015f, 20, 24.5f, 0, -0.015f};
    self.regions.colors = g_memdup2(colors, sizeof colors);
    self.regions.ramps = g_memdup2(ramps, sizeof ramps);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        double value = x < EDGE ? 0.002 * (x - 20) + 0.015 * (y - 24.5) : -0.015 * (y - 24.5);
        self.field->samples[i] = (uint16_t)(65535 * (0.5 + value));
        self.field->weight[i] = self.field->toll[i] = 255;
        self.regions.labels[i] = x < EDGE - 4 ? 1 : 2;
    }
    g_assert_true(mdl_move_bands(self.field, &self.regions, (MdlMove){self.lambda, 6, 0}, NULL));
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        g_assert_cmpuint(self.regions.labels[i], ==, i % WIDTH < EDGE ? 1 : 2);
}

static void test_absorb_leaves_nothing_small(void)
{
    for (int round = 0; round < ROUNDS; round += 2) {
        g_auto(Case) self = random_case(round);
        size_t least_area = 2 + (size_t)round * round;
        g_assert_true(
            mdl_regions_absorb(self.field, &self.regions, self.lambda, (int)least_area, NULL));
        assert_components_of(&self, self.regions.labels);
        g_assert_cmpuint(
            oracle_smallest_area(self.regions.labels, self.field->pixels, self.regions.count), >=,
            MIN(least_area, self.field->pixels));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/regions/split-finds-components", test_split_finds_components);
    g_test_add_func("/regions/steps-lower-the-energy", test_steps_lower_the_energy);
    g_test_add_func("/regions/cut-is-exact", test_cut_is_exact);
    g_test_add_func("/regions/cut-heeds-ramps", test_cut_heeds_ramps);
    g_test_add_func("/regions/absorb-leaves-nothing-small", test_absorb_leaves_nothing_small);
    return g_test_run();
}
