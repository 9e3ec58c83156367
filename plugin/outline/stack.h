/* Regions as overlapping shapes. Where two shapes merely abut, a renderer's anti-aliasing lets
 * what is behind them show as a hairline; so each shape here reaches under the later ones. */
#pragma once

#include "outline/network.h"

typedef struct {
    const MdlOutlines *outlines;
    const uint32_t *labels;
    /* Per label: its place in the painting order, from 1, or 0 if one can see through it. */
    const uint32_t *ranks;
    uint8_t *covered; /* per loop: a hole that later shapes fill entirely */
} MdlStack;

/* Sets `covered` from the other members. */
gboolean mdl_stack_find_covered(MdlStack *stack, GError **error);
void mdl_stack_clear(MdlStack *stack);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MdlStack, mdl_stack_clear)

/* For the nonzero fill rule. */
void mdl_stack_draw_region(const MdlStack *stack, uint32_t label, const MdlPen *pen);
