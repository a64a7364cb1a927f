// Queries on bit-vectors (solver.h).
#include "oracle/solver/encode.h"

static void read_model(Encoder *encoder, Z3_model found, uint32_t kinds, Assignment *model) {
  LIST_EACH (each, encoder->unknowns) {
    Term term = *each;
    if (term->mentions & ~kinds & VARIABLE_ANY)
      continue;
    Point point = {.function = term->variable};
    point.value =
        z3_model_bits(encoder->arena, encoder->z3, found, encode(encoder, term), term->width);
    for (uint32_t i = 0; i < term->arity; i++)
      point.args[i] = z3_model_bits(encoder->arena, encoder->z3, found,
                                    encode(encoder, term->args[i]), term->args[i]->width);
    if (term->arity)
      assignment_add_point(model, point);
    else
      assignment_set(model, term->variable, point.value);
  }
}

static const char *const *tactics_for(const Encoder *encoder) {
  static const char *const plain[] = {
      "simplify", "propagate-values", "solve-eqs", "simplify", "bit-blast", "sat", NULL};
  static const char *const floats[] = {
      "simplify", "fpa2bv", "propagate-values", "simplify", "ackermannize_bv", "qfufbv", NULL};
  static const char *const functions[] = {"qfufbv", NULL};
  return encoder->has_floats ? floats : encoder->has_functions ? functions : plain;
}

Answer solve_bit_vectors(Term condition, SolverLimits limits, Assignment *model) {
  Arena arena = {0};
  Encoder encoder = {.arena = &arena, .z3 = z3_begin()};
  Z3_ast formula = encode(&encoder, condition);
  if (encoder.pattern_facts)
    formula = Z3_mk_and(encoder.z3, 2, (Z3_ast[]){encoder.pattern_facts, formula});
  Z3_model found;
  Answer answer = z3_decide(encoder.z3, formula, tactics_for(&encoder), limits, &found);
  if (answer == ANSWER_SAT)
    read_model(&encoder, found, VARIABLE_ANY, model);
  arena_free(&arena);
  return answer;
}

Answer solve_quantified(Term condition, SolverLimits limits, Assignment *model) {
  Arena arena = {0};
  Encoder encoder = {.arena = &arena, .z3 = z3_begin()};
  Z3_ast formula = encode(&encoder, condition);
  TermList choices = term_variables(&arena, condition, VARIABLE_SOURCE_CHOICE);
  if (encoder.pattern_facts)
    formula = Z3_mk_implies(encoder.z3, encoder.pattern_facts, formula);
  __typeof__(encoder.patterns) bound = encoder.patterns;
  LIST_EACH (choice, choices)
    LIST_PUSH(&arena, bound, Z3_to_app(encoder.z3, encode(&encoder, *choice)));
  if (bound.count)
    formula = Z3_mk_forall_const(encoder.z3, 1, bound.count, bound.items, 0, NULL, formula);
  Z3_model found;
  Answer answer = z3_decide(encoder.z3, formula, NULL, limits, &found);
  if (answer == ANSWER_SAT)
    read_model(&encoder, found, VARIABLE_INPUT | VARIABLE_TARGET_CHOICE, model);
  arena_free(&arena);
  return answer;
}
