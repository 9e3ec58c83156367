/* Every compute shader runs as a line of groups, which mdl_gl_dispatch cuts into short calls. */
#include "layout.h"

layout(local_size_x = GROUP_THREADS) in;
layout(location = UNIFORM_FIRST_GROUP) uniform int first_group;

int group_index()
{
    return first_group + int(gl_WorkGroupID.x);
}

/* The thread's place in the whole line. */
uint thread_index()
{
    return uint(group_index()) * GROUP_THREADS + gl_LocalInvocationIndex;
}

void sync_group()
{
    memoryBarrierShared();
    barrier();
}
