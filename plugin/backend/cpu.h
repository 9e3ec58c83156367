#pragma once

#include "base/backend.h"

/* Never fails. */
MdlBackend *mdl_cpu_open(void);
