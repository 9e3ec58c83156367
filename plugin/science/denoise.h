/* The partition with the shortest description, given the noise in the picture. */
#pragma once

#include "base/partition.h"
#include "engine/draft.h"

/* An MdlModeFunc. */
gboolean mdl_denoise_draft(MdlDraft *draft, const MdlParams *params, MdlBackend *backend,
                           MdlProgress progress, GError **error);

/* Sets the noise and the bits of a partition made from such a draft. */
gboolean mdl_denoise_report(const MdlDraft *draft, MdlPartition *partition, GError **error);
