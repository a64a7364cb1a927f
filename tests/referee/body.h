// The body of a function on cells, while it is being written. It is defined by construction: every
// pointer in scope or in a cell points to a live, initialised cell, and no number is poison or
// depends on an address.
#ifndef FOLDCHECK_TESTS_REFEREE_BODY_H
#define FOLDCHECK_TESTS_REFEREE_BODY_H

#include "tests/referee/world.h"

typedef struct {
  const char *name;
  Rights rights;      // of a pointer
  uint32_t statement; // the one that made it
} Value;

typedef struct {
  Value cell, held;
  uint32_t field;
} Access;

typedef struct {
  const char *name; // NULL if there is none
  bool returns_pointer, takes_copy;
} Helper;

typedef struct {
  Writer *writer;
  bool is_closed, has_tbaa, has_noalias;
  uint32_t usual_field; // accesses that meet are the ones that matter
  Helper helper;
  LIST(Value) numbers, pointers;
  LIST(const char *) variables; // pointers to an i32, which are only loaded and stored
  LIST(Access) accesses;
  LIST(const char *) observed; // the numbers that make up the result
  uint32_t statement;
  bool uses_previous; // if not, this statement may change places with the one before
} Body;

void add_number(Body *body, const char *name);
void add_pointer(Body *body, const char *name, Rights rights);
const char *pick_number(Body *body);
// There is always a pointer with every right.
Value pick_pointer(Body *body, Rights needed);
const char *next_field(Body *body, const char *cell);

// A statement with no branch.
void write_statement(Body *body);
// Writes `count` statements, with branches and loops of a few trips among them.
void write_statements(Body *body, uint32_t count);
const char *combine_observed(Body *body);

#endif
