// Recognises terms that are equal as polynomials, as bitwise functions of a few subterms, or as
// chains. It hands back the first term met of each form, so what two sides share is kept.
#ifndef FOLDCHECK_TERM_FORMS_H
#define FOLDCHECK_TERM_FORMS_H

#include "oracle/support/map.h"
#include "oracle/term/walk.h"

// A zeroed record knows no term.
typedef struct {
  TermMap form_of_term;
  Map term_of_form;
} Forms;

// Each returns a term equal to `term`: a constant, an earlier one, or `term` itself. Arguments
// must have been passed before their users. `facts` is as for term_facts.
Term same_polynomial(Forms *forms, TermMap *facts, Term term);
Term same_bitwise_function(Forms *forms, Term term);
Term same_chain(Forms *forms, Term term);

// Sets `*difference` and returns true if a - b is a constant.
bool polynomials_differ_by_constant(const Forms *forms, Term a, Term b, uint64_t *difference);

#endif
