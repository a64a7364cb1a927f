// Structured control flow, after SCFOps.td. Each region but execute_region's is one block.
#include "oracle/dialects/dialects.h"
#include "oracle/dialects/scf/parts.h"
#include "oracle/dialects/scf/readings.h"
#include "oracle/ir/verify.h"
#include "oracle/step/run.h"
#include "oracle/tensor/loop.h"

static const char on_poison[] = "a branch of scf on poison";

static bool has_branches(const Function *function) {
  LIST_EACH (block, function->blocks)
    if (block->instrs.count && LIST_LAST(block->instrs)->successors.count > 1)
      return true;
  return false;
}

void scf_settle_readings(Step *in_source, const Function *target) {
  const char *const points[] = {on_poison, counter_overflows};
  for (size_t i = 0; i < COUNT_OF(points); i++)
    if (map_get_name(&in_source->run->encoding->readings, points[i]) && has_branches(target))
      step_assume(in_source, step_strict_reading(in_source, points[i]));
}

// SCFOps.td is silent on a condition of poison, and the lowering branches on it.
Term scf_branch_condition(Step *step, Lane condition) {
  return step_unclear_ub(step, condition.poison, condition.bits, on_poison);
}

// Where `guard` holds the results become `values`, which may be NULL.
static void give_where(Step *step, Term guard, const Lanes *values) {
  for (uint32_t i = 0; values && i < step->instr->results.count; i++)
    step->results[i] = lanes_select(step, guard, values[i], step->results[i]);
}

static void give_nothing_yet(Step *step) {
  for (uint32_t i = 0; i < step->instr->results.count; i++)
    step->results[i] = step_constant(step, constant_poison(step->arena, step->results[i].type));
}

static const Lanes *run(Step *step, uint32_t region, Term guard, const Lanes *arguments) {
  uint32_t count;
  return term_is_false(guard) ? NULL : step_run_region(step, region, guard, arguments, &count);
}

void scf_give(Step *step, const Lanes *values) {
  for (uint32_t i = 0; i < step->instr->results.count; i++)
    step->results[i] = values[i];
}

void scf_choose(Step *step, Term condition) {
  give_nothing_yet(step);
  give_where(step, term_bool(step->terms, true), run(step, 0, condition, NULL));
  if (step->instr->regions.count > 1)
    give_where(step, term_not(condition), run(step, 1, term_not(condition), NULL));
}

static void choose(Step *step) {
  scf_choose(step, scf_branch_condition(step, step->operands[0].lanes[0]));
}

// The first region is the default, and each immediate is the case of a later one.
static void choose_by_index(Step *step) {
  Lane index = step->operands[0].lanes[0];
  Term value = scf_branch_condition(step, index);
  Term is_left = term_bool(step->terms, true);
  give_nothing_yet(step);
  for (uint32_t i = 0; i < step->instr->immediates.count; i++) {
    int64_t label = step->instr->immediates.items[i];
    if (word_signed((uint64_t)label, MIN(value->width, 64)) != label)
      step_unsupported(step, "a case of scf.index_switch that does not fit in an index");
    Term matches = term_equals(value, label);
    give_where(step, matches, run(step, 1 + i, matches, NULL));
    is_left = term_and_not(is_left, matches);
  }
  give_where(step, is_left, run(step, 0, is_left, NULL));
}

static void run_once(Step *step) {
  Term always = term_bool(step->terms, true);
  give_nothing_yet(step);
  give_where(step, always, run(step, 0, always, NULL));
}

enum { FOR_BOUNDS = 3 }; // the operands before the initial values: lower, upper, step

// FLAG_NUW stands for `unsigned`.
static void count_up(Step *step) {
  uint32_t count = step->instr->results.count;
  bool is_signed = !step_has_flag(step, FLAG_NUW);
  Term (*is_below)(Term, Term) = is_signed ? term_slt : term_ult;
  Term bounds[FOR_BOUNDS];
  for (uint32_t i = 0; i < FOR_BOUNDS; i++)
    bounds[i] = step_require_defined(step, step->operands[i].lanes[0], "a loop's bad bound").bits;
  step_ub_if(step, term_not(is_below(term_like(bounds[2], 0), bounds[2])),
             "a step that is not positive");
  if (scf_inducts(step)) {
    scf_induct_on_for(step, bounds, is_signed);
    return;
  }
  Nest nest = {{&bounds[0], 1}, {&bounds[1], 1},        {&bounds[2], 1},
               !is_signed,      .carried_count = count, .body = run_loop_region};
  scf_give(step, run_nest(step, &nest, step->operands + FOR_BOUNDS));
}

// The first region yields a condition, then what the results or the second region get.
static void repeat(Step *step) {
  give_nothing_yet(step);
  if (scf_inducts(step)) {
    scf_induct_on_while(step);
    return;
  }
  const Lanes *carried = step->operands;
  Term guard = term_bool(step->terms, true);
  for (Trips trips = {0}; loop_goes_on(step, &trips, guard);) {
    const Lanes *tested = run(step, 0, guard, carried);
    if (!tested)
      break;
    give_where(step, guard, tested + 1);
    Lane condition = tested[0].lanes[0];
    condition.poison = term_and(guard, condition.poison);
    guard = term_and(guard, scf_branch_condition(step, condition));
    carried = run(step, 1, guard, tested + 1);
    if (!carried)
      break;
  }
}

static bool same_types(const Function *function, const ValueIds *a, uint32_t a_skips,
                       const ValueIds *b, uint32_t b_skips) {
  if (a->count < a_skips || b->count < b_skips || a->count - a_skips != b->count - b_skips)
    return false;
  for (uint32_t i = 0; i < a->count - a_skips; i++)
    if (value_type(function, a->items[a_skips + i]) != value_type(function, b->items[b_skips + i]))
      return false;
  return true;
}

static const Block *region_block(const Function *function, const Instr *instr, uint32_t region) {
  return &function->blocks.items[instr->regions.items[region]];
}

// Whether the region ends in `terminator`, whose operands after `skips` are typed as `values`.
static bool yields(const Function *function, const Block *region, const char *terminator,
                   uint32_t skips, const ValueIds *values) {
  return region->instrs.count && strcmp(LIST_LAST(region->instrs)->op->name, terminator) == 0 &&
         same_types(function, &LIST_LAST(region->instrs)->operands, skips, values, 0);
}

static const char mismatch[] = "its operands, regions and results do not agree";

static const char *verify_arms(const Function *function, const Instr *instr, const Type *chooser) {
  if (instr->operands.count != 1 || operand_type(function, instr, 0) != chooser)
    return mismatch;
  for (uint32_t i = 0; i < instr->regions.count; i++)
    if (!yields(function, region_block(function, instr, i), "scf.yield", 0, &instr->results))
      return mismatch;
  return NULL;
}

static const char *verify_if(const Function *function, const Instr *instr) {
  return instr->regions.count < 1U + (instr->results.count > 0)
             ? mismatch
             : verify_arms(function, instr, type_int(1));
}

static const char *verify_index_switch(const Function *function, const Instr *instr) {
  return instr->regions.count != 1 + instr->immediates.count
             ? mismatch
             : verify_arms(function, instr, type_index());
}

// The region may not return from the function.
static const char *verify_execute(const Function *function, const Instr *instr) {
  if (instr->operands.count || instr->regions.count != 1)
    return mismatch;
  Arena arena = {0};
  bool **dominators = function_dominators(&arena, function);
  bool agree = true;
  for (BlockId id = 0; id < function->blocks.count; id++) {
    const Block *block = &function->blocks.items[id];
    if (dominators[id] && dominators[id][instr->regions.items[0]] && block->instrs.count)
      agree &= op_dialect(LIST_LAST(block->instrs)->op) != function->dialect ||
               LIST_LAST(block->instrs)->op->form != FORM_RETURN;
  }
  const Block *entry = region_block(function, instr, 0);
  if (entry->instrs.count && LIST_LAST(entry->instrs)->op->form == FORM_RETURN)
    agree &= yields(function, entry, "scf.yield", 0, &instr->results);
  arena_free(&arena);
  return agree ? NULL : mismatch;
}

static const char *verify_for(const Function *function, const Instr *instr) {
  if (instr->regions.count != 1)
    return mismatch;
  const Block *body = region_block(function, instr, 0);
  if (!same_types(function, &instr->operands, FOR_BOUNDS, &instr->results, 0) ||
      !same_types(function, &body->parameters, 1, &instr->results, 0) ||
      !yields(function, body, "scf.yield", 0, &instr->results))
    return mismatch;
  for (uint32_t i = 0; i < FOR_BOUNDS; i++)
    if (operand_type(function, instr, i) != value_type(function, body->parameters.items[0]))
      return mismatch;
  return NULL;
}

static const char *verify_while(const Function *function, const Instr *instr) {
  if (instr->regions.count != 2)
    return mismatch;
  const Block *before = region_block(function, instr, 0);
  const Block *after = region_block(function, instr, 1);
  return same_types(function, &instr->operands, 0, &before->parameters, 0) &&
                 same_types(function, &instr->results, 0, &after->parameters, 0) &&
                 yields(function, before, "scf.condition", 1, &instr->results) &&
                 operand_type(function, LIST_LAST(before->instrs), 0) == type_int(1) &&
                 yields(function, after, "scf.yield", 0, &instr->operands)
             ? NULL
             : mismatch;
}

// What a region holds may have effects.
static const OpInfo rows[] = {
    {"scf.if", .meaning = choose, .traits = TRAIT_EFFECTS, .form = FORM_CUSTOM,
     .verify = verify_if},
    {"scf.index_switch", .meaning = choose_by_index, .traits = TRAIT_EFFECTS, .form = FORM_CUSTOM,
     .verify = verify_index_switch},
    {"scf.execute_region", .meaning = run_once, .traits = TRAIT_EFFECTS, .form = FORM_CUSTOM,
     .verify = verify_execute, .syntax = "\"$n\"() ($g0) : () -> ($Q)"},
    {"scf.for", .meaning = count_up, .flags = FLAG_NUW, .traits = TRAIT_EFFECTS,
     .form = FORM_CUSTOM, .verify = verify_for},
    {"scf.while", .meaning = repeat, .traits = TRAIT_EFFECTS, .form = FORM_CUSTOM,
     .verify = verify_while, .syntax = "\"$n\"($*) ($g0, $g1) : ($T) -> $R"},
    {"scf.yield", .form = FORM_RETURN},
    {"scf.condition", .form = FORM_RETURN, .syntax = "\"$n\"($*) : ($T) -> ()"},
};
static const OpTable table = OP_TABLE(rows);
static const OpTable *const tables[] = {&table, &scf_parallel_table, NULL};

const Dialect scf_dialect = {.name = "scf", .tables = tables};
