// scf.parallel and scf.forall. Their terminators hold regions, so here each is an ordinary
// operation that updates what its loop carries, and IMPLICIT_END follows it.
#include "oracle/dialects/dialects.h"
#include "oracle/dialects/scf/parts.h"
#include "oracle/step/run.h"
#include "oracle/tensor/fields.h"
#include "oracle/tensor/fold.h"
#include "oracle/tensor/loop.h"
#include "oracle/tensor/tensor.h"

enum { USUAL_TRIPS = 4096 };

static const Lanes *run_trip(Step *step, const Nest *nest, Index counters, const Lanes *carried) {
  Lanes *outputs = ARENA_COPY(step->arena, carried, MAX(1, nest->carried_count));
  uint32_t count = step->instr->results.count;
  const Lanes *arguments = loop_arguments(step, counters, carried, step_variant(step) ? count : 0);
  Enclosing loop = {.outputs = outputs,
                    .marks = nest->carried_count > count ? outputs + count : NULL};
  return run_enclosed(step, loop, arguments, 0) ? outputs : NULL;
}

// Slices that overlap race even where a trip puts back what it found, which leaves no trace in the
// outputs. So the marks are carried after them.
static const Lanes *with_marks(Step *step, const Lanes *outputs, uint32_t count) {
  Lanes *carried = ARENA_ARRAY(step->arena, Lanes, 2 * (size_t)count);
  for (uint32_t i = 0; i < count; i++) {
    carried[i] = outputs[i];
    carried[count + i] = marks_new(step, outputs[i]);
  }
  return carried;
}

// Whether the region is one associative and commutative operation on its two arguments. Under
// `nsw` or `nuw` it may overflow in one order and not in another.
static bool combines_in_any_order(const Block *region) {
  static const char *const names[] = {"addi",  "muli",     "andi",     "ori",     "xori",
                                      "maxsi", "maxui",    "minsi",    "minui",   "addf",
                                      "mulf",  "maximumf", "minimumf", "maxnumf", "minnumf"};
  const Instr *combine = region->instrs.items[0], *end = LIST_LAST(region->instrs);
  if (region->instrs.count != 2 || op_dialect(combine->op) != &arith_dialect ||
      combine->flags & FLAGS_WRAP || combine->operands.count != 2 ||
      combine->operands.items[0] == combine->operands.items[1] ||
      end->operands.items[0] != instr_result(combine))
    return false;
  LIST_EACH (operand, combine->operands)
    if (*operand != region->parameters.items[0] && *operand != region->parameters.items[1])
      return false;
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (strcmp(combine->op->name + strlen("arith."), names[i]) == 0)
      return true;
  return false;
}

// SCFOps.td leaves the order of a reduction unspecified.
static bool order_shows(const Step *step) {
  const Function *function = step->function;
  LIST_EACH (instr, function->blocks.items[step->instr->regions.items[0]].instrs)
    LIST_EACH (region, (*instr)->regions)
      if (instr_is(*instr, "scf.reduce") &&
          !combines_in_any_order(&function->blocks.items[*region]))
        return true;
  return false;
}

static void run_in_parallel(Step *step, Index lower, Index upper, Index strides) {
  uint32_t count = step->instr->results.count;
  LIST_EACH (stride, strides)
    step_ub_if(step, term_sle(*stride, term_like(*stride, 0)), "a step that is not positive");
  Nest nest = {lower,
               upper,
               strides,
               .is_parallel = true,
               .order_shows = order_shows(step),
               .carried_count = count,
               .body = run_trip};
  const Lanes *initial = step->operands + step->instr->operands.count - count;
  if (step_variant(step) && step_is_target(step)) {
    initial = with_marks(step, initial, count);
    nest.carried_count += count;
  }
  scf_give(step, run_nest(step, &nest, initial));
}

static void parallel(Step *step) {
  uint32_t rank = (step->instr->operands.count - step->instr->results.count) / 3;
  Index lower = index_of_operands(step, 0, rank), upper = index_of_operands(step, rank, rank);
  run_in_parallel(step, lower, upper, index_of_operands(step, 2 * rank, rank));
}

static void for_all(Step *step) {
  uint32_t next = 0;
  Index lower = field_with_operands(step, 0, &next), upper = field_with_operands(step, 1, &next);
  run_in_parallel(step, lower, upper, field_with_operands(step, 2, &next));
}

Lanes scf_reduced(Step *step, Lanes total, Lanes next) {
  next.lanes = ARENA_COPY(step->arena, next.lanes, next.count);
  for (uint32_t i = 0; !type_is_shaped(next.type) && i < next.count; i++)
    next.lanes[i].poison = term_or(
        next.lanes[i].poison, reduction_doubt(step, type_scalar(next.type), total.lanes[i].bits,
                                              next.lanes[i].bits, USUAL_TRIPS));
  return next;
}

static void reduce(Step *step) {
  const Enclosing *loop = *enclosing_of(step);
  if (!loop || !loop->outputs || loop->instr->results.count != step->instr->operands.count)
    step_unsupported(step, "scf.reduce outside its loop");
  for (uint32_t i = 0; i < step->instr->operands.count; i++) {
    uint32_t count;
    const Lanes *next = step_run_region(step, i, term_bool(step->terms, true),
                                        (Lanes[]){loop->outputs[i], step->operands[i]}, &count);
    if (next && count == 1)
      loop->outputs[i] = scf_reduced(step, loop->outputs[i], *next);
  }
}

static void run_once(Step *step) {
  step_run_region(step, 0, term_bool(step->terms, true), NULL, &(uint32_t){0});
}

static const OpInfo rows[] = {
    FIELDS_ROW("scf.parallel", parallel, "-mapping", TRAIT_EFFECTS, ),
    FIELDS_ROW("scf.reduce", reduce, "", TRAIT_EFFECTS, ),
    FIELDS_YIELD("scf.reduce.return"),
    FIELDS_ROW("scf.forall", for_all, "staticLowerBound staticUpperBound staticStep -mapping",
               TRAIT_EFFECTS, .variant = true),
    FIELDS_ROW("scf.forall.in_parallel", run_once, "", TRAIT_EFFECTS, ),
    {IMPLICIT_END, .form = FORM_RETURN},
};
const OpTable scf_parallel_table = OP_TABLE(rows);
