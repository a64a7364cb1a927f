// What surrounds a program in a run: its caller, its heap, and the callees whose bodies the checker
// never sees. Nothing that it records depends on an address.
#ifndef FOLDCHECK_TESTS_REFEREE_WORLD_H
#define FOLDCHECK_TESTS_REFEREE_WORLD_H

#include "tests/referee/native.h"
#include "tests/referee/program.h"

// %cell = type { i32, i16, i16, ptr }
typedef struct Cell {
  uint64_t data;
  struct Cell *next;
} Cell;

typedef enum { MAY_WRITE = 1, MAY_ESCAPE = 2, ALL_RIGHTS = 3 } Rights;

// A signature is the result and the parameters, a letter each: v nothing, n an i32, b an i8,
// a an address as an i64, p a pointer that may escape, w one that is written, r one that is read.
typedef struct {
  const char *name, *signature, *declaration;
  void (*body)(void);
} Callee;

extern const Callee callees[];
extern const uint32_t callee_count;
const char *letter_type(char letter);

// The text that every module starts with, and the symbols that it leaves open.
const char *shared_declarations(Arena *arena);
Symbols world_symbols(Arena *arena);

enum { CALLER_CELLS = 7, INPUTS = 12, LATEST_TRIP = 100000, ARRAY_SLACK = 32 };

typedef struct {
  uint32_t x, y;
  uint8_t p, q; // numbers of cells; for arrays, %q lies q - 1 elements past %p, or apart if q is 0
  uint64_t contents; // the seed of what memory holds
} Input;

typedef struct {
  uint32_t result;
  uint64_t calls, memory; // digests
  // What each of the caller's pointers reaches in the program's own memory, or 0 if it dangles.
  uint64_t reached[CALLER_CELLS + 1];
  Facts facts;
} Observation;

typedef uint32_t Entry(void *p, void *q, uint32_t x, uint32_t y);

Input cell_input(Random *random, const Program *program, uint32_t index);
Input array_input(Random *random, const Program *program, uint32_t index);
// `defined` is the module's @defined.
Observation run_on_cells(Entry *entry, Cell *defined, Input input);
Observation run_on_arrays(Entry *entry, Cell *defined, Input input);

// NULL, or the part in which the target's run is not one that the source's allows.
const char *difference(const Observation *source, const Observation *target);

#endif
