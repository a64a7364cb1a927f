#include "oracle/check/callees.h"

#include "oracle/check/strategy.h"
#include "oracle/ir/edit.h"

enum { DEEPEST_LEMMA = 3, MOST_CALLERS = 8 };
static const double LEMMA_SHARE = 0.3; // of the time that is left

Check check_within(const Check *check, const Function *source, const Function *target) {
  Check inner = check_new(check->arena, source, target, check->options);
  inner.budget = check->budget;
  inner.lemmas = check->lemmas;
  inner.depth = check->depth + 1;
  inner.concessions = check->concessions;
  inner.is_defined = true;
  return inner;
}

static bool has_body(const Function *function) {
  return function && !function->unsupported && !function_is_declaration(function);
}

static bool is_refined(Check *check, const char *name) {
  static const CheckResult under_way = {.verdict = VERDICT_UNKNOWN};
  const Function *a = module_function(check->source->module, name);
  const Function *b = module_function(check->target->module, name);
  if (a == b || !has_body(a) || !has_body(b))
    return a == b;
  const CheckResult *known = map_get_name(check->lemmas, name);
  if (!known && check->depth >= DEEPEST_LEMMA)
    return functions_are_same(check, a, b);
  if (!known) {
    map_put_name(check->arena, check->lemmas, name, &under_way);
    Check inner = check_within(check, a, b);
    inner.budget.deadline = check_deadline(check, LEMMA_SHARE);
    CheckResult result = check_pair(&inner);
    known = ARENA_COPY(check->arena, &result, 1);
    map_put_name(check->arena, check->lemmas, name, known);
  }
  LIST_EACH (assumption, known->assumes)
    if (known->verdict == VERDICT_PROVED && !strstr(*assumption, "no argument"))
      check_assume(check, *assumption);
  return known->verdict == VERDICT_PROVED;
}

Map opaque_callees(Check *check) {
  Map opaque = {0}, met = {0};
  LIST_EACH (block, check->target->blocks)
    LIST_EACH (instr, block->instrs) {
      const char *name = (*instr)->op->form == FORM_CALL ? (*instr)->symbol : NULL;
      const Function *callee = name ? module_function(check->target->module, name) : NULL;
      if (!has_body(callee) || callee == check->target || map_get_name(&met, name))
        continue;
      map_put_name(check->arena, &met, name, callee);
      if (function_count_calls(check->source, name) && is_refined(check, name))
        map_put_name(check->arena, &opaque, name, callee);
    }
  return opaque;
}

CheckResult check_unrun_callees(Check *check, const Encoding *encoding, const Map *opaque) {
  const Module *modules[] = {check->source->module, check->target->module};
  for (int side = 0; side < 2 && encoding->unrun.count && modules[0] != modules[1]; side++)
    LIST_EACH (each, modules[side]->functions) {
      const char *name = (*each)->name;
      const Function *other = module_function(modules[!side], name);
      // A call of the function itself is covered by induction on the depth of calls.
      if (!map_get_name(&encoding->unrun, name) || *each == check->source ||
          *each == check->target || (opaque && map_get_name(opaque, name)))
        continue;
      if ((*each)->unsupported || (other && other->unsupported))
        trust_callee(check, name);
      else if (!is_refined(check, name))
        return check_verdict(
            check, VERDICT_UNKNOWN, WHY_CALLEE,
            arena_format(check->arena, "it holds only if @%s does, which is not proved", name));
    }
  return (CheckResult){.verdict = VERDICT_PROVED};
}

static bool mentions(const Constant *constant, const char *name) {
  bool does = constant->kind == CONSTANT_ADDRESS && strcmp(constant->symbol, name) == 0;
  uint32_t count = constant->kind == CONSTANT_SPLAT ? 1 : constant->count;
  for (uint32_t i = 0; !does && constant->members && i < count; i++)
    does = mentions(constant->members[i], name);
  return does;
}

static bool is_address_taken(const Function *function) {
  LIST_EACH (global, function->module->globals)
    if ((*global)->initialiser && mentions((*global)->initialiser, function->name))
      return true;
  LIST_EACH (other, function->module->functions)
    LIST_EACH (value, (*other)->values)
      if (value->constant && mentions(value->constant, function->name))
        return true;
  return false;
}

static bool may_call(const Function *caller, const char *name) {
  return caller->unsupported ? caller->verbatim && strstr(caller->verbatim, name)
                             : function_count_calls(caller, name);
}

CheckResult ask_callers(Check *check, CheckResult wrong) {
  const Function *source = check->source;
  if (source->module == check->target->module || !linkage_is_local(source->symbol.linkage) ||
      is_address_taken(source))
    return wrong;
  uint32_t callers = 0;
  LIST_EACH (caller, source->module->functions) {
    if (*caller == source || !may_call(*caller, source->name))
      continue;
    const Function *partner = module_function(check->target->module, (*caller)->name);
    if (++callers > MOST_CALLERS || !has_body(partner) || check->depth >= DEEPEST_LEMMA)
      continue;
    map_put_name(check->arena, check->lemmas, source->name, ARENA_COPY(check->arena, &wrong, 1));
    Check outer = check_within(check, *caller, partner);
    CheckResult result = check_pair(&outer);
    if (result.verdict == VERDICT_WRONG && ask_callers(&outer, result).verdict == VERDICT_WRONG)
      return wrong;
  }
  return callers ? check_verdict(check, VERDICT_UNKNOWN, WHY_CALLERS,
                                 "it differs on some input, but the function is local, and no call "
                                 "that the module makes was found to show that")
                 : wrong;
}
