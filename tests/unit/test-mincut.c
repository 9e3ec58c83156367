#include "mincut/mincut.h"
#include "support/oracles.h"

#include <string.h>

typedef struct {
    uint16_t nodes[MDL_CUT_CELLS];
    int count;
} Nodes;

static void fill_problem(GRand *random, int width, int height, MdlCut *cut, Nodes *list)
{
    gboolean is_node[MDL_CUT_CELLS] = {0};
    double density = g_rand_double_range(random, 0.4, 1.2);
    int most_capacity = 1 << g_rand_int_range(random, 1, 11);
    int most_excess = 1 << g_rand_int_range(random, 1, 13);
    memset(cut->capacity, 0, sizeof cut->capacity);
    list->count = 0;
    for (int i = 0; i < width * height; i++) {
        int cell = (i / width + 1) * MDL_CUT_PITCH + i % width + 1;
        if (g_rand_double(random) > density)
            continue;
        is_node[cell] = TRUE;
        list->nodes[list->count++] = (uint16_t)cell;
        cut->excess[cell] = g_rand_int_range(random, -most_excess, most_excess + 1);
        for (int d = 0; d < 4; d++)
            if (is_node[cell + mdl_cut_step[d]])
                cut->capacity[cell][d] = cut->capacity[cell + mdl_cut_step[d]][7 - d] =
                    (int16_t)g_rand_int_range(random, 0, most_capacity);
    }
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
            matrix[node * size + number[cell + mdl_cut_step[d]]] += cut->capacity[cell][d];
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
        g_assert_cmpint(mdl_cut_solve(cut, list.nodes, list.count), ==, flow);
        for (int i = 0; i < list.count; i++)
            g_assert_cmpint(cut->sink_side[list.nodes[i]], ==, reaches_sink[i + 2]);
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
        int64_t flow = mdl_cut_solve(cut, list.nodes, list.count), severed = 0;
        for (int i = 0; i < list.count; i++) {
            int cell = list.nodes[i];
            severed +=
                MAX(cut->sink_side[cell] ? problem->excess[cell] : -problem->excess[cell], 0);
            for (int d = 0; d < 8; d++)
                if (!cut->sink_side[cell] && cut->sink_side[cell + mdl_cut_step[d]])
                    severed += problem->capacity[cell][d];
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
