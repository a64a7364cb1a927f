// Terms that stand for a formula at every width. They are built at probe widths so far apart that
// each width and constant in them can be read as a function of the symbols w0 < w1 < w2.
#ifndef FOLDCHECK_SOLVER_INTEGER_GENERIC_H
#define FOLDCHECK_SOLVER_INTEGER_GENERIC_H

#include "oracle/solver/solver.h"

enum { GENERIC_MOST_SYMBOLS = 3 };

// constant + times[0] * w0 + times[1] * w1 + ...
typedef struct {
  int64_t constant;
  int64_t times[GENERIC_MOST_SYMBOLS];
} Size;

// sign * 2^exponent + offset, wrapped to the width of the term that has it.
typedef struct {
  int sign;
  Size exponent, offset;
} GenericValue;

// A zeroed Generic has no symbols: every term stands for itself.
typedef struct {
  uint32_t symbols;
  uint32_t least;  // of w0
  TermMap defined; // from variables that stand for a constant, to its GenericValue
} Generic;

uint32_t generic_probe(uint32_t symbol);
// What a width, a bit position or a small constant at the probes stands for.
Size generic_size(const Generic *generic, int64_t number);
bool size_is_fixed(Size size);
Size size_plus(Size size, int64_t constant);
int64_t size_at(Size size, const uint32_t *widths);
// The least that a size can be; INT64_MIN if nothing bounds it.
int64_t generic_lower_bound(const Generic *generic, Size size);

// Reads a defined variable, or a constant whose width is not fixed. False for anything else, and
// for a constant of another form.
bool generic_value(const Generic *generic, Term term, GenericValue *value);

// Builds what `root` stands for at `widths` in `into`, whose variables must correspond one to one
// with those of the store of `root`. Returns NULL if they do not, or the result is ill formed.
Term generic_instantiate(const Generic *generic, Term root, const uint32_t *widths, Terms *into);

typedef enum {
  GENERIC_LINEAR,     // of products it knows only some lemmas, so it always ends
  GENERIC_BIT_BY_BIT, // the same, and stronger on shifts and masks
  GENERIC_NONLINEAR,
} GenericMethod;

// Can `condition` hold at any widths from `least` up? Some operators are approximated, so only
// ANSWER_UNSAT is certain; ANSWER_SAT puts widths that are worth a look in `widths`.
Answer solve_all_widths(const Generic *generic, Term condition, GenericMethod method,
                        SolverLimits limits, uint32_t *widths);

#endif
