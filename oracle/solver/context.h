// The process's Z3 context, and the one place where a query is put to it.
#ifndef FOLDCHECK_SOLVER_CONTEXT_H
#define FOLDCHECK_SOLVER_CONTEXT_H

#include "oracle/solver/solver.h"

#include <z3.h>

// Starts a query. The context needs no reference counts on its ASTs, which last until the next
// call. Z3 starts threads, so a process must not fork once it has called this.
Z3_context z3_begin(void);

// Decides `formula`. `tactics` names Z3 tactics to run in turn and ends with NULL; NULL itself
// asks for the default solver. On ANSWER_SAT, `*model` lasts until the next query.
Answer z3_decide(Z3_context z3, Z3_ast formula, const char *const *tactics, SolverLimits limits,
                 Z3_model *model);
Answer z3_decide_linear(Z3_context z3, Z3_ast formula, SolverLimits limits);

// The value of an integer, bit-vector or Boolean in the model, wrapped to `width`.
Bits z3_model_bits(Arena *arena, Z3_context z3, Z3_model model, Z3_ast value, uint32_t width);

// From now on, calls `observe` with each query as SMT-LIB, once it is answered. NULL stops that.
typedef void (*QueryObserver)(void *context, const char *smtlib, Answer answer);
void z3_observe_queries(QueryObserver observe, void *context);
bool z3_is_observed(void);
// Hands the observer, if there is one, a query that has been answered.
void z3_show_query(Z3_context z3, Z3_ast formula, Answer answer);

const char *z3_version(void);

#endif
