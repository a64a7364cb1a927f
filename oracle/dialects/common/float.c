#include "oracle/dialects/common/float.h"

#include "oracle/dialects/common/float_library.h"

// The sign of a zero operand shows only in that of a zero result, which `nsz` frees anyway, unless
// the zero is a divisor.
Term floating_arithmetic(Step *step, const Term *x) {
  TermOperator op = (TermOperator)step_variant(step);
  uint32_t count = op == TERM_FSQRT ? 1 : op == TERM_FMA ? 3 : 2;
  Term second = count < 2 ? NULL : op == TERM_FDIV ? floating_any_zero(step, x[1]) : x[1];
  Term value = float_operation(op, operand_format(step), x[0], second, count < 3 ? NULL : x[2]);
  return floating_rounded_result(step, value, x, count);
}

Term floating_subtract(Step *step, const Term *x) {
  return floating_rounded_result(step, float_subtract(operand_format(step), x[0], x[1]), x, 2);
}

Term floating_round(Step *step, const Term *x) {
  Term value = float_round(operand_format(step), (Rounding)step_variant(step), x[0]);
  return floating_exact_result(step, value, x, 1);
}

static Term without_payload(FloatFormat format, Term value) {
  Term nan = term_word(value->store, value->width, float_default_nan(format));
  return term_ite(float_test_nan(format, value), nan,
                  value->op == TERM_FPAYLOAD ? value->args[0] : value);
}

// For a proof, one function that both sides share. A counterexample must stand whatever the values
// are, so there the source picks them, for the target too.
static Term unknown_value(Step *step, const char *name, const Term *arguments) {
  Term strict = step_strict_reading(step, arena_format(step->arena, "the value of %s", name));
  if (term_is_true(strict))
    return step_choice(step, step->width, name, arguments[0], arguments[0]);
  if (term_is_false(strict))
    return term_variable(
        step->terms,
        (Variable){.kind = VARIABLE_SOURCE_CHOICE, .width = step->width, .name = name});
  return step_unknown_function(step, arena_format(step->arena, "%s.%d", name, operand_format(step)),
                               step->width, arguments[0], arguments[1], NULL);
}

Term floating_unknown_function(Step *step, const char *name, Symmetry symmetry, const Term *x) {
  FloatFormat format = operand_format(step);
  Term arguments[2] = {NULL, NULL};
  uint32_t floats = 0;
  for (uint32_t i = 0; i < step->instr->operands.count; i++) {
    bool is_float = step_operand_scalar(step, i)->kind == TYPE_FLOAT;
    arguments[i] = is_float ? floating_any_zero(step, without_payload(format, x[i])) : x[i];
    floats += is_float;
  }
  Term negative = float_sign(arguments[0]);
  if (symmetry != SYMMETRY_NONE)
    arguments[0] = float_abs(arguments[0]);
  ExactCase exact = library_exact_case(name, format, arguments);
  Term value = term_is_true(exact.applies)
                   ? exact.value
                   : term_ite(exact.applies, exact.value, unknown_value(step, name, arguments));
  if (symmetry == SYMMETRY_ODD)
    value = term_ite(negative, float_negate(value), value);
  return floating_rounded_result(step, without_payload(format, value), x, floats);
}

Term floating_library_function(Step *step, const Term *x) {
  return floating_unknown_function(step, strrchr(step->instr->op->name, '.') + 1,
                                   (Symmetry)step_variant(step), x);
}

Term floating_negate(Step *step, const Term *x) {
  return floating_hold_licences(step, floating_apply_flags(step, float_negate(x[0])));
}

Term floating_abs(Step *step, const Term *x) {
  return floating_hold_licences(step, floating_apply_flags(step, float_abs(x[0])));
}

Term floating_copy_sign(Step *step, const Term *x) {
  floating_check_operands(step, x, 2);
  Term value = float_with_sign(x[0], float_sign(floating_any_zero(step, x[1])));
  return floating_hold_licences(step, floating_any_zero(step, value));
}

// LangRef has changed back and forth on whether minnum orders the two zeros, and on whether a
// signalling NaN makes it a NaN. Its least defined reading leaves both open.
static Term loosen_extreme(Step *step, Term value, const Term *x) {
  FloatFormat format = operand_format(step);
  Term zeros = term_and(term_and(float_test_zero(x[0]), float_test_zero(x[1])),
                        term_xor(float_sign(x[0]), float_sign(x[1])));
  Term signals = term_or(float_test_class(format, x[0], CLASS_SIGNALLING_NAN),
                         float_test_class(format, x[1], CLASS_SIGNALLING_NAN));
  if (step_has_flag(step, FLAG_NSZ))
    zeros = term_bool(step->terms, false);
  if (step_has_flag(step, FLAG_NNAN))
    signals = term_bool(step->terms, false);
  if (term_is_false(term_or(zeros, signals)))
    return value;
  Term strays = term_and(
      step_strict_reading(step, "what minnum and maxnum do with zeros and signalling NaNs"),
      step_choice(step, 1, "minnum", value, term_bool(step->terms, false)));
  Term nan = term_word(step->terms, value->width, float_default_nan(format));
  return term_ite(strays, term_ite(signals, nan, term_ite(zeros, float_negate(value), value)),
                  value);
}

// Orders numbers as unsigned integers, -0.0 before +0.0.
static Term order_key(Term a) {
  return term_ite(float_sign(a), term_not(a), term_or(a, term_signed_min(a)));
}

Term floating_extreme(Step *step, const Term *x) {
  FloatFormat format = operand_format(step);
  int kind = step_variant(step) & ~EXTREME_GREATER;
  Term a = without_payload(format, x[0]), b = without_payload(format, x[1]);
  if (a->id > b->id) {
    Term first = b;
    b = a;
    a = first;
  }
  Term a_wins = step_variant(step) & EXTREME_GREATER ? term_ult(order_key(b), order_key(a))
                                                     : term_ult(order_key(a), order_key(b));
  bool nan_wins = kind == EXTREME_OR_NAN;
  Term value = term_ite(float_test_nan(format, b), nan_wins ? b : a, term_ite(a_wins, a, b));
  value = term_ite(float_test_nan(format, a), nan_wins ? a : b, value);
  if (kind == EXTREME_LOOSE)
    value = loosen_extreme(step, value, x);
  return floating_extreme_result(step, value, x);
}

Term floating_predicate(FloatPredicate predicate, FloatFormat format, Term a, Term b) {
  Term unordered = term_or(float_test_nan(format, a), float_test_nan(format, b));
  switch (predicate) {
  case FCMP_FALSE:
    return term_bool(a->store, false);
  case FCMP_OEQ:
    return float_equal(format, a, b);
  case FCMP_OGT:
    return float_less(format, b, a);
  case FCMP_OLT:
    return float_less(format, a, b);
  case FCMP_OGE:
    return term_not(term_or(unordered, float_less(format, a, b)));
  case FCMP_OLE:
    return term_not(term_or(unordered, float_less(format, b, a)));
  case FCMP_ONE:
    return term_not(term_or(unordered, float_equal(format, a, b)));
  case FCMP_ORD:
    return term_not(unordered);
  default: {
    static const FloatPredicate opposites[] = {[FCMP_UEQ] = FCMP_ONE, [FCMP_UGT] = FCMP_OLE,
                                               [FCMP_UGE] = FCMP_OLT, [FCMP_ULT] = FCMP_OGE,
                                               [FCMP_ULE] = FCMP_OGT, [FCMP_UNE] = FCMP_OEQ,
                                               [FCMP_UNO] = FCMP_ORD, [FCMP_TRUE] = FCMP_FALSE};
    return term_not(floating_predicate(opposites[predicate], format, a, b));
  }
  }
}

Term floating_compare(Step *step, const Term *x) {
  floating_check_operands(step, x, 2);
  uint32_t predicate =
      step->instr->op->predicates ? step->instr->predicate : (uint32_t)step_variant(step);
  return floating_hold_licences(
      step, floating_predicate((FloatPredicate)predicate, operand_format(step), x[0], x[1]));
}

Term floating_convert(Step *step, const Term *x) {
  Term value = float_convert(step->lane_type->format, operand_format(step), x[0]);
  bool widens = step->width > x[0]->width;
  return (widens ? floating_exact_result : floating_rounded_result)(step, value, x, 1);
}

Term floating_from_integer(Step *step, const Term *x) {
  if (step_has_flag(step, FLAG_NNEG))
    step_poison_if(step, term_negative(x[0]), "a negative value under nneg");
  return float_from_integer(step->lane_type->format, x[0], step_variant(step));
}

Term floating_to_integer(Step *step, const Term *x) {
  Term fits;
  Term value = float_to_integer(operand_format(step), x[0], step->width, step_variant(step), &fits);
  step_poison_if(step, term_not(fits), "a float that the integer type cannot hold");
  return value;
}
