// Turns queries into a verdict. One check may take several encodings: for each width of `index`,
// for each vscale, for a short and a full loop bound, and without and then with undef. The cheaper
// one always comes first.
#include "oracle/check/check.h"

#include "oracle/check/attempt.h"
#include "oracle/check/index_width.h"
#include "oracle/check/inputs.h"
#include "oracle/check/shapes.h"
#include "oracle/ir/edit.h"
#include "oracle/support/clock.h"

enum { SHORT_LOOP_BOUND = 2, DEFAULT_LOOP_BOUND = 8, VSCALES_TRIED = 3 };

static bool holds(CheckResult result) { return result.verdict <= VERDICT_TESTED; }

// The verdict of two cases that must both hold.
static CheckResult weaker(CheckResult a, CheckResult b) {
  return b.verdict > a.verdict || b.verdict == VERDICT_WRONG ? b : a;
}

static CheckResult check_with_undef(Check *check) {
  check->undef_inputs = 0;
  CheckResult result = check_encoding(check);
  if (!holds(result) || !check->needs_undef || check->identical)
    return result;
  check->undef_inputs = check->needs_undef;
  CheckResult with_undef = check_encoding(check);
  if (verdict_is_undecided(with_undef.verdict))
    return check_verdict(
        check, VERDICT_UNKNOWN, WHY_UNDEF,
        arena_format(check->arena,
                     "it holds unless an argument is undef (--no-undef-inputs); with undef, %s",
                     with_undef.reason));
  return weaker(result, with_undef);
}

static CheckResult check_loops(Check *check) {
  uint32_t bound = check->options->loop_bound ? check->options->loop_bound : DEFAULT_LOOP_BOUND;
  check->loop_bound = MIN(bound, SHORT_LOOP_BOUND);
  check->has_bound = false;
  CheckResult result = check_with_undef(check);
  if (!check->has_bound || check->loop_bound == bound || (check->options->hasty && holds(result)) ||
      result.verdict == VERDICT_PROVED || result.verdict == VERDICT_WRONG)
    return result;
  check->loop_bound = bound;
  CheckResult longer = check_with_undef(check);
  return verdict_is_undecided(longer.verdict) ? result : longer;
}

// Only powers of two are tried, which is what targets have. The least and its double stand for
// every vscale unless lanes interact (exec/instr.c).
static CheckResult check_vscales(Check *check) {
  const CallAttributes *attributes = &check->source->attributes;
  uint32_t least = check->vscale = MAX(1, attributes->vscale_min);
  CheckResult result = check_loops(check);
  for (uint32_t tried = 1; check->uses_vscale && holds(result) && !check->identical; tried++) {
    if (check->vscale == attributes->vscale_max || (tried > 1 && !check->depends_on_vscale))
      break;
    CheckResult bounded = check_verdict(
        check, VERDICT_BOUNDED, WHY_VSCALE_BOUND,
        arena_format(check->arena, "vscale from %u to %u, in powers of two", least, check->vscale));
    if (tried == VSCALES_TRIED)
      return weaker(result, bounded);
    check->vscale *= 2;
    CheckResult larger = check_loops(check);
    if (verdict_is_undecided(larger.verdict))
      return weaker(result, bounded);
    result = weaker(result, larger);
  }
  return result;
}

// A target may not assume more of vscale than the source does.
static CheckResult check_vscale_range(Check *check) {
  CheckResult result = check_vscales(check);
  uint32_t source_most = check->source->attributes.vscale_max;
  uint32_t target_most = check->target->attributes.vscale_max;
  if (!holds(result) || !check->uses_vscale || !target_most ||
      (source_most && source_most <= target_most))
    return result;
  check->vscale = 2 * target_most;
  return weaker(result, check_loops(check));
}

static CheckResult assuming_index(Check *check, CheckResult result) {
  if (check->uses_index)
    LIST_PUSH(check->arena, result.assumes,
              arena_format(check->arena, "index is %u bits wide", check->index_width));
  return result;
}

static CheckResult check_index_widths(Check *check) {
  if (index_widths_differ(check->source, check->target, check->options->index_width))
    return check_verdict(check, VERDICT_UNSUPPORTED, WHY_NO_SEMANTICS,
                         "the two modules give index different widths");
  uint32_t settled = check->options->index_width
                         ? check->options->index_width
                         : implied_index_width(check->source, check->target);
  check->index_width = settled ? settled : USUAL_INDEX_WIDTH;
  CheckResult usual = assuming_index(check, check_vscale_range(check));
  NarrowDuty duty = settled || !check->uses_index || !holds(usual)
                        ? NARROW_NOTHING
                        : narrow_index_duty(check->source, check->target);
  if (duty == NARROW_NOTHING)
    return usual;
  check->index_width = NARROW_INDEX_WIDTH;
  CheckResult narrow = check_vscale_range(check);
  if (narrow.verdict == VERDICT_WRONG && duty == NARROW_UNCLEAR)
    return check_verdict(check, VERDICT_UNKNOWN, WHY_UNCLEAR,
                         "it holds if index is 64 bits wide, which folds outside the index dialect "
                         "may assume, but not if it is 32 (--index-bits)");
  if (!holds(narrow))
    return assuming_index(check, narrow);
  CheckResult both = weaker(usual, narrow);
  both.assumes = (Strings){0};
  LIST_PUSH(check->arena, both.assumes, "index is 32 or 64 bits wide");
  return both;
}

// Equal bodies mean the same only if nothing outside them can differ.
static bool is_self_contained(const Function *function) {
  LIST_EACH (value, function->values)
    if (value->constant && constant_contains(value->constant, CONSTANT_ADDRESS))
      return false;
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      if ((*instr)->symbol && !((*instr)->op->traits & TRAIT_FIELDS))
        return false;
  return true;
}

static bool same_text(const char *a, const char *b) { return strcmp(a ? a : "", b ? b : "") == 0; }

CheckResult check_functions(Arena *arena, const Function *source, const Function *target,
                            const CheckOptions *options) {
  Check check = {
      .arena = arena,
      .source = source,
      .target = target,
      .options = options,
      .is_defined = options->skip_vacuity,
      .budget = {.method = options->method,
                 .deadline = options->seconds > 0 ? clock_seconds() + options->seconds : 0,
                 .resources = options->resources,
                 .hasty = options->hasty}};
  check.identical = function_equal(arena, source, target) && is_self_contained(source) &&
                    same_text(source->module->data_layout, target->module->data_layout);
  CheckResult result = check_shapes(&check, check_index_widths);
  if (result.verdict == VERDICT_PROVED && !check.is_defined)
    result.verdict = VERDICT_VACUOUS;
  result.tested = check.tested;
  if (!options->undef_inputs && parameters_that_may_be_undef(source) && holds(result))
    LIST_PUSH(arena, result.assumes, "no argument is undef");
  return result;
}
