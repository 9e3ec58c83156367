/* The GNC update, in the subset of syntax that C, GLSL and CUDA share.
 * Whoever includes this defines RULE and, where the language lacks them, min and max. */

/* Each pair of 8-neighbours counts once, so that a straight boundary costs its length. */
#define RULE_AXIAL 0.41421356f
#define RULE_DIAGONAL 0.29289322f

/* exp(-x) for x >= 0, to within 1e-4, as arithmetic that vectorises. The floor keeps the result
 * clear of denormal numbers, which are slow on many processors. */
RULE float rule_decay(float x)
{
    float y = x * 0.0625f;
    float t = max(1.0f - y * (1.0f - y * (0.5f - y * 0.16666667f)), 0.05f);
    t = t * t;
    t = t * t;
    t = t * t;
    return t * t;
}

/* The share of lambda that a boundary between two pixels costs. A pixel outside the picture has
 * toll 0, which detaches it. */
RULE float rule_pair_toll(float toll_a, float toll_b)
{
    return min(toll_a, toll_b);
}

/* How hard two neighbours pull on each other (Leclerc 1989), with sharpness = 1 / s^2 and
 * stiffness = lambda / s^2 times RULE_AXIAL or RULE_DIAGONAL. */
RULE float rule_pull(float distance2, float sharpness, float stiffness, float pair_toll)
{
    return stiffness * pair_toll * rule_decay(distance2 * sharpness);
}

/* One over the total pull on a pixel, its own data included. The constant spares pixels of no
 * weight a division by zero. */
RULE float rule_compliance(float weight, float pull_sum)
{
    return 1.0f / (weight + pull_sum + 1e-12f);
}

/* The pixel's next value; `pulled` is the sum of pull times neighbour. */
RULE float rule_update(float weight, float datum, float pulled, float compliance)
{
    return (weight * datum + pulled) * compliance;
}
