// Short formulas that tell good cases from bad ones.
#ifndef FOLDCHECK_REWRITES_INFER_FORMULA_H
#define FOLDCHECK_REWRITES_INFER_FORMULA_H

#include "rewrites/infer/cases.h"

typedef struct {
  const char *text;     // NULL if none was found
  const char *simplest; // a part of it that is sufficient too; NULL if there is no such part
  bool is_exact;        // it holds in every good case
} Formula;

// The formula holds in no bad case, and in as many good ones as a short one can.
Formula find_formula(const Cases *cases);

#endif
