// Puts the integer encoding to Z3.
#include "oracle/solver/integer/encoder.h"

// Larger queries are hopeless for nonlinear arithmetic.
enum { MOST_TERMS = 2000 };

static const char *const tactics[] = {"simplify", "propagate-values", "solve-eqs", "smt", NULL};

static bool multiplies_or_divides(TermOperator op) {
  return op == TERM_MUL || (op >= TERM_UDIV && op <= TERM_SREM) || op == TERM_UMULH ||
         op == TERM_SMULH || op == TERM_UMULO || op == TERM_SMULO;
}

static bool suits_integers(Arena *arena, Term condition) {
  TermList subterms = term_subterms(arena, condition);
  bool is_arithmetic = false;
  LIST_EACH (term, subterms) {
    is_arithmetic |= multiplies_or_divides((*term)->op);
  }
  return is_arithmetic && subterms.count <= MOST_TERMS;
}

static void read_variables(const Encoder *encoder, Z3_model found, Assignment *model) {
  LIST_EACH (number, encoder->numbers) {
    Term term = (*number)->term;
    if (term->op == TERM_VARIABLE)
      assignment_set(
          model, term->variable,
          z3_model_bits(model->arena, encoder->theory->z3, found, (*number)->value, term->width));
  }
}

Answer solve_integers(Term condition, SolverLimits limits, Assignment *model) {
  Arena arena = {0};
  Answer answer = ANSWER_UNKNOWN;
  if (suits_integers(&arena, condition)) {
    Theory theory = theory_begin(&arena);
    Encoder encoder = {&theory, &(Generic){0}};
    theory_add(&theory, encode_condition(&encoder, condition));
    Z3_model found = NULL;
    answer = z3_decide(theory.z3, theory_formula(&theory), tactics, limits, &found);
    if (answer == ANSWER_SAT)
      read_variables(&encoder, found, model);
    theory_end(&theory);
  }
  arena_free(&arena);
  return answer;
}

Answer solve_all_widths(const Generic *generic, Term condition, GenericMethod method,
                        SolverLimits limits, uint32_t *widths) {
  Arena arena = {0};
  Theory theory = theory_begin(&arena);
  Encoder encoder = {&theory, generic};
  theory_add(&theory, encode_condition(&encoder, condition));
  if (method == GENERIC_BIT_BY_BIT)
    relate_positions(&encoder, condition);
  Z3_model found = NULL;
  Z3_ast formula =
      method == GENERIC_NONLINEAR ? theory_formula(&theory) : theory_linear_formula(&theory);
  Answer answer = z3_decide(theory.z3, formula, tactics, limits, &found);
  for (uint32_t i = 0; answer == ANSWER_SAT && i < generic->symbols; i++)
    widths[i] = (uint32_t)z3_model_bits(&arena, theory.z3, found, encoder.symbols[i], 32).word;
  theory_end(&theory);
  arena_free(&arena);
  return answer;
}
