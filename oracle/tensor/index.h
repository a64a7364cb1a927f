// Indexes, and terms over placeholders for them. A placeholder is a variable with VARIABLE_BOUND.
#ifndef FOLDCHECK_TENSOR_INDEX_H
#define FOLDCHECK_TENSOR_INDEX_H

#include "oracle/step/step.h"
#include "oracle/term/walk.h"

enum { TENSOR_MOST_RANK = 16 };

// A term as wide as `index` for each dimension. Sizes are held in the same way.
typedef TermList Index;

Index index_new(Step *step, uint32_t rank);
Term index_constant(Step *step, int64_t value);
// `at` is not negative and is below `sizes`.
Term index_within(Step *step, Index at, Index sizes);
Term index_equal(Step *step, Index a, Index b);

// A sum of multiples of other terms.
enum { LINEAR_MOST_PARTS = 12 };
typedef struct {
  uint32_t count;
  struct {
    Term term;
    uint64_t factor;
  } parts[LINEAR_MOST_PARTS]; // oldest first
  uint64_t constant;
} Linear;

// A term of up to 64 bits that is no short sum is its own only part.
Linear linear_of(Term term);
// 0 if `part` is none of the term's parts.
int64_t linear_factor(Term term, Term part);
// The one spelling of a short sum, so that `p - i + i` is `p` itself.
Term index_tidy(Term term);

Term placeholder_new(Step *step, uint32_t width);
static inline bool term_is_open(Term term) { return term->mentions & VARIABLE_BOUND; }

// Replaces placeholders, all at once. Fill in `step`, and set every image before the first use.
typedef struct {
  Step *step;
  TermMap images;
} Substitution;

Substitution substitution_of(Step *step, Index placeholders, Index values);
void substitution_set(Substitution *substitution, Term placeholder, Term value);
Term substitute(Substitution *substitution, Term term);
Lane substitute_lane(Substitution *substitution, Lane lane);
Index substitute_index(Substitution *substitution, Index index);
// Whether the term changes with the placeholder.
bool depends_on(Step *step, Term term, Term placeholder);

// Whether a solver quickly finds that the condition cannot hold here, where behaviour is defined.
bool never_holds(Step *step, Term condition);

#endif
