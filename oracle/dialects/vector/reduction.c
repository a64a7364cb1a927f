// The operations that combine lanes. Each kind of combination means what an arith operation does.
#include "oracle/dialects/common/float_mlir.h"
#include "oracle/dialects/common/scalar.h"
#include "oracle/dialects/vector/tables.h"
#include "oracle/tensor/plan.h"
#include "oracle/tensor/tensor.h"

typedef enum { KIND_ADD, KIND_MUL } Kind;

// KIND(name, on integers, on floats)
#define KINDS(KIND)                                                                                \
  KIND("add", "arith.addi", "arith.addf")                                                          \
  KIND("mul", "arith.muli", "arith.mulf")                                                          \
  KIND("and", "arith.andi", NULL)                                                                  \
  KIND("or", "arith.ori", NULL)                                                                    \
  KIND("xor", "arith.xori", NULL)                                                                  \
  KIND("minui", "arith.minui", NULL)                                                               \
  KIND("maxui", "arith.maxui", NULL)                                                               \
  KIND("minsi", "arith.minsi", NULL)                                                               \
  KIND("maxsi", "arith.maxsi", NULL)                                                               \
  KIND("minimumf", NULL, "arith.minimumf")                                                         \
  KIND("maximumf", NULL, "arith.maximumf")                                                         \
  KIND("minnumf", NULL, "arith.minnumf")                                                           \
  KIND("maxnumf", NULL, "arith.maxnumf")

#define KIND_NAME(name, on_integers, on_floats) name,
static const char *const kind_names[] = {KINDS(KIND_NAME)};
const Predicates vector_kinds = {COUNT_OF(kind_names), kind_names};

#define KIND_OPERATIONS(name, on_integers, on_floats) {on_integers, on_floats},
const char *vector_kind_operation(uint32_t kind, const Type *type) {
  static const char *const operations[][2] = {KINDS(KIND_OPERATIONS)};
  return operations[kind][type_scalar(type)->kind == TYPE_FLOAT];
}

// The meaning of another row, on lanes of the first operand's type and under the step's flags.
static Lane apply_row(Step *step, const char *name, Lane *lanes, uint32_t count) {
  const Type *scalar = step_operand_scalar(step, 0);
  Lanes operands[SIGNATURE_MOST_TYPES], result = step_new_lanes(step, scalar);
  for (uint32_t i = 0; i < count; i++)
    operands[i] = (Lanes){scalar, 1, &lanes[i]};
  apply_to_scalars(step, op_named(name), operands, count, &result, 1);
  return result.lanes[0];
}

static Lane combine(Step *step, uint32_t kind, Lane a, Lane b) {
  return apply_row(step, vector_kind_operation(kind, step->operands[0].type), (Lane[]){a, b}, 2);
}

// The operands are the vector, then an accumulator if it has one, then the mask of the vector.mask
// around it if it has one.
static bool is_masked(const Function *function, const Instr *instr) {
  return instr->operands.count == 3 ||
         (instr->operands.count == 2 && !instr->op->variant &&
          value_type(function, LIST_LAST(instr->operands))->kind == TYPE_VECTOR);
}

// The row's variant says whether the immediates list the dimensions, which otherwise all go.
static bool is_reduced(const Instr *instr, uint32_t dimension) {
  LIST_EACH (listed, instr->immediates)
    if (*listed == dimension)
      return true;
  return !instr->op->variant;
}

static uint32_t result_lane(const Instr *instr, const Type *vector, uint32_t lane) {
  int64_t position = 0;
  for (uint32_t i = 0; i < vector_rank(vector); i++)
    if (!is_reduced(instr, i))
      position = position * vector_size(vector, i) + vector_coordinate(vector, i, lane);
  return (uint32_t)position;
}

// A total of the lanes that count. `is_empty` holds until one has.
typedef struct {
  Lane value;
  Term is_empty, bad_mask;
  uint32_t count; // of those that may count, and the accumulator
  Term digest;    // stands for them all, where their order matters
} Total;

static bool rounds(const Step *step) {
  return step_operand_scalar(step, 0)->kind == TYPE_FLOAT && step->instr->predicate <= KIND_MUL;
}

// Nothing says from which zero a sum starts. The lowering to LLVM takes +0.0.
static Lane first_total(Step *step, Term subject) {
  double neutral = step->instr->predicate == KIND_ADD ? -0.0 : 1.0;
  Term start =
      term_word(step->terms, subject->width, float_from_double(operand_format(step), neutral));
  const char *point = "the sign of the zero that a sum of floats starts from";
  if (step->instr->predicate != KIND_ADD || term_is_false(step_strict_reading(step, point)))
    return lane_of(start);
  return lane_of(
      float_with_sign(start, step_choice(step, 1, point, subject, term_bool(step->terms, false))));
}

// Nor is the order given. For a proof, any other order gives a result that is unknown but the same
// on both sides. A counterexample must stand even if the source's result is poison.
static Lane in_any_order(Step *step, const Total *total) {
  const char *point = "the order in which a reduction rounds floats";
  Term strict = step_strict_reading(step, point);
  // A source that leaves the order open too is followed in order (tensor/fold.h).
  if (term_is_false(strict) ||
      (step->run->side == VARIABLE_TARGET_CHOICE && tensor_plan(step)->source_reorders))
    return total->value;
  Lane other = {total->value.bits, strict};
  if (!term_is_true(strict)) {
    const char *name = arena_format(step->arena, "%s.%d", kind_names[step->instr->predicate],
                                    operand_format(step));
    other.bits = step_unknown_function(step, name, other.bits->width, total->digest, NULL, NULL);
    other.poison = total->value.poison;
    if (step_has_flag(step, FLAG_NNAN | FLAG_NINF))
      other.poison =
          term_or(other.poison, step_unknown_function(step, name, 1, total->digest, NULL, NULL));
  }
  Term reorders = step_choice(step, 1, point, total->digest, term_bool(step->terms, false));
  return lane_select(reorders, other, total->value);
}

static void add_to_total(Step *step, Total *total, Lane lane, Lane counts) {
  if (rounds(step)) {
    Term digest = step_unknown_function(step, "lanes", 64, total->digest, lane.bits, NULL);
    total->digest = term_ite(counts.bits, digest, total->digest);
    lane = combine(step, step->instr->predicate, total->value, lane);
  } else if (!term_is_true(total->is_empty)) {
    lane = lane_select(total->is_empty, lane,
                       combine(step, step->instr->predicate, total->value, lane));
  }
  total->value = lane_select(counts.bits, lane, total->value);
  total->is_empty = term_and_not(total->is_empty, counts.bits);
  total->bad_mask = term_or(total->bad_mask, counts.poison);
  total->count += !term_is_false(counts.bits);
}

static void reduce(Step *step) {
  const Instr *instr = step->instr;
  Lanes vector = step->operands[0], result = step->results[0];
  bool has_mask = is_masked(step->function, instr);
  bool accumulates = instr->operands.count - has_mask == 2;
  Total *totals = ARENA_ARRAY(step->arena, Total, result.count);
  for (uint32_t i = 0; i < result.count; i++) {
    Lane start = accumulates    ? step->operands[1].lanes[i]
                 : rounds(step) ? first_total(step, vector.lanes[0].bits)
                                : lane_of(vector.lanes[0].bits);
    totals[i] = (Total){start, term_bool(step->terms, !accumulates), term_bool(step->terms, false),
                        accumulates, term_resize(start.bits, 64, false)};
  }
  for (uint32_t i = 0; i < vector.count; i++)
    add_to_total(step, &totals[result_lane(instr, vector.type, i)], vector.lanes[i],
                 has_mask ? step->operands[instr->operands.count - 1].lanes[i]
                          : lane_of(term_bool(step->terms, true)));
  for (uint32_t i = 0; i < result.count; i++) {
    if (rounds(step) && totals[i].count > 2)
      totals[i].value = in_any_order(step, &totals[i]);
    // Even a lone lane has been through the operation, which may change a NaN.
    if (type_scalar(vector.type)->kind == TYPE_FLOAT && instr->predicate > KIND_MUL)
      totals[i].value = combine(step, instr->predicate, totals[i].value, totals[i].value);
    step->poison = term_or(totals[i].value.poison, totals[i].bad_mask);
    Term value = step_unclear_poison(step, totals[i].is_empty, totals[i].value.bits,
                                     "a reduction of no lanes");
    result.lanes[i] = (Lane){.bits = value, .poison = step->poison};
  }
}

static const Type *reduced_type(const Instr *instr, const Type *type, uint32_t dimension) {
  if (type->kind != TYPE_VECTOR)
    return type;
  const Type *inner = reduced_type(instr, type->element, dimension + 1);
  return is_reduced(instr, dimension) ? inner : type_vector(inner, type->count, false);
}

static const char *verify_kind(const Function *function, const Instr *instr) {
  const Type *vector = operand_type(function, instr, 0);
  bool suits = vector_kind_operation(instr->predicate, vector) &&
               (!instr->flags || type_scalar(vector)->kind == TYPE_FLOAT);
  return suits ? NULL : "this kind has no semantics for this type";
}

static bool is_under_mask(const Function *function, const Instr *instr) {
  LIST_EACH (block, function->blocks)
    if (block->instrs.count == 2 && block->instrs.items[0] == instr)
      return strcmp(block->instrs.items[1]->op->name, "vector.yield") == 0;
  return false;
}

static const char *verify_reduction(const Function *function, const Instr *instr) {
  if (is_masked(function, instr) && !is_under_mask(function, instr))
    return "it has a mask, but is in no vector.mask";
  uint32_t count = instr->operands.count - is_masked(function, instr);
  if (instr->results.count != 1 || count < 1U + (instr->op->variant != 0) || count > 2)
    return "it has the wrong number of operands or results";
  const Type *vector = operand_type(function, instr, 0), *result = result_type(function, instr, 0);
  LIST_EACH (dimension, instr->immediates)
    if ((uint64_t)*dimension >= vector_rank(vector))
      return "it has no such dimension";
  if (!type_in_class(vector, VECTORS) || (!instr->op->variant && vector_rank(vector) != 1) ||
      result != reduced_type(instr, vector, 0) ||
      (count == 2 && operand_type(function, instr, 1) != result) ||
      (count < instr->operands.count &&
       operand_type(function, instr, count) != type_bool_like(vector)))
    return "it does not take these types";
  return verify_kind(function, instr);
}

// With an accumulator, a sum of floats is a multiply-add.
static void outer_product(Step *step) {
  const Lanes *x = step->operands;
  bool accumulates = step->instr->operands.count == 3;
  bool is_fused = accumulates && step->instr->predicate == KIND_ADD &&
                  step_operand_scalar(step, 0)->kind == TYPE_FLOAT;
  for (uint32_t i = 0; i < step->results[0].count; i++) {
    Lane a = x[0].lanes[i / x[1].count], b = x[1].lanes[i % x[1].count];
    Lane value = is_fused ? apply_row(step, "vector.fma", (Lane[]){a, b, x[2].lanes[i]}, 3)
                          : combine(step, KIND_MUL, a, b);
    step->results[0].lanes[i] = accumulates && !is_fused
                                    ? combine(step, step->instr->predicate, value, x[2].lanes[i])
                                    : value;
  }
}

static const char *verify_outer_product(const Function *function, const Instr *instr) {
  if (instr->results.count != 1 || instr->operands.count < 2 || instr->operands.count > 3)
    return "it has the wrong number of operands or results";
  const Type *column = operand_type(function, instr, 0), *row = operand_type(function, instr, 1);
  const Type *result = result_type(function, instr, 0);
  if (!type_in_class(result, VECTORS) || vector_rank(column) != 1 || vector_rank(row) > 1 ||
      column->element != type_scalar(row) || result != type_vector(row, column->count, false) ||
      (instr->operands.count == 3 && operand_type(function, instr, 2) != result))
    return "it does not take these types";
  return verify_kind(function, instr);
}

const Lanes *vector_enclosing_mask(const Step *step) {
  const Enclosing *enclosing = *enclosing_of(step);
  return enclosing && strcmp(enclosing->instr->op->name, "vector.mask") == 0 ? enclosing->outputs
                                                                             : NULL;
}

static void run_masked(Step *step) {
  uint32_t count = step->instr->results.count;
  const Lanes *yielded = run_enclosed(
      step, (Enclosing){.outputs = ARENA_COPY(step->arena, step->operands, 1)}, NULL, count);
  if (count)
    step->results[0] =
        yielded ? yielded[0]
                : step_constant(step, constant_poison(step->arena, step->results[0].type));
}

static const char *verify_mask(const Function *function, const Instr *instr) {
  static const char fault[] =
      "it has semantics only around a reduction, a contraction or a transfer";
  if (instr->operands.count != 1 || instr->results.count > 1 || instr->regions.count != 1)
    return fault;
  const Block *region = &function->blocks.items[instr->regions.items[0]];
  if (region->instrs.count != 2)
    return fault;
  const Instr *inner = region->instrs.items[0];
  const ValueIds *yielded = &region->instrs.items[1]->operands;
  bool takes_mask =
      inner->op->meaning == reduce
          ? is_masked(function, inner) && LIST_LAST(inner->operands) == instr->operands.items[0]
          : strstr(inner->op->name, "vector.transfer_") ||
                strstr(inner->op->name, "vector.contract");
  if (!takes_mask || yielded->count != instr->results.count ||
      yielded->count != inner->results.count)
    return fault;
  return !yielded->count ||
                 (value_of(function, yielded->items[0])->instr == inner &&
                  value_type(function, yielded->items[0]) == result_type(function, instr, 0))
             ? NULL
             : fault;
}

static const OpInfo rows[] = {
    {"vector.reduction", .types = VECTORS, .meaning = reduce, .flags = FLAGS_FAST_MATH,
     .form = FORM_CUSTOM, .predicates = &vector_kinds, .verify = verify_reduction},
    {"vector.multi_reduction", .types = VECTORS, .meaning = reduce, .variant = true,
     .form = FORM_CUSTOM, .predicates = &vector_kinds, .verify = verify_reduction,
     .syntax = "$n <$p>, $0, $1 [$i] : $t0 to $r"},
    {"vector.outerproduct", .types = VECTORS, .meaning = outer_product, .form = FORM_CUSTOM,
     .predicates = &vector_kinds, .verify = verify_outer_product,
     .syntax = "$n $* {kind = #vector.kind<$p>} : $t0, $t1"},
    {"vector.fma", "TTT>T", TYPES_FLOAT | TYPES_VECTOR, floating_perhaps_fused},
    {"vector.mask", .meaning = run_masked, .traits = TRAIT_EFFECTS, .form = FORM_CUSTOM,
     .verify = verify_mask, .syntax = "\"$n\"($0) ($g0) : ($t0) -> $R"},
    {"vector.yield", .form = FORM_RETURN},
};
const OpTable vector_reduction_table = OP_TABLE(rows);
