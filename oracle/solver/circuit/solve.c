// Queries as circuits (solver.h).
#include "oracle/solver/circuit/blast.h"
#include "oracle/solver/encode.h"

static Answer search(Blaster *blaster, Term condition, bool may_expand, Assignment *model) {
  for (;;) {
    Answer answer = circuit_solve(&blaster->circuit, WIRE_TRUE, UINT64_MAX);
    if (answer != ANSWER_SAT)
      return answer;
    Arena scratch = {0};
    bool is_solution = assignment_satisfies(blaster_model(blaster, &scratch), condition);
    arena_free(&scratch);
    if (is_solution) {
      *model = *blaster_model(blaster, model->arena);
      return ANSWER_SAT;
    }
    if (opaques_check_model(&blaster->opaques, may_expand) != MODEL_RULED_OUT)
      return ANSWER_UNKNOWN;
  }
}

static Answer solve(Term condition, SolverLimits limits, bool may_expand, Assignment *model) {
  Blaster blaster;
  blaster_begin(&blaster, limits);
  blaster_require(&blaster, condition);
  Answer answer = search(&blaster, condition, may_expand, model);
  if (answer != ANSWER_UNKNOWN && z3_is_observed()) {
    Encoder encoder = {.arena = &blaster.arena, .z3 = z3_begin()};
    z3_show_query(encoder.z3, encode(&encoder, condition), answer);
  }
  blaster_end(&blaster);
  return answer;
}

Answer solve_abstract_circuit(Term condition, SolverLimits limits, Assignment *model) {
  return solve(condition, limits, false, model);
}

Answer solve_circuit(Term condition, SolverLimits limits, Assignment *model) {
  return solve(condition, limits, true, model);
}

Term merge_equal_subterms(Term condition, SolverLimits limits) {
  Blaster blaster;
  blaster_begin(&blaster, limits);
  blaster.rebuilds_terms = true;
  Term merged = blaster_require(&blaster, condition);
  blaster_end(&blaster);
  return merged;
}
