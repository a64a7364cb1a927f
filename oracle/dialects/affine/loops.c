// The affine loops, conditions and accesses, after AffineOps.td.
#include "oracle/dialects/affine/basis.h"
#include "oracle/dialects/common/scalar.h"
#include "oracle/dialects/memref/access.h"
#include "oracle/dialects/scf/parts.h"
#include "oracle/dialects/vector/tables.h"
#include "oracle/tensor/loop.h"
#include "oracle/tensor/tensor.h"

static Index defined_results(Step *step, uint32_t field, uint32_t first_operand) {
  AffineResults results =
      affine_evaluate(step, instr_field(step->instr, field), step->operands + first_operand);
  Index terms = index_new(step, results.count);
  for (uint32_t i = 0; i < terms.count; i++)
    terms.items[i] = index_tidy(
        step_require_defined(step, results.items[i], "an index that is not defined").bits);
  return terms;
}

static Term extreme(const Term *terms, int64_t count, bool is_greatest) {
  Term value = terms[0];
  for (int64_t i = 1; i < count; i++)
    value = term_ite(is_greatest ? term_slt(terms[i], value) : term_slt(value, terms[i]), value,
                     terms[i]);
  return value;
}

// The last field has the number of operands of each map.
static void count_up(Step *step) {
  uint32_t count = step->instr->results.count;
  Index lower = defined_results(step, 0, 0);
  Index upper = defined_results(step, 1, (uint32_t)instr_field(step->instr, 3).items[0]);
  Nest nest = {{(Term[]){extreme(lower.items, lower.count, true)}, 1},
               {(Term[]){extreme(upper.items, upper.count, false)}, 1},
               field_with_operands(step, 2, NULL),
               .carried_count = count,
               .body = run_loop_region};
  scf_give(step, run_nest(step, &nest, step->operands + step->instr->operands.count - count));
}

static Index grouped_bounds(Step *step, uint32_t field, uint32_t first_operand, bool is_lower) {
  Index all = defined_results(step, field, first_operand), bounds = {0};
  Field groups = instr_field(step->instr, field + 1);
  LIST_EACH (count, groups) {
    LIST_PUSH(step->arena, bounds, extreme(all.items, *count, is_lower));
    all.items += *count;
  }
  return bounds;
}

// Numbered as arith's AtomicRMWKind. Only sums and products have semantics.
static const char *const reduction_names[] = {
    "addf",     "addi",    "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu",
    "minimumf", "minnumf", "mins", "minu",   "mulf",     "muli",    "ori",  "xori"};

static const char *reduction_of(Step *step, uint32_t result, Term *neutral) {
  const Type *type = step->results[result].type;
  const char *kind = arena_format(step->arena, "arith.%s",
                                  reduction_names[instr_field(step->instr, 5).items[result]]);
  int64_t one = type->kind == TYPE_FLOAT ? (int64_t)float_from_double(type->format, 1) : 1;
  if (!type->width || (!strstr(kind, "add") && !strstr(kind, "mul")))
    step_unsupported(step, "affine.parallel that reduces by %s", kind);
  *neutral = term_int(step->terms, step_width(step, type), strstr(kind, "mul") ? one : 0);
  return kind;
}

static const Lanes *run_parallel_trip(Step *step, const Nest *nest, Index counters,
                                      const Lanes *carried) {
  const Lanes *yielded = run_enclosed(step, (Enclosing){0}, loop_arguments(step, counters, NULL, 0),
                                      nest->carried_count);
  Lanes *next = ARENA_ARRAY(step->arena, Lanes, nest->carried_count + 1);
  for (uint32_t i = 0; yielded && i < nest->carried_count; i++) {
    const char *kind = reduction_of(step, i, &(Term){NULL});
    Lane total =
        combine_scalars(step, kind, carried[i].type, carried[i].lanes[0], yielded[i].lanes[0]);
    next[i] = scf_reduced(step, carried[i], scalar_lanes(step, carried[i].type, total));
  }
  return yielded ? next : NULL;
}

// The first field of its own has the number of operands of the lower map.
static void count_in_parallel(Step *step) {
  uint32_t count = step->instr->results.count;
  Nest nest = {grouped_bounds(step, 0, 0, true),
               grouped_bounds(step, 2, (uint32_t)instr_field(step->instr, 6).items[0], false),
               field_with_operands(step, 4, NULL),
               .is_parallel = true,
               .carried_count = count,
               .body = run_parallel_trip};
  Lanes *initial = ARENA_ARRAY(step->arena, Lanes, count);
  for (uint32_t i = 0; i < count; i++) {
    Term neutral;
    reduction_of(step, i, &neutral);
    initial[i] = scalar_lanes(step, step->results[i].type, lane_of(neutral));
  }
  scf_give(step, run_nest(step, &nest, initial));
}

static void choose(Step *step) {
  Index constraints = defined_results(step, 0, 0);
  Term holds = term_bool(step->terms, true);
  LIST_EACH (constraint, constraints)
    holds = term_and_not(holds, term_negative(*constraint));
  scf_choose(step, holds);
}

static void load(Step *step) {
  Index at = defined_results(step, 0, 1);
  step->results[0] = step_variant(step)
                         ? vector_load(step, step->results[0].type, step->operands[0], at, NULL)
                         : memref_load(step, step->operands[0], at);
}

static void store(Step *step) {
  Index at = defined_results(step, 0, 2);
  if (step_variant(step))
    vector_store(step, step->operands[0], step->operands[1], at, NULL);
  else
    memref_store(step, step->operands[1], at, step->operands[0]);
}

static const OpInfo rows[] = {
    FIELDS_ROW("affine.for", count_up, "lowerBoundMap upperBoundMap step operandSegmentSizes",
               TRAIT_EFFECTS, ),
    FIELDS_ROW("affine.parallel", count_in_parallel,
               "lowerBoundsMap lowerBoundsGroups upperBoundsMap upperBoundsGroups steps reductions",
               TRAIT_EFFECTS, ),
    FIELDS_ROW("affine.if", choose, "condition", TRAIT_EFFECTS, ),
    FIELDS_YIELD("affine.yield"),
    FIELDS_ROW("affine.load", load, "map", TRAIT_READS_MEMORY, ),
    FIELDS_ROW("affine.store", store, "map", TRAIT_EFFECTS, ),
    FIELDS_ROW("affine.vector_load", load, "map", TRAIT_READS_MEMORY, .variant = true),
    FIELDS_ROW("affine.vector_store", store, "map", TRAIT_EFFECTS, .variant = true),
};
const OpTable affine_loop_table = OP_TABLE(rows);
