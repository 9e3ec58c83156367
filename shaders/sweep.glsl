/* One pixel's sweep, for every shader. The includer says where pixels come from. */
#define RULE
#include "rule.h"

struct Color {
    float channel[CHANNELS];
};

/* Both may be asked for a pixel just outside the picture: its toll is 0, its colour is finite. */
Color current_color(ivec2 at);
float current_toll(ivec2 at);

struct Pulls {
    float sum;
    Color pulled;
};

void add_pull(inout Pulls pulls, Color own, float toll, ivec2 at, float sharpness, float stiffness)
{
    Color other = current_color(at);
    float distance2 = 0.0;
    for (int c = 0; c < CHANNELS; c++) {
        float difference = own.channel[c] - other.channel[c];
        distance2 += difference * difference;
    }
    float pull = rule_pull(distance2, sharpness, stiffness, rule_pair_toll(toll, current_toll(at)));
    pulls.sum += pull;
    for (int c = 0; c < CHANNELS; c++)
        pulls.pulled.channel[c] += pull * other.channel[c];
}

/* `strength` is an MdlSweep: sharpness, then stiffness. */
Color swept_color(ivec2 at, Color datum, float weight, vec2 strength)
{
    Color own = current_color(at);
    float toll = current_toll(at);
    Pulls pulls;
    pulls.sum = 0.0;
    for (int c = 0; c < CHANNELS; c++)
        pulls.pulled.channel[c] = 0.0;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            if (x != 0 || y != 0)
                add_pull(pulls, own, toll, at + ivec2(x, y), strength.x,
                         strength.y * (x == 0 || y == 0 ? RULE_AXIAL : RULE_DIAGONAL));

    float compliance = rule_compliance(weight, pulls.sum);
    Color next;
    for (int c = 0; c < CHANNELS; c++)
        next.channel[c] =
            rule_update(weight, datum.channel[c], pulls.pulled.channel[c], compliance);
    return next;
}
