#pragma once

/* An empty folder that is removed when the test ends. GLib's isolated folders leak memory. */
const char *folder_for_test(void);
