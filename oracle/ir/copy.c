// Deep copies of modules and their parts (module.h).
#include "oracle/ir/module.h"

static const char *copy_text(Arena *arena, const char *text) {
  return text ? arena_string(arena, text) : NULL;
}

static Instr *copy_instr(Function *function, const Instr *original) {
  Arena *arena = function_arena(function);
  Instr *instr = ARENA_COPY(arena, original, 1);
  LIST_UNSHARE(arena, instr->operands);
  LIST_UNSHARE(arena, instr->results);
  LIST_UNSHARE(arena, instr->immediates);
  LIST_UNSHARE(arena, instr->regions);
  LIST_UNSHARE(arena, instr->successors);
  LIST_EACH (successor, instr->successors)
    LIST_UNSHARE(arena, successor->arguments);
  LIST_EACH (result, instr->results)
    value_of(function, *result)->instr = instr;
  instr->symbol = copy_text(arena, instr->symbol);
  instr->atomicity.scope = copy_text(arena, instr->atomicity.scope);
  if (instr->attributes) {
    instr->attributes = ARENA_NEW(arena, CallAttributes);
    *instr->attributes = call_attributes_copy(arena, original->attributes);
  }
  return instr;
}

Function *module_copy_function(Module *into, const Function *function, const char *name) {
  Arena *arena = into->arena;
  Function *copy = module_add_function(into, name, function->dialect);
  name = copy->name;
  *copy = *function;
  copy->module = into;
  copy->name = name;
  copy->attributes = call_attributes_copy(arena, &function->attributes);
  copy->symbol.section = copy_text(arena, copy->symbol.section);
  copy->unsupported = copy_text(arena, copy->unsupported);
  copy->verbatim = copy_text(arena, copy->verbatim);
  copy->personality = copy_text(arena, copy->personality);
  LIST_UNSHARE(arena, copy->results);
  LIST_UNSHARE(arena, copy->values);
  LIST_UNSHARE(arena, copy->blocks);
  LIST_EACH (value, copy->values) {
    value->name = copy_text(arena, value->name);
    value->constant = value->constant ? constant_copy(arena, value->constant) : NULL;
    value->instr = NULL;
  }
  LIST_EACH (block, copy->blocks) {
    block->name = copy_text(arena, block->name);
    LIST_UNSHARE(arena, block->parameters);
    LIST_UNSHARE(arena, block->instrs);
    LIST_EACH (instr, block->instrs)
      *instr = copy_instr(copy, *instr);
  }
  return copy;
}

static Global *copy_global(Arena *arena, Global *copy, const Global *global) {
  *copy = *global;
  copy->name = arena_string(arena, global->name);
  copy->initialiser = copy->initialiser ? constant_copy(arena, copy->initialiser) : NULL;
  copy->symbol.section = copy_text(arena, copy->symbol.section);
  copy->unsupported = copy_text(arena, copy->unsupported);
  copy->verbatim = copy_text(arena, copy->verbatim);
  return copy;
}

Global *module_copy_global(Module *into, const Global *global) {
  return copy_global(into->arena, module_add_global(into, global->name, global->type), global);
}

Module *module_copy_header(Arena *arena, const Module *module) {
  Module *copy = module_new(arena, module->language);
  copy->data_layout = copy_text(arena, module->data_layout);
  copy->triple = copy_text(arena, module->triple);
  copy->index_width = module->index_width;
  return copy;
}

// Copies the annotations of the symbols that `copy` has, and the text that verbatim ones need.
static void copy_surroundings(Module *copy, const Module *module) {
  Arena *arena = copy->arena;
  LIST_EACH (original, module->annotations) {
    if (!module_function(copy, original->subject) && !module_global(copy, original->subject))
      continue;
    Annotation annotation = *original;
    annotation.subject = copy_text(arena, annotation.subject);
    annotation.name = copy_text(arena, annotation.name);
    annotation.file = copy_text(arena, annotation.file);
    LIST_UNSHARE(arena, annotation.arguments);
    LIST_EACH (argument, annotation.arguments)
      *argument = constant_copy(arena, *argument);
    LIST_PUSH(arena, copy->annotations, annotation);
  }
  bool has_verbatim = false;
  LIST_EACH (function, copy->functions)
    has_verbatim |= (*function)->verbatim != NULL;
  LIST_EACH (global, copy->globals)
    has_verbatim |= (*global)->verbatim != NULL;
  LIST_EACH (alias, copy->aliases)
    has_verbatim |= (*alias)->verbatim != NULL;
  if (has_verbatim) {
    copy->verbatim_prologue = copy_text(arena, module->verbatim_prologue);
    copy->verbatim_epilogue = copy_text(arena, module->verbatim_epilogue);
  }
}

Module *module_copy(Arena *arena, const Module *module) {
  Module *copy = module_copy_header(arena, module);
  LIST_EACH (global, module->globals)
    module_copy_global(copy, *global);
  LIST_EACH (function, module->functions)
    module_copy_function(copy, *function, (*function)->name);
  LIST_EACH (alias, module->aliases)
    LIST_PUSH(arena, copy->aliases, copy_global(arena, ARENA_NEW(arena, Global), *alias));
  copy->assembly = copy_text(arena, module->assembly);
  copy_surroundings(copy, module);
  return copy;
}

static void copy_symbol(Module *into, const Module *from, const char *name) {
  if (module_function(from, name) && !module_function(into, name))
    module_copy_function(into, module_function(from, name), name);
  if (module_global(from, name) && !module_global(into, name))
    module_copy_global(into, module_global(from, name));
}

static void copy_constant_symbols(Module *into, const Module *from, const Constant *constant) {
  if (!constant)
    return;
  if (constant->kind == CONSTANT_ADDRESS)
    copy_symbol(into, from, constant->symbol);
  for (uint32_t i = 0; constant->members && i < constant->count; i++)
    copy_constant_symbols(into, from, constant->members[i]);
}

static void copy_function_symbols(Module *into, const Module *from, const Function *function) {
  if (function->personality)
    copy_symbol(into, from, function->personality);
  LIST_EACH (value, function->values)
    copy_constant_symbols(into, from, value->constant);
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      if ((*instr)->symbol)
        copy_symbol(into, from, (*instr)->symbol);
}

Module *module_extract(Arena *arena, const Function *function) {
  const Module *from = function->module;
  Module *into = module_copy_header(arena, from);
  module_copy_function(into, function, function->name);
  // The two lists are the work still to do, and grow as it is done.
  for (uint32_t functions = 0, globals = 0;
       functions < into->functions.count || globals < into->globals.count;) {
    if (functions < into->functions.count)
      copy_function_symbols(into, from, into->functions.items[functions++]);
    else
      copy_constant_symbols(into, from, into->globals.items[globals++]->initialiser);
  }
  copy_surroundings(into, from);
  return into;
}
