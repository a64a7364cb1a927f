// Satisfiability, by Z3 or as a circuit.
#ifndef FOLDCHECK_SOLVER_SOLVER_H
#define FOLDCHECK_SOLVER_SOLVER_H

#include "oracle/term/reference.h"

typedef enum { ANSWER_UNKNOWN, ANSWER_UNSAT, ANSWER_SAT } Answer;

// What one query may spend.
typedef struct {
  double seconds;     // 0 is no limit, and starts no timer thread
  uint32_t resources; // as Z3's rlimit, which does not depend on the machine; 0 is no limit
} SolverLimits;

// Each asks whether some values of the variables make `condition` true, and on ANSWER_SAT puts
// them in `model`. The caller replays them: an encoding may leave an operator unconstrained.
Answer solve_bit_vectors(Term condition, SolverLimits limits, Assignment *model);
// As a circuit, which is far quicker than Z3's own. Floats are unknown functions to it.
Answer solve_circuit(Term condition, SolverLimits limits, Assignment *model);
// The same, but it gives up rather than build a multiplier or a divider.
Answer solve_abstract_circuit(Term condition, SolverLimits limits, Assignment *model);
// Over the integers, which suits division. ANSWER_UNKNOWN at once where that cannot help.
Answer solve_integers(Term condition, SolverLimits limits, Assignment *model);
// As linear arithmetic, which suits offsets. Other operators are unknown functions to it, and it
// gives no model. `*is_exact` says whether there were none of those.
bool suits_linear_arithmetic(Term goal);
Answer solve_linear(Term goal, SolverLimits limits, bool *is_exact);
// An equivalent condition, in which subterms that its circuit shows equal are one.
Term merge_equal_subterms(Term condition, SolverLimits limits);
// The condition must hold for all choices of the source.
Answer solve_quantified(Term condition, SolverLimits limits, Assignment *model);

#endif
