#include "mincut/mincut.h"
#include "support/oracles.h"

typedef struct {
    uint16_t nodes[MDL_CUT_CELLS];
    int count;
} Nodes;

/* Fills a rectangle that straddles two strands. What earlier problems left elsewhere stays. */
static void fill_problem(GRand *random, int width, int height, MdlCut *cut, Nodes *list)
{
    gboolean is_node[MDL_CUT_CELLS] = {0};
    double density = g_rand_double_range(random, 0.4, 1.2);
    int most_capacity = 1 << g_rand_int_range(random, 1, 11);
    int most_excess = 1 << g_rand_int_range(random, 1, 13);
    int left = MAX(MDL_STRAND - width / 2, 1);
    list->count = cut->strand_count = 0;
    for (int i = 0; i < width * height; i++) {
        int cell = (i / width + 1) * MDL_CUT_PITCH + i % width + left, first = cell & -MDL_STRAND;
        if (g_rand_double(random) > density)
            continue;
        if (cut->strand_count == 0 || cut->strands[cut->strand_count - 1] != first) {
            cut->strands[cut->strand_count++] = (uint16_t)first;
            memset(cut->excess + first, 0, MDL_STRAND * sizeof(int16_t));
            for (int d = 0; d < 8; d++)
                memset(cut->capacity[d] + first, 0, MDL_STRAND * sizeof(int16_t));
        }
        is_node[cell] = TRUE;
        list->nodes[list->count++] = (uint16_t)cell;
        cut->excess[cell] = (int16_t)g_rand_int_range(random, -most_excess, most_excess + 1);
        for (int d = 0; d < 4; d++) {
            int other = cell + mdl_cut_step[d];
            if (is_node[other]) {
                cut->capacity[d][cell] = (int16_t)g_rand_int_range(random, 0, most_capacity);
                cut->capacity[7 - d][other] = (int16_t)g_rand_int_range(random, 0, most_capacity);
            }
        }
    }
}

/* Returns the flow, and leaves the heights measured. */
static int64_t solve(MdlCut *cut, const Nodes *list)
{
    int64_t supply = 0, stranded = 0;
    for (int i = 0; i < list->count; i++)
        supply += MAX(cut->excess[list->nodes[i]], 0);
    bool measured = mdl_cut_solve(cut);
    for (int i = 0; i < list->count; i++)
        stranded += MAX(cut->excess[list->nodes[i]], 0);
    g_assert_cmpint(measured, ==, stranded > 0);
    if (!measured)
        mdl_cut_measure_heights(cut);
    return supply - stranded;
}

/* The source is node 0, the sink node 1, and the cells follow. */
static int *as_matrix(const MdlCut *cut, const Nodes *list)
{
    int size = list->count + 2, number[MDL_CUT_CELLS] = {0};
    int *matrix = g_new0(int, (size_t)size *size);
    for (int i = 0; i < list->count; i++)
        number[list->nodes[i]] = i + 2;
    for (int node = 2; node < size; node++) {
        int cell = list->nodes[node - 2];
        matrix[node] = MAX(cut->excess[cell], 0);
        matrix[node * size + 1] = MAX(-cut->excess[cell], 0);
        for (int d = 0; d < 8; d++)
            matrix[node * size + number[cell + mdl_cut_step[d]]] += cut->capacity[d][cell];
    }
    return matrix;
}

static void test_matches_augmenting_paths(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree MdlCut *cut = g_new0(MdlCut, 1);
    for (int round = 0; round < 150; round++) {
        Nodes list;
        fill_problem(random, g_rand_int_range(random, 1, 13), g_rand_int_range(random, 1, 13), cut,
                     &list);
        g_autofree int *matrix = as_matrix(cut, &list);
        g_autofree gboolean *reaches_sink = g_new(gboolean, list.count + 2);
        int64_t flow = oracle_max_flow(matrix, list.count + 2, reaches_sink);
        g_assert_cmpint(solve(cut, &list), ==, flow);
        for (int i = 0; i < list.count; i++)
            g_assert_cmpint(cut->height[list.nodes[i]] < MDL_CUT_OFF, ==, reaches_sink[i + 2]);
    }
}

static void test_flow_equals_cut(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autofree MdlCut *cut = g_new0(MdlCut, 1);
    for (int round = 0; round < 60; round++) {
        Nodes list;
        fill_problem(random, MDL_CUT_PITCH - 3, MDL_CUT_PITCH - 3, cut, &list);
        g_autofree MdlCut *problem = g_memdup2(cut, sizeof *cut);
        int64_t flow = solve(cut, &list), severed = 0;
        for (int i = 0; i < list.count; i++) {
            int cell = list.nodes[i];
            bool sink_side = cut->height[cell] < MDL_CUT_OFF;
            severed += MAX(sink_side ? problem->excess[cell] : -problem->excess[cell], 0);
            for (int d = 0; d < 8; d++)
                if (!sink_side && cut->height[cell + mdl_cut_step[d]] < MDL_CUT_OFF)
                    severed += problem->capacity[d][cell];
        }
        g_assert_cmpint(flow, ==, severed);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mincut/matches-augmenting-paths", test_matches_augmenting_paths);
    g_test_add_func("/mincut/flow-equals-cut", test_flow_equals_cut);
    return g_test_run();
}
