// LangRef, Intrinsic Global Variables: the constructors and destructors, and what counts as used.
#include "oracle/check/symbol_parts.h"
#include "oracle/ir/initialiser.h"
#include "oracle/ir/libc.h"

typedef LIST(const Constant *) Entries;

static Entries entries_of(Arena *arena, const Module *module, const char *list) {
  const Global *global = module_global(module, list);
  Entries entries = {0};
  for (uint32_t i = 0; global && global->initialiser && i < global->initialiser->count; i++)
    LIST_PUSH(arena, entries, constant_member(arena, global->initialiser, i));
  return entries;
}

// Says whether both lists could be read.
static bool are_readable(SymbolCheck *check, const Module *source, const Module *target,
                         const char *list) {
  const Global *from = module_global(source, list), *to = module_global(target, list);
  if (from && to)
    return compare_texts(check, from, to);
  const Global *only = from ? from : to;
  if (only && only->unsupported)
    leave_undecided(check, VERDICT_UNSUPPORTED, only->unsupported);
  return !only || !only->unsupported;
}

// NULL for an entry that names none, and so does nothing.
static const Function *function_of(Arena *arena, const Module *module, const Constant *entry) {
  const Constant *address = constant_member(arena, entry, 1);
  return address->kind == CONSTANT_ADDRESS ? module_function(module, address->symbol) : NULL;
}

static const char *spell_entry(Arena *arena, const Constant *entry) {
  const Constant *key = constant_member(arena, entry, 2);
  return arena_format(arena, "@%s at priority %s%s%s", constant_member(arena, entry, 1)->symbol,
                      spell_scalar(arena, constant_member(arena, entry, 0)),
                      key->symbol ? " for @" : "", key->symbol ? key->symbol : "");
}

static bool does_nothing(const Function *function) {
  return !function->unsupported && !function_is_declaration(function) &&
         !linkage_is_interposable(function->symbol.linkage) &&
         function->blocks.items[0].instrs.items[0]->op->form == FORM_RETURN;
}

typedef struct {
  const Function *function;
  const char *spelling;
} Structor;
typedef LIST(Structor) Structors;

// Those of `module` that do something and that `other` lacks. Their order is undefined.
static Structors unmatched(Arena *arena, const Module *module, const Module *other,
                           const char *list) {
  Entries ours = entries_of(arena, module, list), theirs = entries_of(arena, other, list);
  Map counts = {0};
  LIST_EACH (entry, theirs) {
    if (!function_of(arena, other, *entry))
      continue;
    const char *spelling = spell_entry(arena, *entry);
    if (!map_get_name(&counts, spelling))
      map_put_name(arena, &counts, spelling, ARENA_NEW(arena, uint32_t));
    ++*(uint32_t *)map_get_name(&counts, spelling);
  }
  Structors left = {0};
  LIST_EACH (entry, ours) {
    const Function *function = function_of(arena, module, *entry);
    if (!function)
      continue;
    const char *spelling = spell_entry(arena, *entry);
    uint32_t *count = map_get_name(&counts, spelling);
    if (count && *count)
      --*count;
    else if (!does_nothing(function))
      LIST_PUSH(arena, left, (Structor){function, spelling});
  }
  return left;
}

// The global whose first bytes the instruction sets to a constant, or NULL.
static const Global *stored_global(const Function *function, const Instr *instr) {
  if (!instr_is(instr, "llvm.store") || !operand_constant(function, instr, 0))
    return NULL;
  const Constant *address = operand_constant(function, instr, 1);
  const Global *global = address && address->kind == CONSTANT_ADDRESS && !address->offset
                             ? module_global(function->module, address->symbol)
                             : NULL;
  return global && !global->is_constant ? global : NULL;
}

static bool is_unknown_outsider(const Function *callee, const CallAttributes *site) {
  return callee && function_is_declaration(callee) && !is_library_function(callee->name) &&
         !callee->attributes.bans && !(site && site->bans);
}

// Whether no compiler could run it: after stores at most, it calls something outside the module.
static bool calls_out(const Function *function) {
  if (function->unsupported || function_is_declaration(function))
    return is_unknown_outsider(function, NULL);
  Instr *const *instr = function->blocks.items[0].instrs.items;
  while (stored_global(function, *instr))
    instr++;
  return (*instr)->symbol &&
         is_unknown_outsider(module_function(function->module, (*instr)->symbol),
                             (*instr)->attributes);
}

static bool is_uncertain(void *context, const Difference *difference) {
  (void)context;
  return !difference->is_certain;
}

// Whether it only stores constants, and the last that it leaves in some visible global is not what
// the target starts that global with.
static bool loses_a_store(const SymbolCheck *check, const Function *function,
                          const Module *target) {
  if (function->unsupported || function_is_declaration(function))
    return false;
  const Block *entry = &function->blocks.items[0];
  bool is_lost = false;
  Map overwritten = {0};
  for (uint32_t i = entry->instrs.count - 1; i-- > 0;) {
    const Global *global = stored_global(function, entry->instrs.items[i]);
    if (!global)
      return false;
    const Global *partner = module_global(target, global->name);
    is_lost |= !map_get_name(&overwritten, global->name) && partner && partner->initialiser &&
               !linkage_is_local(global->symbol.linkage) &&
               !initialiser_compare(check->arena, check->layout,
                                    operand_constant(function, entry->instrs.items[i], 0),
                                    partner->initialiser, is_uncertain, NULL);
    map_put_name(check->arena, &overwritten, global->name, global);
  }
  return is_lost && LIST_LAST(entry->instrs)->op->form == FORM_RETURN;
}

// One that is gone may have been run by the compiler, and one that is new may be it, renamed.
bool check_structors(SymbolCheck *check, const Module *source, const Module *target,
                     const char *list) {
  Arena *arena = check->arena;
  if (!are_readable(check, source, target, list))
    return check->result.verdict != VERDICT_PROVED;
  Structors gone = unmatched(arena, source, target, list);
  Structors added = unmatched(arena, target, source, list);
  bool is_alone = entries_of(arena, source, list).count == 1;
  LIST_EACH (old, gone) {
    LIST_EACH (new, added)
      if (strcmp(old->function->name, new->function->name) == 0)
        expect_same(check, "an entry", old->spelling, new->spelling);
    if (!added.count &&
        (calls_out(old->function) || (is_alone && loses_a_store(check, old->function, target))))
      expect_same(check, "an entry", old->spelling, "nothing");
  }
  LIST_EACH (new, added)
    if (!gone.count && calls_out(new->function))
      expect_same(check, "an entry", "nothing", new->spelling);
  if (gone.count || added.count)
    leave_undecided(check, VERDICT_UNKNOWN,
                    arena_format(arena, "%s is listed in the %s only",
                                 (gone.count ? gone : added).items[0].spelling,
                                 gone.count ? "source" : "target"));
  return gone.count;
}

static void note_members(Arena *arena, const Module *module, const char *list, Map *members) {
  Entries entries = entries_of(arena, module, list);
  LIST_EACH (entry, entries)
    if ((*entry)->symbol)
      map_put_name(arena, members, (*entry)->symbol, *entry);
}

// llvm.used says all that llvm.compiler.used does. An aliasee may take the name of its alias.
void check_used(SymbolCheck *check, const Module *source, const Module *target, const char *list) {
  if (!are_readable(check, source, target, list))
    return;
  Map kept = {0};
  note_members(check->arena, target, list, &kept);
  note_members(check->arena, target, "llvm.used", &kept);
  Entries entries = entries_of(check->arena, source, list);
  LIST_EACH (entry, entries) {
    if (!(*entry)->symbol || map_get_name(&kept, (*entry)->symbol))
      continue;
    const char *name = arena_format(check->arena, "@%s", (*entry)->symbol);
    if (source->aliases.count == target->aliases.count)
      expect_same(check, name, "listed", "not listed");
    leave_undecided(check, VERDICT_UNKNOWN,
                    arena_format(check->arena, "%s is listed in the source only", name));
  }
}
