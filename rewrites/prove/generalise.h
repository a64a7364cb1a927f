// One formula for infinitely many typings of a rule.
//
// The meanings of operations build terms at concrete widths only. So the goal is built at the probe
// widths of solver/integer/generic.h and read as a function of the widths; that reading is accepted
// only from a width up at which it rebuilds the real goal, term for term, at every width compared.
// The rule's own literals and `width` are opaque meanwhile, and cannot hide a threshold.
#ifndef FOLDCHECK_REWRITES_PROVE_GENERALISE_H
#define FOLDCHECK_REWRITES_PROVE_GENERALISE_H

#include "oracle/solver/integer/generic.h"
#include "rewrites/prove/search.h"

// The typings in which some widths are fixed, and the others are symbols w0 < w1 < w2.
typedef struct {
  const Family *family;
  Widths fixed;                     // 0 for a symbol
  uint32_t symbol[MOST_DIMENSIONS]; // which it is
  uint32_t symbols;
  uint32_t floor; // for w0; it is above every fixed width
} WidthOrdering;

typedef struct {
  Generic generic; // its `least` is the floor or more, and smaller w0 are not spoken for
  Term goal;       // NULL if the rule has no such typings. It has no choices of the source.
} GenericGoal;

// False if no one formula serves.
bool generalise(Arena *arena, const Search *search, const WidthOrdering *ordering,
                GenericGoal *result);

#endif
