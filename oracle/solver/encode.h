// Terms as Z3 bit-vectors. A term of width 1 becomes a Boolean.
#ifndef FOLDCHECK_SOLVER_ENCODE_H
#define FOLDCHECK_SOLVER_ENCODE_H

#include "oracle/solver/context.h"

// Fill in the first two members and leave the rest zero.
typedef struct {
  Arena *arena;
  Z3_context z3;
  TermMap asts;
  TermMap floats;    // the floating-point form of terms that have one
  TermList unknowns; // the variables and applications met
  // In a query that is shown to other solvers: the bits of floats, and what makes them so.
  LIST(Z3_app) patterns;
  Z3_ast pattern_facts;
  bool has_floats, has_functions;
} Encoder;

Z3_ast encode(Encoder *encoder, Term term);

// For encode_float.c: an argument that is encoded already, as a bit-vector even at width 1.
Z3_ast encoded_bits(const Encoder *encoder, Term term);
Z3_ast encode_word(const Encoder *encoder, uint32_t width, uint64_t value);
Z3_ast encode_float_operator(Encoder *encoder, Term term);

#endif
