#include "oracle/ir/usage.h"

#include "oracle/ir/edit.h"

enum { MOST_VALUES_TO_RESURVEY = 2000 };
enum { WRITTEN = 1, LEAKED = 2 };

typedef struct Survey {
  Arena *arena;
  const Module *module;
  Map uses;        // by name, a uint8_t of the bits above
  bool has_text;   // of something with no semantics
  bool has_secret; // something with no semantics and no text
  LIST(const char *) assembly;
} Survey;

static void note(Survey *survey, const char *name, size_t length, uint8_t use) {
  uint8_t *known = map_get(&survey->uses, name, length);
  if (known)
    *known |= use;
}

static void note_constant(Survey *survey, const Constant *constant, uint8_t use) {
  if (constant->kind == CONSTANT_ADDRESS)
    note(survey, constant->symbol, strlen(constant->symbol),
         constant->type->kind == TYPE_POINTER ? use : LEAKED);
  for (uint32_t i = 0; constant->members && i < constant->count; i++)
    note_constant(survey, constant->members[i], LEAKED);
}

static const char name_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789$._-";

static void note_text(Survey *survey, const char *text) {
  survey->has_text |= text != NULL;
  for (const char *at = text; at && (at = strchr(at, '@'));) {
    at += 1 + (at[1] == '"');
    note(survey, at, strspn(at, name_letters), LEAKED);
  }
}

// What an instruction does with an address that is its operand.
enum { PASSED_ON = 4 };
static uint8_t use_by(const Instr *instr, uint32_t operand) {
  static const struct {
    const char *op;
    uint8_t uses[3];
  } rows[] = {
      {"llvm.load", {0}},
      {"llvm.getelementptr", {PASSED_ON, LEAKED, LEAKED}},
      {"llvm.store", {LEAKED, WRITTEN}},
      {"llvm.select", {LEAKED, PASSED_ON, PASSED_ON}},
      {"llvm.atomicrmw", {WRITTEN, LEAKED}},
      {"llvm.cmpxchg", {WRITTEN, LEAKED, LEAKED}},
      {"llvm.intr.memcpy", {WRITTEN, 0, LEAKED}},
      {"llvm.intr.memcpy.inline", {WRITTEN, 0, LEAKED}},
      {"llvm.intr.memmove", {WRITTEN, 0, LEAKED}},
      {"llvm.intr.memset", {WRITTEN, LEAKED, LEAKED}},
      {"llvm.intr.memset.inline", {WRITTEN, LEAKED, LEAKED}},
      {"llvm.intr.threadlocal.address", {PASSED_ON}},
  };
  // What is accessed as volatile may be watched and changed from outside.
  if (operand >= COUNT_OF(rows->uses) || instr->flags & FLAG_VOLATILE)
    return LEAKED;
  for (size_t i = 0; i < COUNT_OF(rows); i++)
    if (strcmp(rows[i].op, instr->op->name) == 0)
      return rows[i].uses[operand];
  return LEAKED;
}

// Uses spread backwards, from each value to those that it may be a copy of.
typedef struct {
  Arena *arena;
  uint8_t *uses;
  ValueIds *origins;
  ValueIds pending;
} Flow;

static void add_use(Flow *flow, ValueId value, uint8_t use) {
  if (use & ~flow->uses[value]) {
    flow->uses[value] |= use;
    LIST_PUSH(flow->arena, flow->pending, value);
  }
}

static void follow_instr(Flow *flow, const Function *function, const Instr *instr) {
  for (uint32_t i = 0; i < instr->operands.count; i++) {
    ValueId value = instr->operands.items[i];
    uint8_t use = value_type(function, value)->kind == TYPE_POINTER ? use_by(instr, i) : LEAKED;
    if (use == PASSED_ON)
      LIST_PUSH(flow->arena, flow->origins[instr_result(instr)], value);
    else
      add_use(flow, value, use);
  }
  LIST_EACH (successor, instr->successors) {
    const ValueIds *parameters = &function->blocks.items[successor->block].parameters;
    for (uint32_t i = 0; i < successor->arguments.count; i++)
      LIST_PUSH(flow->arena, flow->origins[parameters->items[i]], successor->arguments.items[i]);
  }
}

static void survey_body(Survey *survey, Arena *scratch, const Function *function) {
  Flow flow = {scratch, ARENA_ARRAY(scratch, uint8_t, function->values.count),
               ARENA_ARRAY(scratch, ValueIds, function->values.count)};
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs) {
      follow_instr(&flow, function, *instr);
      if ((*instr)->symbol)
        note(survey, (*instr)->symbol, strlen((*instr)->symbol), LEAKED);
    }
  while (flow.pending.count) {
    ValueId value = flow.pending.items[--flow.pending.count];
    LIST_EACH (origin, flow.origins[value])
      add_use(&flow, *origin, flow.uses[value]);
  }
  for (ValueId value = 0; value < function->values.count; value++)
    if (flow.uses[value] && value_of(function, value)->constant)
      note_constant(survey, value_of(function, value)->constant, flow.uses[value]);
}

static void survey_global(Survey *survey, const Global *global) {
  survey->has_secret |= global->unsupported && !global->verbatim;
  note_text(survey, global->verbatim);
  if (global->initialiser)
    note_constant(survey, global->initialiser, LEAKED);
}

static Survey *survey_module(Arena *arena, const Module *module) {
  Survey *survey = ARENA_COPY(arena, (&(Survey){arena, module}), 1);
  LIST_EACH (global, module->globals)
    map_put_name(arena, &survey->uses, (*global)->name, ARENA_NEW(arena, uint8_t));
  LIST_EACH (global, module->globals)
    survey_global(survey, *global);
  LIST_EACH (alias, module->aliases)
    survey_global(survey, *alias);
  note_text(survey, module->verbatim_prologue);
  note_text(survey, module->verbatim_epilogue);
  if (module->assembly)
    LIST_PUSH(arena, survey->assembly, module->assembly);
  Arena scratch = {0};
  LIST_EACH (function, module->functions) {
    survey->has_secret |= (*function)->unsupported && !(*function)->verbatim;
    note_text(survey, (*function)->verbatim);
    if (function_is_assembly(*function))
      LIST_PUSH(arena, survey->assembly, strchr((*function)->name, '"'));
    if (!(*function)->unsupported)
      survey_body(survey, &scratch, *function);
    arena_reset(&scratch);
  }
  arena_free(&scratch);
  return survey;
}

static const Survey *survey_of(Arena *arena, const Module *module) {
  if (module->survey)
    return module->survey;
  uint64_t size = module->globals.count;
  LIST_EACH (function, module->functions)
    size += 1 + (*function)->values.count;
  if (size <= MOST_VALUES_TO_RESURVEY)
    return survey_module(arena, module);
  return ((Module *)module)->survey = survey_module(module->arena, module);
}

// An assembler's name for a symbol may have more before it.
static bool assembly_mentions(const char *text, const char *name) {
  for (const char *at = text; at && (at = strstr(at, name)); at++) {
    char next = at[strlen(name)];
    if (!next || next == '-' || !strchr(name_letters, next))
      return true;
  }
  return false;
}

static uint8_t uses_of(const Survey *survey, const char *name) {
  if (survey->has_secret || (survey->has_text && name[strspn(name, name_letters)]))
    return LEAKED;
  LIST_EACH (text, survey->assembly)
    if (assembly_mentions(*text, name))
      return LEAKED;
  const uint8_t *uses = map_get_name(&survey->uses, name);
  return uses ? *uses : LEAKED;
}

// Whatever reads a section finds the globals in it without naming them.
GlobalUsage global_usage(Arena *arena, const Module *module, const char *name) {
  const Global *global = module_global(module, name);
  if (!global)
    return (GlobalUsage){true, true};
  bool is_private =
      linkage_is_local(global->symbol.linkage) && !global->unsupported && !global->symbol.section;
  uint8_t uses = is_private ? uses_of(survey_of(arena, module), name) : LEAKED;
  return (GlobalUsage){.is_written = uses && !global->is_constant, .is_leaked = uses & LEAKED};
}
