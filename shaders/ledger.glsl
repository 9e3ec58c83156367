/* Counters for the host to read, and the ranks of the forest's roots. */

layout(std430, binding = BINDING_LEDGER) restrict buffer Ledger
{
    uint counters[COUNTERS];
    /* Per span: for every 32 members a mask of the roots and the span's earlier roots, and last
     * the roots of earlier spans. */
    uint ranks[];
};

uint span_total_index(uint span)
{
    return span * RANK_WORDS + RANK_WORDS - 1;
}

/* How many roots have a lower number. */
uint rank_of(uint root)
{
    uint span = root / RANK_SPAN, word = span * RANK_WORDS + root % RANK_SPAN / 32 * 2;
    return ranks[span_total_index(span)] + ranks[word + 1] +
           bitCount(ranks[word] & ((1u << root % 32) - 1));
}
