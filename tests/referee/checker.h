// The checker under test, which the referee knows only as a command that prints JSON.
#ifndef FOLDCHECK_TESTS_REFEREE_CHECKER_H
#define FOLDCHECK_TESTS_REFEREE_CHECKER_H

#include "oracle/support/arena.h"

#include <jansson.h>

// Of the verdicts on one program's functions, the last in this order stands.
typedef enum {
  SAID_NOTHING,
  SAID_PROVED,
  SAID_BOUNDED,
  SAID_TESTED,
  SAID_UNKNOWN,
  SAID_UNSUPPORTED,
  SAID_VACUOUS,
  SAID_DISPUTED,
  SAID_WRONG,
  SAID_OTHER,
  SAID_COUNT,
} Said;

const char *said_name(Said said);
Said said_in(const json_t *report);
const char *report_text(const json_t *report, const char *key); // "" if it has none

// Runs `$FOLDCHECK check` with the options, which end with NULL. Returns an array of its reports.
json_t *run_checker(Arena *arena, const char *source, const char *target, char *const *options);

#endif
