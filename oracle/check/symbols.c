// The source's properties are what oracle/dialects/cir/spelling.c says that ClangIR's names mean,
// which owes nothing to a lowering's tables.
#include "oracle/check/symbol_parts.h"
#include "oracle/dialects/dialects.h"

#include <stdlib.h>

void expect_same(SymbolCheck *check, const char *property, const char *source, const char *target) {
  if (check->result.verdict == VERDICT_WRONG || strcmp(source, target) == 0)
    return;
  check->result = (CheckResult){
      .verdict = VERDICT_WRONG,
      .kind = FAULT_VALUE,
      .reason = arena_format(check->arena, "%s: %s became %s", property, source, target)};
  LIST_PUSH(check->arena, check->result.source.results, arena_string(check->arena, source));
  LIST_PUSH(check->arena, check->result.target.results, arena_string(check->arena, target));
}

static int compare_strings(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void expect_same_items(SymbolCheck *check, const char *property, Strings source, Strings target) {
  Strings sides[] = {source, target}, unmatched[2] = {{0}};
  for (size_t side = 0; side < COUNT_OF(sides); side++)
    if (sides[side].count)
      qsort(sides[side].items, sides[side].count, sizeof *source.items, compare_strings);
  for (uint32_t i = 0, j = 0; i < source.count || j < target.count;) {
    int order = i == source.count   ? 1
                : j == target.count ? -1
                                    : strcmp(source.items[i], target.items[j]);
    if (order)
      LIST_PUSH(check->arena, unmatched[order > 0], order > 0 ? target.items[j] : source.items[i]);
    i += order <= 0;
    j += order >= 0;
  }
  expect_same(check, property, unmatched[0].count ? unmatched[0].items[0] : "nothing",
              unmatched[1].count ? unmatched[1].items[0] : "nothing");
}

void leave_undecided(SymbolCheck *check, Verdict verdict, const char *reason) {
  if (check->result.verdict == VERDICT_PROVED)
    check->result =
        (CheckResult){.verdict = verdict,
                      .why = verdict == VERDICT_UNKNOWN ? WHY_APPROXIMATION : WHY_NO_SEMANTICS,
                      .reason = arena_string(check->arena, reason)};
}

static const char *decimal(const SymbolCheck *check, uint64_t number) {
  return arena_format(check->arena, "%llu", (unsigned long long)number);
}

void expect_same_number(SymbolCheck *check, const char *property, uint64_t source,
                        uint64_t target) {
  if (source != target)
    expect_same(check, property, decimal(check, source), decimal(check, target));
}

const char *linkage_spelling(Linkage linkage) {
  return linkage == LINKAGE_PRIVATE     ? "private"
         : linkage == LINKAGE_APPENDING ? "appending"
                                        : cir_meaning(cir_linkages, linkage)->name;
}

static const char *convention_spelling(const SymbolCheck *check, uint32_t convention) {
  const CirEnumerator *known = cir_meaning(cir_conventions, convention);
  return known ? known->name : arena_format(check->arena, "cc %u", convention);
}

void expect_same_linkage(SymbolCheck *check, const SymbolAttributes *source,
                         const SymbolAttributes *target) {
  expect_same(check, "linkage", linkage_spelling(source->linkage),
              linkage_spelling(target->linkage));
  expect_same(check, "visibility", cir_meaning(cir_visibilities, source->visibility)->name,
              cir_meaning(cir_visibilities, target->visibility)->name);
}

void expect_same_section(SymbolCheck *check, const SymbolAttributes *source,
                         const SymbolAttributes *target) {
  expect_same(check, "section", source->section ? source->section : "none",
              target->section ? target->section : "none");
}

static void check_address_space(SymbolCheck *check, const Type *source, const Type *target) {
  if (source->kind == TYPE_POINTER && target->kind == TYPE_POINTER)
    expect_same_number(check, "a pointer's address space", source->address_space,
                       target->address_space);
}

static void check_signature(SymbolCheck *check, const Function *source, const Function *target) {
  const ValueIds *from = function_parameters(source), *to = function_parameters(target);
  for (uint32_t i = 0; from->count == to->count && i < from->count; i++)
    check_address_space(check, value_type(source, from->items[i]),
                        value_type(target, to->items[i]));
  if (source->results.count && target->results.count)
    check_address_space(check, source->results.items[0], target->results.items[0]);
}

// What the calls of one callee promise, in the source and in the target.
typedef struct {
  const char *callee;
  bool is_nothrow; // by an attribute of its own, which a lowering may keep or drop
  LIST(CallAttributes) promises[2];
} Calls;

static const char *spell_promises(const SymbolCheck *check, const CallAttributes *attributes,
                                  bool is_nothrow) {
  uint32_t bans = attributes->bans;
  const char *memory = bans == (NO_READ | NO_WRITE) ? ", memory(none)"
                       : bans == NO_WRITE           ? ", memory(read)"
                       : bans == NO_READ            ? ", memory(write)"
                       : bans ? arena_format(check->arena, ", memory(mixed %#x)", bans)
                              : "";
  return arena_format(check->arena, "%s%s%s%s", convention_spelling(check, attributes->convention),
                      memory, attributes->flags & CALL_NOUNWIND || is_nothrow ? ", nounwind" : "",
                      attributes->flags & CALL_WILLRETURN ? ", willreturn" : "");
}

typedef struct {
  Map by_name;
  LIST(Calls *) in_order;
} CallIndex;

static void collect_calls(const SymbolCheck *check, CallIndex *index, const Function *function,
                          bool is_target) {
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs) {
      if ((*instr)->op->form != FORM_CALL)
        continue;
      const char *callee = (*instr)->symbol ? (*instr)->symbol : "";
      Calls *calls = map_get_name(&index->by_name, callee);
      if (!calls) {
        calls = ARENA_COPY(check->arena, &(Calls){callee}, 1);
        map_put_name(check->arena, &index->by_name, callee, calls);
        LIST_PUSH(check->arena, index->in_order, calls);
      }
      CallAttributes attributes =
          (*instr)->attributes ? *(*instr)->attributes : (CallAttributes){0};
      calls->is_nothrow |= !is_target && !attributes.bans && attributes.flags & CALL_NOUNWIND;
      LIST_PUSH(check->arena, calls->promises[is_target], attributes);
    }
}

static Strings spell_calls(const SymbolCheck *check, const Calls *calls, bool is_target) {
  Strings spelled = {0};
  LIST_EACH (attributes, calls->promises[is_target])
    LIST_PUSH(check->arena, spelled, spell_promises(check, attributes, calls->is_nothrow));
  return spelled;
}

// Where calls were added or removed, each that is left must be like one of the source's.
static void check_calls_of(SymbolCheck *check, const Calls *calls) {
  Strings source = spell_calls(check, calls, false), target = spell_calls(check, calls, true);
  const char *property = *calls->callee ? arena_format(check->arena, "a call of @%s", calls->callee)
                                        : "an indirect call";
  if (source.count == target.count) {
    expect_same_items(check, property, source, target);
    return;
  }
  Map allowed = {0};
  LIST_EACH (promises, source)
    map_put_name(check->arena, &allowed, *promises, *promises);
  LIST_EACH (promises, target)
    if (source.count && !map_get_name(&allowed, *promises))
      expect_same(check, property, source.items[0], *promises);
}

static void check_function(SymbolCheck *check, const Function *source, const Function *target) {
  expect_same_linkage(check, &source->symbol, &target->symbol);
  expect_same_section(check, &source->symbol, &target->symbol);
  expect_same(check, "calling convention",
              convention_spelling(check, source->attributes.convention),
              convention_spelling(check, target->attributes.convention));
  check_signature(check, source, target);
  CallIndex index = {0};
  collect_calls(check, &index, source, false);
  collect_calls(check, &index, target, true);
  LIST_EACH (calls, index.in_order)
    check_calls_of(check, *calls);
}

// LangRef, Linkage Types: these may go once nothing uses them.
static bool may_be_dropped(const Global *global) {
  Linkage linkage = global->symbol.linkage;
  return !global->initialiser || (linkage != LINKAGE_EXTERNAL && linkage != LINKAGE_WEAK &&
                                  linkage != LINKAGE_WEAK_ODR && linkage != LINKAGE_COMMON);
}

uint64_t global_alignment(const SymbolCheck *check, const Global *global) {
  return global->align ? global->align : layout_align(check->layout, global->type);
}

static void check_global(SymbolCheck *check, const Global *source, const Global *target) {
  if (source->unsupported || (target && target->unsupported)) {
    leave_undecided(check, VERDICT_UNSUPPORTED,
                    (source->unsupported ? source : target)->unsupported);
    return;
  }
  if (!target) {
    if (!may_be_dropped(source))
      expect_same(check, "the global", "defined", "missing");
    return;
  }
  expect_same_linkage(check, &source->symbol, &target->symbol);
  expect_same_section(check, &source->symbol, &target->symbol);
  expect_same_number(check, "address space", source->address_space, target->address_space);
  expect_same(check, "constness", source->is_constant ? "constant" : "variable",
              target->is_constant ? "constant" : "variable");
  expect_same_number(check, "size", layout_size(check->layout, source->type),
                     layout_size(check->layout, target->type));
  expect_same_number(check, "alignment", global_alignment(check, source),
                     MIN(global_alignment(check, source), global_alignment(check, target)));
  check_address_space(check, source->type, target->type);
  check_initialiser(check, source, target);
}

static bool is_lowering_to_llvm(const Module *source, const Module *target) {
  if (!cir_is_in_module(source) || cir_is_in_module(target))
    return false;
  bool has_other_dialect = false;
  LIST_EACH (function, target->functions) {
    if ((*function)->dialect == &llvm_dialect)
      return true;
    has_other_dialect |= !(*function)->unsupported;
  }
  return target->globals.count || !has_other_dialect;
}

SymbolResults check_symbols(Arena *arena, const Module *source, const Module *target) {
  SymbolResults results = {0};
  if (!is_lowering_to_llvm(source, target))
    return results;
  const SymbolCheck fresh = {arena, layout_of(source->data_layout), {VERDICT_PROVED}};
  LIST_EACH (global, source->globals) {
    SymbolCheck check = fresh;
    check_global(&check, *global, module_global(target, (*global)->name));
    LIST_PUSH(arena, results, (SymbolResult){arena_string(arena, (*global)->name), check.result});
  }
  LIST_EACH (function, source->functions) {
    const Function *partner = module_function(target, (*function)->name);
    SymbolCheck check = fresh;
    if (cir_is_function(*function) && partner && !partner->unsupported &&
        partner->dialect == &llvm_dialect)
      check_function(&check, *function, partner);
    if (check.result.verdict == VERDICT_WRONG)
      LIST_PUSH(arena, results,
                (SymbolResult){arena_string(arena, (*function)->name), check.result});
  }
  if (source->annotations.count || module_global(target, CIR_ANNOTATION_TABLE)) {
    SymbolCheck check = fresh;
    check_annotations(&check, source, target);
    LIST_PUSH(arena, results, (SymbolResult){CIR_ANNOTATION_TABLE, check.result});
  }
  return results;
}
