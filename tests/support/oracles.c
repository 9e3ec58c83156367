#include "support/oracles.h"

#include <math.h>
#include <string.h>

static double datum(const MdlField *field, size_t pixel, int channel)
{
    return field->samples[channel * field->pixels + pixel] / 65535.0;
}

static double boundary_length(const MdlField *field, const uint32_t *labels)
{
    static const int steps[4][2] = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};
    double length = 0;
    for (size_t pixel = 0; pixel < field->pixels; pixel++) {
        for (int i = 0; i < 4; i++) {
            int x = (int)(pixel % field->width) + steps[i][0];
            int y = (int)(pixel / field->width) + steps[i][1];
            size_t other = (size_t)y * field->width + x;
            if (x >= 0 && x < field->width && y < field->height && labels[pixel] != labels[other])
                length += (i < 2 ? sqrt(2) - 1 : 1 - sqrt(0.5)) *
                          MIN(field->toll[pixel], field->toll[other]) / 255;
        }
    }
    return length;
}

double oracle_energy(const MdlField *field, const uint32_t *labels, const float *colors,
                     double lambda)
{
    size_t stride = field->channels + 1, count = 1;
    for (size_t pixel = 0; pixel < field->pixels; pixel++)
        count = MAX(count, labels[pixel] + 1);
    g_autofree double *sums = g_new0(double, count *stride);
    for (size_t pixel = 0; pixel < field->pixels; pixel++)
        for (int c = 0; c <= field->channels; c++)
            sums[labels[pixel] * stride + c] +=
                field->weight[pixel] * (c < field->channels ? datum(field, pixel, c) : 1);
    double misfit = 0;
    for (size_t pixel = 0; pixel < field->pixels; pixel++) {
        for (int c = 0; c < field->channels && field->weight[pixel]; c++) {
            size_t first = labels[pixel] * stride;
            double color =
                colors ? colors[first + c] : sums[first + c] / sums[first + field->channels];
            misfit += field->weight[pixel] / 255.0 * pow(datum(field, pixel, c) - color, 2);
        }
    }
    return misfit + lambda * boundary_length(field, labels);
}

double oracle_row_optimum(const MdlField *field, double lambda)
{
    double jump = lambda * (sqrt(2) - 1);
    g_autofree double *least = g_new(double, field->width + 1);
    g_autofree double *sums = g_new(double, field->channels);
    least[0] = -jump;
    for (int end = 1; end <= field->width; end++) {
        double squares = 0;
        memset(sums, 0, field->channels * sizeof *sums);
        least[end] = INFINITY;
        for (int start = end - 1; start >= 0; start--) {
            double explained = 0;
            for (int c = 0; c < field->channels; c++) {
                sums[c] += datum(field, start, c);
                squares += pow(datum(field, start, c), 2);
                explained += sums[c] * sums[c] / (end - start);
            }
            least[end] = MIN(least[end], least[start] + jump + squares - explained);
        }
    }
    return least[field->width];
}

/* Steps through labellings in which each label is at most one above all before it. */
static gboolean next_partition(uint32_t *labels, size_t pixels)
{
    for (size_t pixel = pixels - 1; pixel > 0; pixel--) {
        uint32_t highest = 0;
        for (size_t before = 0; before < pixel; before++)
            highest = MAX(highest, labels[before]);
        if (labels[pixel]++ <= highest)
            return TRUE;
        labels[pixel] = 0;
    }
    return FALSE;
}

double oracle_grid_optimum(const MdlField *field, double lambda)
{
    g_autofree uint32_t *labels = g_new0(uint32_t, field->pixels);
    double least = INFINITY;
    do
        least = fmin(least, oracle_energy(field, labels, NULL, lambda));
    while (next_partition(labels, field->pixels));
    return least;
}

uint32_t *oracle_components(const uint32_t *labels, int width, int height, uint32_t *count)
{
    size_t pixels = (size_t)width * height;
    uint32_t *components = g_new0(uint32_t, pixels);
    g_autofree size_t *stack = g_new(size_t, pixels);
    *count = 0;
    for (size_t first = 0; first < pixels; first++) {
        if (!labels[first] || components[first])
            continue;
        components[first] = ++*count;
        stack[0] = first;
        for (size_t size = 1; size > 0;) {
            size_t pixel = stack[--size];
            for (int i = 0; i < 9; i++) {
                int x = (int)(pixel % width) + i % 3 - 1, y = (int)(pixel / width) + i / 3 - 1;
                size_t other = (size_t)y * width + x;
                if (x >= 0 && x < width && y >= 0 && y < height && !components[other] &&
                    labels[other] == labels[first]) {
                    components[other] = *count;
                    stack[size++] = other;
                }
            }
        }
    }
    return components;
}

size_t oracle_smallest_area(const uint32_t *labels, size_t pixels, uint32_t count)
{
    g_autofree size_t *areas = g_new0(size_t, (size_t)count + 1);
    for (size_t pixel = 0; pixel < pixels; pixel++)
        areas[labels[pixel]]++;
    size_t smallest = pixels;
    for (uint32_t label = 1; label <= count; label++)
        smallest = MIN(smallest, areas[label]);
    return smallest;
}

/* Breadth first from the sink: next[node] leads to it, or is -1. */
static void find_ways_to_sink(const int *capacity, int nodes, int *next)
{
    g_autofree int *queue = g_new(int, nodes);
    memset(next, -1, nodes * sizeof *next);
    next[1] = queue[0] = 1;
    for (int head = 0, tail = 1; head < tail && next[0] < 0; head++) {
        for (int node = 0; node < nodes; node++) {
            if (next[node] < 0 && capacity[node * nodes + queue[head]] > 0) {
                next[node] = queue[head];
                queue[tail++] = node;
            }
        }
    }
}

int64_t oracle_max_flow(int *capacity, int nodes, gboolean *reaches_sink)
{
    g_autofree int *next = g_new(int, nodes);
    int64_t flow = 0;
    while (find_ways_to_sink(capacity, nodes, next), next[0] >= 0) {
        int amount = G_MAXINT;
        for (int node = 0; node != 1; node = next[node])
            amount = MIN(amount, capacity[node * nodes + next[node]]);
        for (int node = 0; node != 1; node = next[node]) {
            capacity[node * nodes + next[node]] -= amount;
            capacity[next[node] * nodes + node] += amount;
        }
        flow += amount;
    }
    for (int node = 0; node < nodes; node++)
        reaches_sink[node] = next[node] >= 0;
    return flow;
}
