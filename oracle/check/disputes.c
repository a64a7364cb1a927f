#include "oracle/check/disputes.h"

#include "oracle/check/callees.h"
#include "oracle/check/strategy.h"
#include "oracle/dialects/dialects.h"
#include "oracle/support/clock.h"

static const double SHARE = 0.4; // of the time limit, for each further check

static const struct {
  Concession concession;
  const char *discussion;
} disputes[] = {
    {CONCEDE_WIDE_COPIES, "https://github.com/llvm/llvm-project/issues/176685"},
    {CONCEDE_SPLICED_COPIES, "https://github.com/llvm/llvm-project/issues/176685"},
    {CONCEDE_UNDEF_STORES, "https://github.com/llvm/llvm-project/issues/86261"},
    {CONCEDE_ROUND_TRIPS, "https://github.com/llvm/llvm-project/pull/161662"},
    {CONCEDE_ZERO_SIGNS, "https://github.com/llvm/llvm-project/pull/180906"},
};

static bool takes_undef(const Function *function, const Instr *instr, uint32_t depth) {
  LIST_EACH (operand, instr->operands) {
    const Value *value = value_of(function, *operand);
    if (value->constant ? constant_contains(value->constant, CONSTANT_UNDEF)
                        : depth && value->instr && takes_undef(function, value->instr, depth - 1))
      return true;
  }
  return false;
}

static uint32_t concessions_for(const Function *function, uint32_t depth) {
  enum { DEEPEST_CALL = 2 };
  uint32_t concessions = 0;
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs) {
      const Function *callee = (*instr)->op->form == FORM_CALL && (*instr)->symbol
                                   ? module_function(function->module, (*instr)->symbol)
                                   : NULL;
      if (callee && !callee->unsupported && depth < DEEPEST_CALL)
        concessions |= concessions_for(callee, depth + 1);
      if ((*instr)->flags & FLAG_NSZ)
        concessions |= CONCEDE_ZERO_SIGNS;
      if (instr_is(*instr, "llvm.intr.memcpy") || instr_is(*instr, "llvm.intr.memmove") ||
          instr_is(*instr, "llvm.alloca"))
        concessions |= CONCEDE_WIDE_COPIES | CONCEDE_UNDEF_STORES;
      if ((instr_is(*instr, "llvm.store") && takes_undef(function, *instr, 1)) ||
          instr_is(*instr, "llvm.intr.memset"))
        concessions |= CONCEDE_UNDEF_STORES;
    }
  return concessions;
}

static CheckResult check_conceding(const Check *check, uint32_t concessions) {
  Check again = check_new(check->arena, check->source, check->target, check->options);
  again.budget.deadline = check_deadline(&again, SHARE);
  again.concessions = concessions;
  again.is_defined = true;
  return check_pair(&again);
}

static uint32_t count_of(const Function *function, const char *op_name) {
  uint32_t count = 0;
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      count += instr_is(*instr, op_name);
  return count;
}

static bool has_fewer(const Function *a, const Function *b, const char *op_name) {
  return count_of(a, op_name) < count_of(b, op_name);
}

// SROA joins the bytes of a copy or a store with others in one integer, all of which they may
// spoil.
static bool may_splice(const Check *check) {
  const Function *source = check->source, *target = check->target;
  return has_fewer(target, source, "llvm.alloca") &&
         (has_fewer(source, target, "llvm.or") || has_fewer(target, source, "llvm.intr.memcpy") ||
          has_fewer(target, source, "llvm.intr.memmove"));
}

// LangRef, `writable`, lets a pass store back what it has loaded, whatever the bytes were.
static bool only_stores_back(const Check *check, CheckResult wrong) {
  return wrong.kind == FAULT_MEMORY && has_fewer(check->source, check->target, "llvm.store") &&
         holds(check_conceding(check, CONCEDE_WIDE_COPIES));
}

CheckResult settle_dispute(Check *check, CheckResult wrong) {
  if (check->source->dialect != &llvm_dialect)
    return wrong;
  uint32_t possible = concessions_for(check->source, 0) &
                      (concessions_for(check->target, 0) | ~(uint32_t)CONCEDE_ZERO_SIGNS);
  possible |= may_splice(check) ? CONCEDE_SPLICED_COPIES : 0;
  possible |= has_fewer(check->target, check->source, "llvm.inttoptr") ? CONCEDE_ROUND_TRIPS : 0;
  if (!(possible & CONCEDE_WIDE_COPIES) && only_stores_back(check, wrong))
    return check_verdict(check, VERDICT_UNKNOWN, WHY_UNCLEAR,
                         "it depends on an unclear point of the specification: whether an integer "
                         "that is loaded and stored back keeps each of its bytes as it was");
  if (!possible)
    return wrong;
  double seconds = check->options->seconds;
  bool was_slow =
      seconds > 0 && check->budget.deadline - clock_seconds() < (1 - SHARE / 2) * seconds;
  CheckResult conceded = check_conceding(check, possible);
  if (conceded.verdict == VERDICT_WRONG)
    return conceded;
  // The shorter search may simply not have come to the same fault.
  if (was_slow && !holds(conceded))
    return wrong;
  for (size_t i = 0; i < COUNT_OF(disputes) && !wrong.disputed; i++) {
    if (!(possible & disputes[i].concession))
      continue;
    possible &= ~(uint32_t)disputes[i].concession;
    if (!possible || check_conceding(check, possible).verdict == VERDICT_WRONG)
      wrong.disputed = disputes[i].discussion;
  }
  return wrong;
}
