/* Picture files for the benchmark. Stored values pass unchanged: no gamma, no profiles. */
#pragma once

#include "base/picture.h"

/* Reads a PNG or JPEG file. Alpha becomes the coverage. */
MdlPicture *picture_file_read(const char *path, GError **error);

/* Writes a grey or RGB picture of 8 or 16 bits as PNG, with its coverage as alpha. */
gboolean picture_file_write(const char *path, const MdlPicture *picture, GError **error);
