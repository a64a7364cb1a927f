// cir.cast: C's conversions (C17 6.3), of scalars or lane by lane.
#include "oracle/dialects/cir/tables.h"
#include "oracle/dialects/common/composite.h"
#include "oracle/dialects/common/float.h"

#define CAST_NAME(enumerator, name, number, types) name,
static const char *const cast_names[] = {CIR_CASTS(CAST_NAME)};
static const Predicates cast_kinds = {CIR_CAST_COUNT, cast_names};

#define CAST_TYPES(enumerator, name, number, types) types,
static const char *const cast_lanes[] = {CIR_CASTS(CAST_TYPES)};

static Term truncate_float(Step *step, Term value) {
  Term fits;
  Term whole = float_to_integer(operand_format(step), value, step->width,
                                cir_is_signed(step->lane_type), &fits);
  step_poison_if(step, term_not(fits), "a float that the integer type cannot hold");
  return whole;
}

// A conversion whose result is no pointer.
static Term convert_to_number(Step *step, Lane from) {
  bool from_signed = cir_is_signed(step_operand_scalar(step, 0));
  switch ((CirCast)step->instr->predicate) {
  case CIR_POINTER_TO_INT:
    return term_resize(memory_expose(step, from), step->width, false);
  case CIR_POINTER_TO_BOOL:
    return term_not(memory_is_null(step, from));
  case CIR_INT_TO_BOOL:
    return term_not(term_equals(from.bits, 0));
  case CIR_FLOAT_TO_BOOL:
    return term_not(float_test_zero(from.bits));
  case CIR_INT_TO_FLOAT:
  case CIR_BOOL_TO_FLOAT:
    return float_from_integer(step->lane_type->format, from.bits, from_signed);
  case CIR_FLOAT_TO_INT:
    return truncate_float(step, from.bits);
  case CIR_FLOATING:
    return step->lane_type == step_operand_scalar(step, 0) ? from.bits
                                                           : floating_convert(step, &from.bits);
  default:
    return term_resize(from.bits, step->width, from_signed);
  }
}

static void convert_lanes(Step *step) {
  step->lane_type = type_scalar(step->results[0].type);
  step->width = step->lane_type->width;
  for (uint32_t i = 0; i < step->results[0].count; i++) {
    step->lane = &step->operands[0].lanes[i];
    step->poison = step->lane->poison;
    Term bits = convert_to_number(step, *step->lane);
    step->results[0].lanes[i] = (Lane){.bits = bits, .poison = step->poison};
  }
}

static void convert(Step *step) {
  const Type *from = step->operands[0].type, *to = step->results[0].type;
  Lane *result = step->results[0].lanes;
  if (to->kind != TYPE_POINTER)
    (step->instr->predicate == CIR_BITCAST ? composite_bitcast : convert_lanes)(step);
  else if (from->kind != TYPE_POINTER)
    *result = memory_from_address(step, to, scalar_operand(step, 0));
  else if (from->address_space == to->address_space)
    *result = scalar_operand(step, 0);
  else
    step_unsupported(step, "a cast between address spaces");
}

static bool can_bitcast(const Type *from, const Type *to) {
  if (from->kind == TYPE_POINTER || to->kind == TYPE_POINTER)
    return from->kind == to->kind && from->address_space == to->address_space;
  uint64_t size = type_scalar(from)->width * type_lane_count(from, 1);
  return size && size == type_scalar(to)->width * type_lane_count(to, 1);
}

bool cir_can_convert(CirCast kind, const Type *from, const Type *to) {
  if (kind == CIR_BITCAST)
    return can_bitcast(from, to);
  if (!cir_type_is(type_scalar(from), cast_lanes[kind][0]) ||
      !cir_type_is(type_scalar(to), cast_lanes[kind][1]) ||
      type_bool_like(from) != type_bool_like(to))
    return false;
  return kind != CIR_ARRAY_DECAY ||
         (from->element->kind == TYPE_ARRAY && from->address_space == to->address_space &&
          cir_types_agree(from->element->element, to->element));
}

static const char *verify_cast(const Function *function, const Instr *instr) {
  const char *fault = cir_check_types(function, instr, ".>.");
  return fault || cir_can_convert((CirCast)instr->predicate, operand_type(function, instr, 0),
                                  result_type(function, instr, 0))
             ? fault
             : "its kind does not convert between these types";
}

static const OpInfo rows[] = {
    CIR_ROW("cir.cast", verify_cast, .meaning = convert, .predicates = &cast_kinds),
};
const OpTable cir_cast_table = OP_TABLE(rows);
