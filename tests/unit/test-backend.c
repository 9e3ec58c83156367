/* One suite that every back end must pass. Mesa's llvmpipe stands in where there is no GPU. */
#include "backend/device.h"
#include "base/error.h"
#include "base/picture.h"
#include "faulty-driver.h"

#include <math.h>

/* The rule's exponential is within 1e-4 of the true one. The sweeps amplify that in the odd pixel
 * that hangs between two colours. */
#define WORST_ERROR 5e-3
#define MEAN_ERROR 2e-5

typedef enum { PLAIN, WEIGHTS_AND_TOLLS, HOLES } Planes;

typedef struct {
    int width, height, channels, sweeps;
    Planes planes;
} Case;

/* Two levels under noise, so that neighbours pull with every strength from none to full. */
static MdlField *new_field(Case shape)
{
    MdlField *field = mdl_field_new(shape.width, shape.height, shape.channels, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(shape.width * 31 + shape.height);
    int noise = (int)(16000 / sqrt(shape.channels));
    for (size_t i = 0; i < field->pixels; i++) {
        gboolean bright = g_rand_int_range(random, 0, 5) == 0;
        for (int c = 0; c < shape.channels; c++)
            field->samples[c * field->pixels + i] =
                (bright ? 40000 : 5000) + 150 * c + g_rand_int_range(random, 0, noise);
        gboolean hole = shape.planes == HOLES && g_rand_int_range(random, 0, 4) == 0;
        int least = shape.planes == PLAIN ? 255 : 16;
        field->weight[i] = hole ? 0 : g_rand_int_range(random, least, 256);
        field->toll[i] = hole ? 0 : g_rand_int_range(random, least, 256);
    }
    return field;
}

/* Every sweep differs, so that a skipped or repeated one shows. */
static MdlSweep *new_schedule(int count)
{
    MdlSweep *sweeps = g_new(MdlSweep, count);
    for (int i = 0; i < count; i++)
        sweeps[i] = (MdlSweep){(float)(20 + 5 * i), (float)(0.3 + 0.4 * (i % 4))};
    return sweeps;
}

static double exact_pull(const MdlField *field, const double *u, MdlSweep sweep, size_t i, size_t j,
                         gboolean diagonal)
{
    double distance2 = 0;
    for (int c = 0; c < field->channels; c++) {
        double difference = u[c * field->pixels + i] - u[c * field->pixels + j];
        distance2 += difference * difference;
    }
    return sweep.stiffness * (diagonal ? 1 - sqrt(0.5) : sqrt(2) - 1) *
           MIN(field->toll[i], field->toll[j]) / 255 * exp(-distance2 * sweep.sharpness);
}

static void exact_sweep_pixel(const MdlField *field, const double *u, MdlSweep sweep, int x, int y,
                              double *next)
{
    size_t i = (size_t)y * field->width + x;
    double total = field->weight[i] / 255.0, sums[MDL_MAX_CHANNELS];
    for (int c = 0; c < field->channels; c++)
        sums[c] = total * field->samples[c * field->pixels + i] / 65535;
    for (int ny = MAX(y - 1, 0); ny <= MIN(y + 1, field->height - 1); ny++) {
        for (int nx = MAX(x - 1, 0); nx <= MIN(x + 1, field->width - 1); nx++) {
            size_t j = (size_t)ny * field->width + nx;
            double pull = j == i ? 0 : exact_pull(field, u, sweep, i, j, nx != x && ny != y);
            total += pull;
            for (int c = 0; c < field->channels; c++)
                sums[c] += pull * u[c * field->pixels + j];
        }
    }
    for (int c = 0; c < field->channels; c++)
        next[c * field->pixels + i] = total > 0 ? sums[c] / total : 0;
}

/* The oracle: double precision, the true exponential, and nothing from shaders/rule.h. */
static double *exact_relaxation(const MdlField *field, const MdlSweep *sweeps, int count)
{
    size_t length = field->pixels * field->channels;
    double *u = g_new0(double, length);
    for (size_t i = 0; i < length; i++)
        u[i] = field->samples[i] / 65535.0;
    for (int sweep = 0; sweep < count; sweep++) {
        g_autofree double *previous = g_memdup2(u, length * sizeof *u);
        for (int y = 0; y < field->height; y++)
            for (int x = 0; x < field->width; x++)
                exact_sweep_pixel(field, previous, sweeps[sweep], x, y, u);
    }
    return u;
}

static float *relax(MdlBackend *backend, Case shape, MdlProgress progress, GError **error)
{
    g_autoptr(MdlField) field = new_field(shape);
    g_autofree MdlSweep *sweeps = new_schedule(shape.sweeps);
    size_t length = field->pixels * field->channels;
    g_autofree float *relaxed = g_new(float, length);
    for (size_t i = 0; i < length; i++)
        relaxed[i] = NAN;
    if (!backend->relax(backend, field, (MdlRelaxation){sweeps, shape.sweeps, NULL, relaxed},
                        progress, error))
        return NULL;
    return g_steal_pointer(&relaxed);
}

static void check_against_oracle(MdlBackend *backend, Case shape)
{
    g_autoptr(GError) error = NULL;
    g_autofree float *relaxed = relax(backend, shape, (MdlProgress){0}, &error);
    g_assert_no_error(error);
    g_autoptr(MdlField) field = new_field(shape);
    g_autofree MdlSweep *sweeps = new_schedule(shape.sweeps);
    g_autofree double *exact = exact_relaxation(field, sweeps, shape.sweeps);
    size_t length = field->pixels * field->channels;
    double worst = 0, mean = 0;
    for (size_t i = 0; i < length; i++) {
        g_assert_true(isfinite(relaxed[i]));
        double difference = field->weight[i % field->pixels] ? fabs(relaxed[i] - exact[i]) : 0;
        worst = MAX(worst, difference);
        mean += difference / (double)length;
    }
    if (worst > WORST_ERROR || mean > MEAN_ERROR)
        g_error("%d x %d x %d, %d sweeps: off by %g at worst and %g on average", shape.width,
                shape.height, shape.channels, shape.sweeps, worst, mean);
}

typedef struct {
    MdlBackend *backend;
} Fixture;

static void open_backend(Fixture *fixture, const void *kind)
{
    g_autoptr(GError) error = NULL;
    fixture->backend = mdl_backend_open(GPOINTER_TO_INT(kind), MDL_ANY_RENDERER, &error);
    g_assert_no_error(error);
    g_assert_cmpint(fixture->backend->kind, ==, GPOINTER_TO_INT(kind));
}

static void close_backend(Fixture *fixture, G_GNUC_UNUSED const void *kind)
{
    mdl_backend_close(fixture->backend);
}

/* Either side of vector widths, work groups, fused squares and their cores, and cache tiles. */
static void test_sizes(Fixture *fixture, G_GNUC_UNUSED const void *kind)
{
    static const int sides[] = {1, 2, 7, 8, 9, 31, 32, 33, 51, 52, 53, 64, 65, 255, 256, 257, 513};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        check_against_oracle(fixture->backend, (Case){sides[i], 1, 3, 3, PLAIN});
        check_against_oracle(fixture->backend, (Case){1, sides[i], 3, 3, PLAIN});
        check_against_oracle(fixture->backend, (Case){sides[i], 35, 3, 4, HOLES});
        check_against_oracle(fixture->backend, (Case){35, sides[i], 3, 4, HOLES});
    }
}

/* Either side of the largest textures that drivers offer. */
static void test_long_lines(Fixture *fixture, G_GNUC_UNUSED const void *kind)
{
    static const int lengths[] = {16384, 16385, 32768, 32769, 100003};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        check_against_oracle(fixture->backend, (Case){lengths[i], 1, 1, 3, WEIGHTS_AND_TOLLS});
        check_against_oracle(fixture->backend, (Case){1, lengths[i], 1, 3, WEIGHTS_AND_TOLLS});
    }
}

/* A halo one pixel short would hide within the oracle's tolerance. */
static void check_tiled_against_whole(MdlBackend *backend, Case shape)
{
    g_autofree float *whole = relax(backend, shape, (MdlProgress){0}, NULL);
    faults.largest_side = 48;
    g_autofree float *tiled = relax(backend, shape, (MdlProgress){0}, NULL);
    faults = (Faults){0};
    g_assert_true(whole && tiled);
    for (int i = 0; i < shape.width * shape.height * shape.channels; i++)
        g_assert_cmpfloat_with_epsilon(tiled[i], whole[i], 2e-5);
}

/* On a small card: one tile exactly, a pixel more, two cores exactly, and many tiles. */
static void test_tiles(Fixture *fixture, G_GNUC_UNUSED const void *kind)
{
    static const int sides[] = {48, 49, 80, 81, 170};
    for (size_t x = 0; x < G_N_ELEMENTS(sides); x++)
        for (size_t y = 0; y < G_N_ELEMENTS(sides); y++)
            check_tiled_against_whole(fixture->backend, (Case){sides[x], sides[y], 3, 4, HOLES});
    check_tiled_against_whole(fixture->backend, (Case){100, 90, 5, 2, PLAIN});
    check_tiled_against_whole(fixture->backend, (Case){5000, 1, 3, 2, PLAIN});
}

/* Large enough to go to the card and back in several pieces. */
static void test_large(Fixture *fixture, G_GNUC_UNUSED const void *kind)
{
    check_against_oracle(fixture->backend, (Case){1301, 1103, 3, 1, HOLES});
}

static void test_channels(Fixture *fixture, G_GNUC_UNUSED const void *kind)
{
    static const int counts[] = {1, 2, 3, 5, 6, 7, 16, 33, MDL_MAX_CHANNELS};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        for (Planes planes = PLAIN; planes <= HOLES; planes++)
            check_against_oracle(fixture->backend, (Case){37, 33, counts[i], 4, planes});
}

static void test_sweep_counts(Fixture *fixture, G_GNUC_UNUSED const void *kind)
{
    for (int sweeps = 1; sweeps <= 10; sweeps++)
        check_against_oracle(fixture->backend, (Case){61, 59, 3, sweeps, PLAIN});
}

static void test_resumes(Fixture *fixture, G_GNUC_UNUSED const void *kind)
{
    MdlBackend *backend = fixture->backend;
    for (int channels = 1; channels <= 7; channels += 2) {
        Case shape = {70, 61, channels, 14, HOLES};
        g_autofree float *at_once = relax(backend, shape, (MdlProgress){0}, NULL);
        shape.sweeps = 4;
        g_autofree float *begun = relax(backend, shape, (MdlProgress){0}, NULL);
        g_autoptr(MdlField) field = new_field(shape);
        g_autofree MdlSweep *sweeps = new_schedule(14);
        g_autofree float *resumed = g_new0(float, field->pixels *channels);
        faults.largest_side = channels == 3 ? 48 : 0;
        g_assert_true(backend->relax(backend, field,
                                     (MdlRelaxation){sweeps + 4, 10, begun, resumed},
                                     (MdlProgress){0}, NULL));
        faults = (Faults){0};
        for (size_t i = 0; i < field->pixels * channels; i++)
            g_assert_cmpfloat_with_epsilon(resumed[i], at_once[i], 1e-4);
    }
}

static const Case ordinary = {90, 70, 3, 9, HOLES};

static void *relax_ordinary(void *backend)
{
    return relax(backend, ordinary, (MdlProgress){0}, NULL);
}

static void test_same_from_another_thread(Fixture *fixture, G_GNUC_UNUSED const void *kind)
{
    size_t bytes = sizeof(float) * ordinary.width * ordinary.height * ordinary.channels;
    g_autofree float *here = relax_ordinary(fixture->backend);
    g_autofree float *there = g_thread_join(g_thread_new(NULL, relax_ordinary, fixture->backend));
    g_assert_cmpmem(here, bytes, there, bytes);
}

static gboolean cancel(G_GNUC_UNUSED double fraction, G_GNUC_UNUSED void *data)
{
    return FALSE;
}

static void test_works_after_cancel(Fixture *fixture, G_GNUC_UNUSED const void *kind)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(relax(fixture->backend, ordinary, (MdlProgress){.report = cancel}, &error));
    g_assert_error(error, MDL_ERROR, MDL_ERROR_CANCELLED);
    check_against_oracle(fixture->backend, (Case){40, 40, 3, 2, HOLES});
}

static void add_suite(MdlBackendKind kind)
{
    static const struct {
        const char *name;
        void (*run)(Fixture *, const void *);
    } tests[] = {
        {"sizes", test_sizes},
        {"long-lines", test_long_lines},
        {"tiles", test_tiles},
        {"large", test_large},
        {"channels", test_channels},
        {"sweep-counts", test_sweep_counts},
        {"resumes", test_resumes},
        {"same-from-another-thread", test_same_from_another_thread},
        {"works-after-cancel", test_works_after_cancel},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++) {
        g_autofree char *path =
            g_strdup_printf("/backend/%s/%s", mdl_backend_name(kind), tests[i].name);
        g_test_add(path, Fixture, GINT_TO_POINTER(kind), open_backend, tests[i].run, close_backend);
    }
}

static void skip_cuda(void)
{
    g_test_skip("Set MDL_TEST_CUDA=1 on a machine with nvcc and an NVIDIA card");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    faulty_driver_install();
    add_suite(MDL_BACKEND_CPU);
    for (const MdlDevice *device = mdl_device_table; device->module; device++) {
        g_autofree char *path = g_strdup_printf("/backend/%s", mdl_backend_name(device->kind));
        if (device->automatic || g_getenv("MDL_TEST_CUDA"))
            add_suite(device->kind);
        else
            g_test_add_func(path, skip_cuda);
    }
    return g_test_run();
}
