#include "oracle/dialects/common/float_result.h"

#include "oracle/tensor/plan.h"

static void check_value(Step *step, FloatFormat format, Term value) {
  if (step_has_flag(step, FLAG_NNAN))
    step_poison_if(step, float_test_nan(format, value), "a NaN under nnan");
  if (step_has_flag(step, FLAG_NINF))
    step_poison_if(step, float_test_infinite(format, value), "an infinity under ninf");
}

void floating_check_operands(Step *step, const Term *x, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    check_value(step, operand_format(step), x[i]);
}

static Term with_any_zero(Step *step, Term value) {
  bool is_conceded = step->run->encoding->concessions & CONCEDE_ZERO_SIGNS && step_is_target(step);
  if (is_conceded || term_is_false(float_test_zero(value)))
    return value;
  Term negative = step_choice(step, 1, SIGN_OF_ZERO, value, float_sign(value));
  return float_with_sign(value, term_ite(float_test_zero(value), negative, float_sign(value)));
}

Term floating_any_zero(Step *step, Term value) {
  return step_has_flag(step, FLAG_NSZ) ? with_any_zero(step, value) : value;
}

// C17 F.10.9.2 leaves the sign open only between two zeros, and so does `nsz` on a minimum or a
// maximum since LLVM's pull request 172012. Before that, `nsz` freed the sign of any zero.
Term floating_extreme_zero(Step *step, Term value, const Term *x) {
  Term are_opposite = term_and(term_and(float_test_zero(x[0]), float_test_zero(x[1])),
                               term_xor(float_sign(x[0]), float_sign(x[1])));
  Term is_open =
      term_or(are_opposite,
              step_strict_reading(step, "whether a minimum or maximum keeps the sign of a zero"));
  return term_ite(is_open, with_any_zero(step, value), value);
}

Term floating_apply_flags(Step *step, Term value) {
  check_value(step, step->lane_type->format, value);
  return floating_any_zero(step, value);
}

// A NaN of another format keeps its sign and the high bits of its payload. One that would be left
// with no payload is made quiet.
static Term convert_nan(FloatFormat to, FloatFormat from, Term nan) {
  if (to == from)
    return nan;
  uint32_t old_width = float_fraction_width(from), width = float_fraction_width(to);
  Term payload = width < old_width ? term_extract(nan, old_width - width, width)
                                   : term_concat(term_trunc(nan, old_width),
                                                 term_word(nan->store, width - old_width, 0));
  if (width < old_width)
    payload = term_ite(term_equals(payload, 0), term_signed_min(payload), payload);
  Term exponent = term_int(nan->store, float_exponent_width(to), -1);
  return term_concat(term_concat(float_sign(nan), exponent), payload);
}

// The bits of the choice of a payload. All zero passes on that of the first NaN operand as it is.
enum { NAN_QUIETS, NAN_ORIGIN, NAN_CHOICE_WIDTH = NAN_ORIGIN + 2 };
enum { ORIGIN_DEFAULT = 3 };

// Looks through what changes only a sign or a payload.
static Term core_of(Term operand) {
  while (operand->op == TERM_FPAYLOAD || ((operand->op == TERM_XOR || operand->op == TERM_AND) &&
                                          term_is_constant(operand->args[1])))
    operand = operand->args[0];
  return operand;
}

// The operands that may be NaNs, in an order that commuting them does not change.
static uint32_t nan_origins(FloatFormat format, const Term *x, uint32_t count, Term *origins) {
  uint32_t found = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (term_is_false(float_test_nan(format, x[i])))
      continue;
    uint32_t place = found++;
    for (; place && core_of(origins[place - 1])->id > core_of(x[i])->id; place--)
      origins[place] = origins[place - 1];
    origins[place] = x[i];
  }
  return found;
}

// Lets the source also name the payload that it wants. That allows nothing new, but one choice,
// the target's payload, then suits a whole chain of operations on every input.
static Term take_wanted_payload(Step *step, Term nan, const Term *origins, uint32_t count) {
  if (step_is_target(step) || step_mode(step) == MODE_ALIGNED)
    return nan;
  FloatFormat from = operand_format(step), to = step->lane_type->format;
  uint32_t width = float_fraction_width(to);
  Term wanted = step_choice(step, width, "wanted payload", NULL, term_word(step->terms, width, 0));
  Term quiet = term_signed_min(wanted), is_allowed = term_eq(wanted, quiet);
  for (uint32_t i = 0; i < count; i++) {
    Term payload = term_trunc(convert_nan(to, from, origins[i]), width);
    Term matches = term_or(term_eq(wanted, payload), term_eq(wanted, term_or(payload, quiet)));
    is_allowed = term_or(is_allowed, term_and(float_test_nan(from, origins[i]), matches));
  }
  return term_ite(term_and_not(is_allowed, term_equals(wanted, 0)),
                  term_concat(term_int(step->terms, nan->width - width, -1), wanted), nan);
}

static Term choose_nan(Step *step, Term value, const Term *x, uint32_t count) {
  FloatFormat from = operand_format(step), to = step->lane_type->format;
  Term choice = step_choice(step, NAN_CHOICE_WIDTH, "payload of NaN", value,
                            term_word(step->terms, NAN_CHOICE_WIDTH, 0));
  Term origin = term_extract(choice, NAN_ORIGIN, 2);
  Term origins[ORIGIN_DEFAULT];
  Term nan = term_word(step->terms, value->width, float_default_nan(to));
  count = nan_origins(from, x, count, origins);
  for (uint32_t i = count; i--;)
    nan = term_ite(term_and(term_below(origin, i + 1), float_test_nan(from, origins[i])),
                   convert_nan(to, from, origins[i]), nan);
  Term quiet = term_or(nan, term_word(step->terms, value->width, float_quiet_bit(to)));
  Term negative = step_choice(step, 1, "sign of NaN", value, float_sign(nan));
  nan = term_ite(term_bit(choice, NAN_QUIETS), quiet, nan);
  return float_with_sign(take_wanted_payload(step, nan, origins, count), negative);
}

// The documents of the other dialects do not say which NaN results.
static Term loosen_nan(Step *step, Term value, Term nan) {
  if (op_dialect(step->instr->op)->family == FAMILY_LLVM)
    return nan;
  Term any = step_choice(step, nan->width, "any NaN", value, nan);
  Term is_open = step_strict_reading(step, "which NaN an operation of MLIR gives");
  return term_ite(term_and(is_open, float_test_nan(step->lane_type->format, any)), any, nan);
}

// Under `nnan` a NaN is poison, so there is none to choose.
static Term with_any_nan(Step *step, Term result, Term value, const Term *x, uint32_t count) {
  FloatFormat format = step->lane_type->format;
  if (step_has_flag(step, FLAG_NNAN) || term_is_false(float_test_nan(format, value)))
    return result;
  if (tensor_plan(step)->nans_alike) {
    tensor_plan(step)->skipped_a_nan = true;
    return result;
  }
  Term nan = loosen_nan(step, value, choose_nan(step, value, x, count));
  return float_operation(TERM_FPAYLOAD, format, result, nan, NULL);
}

static bool is_power_of_two(FloatFormat format, Term operand) {
  return term_is_constant(operand) &&
         !(operand->value.word & width_mask(float_fraction_width(format)));
}

// What a licence does depends on the operands too, so it cannot move to another operation that has
// the same value. Their order and signs do not count, nor whether x * 2 is written x + x or x /
// 0.5.
static Term licence_key(Step *step, const Term *x, uint32_t count) {
  FloatFormat format = operand_format(step);
  Term a = x[0], b = x[count > 1];
  a = is_power_of_two(format, a) ? b : a;
  b = is_power_of_two(format, b) ? a : b;
  return term_add(float_abs(core_of(a)), float_abs(core_of(b)));
}

static Term licences_are_strict(Step *step) {
  return step_strict_reading(step, "what reassoc, arcp, contract and afn license");
}

// These flags license rewrites and have no meaning as values. For a proof, the operation may use
// any of its licences, to an effect that is unknown but the same on both sides: so a target may
// keep or drop a licence but not gain one. A counterexample must stand even if the source's result
// is poison and the target's is exact. An operation that does not round cannot itself be inexact,
// but its licences let others be; it passes no operands.
static Term use_licences(Step *step, Term value, const Term *x, uint32_t count) {
  enum { LICENCE_COUNT = FLAG_POSITION_REASSOC - FLAG_POSITION_ARCP + 1 };
  Term held = term_word(step->terms, LICENCE_COUNT, step->instr->flags >> FLAG_POSITION_ARCP);
  if (term_is_zero(held))
    return value;
  Term strict = licences_are_strict(step);
  if (term_is_true(strict) && count)
    step_poison_if(step, step_choice(step, 1, "licence", value, strict), "a fast-math licence");
  if (term_is_constant(strict))
    return value;
  Term none = term_like(held, 0);
  Term used = term_and(held, step_choice(step, LICENCE_COUNT, "fast-math licence", value, none));
  if (step->lane_type->kind != TYPE_FLOAT)
    return term_ite(term_eq(used, none), value,
                    step_unknown_function(step, "fast-math", value->width, value, used, NULL));
  Term changed =
      float_with_sign(step_unknown_function(step, "fast-math", value->width, float_abs(value), used,
                                            count ? licence_key(step, x, count) : NULL),
                      float_sign(value));
  return term_ite(term_or(term_eq(used, none), float_test_nan(step->lane_type->format, changed)),
                  value, changed);
}

// LLVM's own passes hand these flags on to such operations freely.
Term floating_hold_licences(Step *step, Term value) {
  return op_dialect(step->instr->op)->family == FAMILY_LLVM ? value
                                                            : use_licences(step, value, NULL, 0);
}

// It keeps licences from reaching across it, even those that inlining brings. So for a proof it is
// an unknown function, which the target must have in the same place.
Term floating_fence(Step *step, Term value) {
  const Instr *origin = value_of(step->function, step->instr->operands.items[0])->instr;
  if (term_is_constant(value) || (origin && origin->op == step->instr->op) ||
      term_is_constant(licences_are_strict(step)))
    return value;
  return step_unknown_function(step, "fence", value->width, value, NULL, NULL);
}

Term floating_exact_result(Step *step, Term value, const Term *x, uint32_t count) {
  floating_check_operands(step, x, count);
  check_value(step, step->lane_type->format, value);
  // With `contract`, an extension may undo the truncation before it.
  bool extends = step->width > x[0]->width;
  Term licensed =
      extends ? use_licences(step, value, NULL, 0) : floating_hold_licences(step, value);
  return with_any_nan(step, floating_any_zero(step, licensed), value, x, count);
}

Term floating_extreme_result(Step *step, Term value, const Term *x) {
  floating_check_operands(step, x, 2);
  check_value(step, step->lane_type->format, value);
  Term result = floating_hold_licences(step, value);
  result = step_has_flag(step, FLAG_NSZ) ? floating_extreme_zero(step, result, x) : result;
  return with_any_nan(step, result, value, x, 2);
}

Term floating_rounded_result(Step *step, Term value, const Term *x, uint32_t count) {
  floating_check_operands(step, x, count);
  check_value(step, step->lane_type->format, value);
  return with_any_nan(step, floating_any_zero(step, use_licences(step, value, x, count)), value, x,
                      count);
}
