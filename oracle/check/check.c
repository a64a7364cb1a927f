// Turns queries into a verdict. One check may be decided several times (strategy.h): for each width
// of `index`, for each vscale, and for each way to hold tensors.
#include "oracle/check/check.h"

#include "oracle/check/abi.h"
#include "oracle/check/callees.h"
#include "oracle/check/disputes.h"
#include "oracle/check/index_width.h"
#include "oracle/check/inputs.h"
#include "oracle/check/shapes.h"
#include "oracle/check/strategy.h"
#include "oracle/ir/layout.h"
#include "oracle/support/clock.h"

enum { VSCALES_TRIED = 3 };

// Only powers of two are tried, which is what targets have. The least and its double stand for
// every vscale unless lanes interact (exec/instr.c).
static CheckResult check_vscales(Check *check) {
  const CallAttributes *attributes = &check->source->attributes;
  uint32_t least = check->vscale = MAX(1, attributes->vscale_min);
  CheckResult result = check_by_strategy(check);
  for (uint32_t tried = 1; check->uses_vscale && holds(result) && !check->is_proved; tried++) {
    if (check->vscale == attributes->vscale_max || (tried > 1 && !check->depends_on_vscale))
      break;
    CheckResult bounded = check_verdict(
        check, VERDICT_BOUNDED, WHY_VSCALE_BOUND,
        arena_format(check->arena, "vscale from %u to %u, in powers of two", least, check->vscale));
    if (tried == VSCALES_TRIED)
      return weaker(result, bounded);
    check->vscale *= 2;
    CheckResult larger = check_by_strategy(check);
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
  return weaker(result, check_by_strategy(check));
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

Check check_new(Arena *arena, const Function *source, const Function *target,
                const CheckOptions *options) {
  return (Check){
      .arena = arena,
      .source = source,
      .target = target,
      .options = options,
      .lemmas = ARENA_NEW(arena, Map),
      .is_defined = options->skip_vacuity,
      .budget = {.method = options->method,
                 .deadline = options->seconds > 0 ? clock_seconds() + options->seconds : 0,
                 .resources = options->resources,
                 .hasty = options->hasty}};
}

// The two sides share one memory, so they must read it alike.
static bool are_for_one_machine(const Module *source, const Module *target) {
  const Layout *a = layout_of(source->data_layout), *b = layout_of(target->data_layout);
  return !target->data_layout || (layout_is_big_endian(a) == layout_is_big_endian(b) &&
                                  layout_pointer_width(a, 0) == layout_pointer_width(b, 0));
}

CheckResult check_pair(Check *check) {
  if (!are_for_one_machine(check->source->module, check->target->module))
    return check_verdict(check, VERDICT_UNSUPPORTED, WHY_NO_SEMANTICS,
                         "the two modules differ in byte order or in the width of a pointer");
  check->is_proved = functions_are_same(check, check->source, check->target);
  CheckResult result = check_shapes(check, check_index_widths);
  if (result.verdict == VERDICT_PROVED && !check->is_defined)
    result.verdict = VERDICT_VACUOUS;
  if (result.verdict != VERDICT_WRONG && result.verdict != VERDICT_UNSUPPORTED)
    result = weaker(result, check_abi(check));
  result.tested = check->tested;
  if (!holds(result))
    return result;
  LIST_EACH (assumption, check->assumes)
    LIST_PUSH(check->arena, result.assumes, *assumption);
  if (!check->options->undef_inputs && sources_of_undef(check->source) & ~TAINT_MEMORY)
    LIST_PUSH(check->arena, result.assumes, "no argument is undef");
  return result;
}

CheckResult check_functions(Arena *arena, const Function *source, const Function *target,
                            const CheckOptions *options) {
  Check check = check_new(arena, source, target, options);
  CheckResult result = check_pair(&check);
  if (result.verdict == VERDICT_WRONG)
    result = settle_dispute(&check, result);
  return result.verdict == VERDICT_WRONG ? ask_callers(&check, result) : result;
}
