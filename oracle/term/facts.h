// What holds of a term's value whatever its variables are.
#ifndef FOLDCHECK_TERM_FACTS_H
#define FOLDCHECK_TERM_FACTS_H

#include "oracle/term/walk.h"

// For a term of at most 64 bits.
typedef struct {
  uint64_t zeros, ones; // the bits known to be clear, and set
  uint64_t low, high;   // the unsigned value lies between them, both included
} Facts;

// `known` caches the facts of subterms. Nothing is known of a wider term, not even its range.
Facts term_facts(TermMap *known, Term term);
bool term_known_nonnegative(TermMap *known, Term term);
bool term_known_disjoint(TermMap *known, Term a, Term b);

#endif
