#include "base/error.h"

G_DEFINE_QUARK(mdl_error, mdl_error)
