#include "oracle/ir/function.h"

#include "oracle/ir/module.h"
#include "oracle/support/map.h"

#include <assert.h>

Arena *function_arena(const Function *function) { return function->module->arena; }

static const char *copy_name(const Function *function, const char *name) {
  return name && *name ? arena_string(function_arena(function), name) : NULL;
}

// Keeps the first of equal names, and makes up one for each other entry.
static const char **complete_names(Arena *arena, const char **names, uint32_t count,
                                   const char *prefix) {
  Map taken = {0};
  for (uint32_t i = 0; i < count; i++) {
    if (names[i] && map_get_name(&taken, names[i]))
      names[i] = NULL;
    if (names[i])
      map_put_name(arena, &taken, names[i], names[i]);
  }
  for (uint32_t i = 0; i < count; i++) {
    if (names[i])
      continue;
    names[i] = arena_format(arena, "%s%u", prefix, i);
    while (map_get_name(&taken, names[i]))
      names[i] = arena_format(arena, "%s_", names[i]);
  }
  return names;
}

const char **function_value_names(Arena *arena, const Function *function) {
  const char **names = ARENA_ARRAY(arena, const char *, function->values.count);
  for (uint32_t i = 0; i < function->values.count; i++)
    names[i] = function->values.items[i].name;
  return complete_names(arena, names, function->values.count, "v");
}

const char **function_block_names(Arena *arena, const Function *function) {
  const char **names = ARENA_ARRAY(arena, const char *, function->blocks.count);
  for (uint32_t i = 0; i < function->blocks.count; i++)
    names[i] = function->blocks.items[i].name;
  return complete_names(arena, names, function->blocks.count, "bb");
}

BlockId function_add_block(Function *function, const char *name) {
  LIST_PUSH(function_arena(function), function->blocks, (Block){.name = copy_name(function, name)});
  return function->blocks.count - 1;
}

static ValueId add_value(Function *function, Value value) {
  LIST_PUSH(function_arena(function), function->values, value);
  return function->values.count - 1;
}

ValueId function_add_parameter(Function *function, BlockId block, const Type *type,
                               const char *name) {
  ValueId value = add_value(function, (Value){.type = type, .name = copy_name(function, name)});
  LIST_PUSH(function_arena(function), function->blocks.items[block].parameters, value);
  return value;
}

ValueId function_add_constant(Function *function, const Constant *constant) {
  return add_value(function, (Value){.type = constant->type, .constant = constant});
}

static ValueIds copy_ids(const Function *function, const ValueId *ids, uint32_t count) {
  return (ValueIds){ARENA_COPY(function_arena(function), ids, count), count, count};
}

Instr *instr_new(Function *function, const OpInfo *op, const ValueId *operands, uint32_t count) {
  Instr *instr = ARENA_NEW(function_arena(function), Instr);
  instr->op = op;
  instr->operands = copy_ids(function, operands, count);
  return instr;
}

ValueId instr_add_result(Function *function, Instr *instr, const Type *type, const char *name) {
  ValueId value =
      add_value(function, (Value){.type = type, .name = copy_name(function, name), .instr = instr});
  LIST_PUSH(function_arena(function), instr->results, value);
  return value;
}

void instr_add_successor(Function *function, Instr *instr, BlockId block, const ValueId *arguments,
                         uint32_t count) {
  LIST_PUSH(function_arena(function), instr->successors,
            (Successor){block, copy_ids(function, arguments, count)});
}

void cursor_insert(Cursor *cursor, Instr *instr) {
  Block *block = &cursor->function->blocks.items[cursor->block];
  LIST_INSERT(function_arena(cursor->function), block->instrs, cursor->position, instr);
  cursor->position++;
}

Instr *cursor_emit(Cursor *cursor, const char *op_name, const Type *result, const ValueId *operands,
                   uint32_t count) {
  const OpInfo *op = op_named(op_name);
  assert(op);
  Instr *instr = instr_new(cursor->function, op, operands, count);
  if (result)
    instr_add_result(cursor->function, instr, result, NULL);
  cursor_insert(cursor, instr);
  return instr;
}
