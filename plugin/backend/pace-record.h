/* The pace of this machine's GPU, kept in the user's cache for later processes. It is only a hint
 * for when to open the GPU, so failing to read or write it is no error. */
#pragma once

/* INFINITY if there is none. */
double mdl_pace_record_read(void);

/* INFINITY deletes the record. */
void mdl_pace_record_write(double pace);
