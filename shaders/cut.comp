#version 430 core
/* Alpha-expansion in a patch: each label in turn is offered to the pixels within reach of it.
 * When a group or the whole call has worked for long, it notes its turn and stops. The next call
 * resumes there, so the result is the same wherever that happens. */
#include "patch.glsl"
#include "ledger.glsl"
#include "push-relabel.glsl"

layout(std430, binding = BINDING_FOREST) restrict buffer Turns
{
    uint last_turns[];
};
layout(location = UNIFORM_ROUND) uniform int call_number;
layout(location = UNIFORM_REACH) uniform int reach; /* 0 offers every label to every pixel */
layout(location = UNIFORM_DESCENDING) uniform bool descending;
layout(location = UNIFORM_BUDGET) uniform int step_budget; /* for all groups together */

const uint FINISHED = 0xffffffffu;
/* llvmpipe ends all loops once a thread has gone round 65535 times. */
const int STEPS_PER_GROUP = 3000;

shared uint next_turn;
/* A bit per inner column: within reach along that row, and then within reach at all. */
shared uint row_reach[PITCH], in_reach[PATCH_SIDE];

/* A label's turn, from 1, and also a turn's label. */
uint turn_of(uint label)
{
    return descending ? counters[COUNTER_ROOTS] - label : label;
}

/* Also clears the last offer. */
uint find_next_turn(uint last_turn)
{
    uint turn = FINISHED;
    for (int cell = thread; cell < CELLS; cell += GROUP_THREADS) {
        uint label = cell_labels[cell];
        turn = label != 0 && turn_of(label) > last_turn ? min(turn, turn_of(label)) : turn;
        heights[cell] = CUT_OFF;
    }
    if (reach == 0)
        turn = last_turn + 1 < counters[COUNTER_ROOTS] ? last_turn + 1 : FINISHED;
    if (turn < next_turn)
        atomicMin(next_turn, turn);
    if (thread < PITCH)
        row_reach[thread] = reach == 0 ? ~0u : 0;
    node_count = 0;
    sync_group();
    return next_turn;
}

void mark_reach(uint label)
{
    const int PARTS = 7, PART = (PITCH + PARTS - 1) / PARTS;
    int y = min(thread / PARTS, PITCH - 1);
    uint columns = 0;
    for (int i = 0; i < PART; i++) {
        int x = min(thread % PARTS * PART + i, PITCH - 1);
        if (cell_labels[y * PITCH + x] == label)
            columns |= ~0u << max(x - 1 - reach, 0) & ~0u >> max(PATCH_SIDE - x - reach, 0);
    }
    if (columns != 0 && reach > 0)
        atomicOr(row_reach[y], columns);
    sync_group();
    next_turn = FINISHED;
    if (thread < PATCH_SIDE) {
        columns = 0;
        for (y = max(thread + 1 - reach, 0); y <= min(thread + 1 + reach, PITCH - 1); y++)
            columns |= row_reach[y];
        in_reach[thread] = columns;
    }
    sync_group();
}

void offer(uint label)
{
    for (int i = thread; i < INNER_CELLS; i += GROUP_THREADS) {
        int x = i % PATCH_SIDE, y = i / PATCH_SIDE, cell = inner_cell(x, y);
        if ((in_reach[y] >> x & 1) == 0 || cell_labels[cell] == label || cell_labels[cell] == 0)
            continue;
        int misfit = misfit_of(cell, label);
        if (misfit < RULE_RING_UNITS) {
            nodes[atomicAdd(node_count, 1)] = cell;
            excess[cell] = -misfit;
            heights[cell] = 0;
        }
    }
    sync_group();
}

/* Returns whether the node would gain by moving. */
bool link_node(int cell, uint label)
{
    uvec3 words = uvec3(0);
    int gain = excess[cell], halves[8];
    pair_halves(cell, halves);
    for (int d = 0; d < 8; d++) {
        int other = neighbor(cell, d), cost = halves[d];
        bool offered = heights[other] != CUT_OFF, alike = cell_labels[other] == cell_labels[cell];
        words[d / 3] |= arc_bits(d, rule_expansion_capacity(cost, offered, alike));
        gain += rule_expansion_gain(cost, offered, alike, cell_labels[other] == label);
    }
    for (int word = 0; word < 3; word++)
        residues[3 * cell + word] = words[word];
    excess[cell] = gain;
    heights[cell] = int(gain >= 0);
    return gain > 0;
}

void expand(uint label)
{
    mark_reach(label);
    offer(label);
    bool tempted = false;
    for (int i = thread; i < node_count; i += GROUP_THREADS)
        tempted = link_node(nodes[i], label) || tempted;
    if (!anyone(tempted) || !solve_cut())
        return;
    for (int i = thread; i < node_count; i += GROUP_THREADS)
        if (heights[nodes[i]] == CUT_OFF)
            move_cell(nodes[i], label);
    sync_group();
}

/* Every offer counts as several votes, for the work of setting it up. */
int steps_after(int offers)
{
    return votes + (8 + CHANNELS) * offers;
}

void main()
{
    uint turn = call_number == 0 ? 0 : last_turns[group_index()];
    if (turn == FINISHED)
        return;
    next_turn = FINISHED;
    load_patch();
    int offers = 0;
    bool allowed = anyone(thread == 0 && atomicAdd(counters[COUNTER_STEPS], 0) < step_budget);
    for (; allowed && steps_after(offers) < STEPS_PER_GROUP; offers++) {
        turn = find_next_turn(turn);
        if (turn == FINISHED)
            break;
        expand(turn_of(turn));
    }
    if (thread != 0)
        return;
    last_turns[group_index()] = turn;
    atomicAdd(counters[COUNTER_STEPS], steps_after(offers));
    if (turn != FINISHED)
        counters[COUNTER_PENDING] = 1;
}
