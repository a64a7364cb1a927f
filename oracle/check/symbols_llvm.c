// LangRef: Linkage Types, Global Variables and Aliases. A symbol that other modules can see must
// stay as they expect it, and so must every local global that its initialiser leads to.
#include "oracle/check/symbol_parts.h"
#include "oracle/ir/initialiser.h"
#include "oracle/ir/usage.h"

#include <inttypes.h>

typedef struct {
  const Global *source, *target;
} GlobalPair;

typedef struct {
  SymbolCheck check; // of the symbol in hand
  const Module *source, *target;
  Map aliases[2];       // by name, of the source and of the target
  bool has_fewer_ctors; // so what they stored may have gone into initialisers
  Map seen;             // each GlobalPair that has been pending
  LIST(GlobalPair) pending;
  GlobalPair current;
  SymbolResults results;
} Comparison;

static const char *yes_or_no(bool holds) { return holds ? "yes" : "no"; }

// The module must define it even if it has no use for it.
static bool is_exported(const SymbolAttributes *symbol) {
  return symbol->linkage == LINKAGE_EXTERNAL || symbol->linkage == LINKAGE_WEAK ||
         symbol->linkage == LINKAGE_WEAK_ODR || symbol->linkage == LINKAGE_COMMON;
}

// Nothing can link to a symbol that has only a number, whatever its linkage.
static bool is_private(const char *name, const SymbolAttributes *symbol) {
  return linkage_is_local(symbol->linkage) || !name[strspn(name, "0123456789")];
}

// The heading of a declaration names its linkage, and that of a definition does not.
static bool is_defined(const Global *global) {
  if (!global->verbatim)
    return global->initialiser;
  return global->symbol.linkage != LINKAGE_EXTERN_WEAK && !strstr(global->verbatim, " = external ");
}

static void compare_symbols(SymbolCheck *check, const SymbolAttributes *source,
                            const SymbolAttributes *target, bool are_defined) {
  expect_same_linkage(check, source, target);
  expect_same(check, "thread-local", yes_or_no(source->is_thread_local),
              yes_or_no(target->is_thread_local));
  if (target->unnamed_address)
    expect_same(check, "unnamed_addr", yes_or_no(source->unnamed_address), "yes");
  if (are_defined)
    expect_same_section(check, source, target);
}

static void follow(Comparison *comparison, GlobalPair pair) {
  if (map_get(&comparison->seen, &pair, sizeof pair))
    return;
  map_put(comparison->check.arena, &comparison->seen, &pair, sizeof pair, comparison);
  LIST_PUSH(comparison->check.arena, comparison->pending, pair);
}

static const SymbolAttributes *symbol_named(const Module *module, const char *name) {
  const Global *global = module_global(module, name);
  return global ? &global->symbol : &module_function(module, name)->symbol;
}

// A local symbol may be renamed, and one whose address does not matter may be merged with another.
static void compare_addresses(Comparison *comparison, const char *place, const Constant *source,
                              const Constant *target) {
  SymbolCheck *check = &comparison->check;
  const SymbolAttributes *symbol = symbol_named(comparison->source, source->symbol);
  GlobalPair pair = {module_global(comparison->source, source->symbol),
                     module_global(comparison->target, target->symbol)};
  bool is_local = is_private(source->symbol, symbol);
  bool has_same_name = strcmp(source->symbol, target->symbol) == 0;
  bool is_only_contents = pair.source && pair.source->is_constant && symbol->unnamed_address;
  bool is_kept = source->offset == target->offset && source->inbounds >= target->inbounds &&
                 constant_keeps_range(source, target) &&
                 (has_same_name || (is_local && is_only_contents && pair.target));
  const char *from = spell_scalar(check->arena, source), *to = spell_scalar(check->arena, target);
  if (is_local && pair.source && pair.target && source->offset == target->offset)
    follow(comparison, pair);
  if (is_kept)
    return;
  if (strcmp(from, to) != 0 && (has_same_name || !(is_local || symbol->unnamed_address)))
    expect_same(check, place, from, to);
  leave_undecided(
      check, VERDICT_UNKNOWN,
      arena_format(check->arena, "%s: %s became %s, which may be the same", place, from, to));
}

static bool note_difference(void *context, const Difference *difference) {
  Comparison *comparison = context;
  SymbolCheck *check = &comparison->check;
  const Global *global = comparison->current.source;
  const Constant *source = difference->source, *target = difference->target;
  const char *place = arena_format(check->arena, "the initialiser of @%s at byte %" PRIu64,
                                   global->name, difference->offset);
  bool from_address = source->kind == CONSTANT_ADDRESS,
       to_address = target->kind == CONSTANT_ADDRESS;
  bool became_null =
      from_address && target->kind == CONSTANT_ZERO &&
      symbol_named(comparison->source, source->symbol)->linkage != LINKAGE_EXTERN_WEAK;
  if (comparison->has_fewer_ctors && !global->is_constant)
    leave_undecided(
        check, VERDICT_UNKNOWN,
        arena_format(check->arena,
                     "%s differs, which a constructor that was run at compile time may explain",
                     place));
  else if (from_address && to_address)
    compare_addresses(comparison, place, source, target);
  else if (difference->is_certain || became_null || (to_address && source->kind == CONSTANT_ZERO))
    expect_same(check, place, spell_typed_scalar(check->arena, source),
                spell_typed_scalar(check->arena, target));
  else
    leave_undecided(check, VERDICT_UNKNOWN, arena_format(check->arena, "%s may differ", place));
  return check->result.verdict != VERDICT_WRONG;
}

// The same address on both sides may lead to different things.
static void follow_addresses(Comparison *comparison, const Constant *constant) {
  for (uint32_t i = 0; constant->members && i < constant->count; i++)
    follow_addresses(comparison, constant->members[i]);
  if (constant->kind != CONSTANT_ADDRESS)
    return;
  GlobalPair pair = {module_global(comparison->source, constant->symbol),
                     module_global(comparison->target, constant->symbol)};
  if (pair.source && pair.target && is_private(constant->symbol, &pair.source->symbol))
    follow(comparison, pair);
}

// A definition may offer more than it did, and a declaration may ask for less.
static void compare_storage(Comparison *comparison, GlobalPair pair) {
  SymbolCheck *check = &comparison->check;
  const Global *source = comparison->current.source = pair.source, *target = pair.target;
  if (!compare_texts(check, source, target))
    return;
  const char *of = arena_format(check->arena, " of @%s", source->name);
  bool are_defined = source->initialiser && target->initialiser;
  uint64_t size = layout_size(check->layout, source->type);
  uint64_t new_size = layout_size(check->layout, target->type);
  expect_same_number(check, arena_format(check->arena, "the size%s", of), size,
                     are_defined ? new_size : MAX(size, new_size));
  uint64_t align = global_alignment(check, source), new_align = global_alignment(check, target);
  if (are_defined || !source->initialiser)
    expect_same_number(check, arena_format(check->arena, "the alignment%s", of), align,
                       are_defined ? MIN(align, new_align) : MAX(align, new_align));
  if (target->is_constant && !source->is_constant && !is_private(source->name, &source->symbol))
    expect_same(check, "constness", "variable", "constant");
  if (!are_defined)
    return;
  initialiser_compare(check->arena, check->layout, source->initialiser, target->initialiser,
                      note_difference, comparison);
  follow_addresses(comparison, source->initialiser);
}

static void finish_symbol(Comparison *comparison, const char *name) {
  SymbolCheck *check = &comparison->check;
  while (comparison->pending.count && check->result.verdict != VERDICT_WRONG)
    compare_storage(comparison, comparison->pending.items[--comparison->pending.count]);
  comparison->pending.count = 0;
  if (check->result.verdict != VERDICT_PROVED)
    LIST_PUSH(check->arena, comparison->results,
              (SymbolResult){arena_string(check->arena, name), check->result});
  check->result = (CheckResult){VERDICT_PROVED};
}

// globalopt gives a local aliasee the name of its alias, and other passes make aliases of copies.
static bool has_changed_kind(Comparison *comparison, const char *name) {
  if (!module_function(comparison->target, name) && !module_global(comparison->target, name) &&
      !map_get_name(&comparison->aliases[1], name))
    return false;
  leave_undecided(&comparison->check, VERDICT_UNKNOWN,
                  "it is an alias, a variable or a function on one side only");
  return true;
}

static void compare_variable(Comparison *comparison, const Global *source) {
  SymbolCheck *check = &comparison->check;
  const Global *target = module_global(comparison->target, source->name);
  if (!target) {
    if (!has_changed_kind(comparison, source->name) && is_defined(source) &&
        is_exported(&source->symbol))
      expect_same(check, "the global", "defined", "missing");
    return;
  }
  // The true definition is elsewhere, so a copy of it may come or go.
  if (source->symbol.linkage != LINKAGE_AVAILABLE_EXTERNALLY || is_defined(target)) {
    expect_same(check, "the global", is_defined(source) ? "defined" : "declared",
                is_defined(target) ? "defined" : "declared");
    compare_symbols(check, &source->symbol, &target->symbol, is_defined(source));
  }
  expect_same_number(check, "address space", source->address_space, target->address_space);
  follow(comparison, (GlobalPair){source, target});
}

static void compare_alias(Comparison *comparison, const Global *source) {
  SymbolCheck *check = &comparison->check;
  const Global *target = map_get_name(&comparison->aliases[1], source->name);
  if (!target) {
    if (!has_changed_kind(comparison, source->name) && is_exported(&source->symbol))
      expect_same(check, "the alias", "defined", "missing");
    return;
  }
  compare_symbols(check, &source->symbol, &target->symbol, false);
  if (compare_texts(check, source, target))
    compare_addresses(comparison, "the aliasee", source->initialiser, target->initialiser);
}

// A definition that is missing has no partner, which is said elsewhere.
static void compare_function(SymbolCheck *check, const Function *source, const Function *target) {
  bool was_defined = !function_is_declaration(source),
       is_defined = !function_is_declaration(target);
  if (was_defined == is_defined) {
    compare_symbols(check, &source->symbol, &target->symbol, is_defined);
    expect_same_number(check, "alignment", source->align,
                       is_defined ? MIN(source->align, target->align)
                                  : MAX(source->align, target->align));
  } else if (is_defined && is_exported(&target->symbol)) {
    expect_same(check, "the function", "declared", "defined");
  }
}

// LLVM's own globals are not symbols of the program.
static bool is_visible(const char *name, const SymbolAttributes *symbol) {
  return !is_private(name, symbol) && strncmp(name, "llvm.", strlen("llvm.")) != 0;
}

static bool hides(const Comparison *comparison, const char *name) {
  const Global *global = module_global(comparison->source, name);
  const Function *function = module_function(comparison->source, name);
  global = global ? global : map_get_name(&comparison->aliases[0], name);
  return (global || function) && !is_visible(name, global ? &global->symbol : &function->symbol);
}

// A pass may add a symbol, but not lay open one that was hidden.
static void find_additions(Comparison *comparison, Global *const *globals, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (is_defined(globals[i]) && is_exported(&globals[i]->symbol) &&
        is_visible(globals[i]->name, &globals[i]->symbol) && hides(comparison, globals[i]->name)) {
      expect_same(&comparison->check, "the symbol", "not exported", "exported");
      finish_symbol(comparison, globals[i]->name);
    }
}

// What is listed as used is kept for something that the compiler cannot see.
static void compare_used(Comparison *comparison, const char *list) {
  check_used(&comparison->check, comparison->source, comparison->target, list);
  const Global *source = module_global(comparison->source, list);
  if (source && source->initialiser)
    follow_addresses(comparison, source->initialiser);
  finish_symbol(comparison, list);
}

// A later pass may then merge it with another, though code that got its address can tell them
// apart.
static void compare_hidden(Comparison *comparison, const Global *source) {
  SymbolCheck *check = &comparison->check;
  const Global *target = module_global(comparison->target, source->name);
  if (target && target->symbol.unnamed_address && !source->symbol.unnamed_address &&
      global_usage(check->arena, comparison->target, target->name).is_leaked)
    leave_undecided(check, VERDICT_UNKNOWN, "it gains unnamed_addr, though its address gets out");
}

static void compare_lists(Comparison *comparison) {
  SymbolCheck *check = &comparison->check;
  const Module *source = comparison->source, *target = comparison->target;
  comparison->has_fewer_ctors = check_structors(check, source, target, "llvm.global_ctors");
  finish_symbol(comparison, "llvm.global_ctors");
  check_structors(check, source, target, "llvm.global_dtors");
  finish_symbol(comparison, "llvm.global_dtors");
  compare_used(comparison, "llvm.used");
  compare_used(comparison, "llvm.compiler.used");
  expect_same(check, "module asm", source->assembly ? "present" : "absent",
              target->assembly ? "present" : "absent");
  if (!texts_equal(source->assembly, target->assembly))
    leave_undecided(check, VERDICT_UNKNOWN, "the text of the module's assembly differs");
  finish_symbol(comparison, "<module asm>");
}

SymbolResults check_llvm_symbols(Arena *arena, const Module *source, const Module *target) {
  Comparison comparison = {
      {arena, layout_of(source->data_layout), {VERDICT_PROVED}}, source, target};
  LIST_EACH (alias, source->aliases)
    map_put_name(arena, &comparison.aliases[0], (*alias)->name, *alias);
  LIST_EACH (alias, target->aliases)
    map_put_name(arena, &comparison.aliases[1], (*alias)->name, *alias);
  compare_lists(&comparison);
  LIST_EACH (global, source->globals) {
    if (is_visible((*global)->name, &(*global)->symbol))
      compare_variable(&comparison, *global);
    else
      compare_hidden(&comparison, *global);
    finish_symbol(&comparison, (*global)->name);
  }
  LIST_EACH (alias, source->aliases)
    if (is_visible((*alias)->name, &(*alias)->symbol)) {
      compare_alias(&comparison, *alias);
      finish_symbol(&comparison, (*alias)->name);
    }
  LIST_EACH (function, source->functions) {
    const Function *partner = module_function(target, (*function)->name);
    if (partner && is_visible((*function)->name, &(*function)->symbol))
      compare_function(&comparison.check, *function, partner);
    else if (partner && is_exported(&partner->symbol) &&
             is_visible(partner->name, &partner->symbol))
      expect_same_linkage(&comparison.check, &(*function)->symbol, &partner->symbol);
    finish_symbol(&comparison, (*function)->name);
  }
  find_additions(&comparison, target->globals.items, target->globals.count);
  find_additions(&comparison, target->aliases.items, target->aliases.count);
  return comparison.results;
}
