#include "rewrites/tool/link.h"

#include "oracle/ir/edit.h"
#include "oracle/ir/program.h"

typedef struct {
  Arena *arena;
  Map names; // from the program's to the batch's
} Renaming;

static bool same_text(const char *a, const char *b) { return a && b ? strcmp(a, b) == 0 : a == b; }

bool link_compatible(const Module *a, const Module *b) {
  return a->language == b->language && a->index_width == b->index_width &&
         same_text(a->data_layout, b->data_layout) && same_text(a->triple, b->triple);
}

static const char *add_suffix(Renaming *renaming, const char *name, uint32_t number) {
  const char *suffixed = arena_format(renaming->arena, "%s_%u", name, number);
  map_put_name(renaming->arena, &renaming->names, name, suffixed);
  return suffixed;
}

static const char *renamed_symbol(const Renaming *renaming, const char *symbol) {
  const char *renamed = symbol ? map_get_name(&renaming->names, symbol) : NULL;
  return renamed ? renamed : symbol;
}

static const Constant *renamed_constant(const Renaming *renaming, const Constant *constant) {
  if (!constant || !constant_contains(constant, CONSTANT_ADDRESS))
    return constant;
  Constant *copy = ARENA_COPY(renaming->arena, constant, 1);
  if (constant->kind == CONSTANT_ADDRESS) {
    copy->symbol = renamed_symbol(renaming, constant->symbol);
    return copy;
  }
  uint32_t count = constant->kind == CONSTANT_SPLAT ? 1 : constant->count;
  const Constant **members = ARENA_ARRAY(renaming->arena, const Constant *, count);
  for (uint32_t i = 0; i < count; i++)
    members[i] = renamed_constant(renaming, constant->members[i]);
  copy->members = members;
  return copy;
}

static void rename_references(const Renaming *renaming, Function *function) {
  LIST_EACH (value, function->values)
    value->constant = renamed_constant(renaming, value->constant);
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      (*instr)->symbol = renamed_symbol(renaming, (*instr)->symbol);
}

static void link_function(Module *batch, Renaming *renaming, const Function *function,
                          uint32_t number) {
  const Function *present = module_function(batch, function->name);
  bool shareable = function_is_declaration(function);
  if (shareable && !present)
    module_copy_function(batch, function, function->name);
  else if (!shareable || !function_equal(batch->arena, function, present))
    module_copy_function(batch, function, add_suffix(renaming, function->name, number));
}

const Function *link_program(Module *batch, const Module *program, uint32_t number) {
  Renaming renaming = {batch->arena};
  uint32_t first_function = batch->functions.count;
  uint32_t first_global = batch->globals.count;
  LIST_EACH (function, program->functions)
    link_function(batch, &renaming, *function, number);
  LIST_EACH (global, program->globals) {
    Global suffixed = **global;
    suffixed.name = add_suffix(&renaming, suffixed.name, number);
    module_copy_global(batch, &suffixed);
  }
  for (uint32_t i = first_function; i < batch->functions.count; i++)
    rename_references(&renaming, batch->functions.items[i]);
  for (uint32_t i = first_global; i < batch->globals.count; i++) {
    Global *global = batch->globals.items[i];
    global->initialiser = renamed_constant(&renaming, global->initialiser);
  }
  return module_function(batch, renamed_symbol(&renaming, program_subject(program)->name));
}
