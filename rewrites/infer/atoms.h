// The simple tests from which a condition is put together.
#ifndef FOLDCHECK_REWRITES_INFER_ATOMS_H
#define FOLDCHECK_REWRITES_INFER_ATOMS_H

#include "rewrites/infer/cases.h"

typedef struct {
  const char *text; // in the rule language; it never traps
  uint32_t size;
  uint64_t *holds; // a bit for each case; those past the last are 0
} Atom;

// Atom `i ^ 1` is the negation of atom `i`.
typedef LIST(Atom) Atoms;

// Of tests that agree on every case, only the smallest is listed. There are some thousands, and ten
// times as many if `thorough`.
Atoms list_atoms(const Cases *cases, bool thorough);

#endif
