// Operators whose results start as free inputs: unknown functions, floats, and products and
// quotients, whose circuits are large and mostly beside the point. A model that gets one wrong is
// ruled out by a lemma, and only at last by the whole circuit. Every lemma holds of the real
// operator, so no real solution is ever ruled out.
#ifndef FOLDCHECK_SOLVER_CIRCUIT_OPAQUE_H
#define FOLDCHECK_SOLVER_CIRCUIT_OPAQUE_H

#include "oracle/solver/circuit/words.h"

// Fill in `circuit` and leave the rest zero.
typedef struct {
  Circuit *circuit;
  LIST(struct Opaque *) all;
  Map by_wires;
} Opaques;

bool operator_is_opaque(const TermNode *shape, const Word *args);
// The same operator on the same wires has the same result.
Word opaque_result(Opaques *opaques, const TermNode *shape, const Word *args,
                   const Landmarks *landmarks);

typedef enum {
  MODEL_IS_REAL,
  MODEL_RULED_OUT,
  MODEL_IS_FALSE, // but nothing that was allowed rules it out
} ModelCheck;

// Judges the latest model. It builds whole circuits only if `may_expand`.
ModelCheck opaques_check_model(Opaques *opaques, bool may_expand);
// Adds the values that the latest model gives the unknown functions.
void opaques_read_model(const Opaques *opaques, Assignment *model);

#endif
