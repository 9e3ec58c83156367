#include "base/partition.h"

void mdl_partition_free(MdlPartition *partition)
{
    if (!partition)
        return;
    g_free(partition->labels);
    g_free(partition->colors);
    g_free(partition->ramps);
    g_free(partition->inks);
    g_free(partition->ink_of);
    g_free(partition->blends);
    g_free(partition);
}
