// The referee's programs. Each is text, with one entry `i32 @fN(ptr %p, ptr %q, i32 %x, i32 %y)`,
// and each of its other symbols ends in N too, so that many fit in one module.
#ifndef FOLDCHECK_TESTS_REFEREE_PROGRAM_H
#define FOLDCHECK_TESTS_REFEREE_PROGRAM_H

#include "tests/referee/writer.h"

// What a run of the source can show about it, and so refute in a target that promises otherwise.
typedef enum {
  FACT_WROTE_THROUGH_P = 1,
  FACT_CAPTURED_P = 2,
  FACT_WROTE = 4,
  FACT_WROTE_BEYOND_ARGUMENTS = 8,
  FACT_RESULT_IS_NOT_X = 16,
} Facts;

typedef struct {
  const char *text;
  bool is_closed;      // it depends on %x and %y alone
  bool is_noalias[2];  // %p and %q
  Facts refuted_by;    // the facts that break a promise which the edit made
  uint32_t fault_trip; // 0, or a trip by which a planted fault has acted
} Program;

// Programs on cells (see world.h), and loops over arrays of i32 that make %x trips.
Program write_cell_program(Writer *writer, uint32_t number);
Program write_loop_program(Writer *writer, uint32_t number);

#endif
