/* What merges and boundary moves cost, in the subset of syntax that C and GLSL share. */

/* Boundary moves count in integers, with this many to one lambda. RULE_AXIAL and RULE_DIAGONAL
 * are halved here, since a cut shares some costs between the two pixels of a pair. */
#define RULE_LAMBDA_UNITS 1024.0f
#define RULE_AXIAL_HALF 213
#define RULE_DIAGONAL_HALF 151

/* The cost of the whole boundary of one pixel. No move can repay a larger misfit. */
#define RULE_RING_UNITS (8 * (RULE_AXIAL_HALF + RULE_DIAGONAL_HALF))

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

/* Half the cost of parting two pixels, from their tolls of 0 to 255. */
RULE int rule_pair_half(int unit_half, int toll_a, int toll_b)
{
    /* The mask changes nothing, but lets compilers work in 16 bits. */
    return ((unit_half * min(toll_a, toll_b)) & 0xffff) >> 8;
}

/* In an expansion, each pixel on offer keeps its label or takes the expanding one (Boykov, Veksler
 * and Zabih 2001). For such a pixel and one neighbour, the flags say whether the neighbour is on
 * offer too, has the pixel's label, and has the expanding label. */

/* `value` where `flag` holds, else 0, in a form that vectorises. */
RULE int rule_if(bool flag, int value)
{
    return value & -(flag ? 1 : 0);
}

/* What the pair costs if exactly one of them moves, on top of the gains below. */
RULE int rule_expansion_capacity(int pair_half, bool offered, bool alike)
{
    return rule_if(offered, pair_half + rule_if(alike, pair_half));
}

/* The pixel's share of what the pair gains if it moves. */
RULE int rule_expansion_gain(int pair_half, bool offered, bool alike, bool expanding)
{
    return rule_expansion_capacity(pair_half, offered, alike) +
           2 * (rule_if(expanding, pair_half) - rule_if(alike, pair_half));
}
