#ifndef FOLDCHECK_SUPPORT_CLOCK_H
#define FOLDCHECK_SUPPORT_CLOCK_H

#include <time.h>

// Seconds from an arbitrary start; never goes back.
static inline double clock_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
