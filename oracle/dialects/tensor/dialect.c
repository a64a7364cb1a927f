// After TensorOps.td. Two rows stand for operations of other dialects: tensor.constant for an
// arith.constant of a tensor, and tensor.elementwise for an operation of arith or math on tensors.
#include "oracle/dialects/builtin/unknown.h"
#include "oracle/dialects/common/composite.h"
#include "oracle/dialects/common/scalar.h"
#include "oracle/dialects/dialects.h"
#include "oracle/dialects/tensor/tables.h"
#include "oracle/tensor/backing.h"
#include "oracle/tensor/buffer.h"
#include "oracle/tensor/loop.h"
#include "oracle/tensor/scope.h"
#include "oracle/tensor/view.h"

static Term never(const Step *step) { return term_bool(step->terms, false); }

static Term row_position(Step *step, Index sizes) {
  return index_linearise(step, tensor_position(step, sizes.count), sizes);
}

// The field holds runs of equal elements.
static void constant(Step *step) {
  const Type *type = step->results[0].type;
  Index sizes = sizes_from_operands(step, type, NULL);
  Field runs = instr_field(step->instr, 0);
  tensor_give(
      step, 0, sizes,
      element_of_runs(step, type->element, row_position(step, sizes), runs.items, runs.count / 2),
      never(step));
}

static void empty(Step *step) {
  const Type *type = step->results[0].type;
  tensor_give(step, 0, sizes_from_operands(step, type, step->operands),
              element_unspecified(step, type->element, (uint32_t)type->count), never(step));
}

static void splat(Step *step) {
  tensor_give(step, 0, sizes_from_operands(step, step->results[0].type, step->operands + 1),
              step->operands[0].lanes[0], never(step));
}

static void from_elements(Step *step) {
  const Type *type = step->results[0].type;
  Index sizes = sizes_from_operands(step, type, NULL);
  Term position = row_position(step, sizes);
  Lane element = step_poison_lane(step, type->element);
  for (uint32_t i = step->instr->operands.count; i-- > 0;)
    element = i + 1 == step->instr->operands.count
                  ? step->operands[i].lanes[0]
                  : lane_select(term_equals(position, i), step->operands[i].lanes[0], element);
  tensor_give(step, 0, sizes, element, never(step));
}

static Lane from_scope(Step *step, const IndexScope *scope, Lane element) {
  Substitution substitution =
      substitution_of(step, scope->at, tensor_position(step, scope->at.count));
  return substitute_lane(&substitution, element);
}

Lane tensor_generated(Step *step, Index sizes, Term is_needed) {
  if (!regions_are_quiet(step))
    step_unsupported(step, "%s whose region has effects", step->instr->op->name);
  uint64_t traffic = buffer_traffic(step, step->results[0]);
  IndexScope scope = scope_open(step, sizes);
  Substitution here = substitution_of(step, tensor_position(step, sizes.count), scope.at);
  Guarded guarded = guard_begin(step, substitute(&here, is_needed));
  const Lanes *yielded =
      run_enclosed(step, (Enclosing){0}, loop_arguments(step, scope.at, NULL, 0), 1);
  guard_end(step, guarded);
  Lane element =
      yielded ? yielded->lanes[0] : step_poison_lane(step, step->results[0].type->element);
  scope_finish(step, &scope, &element, 1);
  if (traffic != buffer_traffic(step, step->results[0]))
    step_unsupported(step, "%s whose region has effects", step->instr->op->name);
  return from_scope(step, &scope, element);
}

static void generate(Step *step) {
  Index sizes = sizes_from_operands(step, step->results[0].type, step->operands);
  tensor_give(step, 0, sizes, tensor_generated(step, sizes, term_not(never(step))), never(step));
}

static void elementwise(Step *step) {
  const Instr *instr = step->instr;
  const OpInfo *op =
      op_named(arena_text(step->arena, instr->symbol, (size_t)unknown_name_length(instr)));
  if (step->operands[0].type->kind != TYPE_TENSOR) { // a select of whole tensors
    composite_select(step);
    backing_select(step, step->operands[0].lanes[0].bits, step->operands[1], step->operands[2],
                   step->results[0]);
    return;
  }
  Index sizes = shaped_sizes(step, step->operands[0]);
  Term mismatch = never(step);
  for (uint32_t i = 0; i < instr->operands.count; i++)
    if (step->operands[i].type->kind == TYPE_TENSOR)
      mismatch = term_or(mismatch,
                         term_not(index_equal(step, sizes, shaped_sizes(step, step->operands[i]))));
  Term poison = tensor_misfit(step, mismatch, "operands of different sizes");
  IndexScope scope = scope_open(step, sizes);
  Lanes *operands = ARENA_COPY(step->arena, step->operands, instr->operands.count);
  for (Lanes *operand = operands; operand < operands + instr->operands.count; operand++)
    if (operand->type->kind == TYPE_TENSOR)
      *operand = scalar_lanes(step, operand->type->element, tensor_at(step, *operand, scope.at));
  Lane *elements = ARENA_ARRAY(step->arena, Lane, instr->results.count);
  Lanes *results = ARENA_ARRAY(step->arena, Lanes, instr->results.count);
  for (uint32_t i = 0; i < instr->results.count; i++)
    results[i] = (Lanes){step->results[i].type->element, 1, &elements[i]};
  apply_to_scalars(step, op, operands, instr->operands.count, results, instr->results.count);
  for (uint32_t i = 0; i < instr->results.count; i++)
    elements[i] = results[i].lanes[0];
  scope_finish(step, &scope, elements, instr->results.count);
  for (uint32_t i = 0; i < instr->results.count; i++)
    tensor_give(step, i, sizes, from_scope(step, &scope, elements[i]), poison);
}

static void keep(Step *step) {
  tensor_give(step, 0, shaped_sizes(step, step->operands[0]), *tensor_element(step->operands[0]),
              never(step));
  backing_share(step, step->operands[0], step->results[0]);
}

void shaped_rank(Step *step) {
  step->results[0].lanes[0] = lane_of(index_constant(step, (int64_t)step->operands[0].type->count));
}

static void dimension(Step *step) {
  Index sizes = shaped_sizes(step, step->operands[0]);
  Term which = index_of_operands(step, 1, 1).items[0];
  Lane size = lane_of(term_like(which, 0));
  for (uint32_t i = 0; i < sizes.count; i++)
    size.bits = i ? term_ite(term_equals(which, i), sizes.items[i], size.bits) : sizes.items[i];
  step_ub_if(step, term_not(term_below(which, sizes.count)), "no such dimension");
  step->results[0].lanes[0] = size;
}

// An index that is poison is as bad as one out of bounds.
static Index checked_index(Step *step, uint32_t tensor, Term *poison) {
  Index sizes = shaped_sizes(step, step->operands[tensor]), at = index_new(step, sizes.count);
  Term bad = never(step);
  for (uint32_t i = 0; i < at.count; i++) {
    at.items[i] = index_tidy(step->operands[tensor + 1 + i].lanes[0].bits);
    bad = term_or(bad, step->operands[tensor + 1 + i].lanes[0].poison);
  }
  *poison = tensor_misfit(step, term_implies(index_within(step, at, sizes), bad),
                          "an index out of bounds");
  return at;
}

static void extract(Step *step) {
  Term poison;
  Lane element = tensor_at(step, step->operands[0], checked_index(step, 0, &poison));
  step->results[0].lanes[0] = (Lane){element.bits, term_or(element.poison, poison)};
}

static void insert(Step *step) {
  Term poison;
  Lanes tensor = tensor_with(step, step->operands[1], term_not(never(step)),
                             checked_index(step, 1, &poison), step->operands[0].lanes[0]);
  tensor_give(step, 0, shaped_sizes(step, tensor), *tensor_element(tensor), poison);
  backing_update(step, step->operands[1], step->results[0]);
}

static const OpInfo rows[] = {
    FIELDS_ROW(TENSOR_CONSTANT, constant, "", 0, ),
    FIELDS_ROW(TENSOR_ELEMENTWISE, elementwise, "", 0,
               .flags = FLAGS_WRAP | FLAG_EXACT | FLAGS_FAST_MATH),
    FIELDS_ROW("tensor.empty", empty, "", 0, ),
    FIELDS_ROW("tensor.splat", splat, "", 0, ),
    FIELDS_ROW("tensor.from_elements", from_elements, "", 0, ),
    FIELDS_ROW("tensor.generate", generate, "", 0, ),
    FIELDS_YIELD("tensor.yield"),
    FIELDS_ROW("tensor.cast", keep, "", 0, ),
    FIELDS_ROW("tensor.bitcast", keep, "", 0, ),
    FIELDS_ROW("tensor.rank", shaped_rank, "", 0, ),
    FIELDS_ROW("tensor.dim", dimension, "", 0, ),
    FIELDS_ROW("tensor.extract", extract, "", 0, ),
    FIELDS_ROW("tensor.insert", insert, "", 0, ),
};
static const OpTable table = OP_TABLE(rows);
static const OpTable *const tables[] = {&table, &tensor_view_table, NULL};

const Dialect tensor_dialect = {.name = "tensor", .tables = tables};
