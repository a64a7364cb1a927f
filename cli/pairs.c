#include "cli/pairs.h"

#include "cli/report.h"
#include "oracle/check/symbols.h"
#include "rewrites/tool/language.h"

bool function_is_local(const Function *function) {
  return function->symbol.linkage == LINKAGE_INTERNAL ||
         function->symbol.linkage == LINKAGE_PRIVATE;
}

static bool may_be_deleted(const Function *function) {
  Linkage linkage = function->symbol.linkage;
  return linkage != LINKAGE_EXTERNAL && linkage != LINKAGE_WEAK && linkage != LINKAGE_WEAK_ODR;
}

static Pair pair_of(Arena *arena, const Function *source, Outcome outcome) {
  return (Pair){source->name, trial_of(arena, source, outcome)};
}

static bool was_deleted(const Trial *trial) {
  return trial->source && may_be_deleted(trial->source) && trial_lacks_partner(trial);
}

// A wrong property of a function's symbol replaces the verdict on its body.
void pairs_match_symbols(Arena *arena, Pairs *pairs, const Module *source, const Module *target) {
  bool are_llvm = source->language == LANGUAGE_LLVM && target->language == LANGUAGE_LLVM;
  SymbolResults symbols = (are_llvm ? check_llvm_symbols : check_symbols)(arena, source, target);
  Map unpaired = {0};
  LIST_EACH (symbol, symbols)
    map_put_name(arena, &unpaired, symbol->name, &symbol->result);
  LIST_EACH (pair, *pairs) {
    pair->settled = map_get_name(&unpaired, pair->name);
    if (pair->settled)
      map_put_name(arena, &unpaired, pair->name, NULL);
    pair->is_deleted = !pair->settled && was_deleted(&pair->trial);
  }
  LIST_EACH (symbol, symbols)
    if (map_get_name(&unpaired, symbol->name))
      LIST_PUSH(arena, *pairs, (Pair){symbol->name, .settled = &symbol->result});
}

// A partner that could not be read has been reported already.
static Pairs with_partners(Pairs pairs) {
  uint32_t kept = 0;
  LIST_EACH (pair, pairs)
    if (!trial_lacks_partner(&pair->trial))
      pairs.items[kept++] = *pair;
  pairs.count = kept;
  return pairs;
}

static Pairs pairs_by_name(Arena *arena, const Module *source, const Module *target) {
  Pairs pairs = {0};
  Functions sources = module_definitions(arena, source);
  LIST_EACH (function, sources)
    LIST_PUSH(arena, pairs, pair_of(arena, *function, (Outcome){OUTCOME_REWRITTEN, target}));
  pairs_match_symbols(arena, &pairs, source, target);
  return pairs;
}

static bool holds_own_pairs(Arena *arena, const Salvage *file) {
  Pairs pairs = pairs_in_module(arena, file);
  LIST_EACH (pair, pairs)
    if (pair->trial.target)
      return true;
  return false;
}

static Pairs pairs_in_each(Arena *arena, const Salvage *first, const Salvage *second) {
  report_note("%s and %s each hold pairs of their own, so they are not compared with each other",
              first->chunk.file, second->chunk.file);
  Pairs pairs = pairs_in_module(arena, first);
  Pairs more = pairs_in_module(arena, second);
  LIST_EACH (pair, more) {
    pair->file = second->chunk.file;
    LIST_PUSH(arena, pairs, *pair);
  }
  return pairs;
}

Pairs pairs_in_two_files(Arena *arena, const Salvage *source, const Salvage *target) {
  if (holds_own_pairs(arena, source) && holds_own_pairs(arena, target))
    return pairs_in_each(arena, source, target);
  undo_layout_upgrade(target->module, target->chunk.bytes, target->chunk.size, source->chunk.bytes);
  Pairs pairs = pairs_by_name(arena, source->module, target->module);
  Functions targets = module_definitions(arena, target->module);
  LIST_EACH (function, targets) {
    const char *name = (*function)->name;
    if (!may_be_deleted(*function) && !module_function(source->module, name))
      LIST_PUSH(arena, pairs, (Pair){name, trial_without_partner(arena, *function, name)});
  }
  return source->is_partial || target->is_partial ? with_partners(pairs) : pairs;
}

Pairs pairs_in_module(Arena *arena, const Salvage *source) {
  const Module *module = source->module;
  Pairs pairs = {0};
  Functions functions = module_definitions(arena, module);
  LIST_EACH (function, functions) {
    const char *name = (*function)->name;
    bool is_source = strncmp(name, "src", 3) == 0;
    if (!is_source && strncmp(name, "tgt", 3) != 0)
      continue;
    const char *wanted = arena_format(arena, "%s%s", is_source ? "tgt" : "src", name + 3);
    const Function *partner = module_function(module, wanted);
    if (!partner || function_is_declaration(partner))
      LIST_PUSH(arena, pairs, (Pair){name, trial_without_partner(arena, *function, wanted)});
    else if (is_source)
      LIST_PUSH(arena, pairs, (Pair){name, {*function, partner}});
  }
  return source->is_partial ? with_partners(pairs) : pairs;
}

Pairs pairs_unchecked(Arena *arena, const Module *module, Why why, const char *reason) {
  const CheckResult *result =
      ARENA_COPY(arena, (&(CheckResult){VERDICT_UNSUPPORTED, reason, .why = why}), 1);
  Pairs pairs = {0};
  Functions functions = module ? module_definitions(arena, module) : (Functions){0};
  LIST_EACH (function, functions)
    LIST_PUSH(arena, pairs, (Pair){(*function)->name, .settled = result});
  if (!module)
    LIST_PUSH(arena, pairs, (Pair){"<module>", .settled = result});
  return pairs;
}

// A tool that is merely slow on the whole is not at fault.
void pairs_blame_module(Arena *arena, Pairs *pairs, const Outcome *whole) {
  LIST_EACH (pair, *pairs)
    if (outcome_is_fault(&pair->trial.outcome))
      return;
  if (outcome_is_fault(whole) && !(whole->hung && pairs->count))
    LIST_PUSH(arena, *pairs, (Pair){"<module>", .trial.outcome = *whole});
}

Pairs pairs_by_rewrites(Arena *arena, const Module *source, const Rewrites *rewrites) {
  Outcome whole = apply_rewrites(arena, rewrites, source);
  if (whole.kind == OUTCOME_REWRITTEN)
    return pairs_by_name(arena, source, whole.module);
  Pairs pairs = {0};
  Functions sources = module_definitions(arena, source);
  LIST_EACH (function, sources) {
    Outcome alone = apply_rewrites(arena, rewrites, module_extract(arena, *function));
    LIST_PUSH(arena, pairs, pair_of(arena, *function, alone));
  }
  pairs_blame_module(arena, &pairs, &whole);
  return pairs;
}
