#include "base/partition.h"

void mdl_partition_free(MdlPartition *partition)
{
    if (!partition)
        return;
    g_free(partition->labels);
    g_free(partition->colors);
    g_free(partition);
}
