/* What merges and boundary moves cost, in the subset of syntax that C and GLSL share. */

/* Minimum cuts count in integers, with this many to one lambda. The two pair costs are
 * RULE_AXIAL and RULE_DIAGONAL in quarters of that unit, since a pair's cost is halved twice. */
#define RULE_LAMBDA_UNITS 1024.0f
#define RULE_AXIAL_QUARTERS 106
#define RULE_DIAGONAL_QUARTERS 75

/* The cost of the whole boundary of one pixel. No move can repay a larger misfit. */
#define RULE_RING_UNITS (16 * (RULE_AXIAL_QUARTERS + RULE_DIAGONAL_QUARTERS))

/* The lambda above which joining two regions lowers the energy. */
RULE float rule_merge_lambda(float weight_a, float weight_b, float distance2, float boundary,
                             float region_cost)
{
    return (weight_a * weight_b / (weight_a + weight_b) * distance2 - region_cost) / boundary;
}

/* The extra misfit of a pixel that changes region, in cut units and not yet rounded;
 * units = RULE_LAMBDA_UNITS / lambda. Clamping leaves the best move as it is. */
RULE float rule_move_misfit(float weight, float distance2_from, float distance2_to, float units)
{
    float limit = 2.0f * RULE_RING_UNITS;
    return max(min(weight * (distance2_to - distance2_from) * units, limit), -limit);
}

/* A quarter of the cost of parting two pixels, from their tolls of 0 to 255. */
RULE int rule_pair_quarter(int quarters, int toll_a, int toll_b)
{
    return (quarters * min(toll_a, toll_b) + 128) >> 8;
}

/* In a cut every pixel takes its low or its high label; a fixed pixel has the same for both.
 * For a pixel and one neighbour, in quarters of their pair cost: */
struct RulePair {
    int bias;     /* added to the pixel's cost of taking its high label */
    int capacity; /* paid when one takes its low label and the other its high one */
};

/* Each argument is 1 if the named labels differ (the pixel's first), and `lean` is 1 if the pixel
 * now has its high label and the neighbour its low one, -1 for the reverse, else 0.
 * A pair that no cut can express (Kolmogorov and Zabih 2004) is overcharged in states other than
 * the present one, so the cut never raises the energy. */
RULE RulePair rule_pair(int low_low, int low_high, int high_low, int high_high, int lean)
{
    int slack = low_high + high_low - low_low - high_high;
    RulePair pair;
    pair.bias = 2 * (high_low + high_high - low_low - low_high + min(slack, 0) * lean);
    pair.capacity = 2 * max(slack, 0);
    return pair;
}
