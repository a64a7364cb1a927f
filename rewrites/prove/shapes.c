// Proving a structural rewrite: it is run on each shape, and its output checked against its input.
#include "rewrites/prove/prove.h"

#include "oracle/check/symbols.h"
#include "oracle/ir/edit.h"
#include "oracle/ir/verify.h"

// For an unknown constant that a fault does not depend on. It is safe to divide and shift by.
enum { ANY_CONSTANT = 3 };

typedef struct {
  Arena *arena;
  const Rewrite *rewrite;
  const CheckOptions *options;
  uint32_t changed;
  Strings assumes;
  Proof failure; // the first fault, else the first shape that was not decided
} Prover;

// What became of one shape.
typedef struct {
  CheckResult result;       // the worst
  const Function *function; // that it is about; NULL for the whole module
  Module *rewritten;        // NULL if the rewrite crashed
  bool changed;
} Trial;

static int severity(Verdict verdict) {
  return verdict_is_fault(verdict) ? 2 : verdict_is_undecided(verdict);
}

static void add_assumptions(Prover *prover, const Strings *assumes) {
  LIST_EACH (assumption, *assumes) {
    bool is_new = true;
    LIST_EACH (known, prover->assumes)
      is_new &= strcmp(*known, *assumption) != 0;
    if (is_new)
      LIST_PUSH(prover->arena, prover->assumes, arena_string(prover->arena, *assumption));
  }
}

static void note_result(Prover *prover, Trial *trial, CheckResult result,
                        const Function *function) {
  if (result.why == WHY_UNDEF)
    LIST_PUSH(prover->arena, result.assumes, "no argument is undef, in some shapes");
  add_assumptions(prover, &result.assumes);
  if (severity(result.verdict) > severity(trial->result.verdict)) {
    trial->result = result;
    trial->function = function;
  }
}

static void check_shape(Prover *prover, Arena *arena, const Module *shape, Trial *trial) {
  SymbolResults symbols = check_symbols(arena, shape, trial->rewritten);
  LIST_EACH (symbol, symbols)
    note_result(prover, trial, symbol->result, NULL);
  LIST_EACH (source, shape->functions) {
    if (function_is_declaration(*source) || verdict_is_fault(trial->result.verdict))
      continue;
    const Function *target = module_function(trial->rewritten, (*source)->name);
    if (!target)
      note_result(prover, trial, (CheckResult){VERDICT_INVALID, "a function is lost"}, *source);
    else if (!function_equal(arena, *source, target))
      note_result(prover, trial, check_functions(arena, *source, target, prover->options), *source);
  }
}

static Trial try_shape(Prover *prover, Arena *arena, const Module *shape) {
  Module *rewritten = module_copy(arena, shape);
  RewriteOutcome outcome = rewrites_apply(&(Rewrites){&prover->rewrite, 1, 1}, rewritten, NULL);
  if (outcome.crash)
    return (Trial){{VERDICT_CRASH, outcome.crash}, .changed = true};
  Trial trial = {{VERDICT_PROVED}, .rewritten = rewritten, .changed = outcome.changed};
  const char *malformed = outcome.changed ? module_verify(arena, rewritten) : NULL;
  if (malformed)
    trial.result = (CheckResult){VERDICT_INVALID, malformed};
  else if (outcome.changed)
    check_shape(prover, arena, shape, &trial);
  return trial;
}

static const Constant *with_values(Arena *arena, const Constant *constant, const Bindings *values) {
  if (constant->kind == CONSTANT_UNKNOWN) {
    Bits bits = bits_from_word(arena, MAX(constant->type->width, 1), ANY_CONSTANT);
    LIST_EACH (binding, *values)
      if (!strcmp(binding->name + (*binding->name == '%'), constant->symbol))
        bits_parse(arena, binding->value, bits.width, &bits);
    return constant_bits(arena, constant->type, bits);
  }
  if (!constant_contains(constant, CONSTANT_UNKNOWN))
    return constant;
  uint32_t count = constant->kind == CONSTANT_SPLAT ? 1 : constant->count;
  const Constant **members = ARENA_ARRAY(arena, const Constant *, count);
  for (uint32_t i = 0; i < count; i++)
    members[i] = with_values(arena, constant->members[i], values);
  Constant *copy = arena_copy(arena, constant, sizeof *constant);
  copy->members = members;
  return copy;
}

// The failed part of a shape as real IR, with the counterexample's values for unknown constants.
static Module *concrete_shape(Arena *arena, const Module *shape, const Trial *trial) {
  Module *module =
      trial->function ? module_extract(arena, trial->function) : module_copy(arena, shape);
  LIST_EACH (function, module->functions)
    LIST_EACH (value, (*function)->values)
      if (value->constant)
        value->constant = with_values(arena, value->constant, &trial->result.inputs);
  LIST_EACH (global, module->globals)
    if ((*global)->initialiser)
      (*global)->initialiser = with_values(arena, (*global)->initialiser, &trial->result.inputs);
  return module;
}

// A fault counts only once it has happened again on real IR.
static Proof describe_failure(Prover *prover, const Module *shape, const Trial *trial) {
  Arena *arena = prover->arena;
  if (!verdict_is_fault(trial->result.verdict))
    return (Proof){{trial->result.verdict, arena_string(arena, trial->result.reason)}};
  const Module *example = concrete_shape(arena, shape, trial);
  Trial again = try_shape(prover, arena, example);
  if (!verdict_is_fault(again.result.verdict))
    return (Proof){{VERDICT_UNKNOWN, "a fault on unknown constants did not recur on known ones",
                    .why = WHY_APPROXIMATION}};
  return (Proof){again.result, .example = example,
                 .rewritten = again.result.verdict == VERDICT_WRONG ? again.rewritten : NULL};
}

static bool visit_shape(void *context, const Module *shape) {
  Prover *prover = context;
  Arena scratch = {0};
  Trial trial = try_shape(prover, &scratch, shape);
  prover->changed += trial.changed;
  if (severity(trial.result.verdict) > severity(prover->failure.result.verdict))
    prover->failure = describe_failure(prover, shape, &trial);
  arena_free(&scratch);
  return !verdict_is_fault(prover->failure.result.verdict);
}

Proof prove_rewrite(Arena *arena, const Rewrite *rewrite, const CheckOptions *options) {
  if (rewrite->unsupported)
    return (Proof){{VERDICT_UNSUPPORTED, rewrite->unsupported, .why = WHY_NO_SEMANTICS}};
  if (rewrite->rule)
    return prove_rule(arena, rewrite->rule, options);
  CheckOptions on_shapes = *options;
  on_shapes.skip_vacuity = true;
  Prover prover = {arena, rewrite, &on_shapes};
  rewrite->each_shape(rewrite, visit_shape, &prover);
  if (severity(prover.failure.result.verdict))
    return prover.failure;
  if (!prover.changed)
    return (Proof){{VERDICT_VACUOUS, "it changes none of its shapes"}};
  return (Proof){{VERDICT_BOUNDED, rewrite->bound, prover.assumes, .why = WHY_SHAPE_BOUND},
                 .shapes = prover.changed};
}
