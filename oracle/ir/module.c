#include "oracle/ir/module.h"

Module *module_new(Arena *arena, Language language) {
  Module *module = ARENA_NEW(arena, Module);
  module->arena = arena;
  module->language = language;
  return module;
}

Function *module_add_function(Module *module, const char *name, const Dialect *dialect) {
  Function *function = ARENA_NEW(module->arena, Function);
  function->module = module;
  function->name = arena_string(module->arena, name);
  function->dialect = dialect;
  function_add_block(function, NULL);
  LIST_PUSH(module->arena, module->functions, function);
  map_put_name(module->arena, &module->functions_by_name, name, function);
  return function;
}

Global *module_add_global(Module *module, const char *name, const Type *type) {
  Global *global = ARENA_NEW(module->arena, Global);
  global->name = arena_string(module->arena, name);
  global->type = type;
  LIST_PUSH(module->arena, module->globals, global);
  map_put_name(module->arena, &module->globals_by_name, name, global);
  return global;
}

Function *module_function(const Module *module, const char *name) {
  return map_get_name(&module->functions_by_name, name);
}

Global *module_global(const Module *module, const char *name) {
  return map_get_name(&module->globals_by_name, name);
}

void module_reindex(Module *module) {
  module->functions_by_name = module->globals_by_name = (Map){0};
  module->survey = NULL;
  LIST_EACH (function, module->functions)
    map_put_name(module->arena, &module->functions_by_name, (*function)->name, *function);
  LIST_EACH (global, module->globals)
    map_put_name(module->arena, &module->globals_by_name, (*global)->name, *global);
}
