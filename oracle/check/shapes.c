#include "oracle/check/shapes.h"

#include "oracle/dialects/builtin/unknown.h"
#include "oracle/dialects/dialects.h"

enum { SIDE_QUERY_RESOURCES = 2000000 };

typedef struct {
  bool has_tensors, has_memrefs;
  bool has_fields, has_loops, has_placeholders;
  bool needs_memory; // it may have effects that only the memory model follows
  bool
      is_structured; // it has linalg or an affine loop, whose passes take no two memrefs to overlap
  bool sees_nans;    // something in it may tell one NaN from another
} Census;

static void count_instr(Census *census, const Function *function, const Instr *instr,
                        uint32_t depth);

static void count_function(Census *census, const Function *function, uint32_t depth) {
  // Its reader may have stopped in the middle of an operation.
  if (function->unsupported)
    return;
  LIST_EACH (value, function->values) {
    census->has_tensors |= value->type->kind == TYPE_TENSOR;
    census->has_memrefs |= value->type->kind == TYPE_MEMREF;
    census->needs_memory |=
        value->type->family != FAMILY_BUILTIN || type_scalar(value->type)->kind == TYPE_POINTER;
  }
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      count_instr(census, function, *instr, depth);
}

static void count_instr(Census *census, const Function *function, const Instr *instr,
                        uint32_t depth) {
  enum { DEEPEST_CALL = 3 };
  const Dialect *dialect = op_dialect(instr->op);
  bool has_fields = instr->op->traits & TRAIT_FIELDS;
  const char *name = has_fields ? instr->symbol : instr->op->name;
  const Function *callee = instr->op->form == FORM_CALL && instr->symbol
                               ? module_function(function->module, instr->symbol)
                               : NULL;
  bool is_followed =
      callee && !callee->unsupported && !function_is_declaration(callee) && depth < DEEPEST_CALL;
  census->has_fields |= has_fields;
  census->has_placeholders |= instr_is_unknown(instr);
  census->needs_memory |= (dialect->family != FAMILY_BUILTIN &&
                           (instr->op->form == FORM_CALL ||
                            instr->op->traits & (TRAIT_EFFECTS | TRAIT_READS_MEMORY))) ||
                          (callee && !is_followed && !function_is_declaration(callee));
  census->has_loops |= instr->regions.count > 0;
  census->is_structured |=
      dialect == &linalg_dialect || (dialect == &affine_dialect && instr->regions.count);
  census->sees_nans |= strstr(name, "bitcast") || strstr(name, "copysign") ||
                       dialect->family != FAMILY_BUILTIN || dialect == &builtin_dialect ||
                       (instr->op->form == FORM_CALL && !is_followed);
  if (is_followed)
    count_function(census, callee, depth + 1);
}

static bool suits_buffers(const Census *census) {
  return census->has_tensors || census->has_placeholders ||
         (census->has_memrefs && (census->has_fields || census->has_loops));
}

bool is_for_buffers(const Function *function) {
  Census census = {0};
  count_function(&census, function, 0);
  return census.has_tensors || census.has_memrefs;
}

// Tiles of a dynamic size are far easier as integers than as circuits.
static bool is_impossible(void *check_pointer, Term condition) {
  Check *check = check_pointer;
  Ladder ladder = check->budget;
  check->plan.is_late = ladder_is_spent(&ladder);
  if (check->plan.is_late)
    return false;
  ladder.terms = condition->store;
  ladder.normaliser = normaliser_new(ladder.terms);
  ladder.resources = SIDE_QUERY_RESOURCES;
  ladder.hasty = true;
  Assignment *model = NULL;
  Answer answer = ANSWER_UNKNOWN;
  if (check->plan.size_bits) {
    Ladder sampler = ladder;
    sampler.method = METHOD_NO_SOLVER;
    answer = ladder_exists(&sampler, condition, &model);
    if (answer == ANSWER_UNKNOWN)
      answer = solve_integers(condition, ladder_limits(&ladder, 0.5), model);
  }
  return (answer == ANSWER_UNKNOWN ? ladder_exists(&ladder, condition, &model) : answer) ==
         ANSWER_UNSAT;
}

static CheckResult at_best_bounded(Check *check, CheckResult result, Why why, const char *bound) {
  if (result.verdict > VERDICT_BOUNDED || check->is_proved)
    return result;
  result.reason = result.verdict == VERDICT_BOUNDED
                      ? arena_format(check->arena, "%s; %s", result.reason, bound)
                      : bound;
  result.why = result.verdict == VERDICT_BOUNDED ? result.why : why;
  result.verdict = VERDICT_BOUNDED;
  return result;
}

static CheckResult decide_by_plan(Check *check, CheckResult (*decide)(Check *), TensorPlan plan) {
  check->plan = plan;
  CheckResult result = decide(check);
  const TensorPlan *shown = &check->plan;
  if (shown->is_late && result.verdict == VERDICT_UNSUPPORTED)
    return check_verdict(check, VERDICT_UNKNOWN, WHY_TIMEOUT, "the solver ran out of time");
  if (shown->used_placeholder && !verdict_is_undecided(result.verdict))
    LIST_PUSH(check->arena, result.assumes,
              "placeholders such as \"test.op\" may have any effect, and return");
  if (!holds(result))
    return result;
  if (shown->no_proof)
    return check_verdict(check, VERDICT_UNKNOWN, WHY_APPROXIMATION, shown->no_proof);
  if (shown->target_reorders && !shown->source_reorders)
    return check_verdict(check, VERDICT_UNKNOWN, WHY_UNCLEAR,
                         "it depends on an unclear point of the specification: the order in which "
                         "a reduction rounds floats");
  if (shown->tried_two_orders)
    result = at_best_bounded(check, result, WHY_LOOP_BOUND,
                             "the trips of a parallel loop in two of their orders");
  if (shown->target_reorders)
    LIST_PUSH(check->arena, result.assumes,
              "floats are summed in any order only where the source allows it");
  if (shown->shares_a_choice)
    LIST_PUSH(check->arena, result.assumes,
              "a result that is left open may differ between the elements that use it");
  if (shown->skipped_a_nan)
    LIST_PUSH(check->arena, result.assumes, "all NaNs are alike");
  if (shown->size_bits)
    LIST_PUSH(check->arena, result.assumes,
              arena_format(check->arena, "dynamic sizes are below 2^%u, or more in a lower rank",
                           shown->size_bits));
  return result;
}

// Naming the folds proves reductions of any length. Only unrolling them can show a fault.
static CheckResult decide_with_folds(Check *check, CheckResult (*decide)(Check *),
                                     TensorPlan plan) {
  plan.is_impossible = is_impossible;
  plan.context = check;
  plan.names_folds = true;
  CheckResult named = decide_by_plan(check, decide, plan);
  if (holds(named) || !check->plan.named_a_fold || check->plan.is_late)
    return named;
  plan.names_folds = false;
  CheckResult unrolled = decide_by_plan(check, decide, plan);
  if (unrolled.verdict == VERDICT_UNSUPPORTED && named.verdict != VERDICT_UNSUPPORTED)
    return check_verdict(check, VERDICT_UNKNOWN, WHY_SIZE_LIMIT,
                         arena_format(check->arena,
                                      "its reductions are not made alike, and unrolled it has %s",
                                      unrolled.reason));
  return unrolled;
}

CheckResult check_shapes(Check *check, CheckResult (*decide)(Check *check)) {
  Census census = {0};
  count_function(&census, check->source, 0);
  count_function(&census, check->target, 0);
  if (!suits_buffers(&census))
    return decide_by_plan(check, decide, (TensorPlan){0});
  bool is_structured = census.has_tensors || census.is_structured;
  CheckResult apart = decide_with_folds(
      check, decide, (TensorPlan){true, !census.needs_memory, is_structured && !census.sees_nans});
  bool is_partial = holds(apart) && check->plan.overlap_matters && !check->is_proved;
  if (is_partial)
    apart = at_best_bounded(check, apart, WHY_MEMORY_BOUND,
                            "memref arguments whose elements do not overlap");
  if (!census.has_memrefs || census.has_placeholders ||
      (is_partial ? is_structured : apart.verdict != VERDICT_UNSUPPORTED))
    return apart;
  CheckResult in_memory = decide_by_plan(check, decide, (TensorPlan){0});
  bool says_less = is_partial ? verdict_is_undecided(in_memory.verdict)
                              : in_memory.verdict == VERDICT_UNSUPPORTED && census.has_tensors;
  return says_less ? apart : in_memory;
}
