// Makes the pointers of memory programs: objects, and what is derived from them.
#include "fuzz/generate/constants.h"
#include "fuzz/generate/memory_parts.h"
#include "oracle/ir/libc.h"

#include <inttypes.h>

enum { FOREIGN_ROOM = 64, FOREIGN_ALIGN = 8, MOST_POINTER_PARAMETERS = 3, REUSE_ATTEMPTS = 3 };

Instr *plan_emit(MemoryPlan *plan, const char *name, const Type *result, uint32_t flags,
                 const ValueId *operands, uint32_t count) {
  Builder *builder = &plan->builder;
  const Word *word = vocabulary_word(builder->vocabulary, op_named(name));
  if (!word)
    return NULL;
  Instr *instr = cursor_emit(&builder->at, name, result, operands, count);
  instr->flags = flags & word->flags;
  if (result && result->kind != TYPE_POINTER)
    LIST_PUSH(builder_arena(builder), builder->visible, instr_result(instr));
  return instr;
}

ValueId plan_integer(MemoryPlan *plan, uint32_t width, int64_t value) {
  return function_add_constant(builder_function(&plan->builder),
                               constant_int(builder_arena(&plan->builder), type_int(width), value));
}

ValueId plan_address(MemoryPlan *plan, const char *symbol) {
  Constant address = {.kind = CONSTANT_ADDRESS, .type = type_pointer(0), .symbol = symbol};
  return function_add_constant(builder_function(&plan->builder),
                               ARENA_COPY(builder_arena(&plan->builder), &address, 1));
}

const Type *decide_accessed_type(MemoryPlan *plan) {
  const Builder *builder = &plan->builder;
  if (builder_decides(builder, CHANCE_USUAL_ACCESS_TYPE))
    return plan->element;
  const Type *pair[] = {plan->element, type_int(8U << builder_below(builder, 4))};
  if (builder_may(builder, FEATURE_STRUCTS) && builder_decides(builder, CHANCE_AGGREGATE_ACCESS))
    return builder_decides(builder, CHANCE_STRUCT_NOT_ARRAY)
               ? type_struct(FAMILY_LLVM, pair, 2)
               : type_array(FAMILY_LLVM, pair[1], 1 + builder_below(builder, 2));
  const Type *const others[] = {type_int(8),  type_int(16),    type_int(32),
                                type_int(64), type_pointer(0), type_scalar(plan->element)};
  return DECIDE_PICK(builder->decisions, others);
}

static const Type *decide_object_type(MemoryPlan *plan) {
  const Builder *builder = &plan->builder;
  const Type *type = decide_accessed_type(plan);
  uint32_t kind = builder_below(builder, 10);
  if (kind < 4)
    return type;
  if (kind < 8)
    return type_array(FAMILY_LLVM, type, decide_between(builder->decisions, 2, 4));
  const Type *members[] = {type, decide_accessed_type(plan), plan->element};
  return type_struct(FAMILY_LLVM, members, decide_between(builder->decisions, 2, 3));
}

static Pointer noted(MemoryPlan *plan, Pointer pointer) {
  LIST_PUSH(builder_arena(&plan->builder), plan->pointers, pointer);
  return pointer;
}

Pointer note_foreign_pointer(MemoryPlan *plan, ValueId value) {
  return noted(plan, (Pointer){value, FOREIGN_ROOM, FOREIGN_ALIGN});
}

static void decide_pointer_attributes(const Builder *builder, ValueAttributes *attributes) {
  static const uint32_t flags[] = {0, 0, VALUE_NOALIAS, VALUE_NOALIAS, VALUE_NOWRITE};
  if (builder_decides(builder, CHANCE_POINTER_VALUE_PROMISED))
    decide_attributes(builder, type_pointer(0), attributes);
  attributes->flags |= DECIDE_PICK(builder->decisions, flags);
}

static Pointer add_pointer_parameter(MemoryPlan *plan) {
  Builder *builder = &plan->builder;
  Function *function = builder_function(builder);
  const ValueIds *parameters = function_parameters(function);
  ValueIds earlier = {0};
  LIST_EACH (parameter, *parameters)
    if (value_type(function, *parameter)->kind == TYPE_POINTER)
      LIST_PUSH(builder_arena(builder), earlier, *parameter);
  if (earlier.count >= MOST_POINTER_PARAMETERS)
    return note_foreign_pointer(plan, DECIDE_ITEM(builder->decisions, earlier));
  Pointer pointer = {function_add_parameter(function, 0, type_pointer(0), NULL), FOREIGN_ROOM,
                     FOREIGN_ALIGN};
  LIST_INSERT(builder_arena(builder), builder->visible, 0, pointer.value);
  if (builder_decides(builder, CHANCE_POINTER_PARAMETER_PROMISED)) {
    ValueAttributes *attributes = attributes_edit_parameter(
        builder_arena(builder), &function->attributes, parameters->count - 1);
    decide_pointer_attributes(builder, attributes);
    pointer.is_constant = attributes->flags & VALUE_NOWRITE;
  }
  return noted(plan, pointer);
}

// Passes treat only the allocas of the entry block as variables.
static Pointer add_local(MemoryPlan *plan) {
  Builder *builder = &plan->builder;
  Cursor entry = {builder_function(builder), 0, 0};
  Instr *local = EMIT(&entry, "llvm.alloca", type_pointer(0), plan_integer(plan, 32, 1));
  builder->at.position += builder->at.block == 0;
  local->type = decide_object_type(plan);
  local->align = builder_decides(builder, CHANCE_LOCAL_ALIGNED)
                     ? layout_align(plan->layout, local->type)
                     : 1U << builder_below(builder, 5);
  ValueId value = instr_result(local);
  if (builder_decides(builder, CHANCE_LOCAL_HAS_LIFETIME) &&
      plan_emit(plan, "llvm.intr.lifetime.start", NULL, 0, &value, 1))
    LIST_PUSH(builder_arena(builder), plan->living, value);
  uint64_t size = layout_size(plan->layout, local->type);
  if (builder_decides(builder, CHANCE_LOCAL_FILLED)) {
    ValueId operands[] = {value, build_constant(builder, type_int(8)),
                          plan_integer(plan, 64, (int64_t)size)};
    plan_emit(plan, "llvm.intr.memset", NULL, 0, operands, 3);
  }
  return noted(plan, (Pointer){value, size, local->align, true});
}

static Pointer add_global(MemoryPlan *plan, bool is_constant) {
  Builder *builder = &plan->builder;
  Arena *arena = builder_arena(builder);
  Module *module = builder_function(builder)->module;
  uint32_t width = 8U << builder_below(builder, 4);
  const Constant *members[6];
  uint32_t count = decide_between(builder->decisions, 1, COUNT_OF(members));
  const Type *type = type_array(FAMILY_LLVM, type_int(width), count);
  uint64_t number = builder_below(builder, 2);
  for (uint32_t i = 0; is_constant && i < count; i++) {
    Bits bits = decide_integer(arena, builder->decisions, width);
    members[i] = i && builder_decides(builder, CHANCE_TABLE_REPEATS)
                     ? members[i - 1]
                     : constant_bits(arena, type->element, bits);
    number = hash_bytes(&members[i]->bits.word, sizeof(uint64_t), number);
  }
  const char *name = arena_format(arena, "%s.%ux%u.%" PRIx64, is_constant ? "table" : "variable",
                                  count, width, number);
  if (!module_global(module, name)) {
    Global *global = module_add_global(module, name, type);
    global->is_constant = is_constant;
    global->align = width / 8;
    global->initialiser =
        is_constant ? constant_composite(arena, type, members) : constant_zero(arena, type);
  }
  ValueId value = plan_address(plan, name);
  return noted(plan, (Pointer){value, (uint64_t)count * width / 8, width / 8, false, is_constant});
}

Instr *plan_call(MemoryPlan *plan, const char *name, const Type *result, const ValueId *arguments,
                 uint32_t count) {
  Function *function = builder_function(&plan->builder);
  Instr *call = plan_emit(plan, "llvm.call", result, 0, arguments, count);
  if (!call)
    return NULL;
  call->symbol = name;
  if (module_function(function->module, name))
    return call;
  Function *callee = module_add_function(function->module, name, function->dialect);
  for (uint32_t i = 0; i < count; i++)
    function_add_parameter(callee, 0, value_type(function, arguments[i]), NULL);
  if (result)
    LIST_PUSH(function_arena(function), callee->results, result);
  // Passes know an allocator by its attributes, and not by its name.
  library_attributes(function_arena(function), callee, &callee->attributes);
  return call;
}

static Pointer add_heap_object(MemoryPlan *plan) {
  Builder *builder = &plan->builder;
  uint64_t size = layout_size(plan->layout, decide_object_type(plan));
  ValueId sizes[] = {plan_integer(plan, 64, (int64_t)size), plan_integer(plan, 64, 1)};
  bool is_zeroed = builder_decides(builder, CHANCE_HEAP_ZEROED);
  ValueId value = instr_result(
      plan_call(plan, is_zeroed ? "calloc" : "malloc", type_pointer(0), sizes, 1 + is_zeroed));
  if (builder_decides(builder, CHANCE_HEAP_FREED))
    LIST_PUSH(builder_arena(builder), plan->living, value);
  return noted(plan, (Pointer){value, size, 1, true});
}

static Pointer add_object(MemoryPlan *plan, bool is_written) {
  const Builder *builder = &plan->builder;
  if (builder_chance(builder, plan->locals))
    return add_local(plan);
  if (plan->locals && vocabulary_form(builder->vocabulary, FORM_CALL) &&
      builder_decides(builder, CHANCE_HEAP_OBJECT))
    return add_heap_object(plan);
  return builder_decides(builder, CHANCE_PARAMETER_NOT_GLOBAL)
             ? add_pointer_parameter(plan)
             : add_global(plan, !is_written && builder_decides(builder, CHANCE_CONSTANT_GLOBAL));
}

// An index up to `last`, or now and then one that is not.
static ValueId decide_index(MemoryPlan *plan, uint64_t last, Pointer *moved, uint64_t stride) {
  Builder *builder = &plan->builder;
  uint32_t width =
      builder_decides(builder, CHANCE_WIDE_INDEX) ? 64 : 8U << builder_below(builder, 3);
  bool is_constant = builder_decides(builder, CHANCE_CONSTANT_INDEX);
  uint64_t steps = is_constant ? builder_below(builder, (uint32_t)MIN(last, 4) + 1) : 1;
  uint64_t bytes = steps * stride;
  moved->room -= MIN(moved->room, bytes);
  moved->align = MIN(moved->align, bytes ? bytes & -bytes : moved->align);
  if (is_constant)
    return plan_integer(plan, width,
                        builder_decides(builder, CHANCE_BACKWARD_INDEX) ? -(int64_t)steps
                                                                        : (int64_t)steps);
  builder->budget = builder_below(builder, 2);
  return build_value(builder, type_int(width), 2);
}

static Pointer add_element_pointer(MemoryPlan *plan, Pointer base, uint64_t size) {
  static const uint32_t flags[] = {
      0,        FLAG_INBOUNDS, FLAG_INBOUNDS,       FLAG_INBOUNDS | FLAG_NUW,
      FLAG_NUW, FLAG_NUSW,     FLAG_NUSW | FLAG_NUW};
  Builder *builder = &plan->builder;
  const Type *type =
      builder_decides(builder, CHANCE_STEP_IN_BYTES) ? type_int(8) : decide_object_type(plan);
  uint64_t stride = layout_size(plan->layout, type);
  uint64_t spare = base.room - MIN(base.room, size);
  ValueId operands[3] = {base.value, decide_index(plan, spare / stride, &base, stride)};
  uint32_t count = 2;
  if (type->kind == TYPE_ARRAY) {
    operands[count++] = decide_index(plan, type->count - 1, &base, stride / type->count);
  } else if (type->kind == TYPE_STRUCT) {
    uint32_t member = builder_below(builder, (uint32_t)type->count);
    uint64_t bytes = layout_member_offset(plan->layout, type, member);
    operands[count++] = plan_integer(plan, 32, member);
    base.room -= MIN(base.room, bytes);
    base.align = MIN(base.align, bytes ? bytes & -bytes : base.align);
  }
  Instr *instr = plan_emit(plan, "llvm.getelementptr", type_pointer(0),
                           DECIDE_PICK(builder->decisions, flags), operands, count);
  if (!instr)
    return base;
  instr->type = type;
  base.value = instr_result(instr);
  return noted(plan, base);
}

static Pointer add_selection(MemoryPlan *plan, Pointer first, uint64_t size, bool is_written) {
  Builder *builder = &plan->builder;
  Pointer second = decide_pointer(plan, size, is_written);
  builder->budget = builder_below(builder, 2);
  ValueId operands[] = {build_operand(builder, NULL, 0, type_int(1), (Domain){0}, 2), first.value,
                        second.value};
  const Instr *instr = plan_emit(plan, "llvm.select", type_pointer(0), 0, operands, 3);
  return instr ? noted(plan, pointer_either(instr_result(instr), first, second)) : first;
}

Pointer decide_pointer(MemoryPlan *plan, uint64_t size, bool is_written) {
  const Builder *builder = &plan->builder;
  Pointer pointer = {NO_VALUE};
  uint32_t attempts =
      plan->pointers.count && builder_decides(builder, CHANCE_POINTER_AGAIN) ? REUSE_ATTEMPTS : 0;
  for (uint32_t i = 0; pointer.value == NO_VALUE; i++) {
    pointer = i < attempts                    ? DECIDE_ITEM(builder->decisions, plan->pointers)
              : i < attempts + REUSE_ATTEMPTS ? add_object(plan, is_written)
                                              : add_pointer_parameter(plan);
    if ((pointer.room < size || (is_written && pointer.is_constant)) &&
        i < attempts + REUSE_ATTEMPTS)
      pointer.value = NO_VALUE;
  }
  if (builder_decides(builder, CHANCE_POINTER_SELECTED))
    pointer = add_selection(plan, pointer, size, is_written);
  for (uint32_t percent = 30; percent && builder_chance(builder, percent); percent /= 2)
    pointer = add_element_pointer(plan, pointer, size);
  return pointer;
}
