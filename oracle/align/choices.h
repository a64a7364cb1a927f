// Choices in a proof by alignment. The source answers each choice of the target with the same one,
// so no quantifier is left.
#ifndef FOLDCHECK_ALIGN_CHOICES_H
#define FOLDCHECK_ALIGN_CHOICES_H

#include "oracle/step/run.h"

struct Aligner;

// No two choices of the target get the same variable. One that it makes on each trip of a loop is
// answered only by one among the terms of the source's `trip`, which is empty outside loops.
Term aligned_choice(struct Aligner *aligner, bool is_target, TermSpan trip, Variable description);
// One value for every undef of a width. check/refinement.c says when a proof with it holds for all.
Term uniform_undef(struct Aligner *aligner, uint32_t width);
// A mask of the bits that are plain undef.
Term undef_bits(struct Aligner *aligner, Term term);
// With the other arm in place of each undef that is selected.
Term without_undef(struct Aligner *aligner, Term term);
// For a choice of the source that the target has not taken, and now never will: a fact that fixes
// it. NULL for any other term.
Term settle_choice(struct Aligner *aligner, Term term);

#endif
