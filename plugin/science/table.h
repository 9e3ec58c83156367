/* The table of regions. */
#pragma once

#include "base/document.h"
#include "base/partition.h"

/* UTF-8 CSV with a header and a row per region; docs/science.md lists the columns. The means are
 * those of `picture`, whatever the partition paints. Free the text with g_free. */
char *mdl_table_csv(const MdlPicture *picture, const MdlPartition *partition,
                    const MdlDocument *document, GError **error);
