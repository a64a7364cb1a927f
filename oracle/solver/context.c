#include "oracle/solver/context.h"

#include <math.h>

// A context keeps every AST, so it is replaced now and then; a new one costs milliseconds.
enum { QUERIES_PER_CONTEXT = 500, BYTES_PER_CONTEXT = 160 << 20 };

static struct {
  Z3_context z3;
  Z3_model model;
  uint32_t queries;
  QueryObserver observe;
  void *observer_context;
} shared;

static void release_model(void) {
  if (shared.model)
    Z3_model_dec_ref(shared.z3, shared.model);
  shared.model = NULL;
}

Z3_context z3_begin(void) {
  release_model();
  if (shared.z3 && (shared.queries >= QUERIES_PER_CONTEXT ||
                    Z3_get_estimated_alloc_size() > BYTES_PER_CONTEXT)) {
    Z3_del_context(shared.z3);
    shared.z3 = NULL;
  }
  if (!shared.z3) {
    Z3_config config = Z3_mk_config();
    shared.z3 = Z3_mk_context(config);
    Z3_del_config(config);
    Z3_set_error_handler(shared.z3, NULL); // an error then shows as an unknown answer
    shared.queries = 0;
  }
  shared.queries++;
  return shared.z3;
}

static Z3_tactic retained(Z3_context z3, Z3_tactic tactic) {
  Z3_tactic_inc_ref(z3, tactic);
  return tactic;
}

static Z3_solver make_solver(Z3_context z3, const char *const *tactics) {
  if (!tactics) {
    Z3_solver solver = Z3_mk_solver(z3);
    Z3_solver_inc_ref(z3, solver);
    // Inferring the patterns of a quantifier can outgrow the memory, and heeds no limit.
    Z3_params params = Z3_mk_params(z3);
    Z3_params_inc_ref(z3, params);
    Z3_params_set_bool(z3, params, Z3_mk_string_symbol(z3, "ematching"), false);
    Z3_solver_set_params(z3, solver, params);
    Z3_params_dec_ref(z3, params);
    return solver;
  }
  Z3_tactic chain = retained(z3, Z3_mk_tactic(z3, *tactics));
  for (tactics++; *tactics; tactics++) {
    Z3_tactic next = retained(z3, Z3_mk_tactic(z3, *tactics));
    Z3_tactic longer = retained(z3, Z3_tactic_and_then(z3, chain, next));
    Z3_tactic_dec_ref(z3, chain);
    Z3_tactic_dec_ref(z3, next);
    chain = longer;
  }
  Z3_solver solver = Z3_mk_solver_from_tactic(z3, chain);
  Z3_solver_inc_ref(z3, solver);
  Z3_tactic_dec_ref(z3, chain);
  return solver;
}

static void set_limits(Z3_context z3, Z3_solver solver, SolverLimits limits) {
  Z3_params params = Z3_mk_params(z3);
  Z3_params_inc_ref(z3, params);
  if (limits.seconds > 0)
    Z3_params_set_uint(z3, params, Z3_mk_string_symbol(z3, "timeout"),
                       (unsigned)fmin(ceil(limits.seconds * 1000), INT32_MAX));
  if (limits.resources)
    Z3_params_set_uint(z3, params, Z3_mk_string_symbol(z3, "rlimit"), limits.resources);
  // Z3 would otherwise take over SIGINT while it runs.
  Z3_params_set_bool(z3, params, Z3_mk_string_symbol(z3, "ctrl_c"), false);
  Z3_solver_set_params(z3, solver, params);
  Z3_params_dec_ref(z3, params);
}

bool z3_is_observed(void) { return shared.observe != NULL; }

void z3_show_query(Z3_context z3, Z3_ast formula, Answer answer) {
  static const char *const statuses[] = {"unknown", "unsat", "sat"};
  if (!shared.observe)
    return;
  Z3_set_ast_print_mode(z3, Z3_PRINT_SMTLIB2_COMPLIANT);
  shared.observe(
      shared.observer_context,
      Z3_benchmark_to_smtlib_string(z3, "", "ALL", statuses[answer], "", 0, NULL, formula), answer);
}

static Answer decide_by(Z3_context z3, Z3_solver solver, Z3_ast formula, SolverLimits limits,
                        Z3_model *model) {
  set_limits(z3, solver, limits);
  Z3_solver_assert(z3, solver, formula);
  Z3_lbool outcome = Z3_solver_check(z3, solver);
  Answer answer =
      outcome == Z3_L_FALSE && Z3_get_error_code(z3) == Z3_OK ? ANSWER_UNSAT : ANSWER_UNKNOWN;
  if (outcome == Z3_L_TRUE)
    *model = shared.model = Z3_solver_get_model(z3, solver);
  if (shared.model) {
    Z3_model_inc_ref(z3, shared.model);
    answer = ANSWER_SAT;
  }
  Z3_solver_dec_ref(z3, solver);
  z3_show_query(z3, formula, answer);
  return answer;
}

Answer z3_decide(Z3_context z3, Z3_ast formula, const char *const *tactics, SolverLimits limits,
                 Z3_model *model) {
  release_model();
  return formula ? decide_by(z3, make_solver(z3, tactics), formula, limits, model) : ANSWER_UNKNOWN;
}

Answer z3_decide_linear(Z3_context z3, Z3_ast formula, SolverLimits limits) {
  enum { SIMPLEX = 2 }; // the older solver, which copes better with powers of two as coefficients
  Z3_solver solver = Z3_mk_simple_solver(z3);
  Z3_solver_inc_ref(z3, solver);
  Z3_params params = Z3_mk_params(z3);
  Z3_params_inc_ref(z3, params);
  Z3_params_set_uint(z3, params, Z3_mk_string_symbol(z3, "arith.solver"), SIMPLEX);
  Z3_solver_set_params(z3, solver, params);
  Z3_params_dec_ref(z3, params);
  return decide_by(z3, solver, formula, limits, &(Z3_model){0});
}

Bits z3_model_bits(Arena *arena, Z3_context z3, Z3_model model, Z3_ast value, uint32_t width) {
  Z3_ast result;
  if (!Z3_model_eval(z3, model, value, true, &result))
    return bits_from_word(arena, width, 0);
  if (Z3_get_ast_kind(z3, result) != Z3_NUMERAL_AST)
    return bits_from_word(arena, width, Z3_get_bool_value(z3, result) == Z3_L_TRUE);
  mpz_t number;
  mpz_init_set_str(number, Z3_get_numeral_string(z3, result), 10);
  Bits bits = bits_from_mpz(arena, width, number);
  mpz_clear(number);
  return bits;
}

void z3_observe_queries(QueryObserver observe, void *context) {
  shared.observe = observe;
  shared.observer_context = context;
}

const char *z3_version(void) { return Z3_get_full_version(); }
