// A program is a few statements on a few pointers, so that its accesses often meet.
#include "fuzz/generate/memory.h"

#include "fuzz/generate/memory_parts.h"
#include "fuzz/generate/tidy.h"

// Checking takes far longer with each access, so statements end once there are so many values.
enum { MOST_STATEMENTS = 4, ENOUGH_VALUES = 10, LONGEST_RANGE = 32 };

static uint64_t decide_align(MemoryPlan *plan, Pointer pointer, const Type *type) {
  uint64_t align = MIN(pointer.align, layout_align(plan->layout, type));
  return builder_decides(&plan->builder, CHANCE_UNALIGNED_ACCESS) ? 1 : align;
}

static uint32_t decide_volatile(const MemoryPlan *plan) {
  return builder_decides(&plan->builder, CHANCE_VOLATILE_ACCESS) ? FLAG_VOLATILE : 0;
}

static ValueId decide_operand(MemoryPlan *plan, const Type *type) {
  Builder *builder = &plan->builder;
  if (type->kind == TYPE_POINTER)
    return decide_pointer(plan, 0, false).value;
  ValueId visible =
      builder_decides(builder, CHANCE_STORED_VALUE_AGAIN) ? pick_visible(builder, type) : NO_VALUE;
  builder->budget = builder_below(builder, 2);
  return visible != NO_VALUE ? visible : build_value(builder, type, 2);
}

static ValueId add_load(MemoryPlan *plan, const Type *type) {
  Builder *builder = &plan->builder;
  Pointer from = decide_pointer(plan, layout_store_size(plan->layout, type), false);
  Instr *load = plan_emit(plan, "llvm.load", type, decide_volatile(plan), &from.value, 1);
  if (!load)
    return decide_operand(plan, type);
  load->align = decide_align(plan, from, type);
  if (builder_decides(builder, CHANCE_PROMISED_LOAD))
    decide_result_attributes(builder, load, type);
  if (type->kind == TYPE_POINTER)
    note_foreign_pointer(plan, instr_result(load));
  return instr_result(load);
}

static void add_store(MemoryPlan *plan) {
  const Type *type = decide_accessed_type(plan);
  ValueId value = builder_decides(&plan->builder, CHANCE_STORE_OF_LOAD)
                      ? add_load(plan, type)
                      : decide_operand(plan, type);
  Pointer to = decide_pointer(plan, layout_store_size(plan->layout, type), true);
  Instr *store =
      plan_emit(plan, "llvm.store", NULL, decide_volatile(plan), (ValueId[]){value, to.value}, 2);
  if (store)
    store->align = decide_align(plan, to, type);
}

// Front ends say what they know of each pointer that they pass. `size` may be 0.
static void promise_argument(MemoryPlan *plan, Instr *call, uint32_t index, uint64_t size) {
  Builder *builder = &plan->builder;
  if (!call || !builder_decides(builder, CHANCE_PROMISED_POINTER_ARGUMENT))
    return;
  if (!call->attributes)
    call->attributes = ARENA_NEW(builder_arena(builder), CallAttributes);
  ValueAttributes *promises =
      attributes_edit_parameter(builder_arena(builder), call->attributes, index);
  decide_attributes(builder, type_pointer(0), promises);
  if (size && promises->dereferenceable && builder_decides(builder, CHANCE_PROMISE_FITS_RANGE))
    promises->dereferenceable = size;
}

static void add_range_write(MemoryPlan *plan) {
  static const char *const names[] = {"llvm.intr.memset", "llvm.intr.memcpy", "llvm.intr.memcpy",
                                      "llvm.intr.memmove"};
  Builder *builder = &plan->builder;
  const char *name = DECIDE_PICK(builder->decisions, names);
  uint64_t size = builder_decides(builder, CHANCE_RANGE_OF_TYPE)
                      ? layout_store_size(plan->layout, decide_accessed_type(plan))
                            << builder_below(builder, 2)
                      : builder_below(builder, LONGEST_RANGE + 1);
  ValueId operands[3] = {decide_pointer(plan, size, true).value};
  operands[1] = name == names[0] ? decide_operand(plan, type_int(8))
                                 : decide_pointer(plan, size, false).value;
  operands[2] = builder_decides(builder, CHANCE_VARIABLE_LENGTH)
                    ? decide_operand(plan, type_int(64))
                    : plan_integer(plan, 64, (int64_t)size);
  Instr *write = plan_emit(plan, name, NULL, decide_volatile(plan), operands, 3);
  for (uint32_t i = 0; i < 1U + (name != names[0]); i++)
    promise_argument(plan, write, i, size);
}

// The callee's name tells its attributes.
static void add_call(MemoryPlan *plan) {
  static const struct {
    const char *name;
    uint32_t bans, promises, uncaptured;
  } callees[] = {
      {"touch"},
      {"touch.argument", (NO_READ | NO_WRITE) & ~(NO_ARGUMENT_READ | NO_ARGUMENT_WRITE)},
      {"touch.readonly", 0, VALUE_NOWRITE, CAPTURE_ANY},
      {"touch.nocapture", 0, 0, CAPTURE_ANY},
      {"inspect", NO_WRITE},
      {"compute", NO_READ | NO_WRITE},
  };
  Builder *builder = &plan->builder;
  Function *function = builder_function(builder);
  uint32_t kind = builder_below(builder, COUNT_OF(callees));
  ValueId argument = decide_pointer(plan, 0, false).value;
  bool gives_pointer = builder_decides(builder, CHANCE_CALL_GIVES_POINTER);
  const char *name = arena_format(builder_arena(builder), "%s%s", callees[kind].name,
                                  gives_pointer ? ".pointer" : "");
  Instr *call = plan_call(plan, name, gives_pointer ? type_pointer(0) : type_int(32), &argument, 1);
  if (!call)
    return;
  promise_argument(plan, call, 0, 0);
  if (gives_pointer)
    note_foreign_pointer(plan, instr_result(call));
  Function *callee = module_function(function->module, name);
  callee->attributes.bans = callees[kind].bans;
  callee->attributes.flags = callees[kind].bans ? CALL_WILLRETURN | CALL_NOUNWIND : 0;
  *attributes_edit_parameter(builder_arena(builder), &callee->attributes, 0) =
      (ValueAttributes){callees[kind].promises, callees[kind].uncaptured};
}

static ValueId add_comparison(MemoryPlan *plan) {
  Builder *builder = &plan->builder;
  ValueId operands[2] = {decide_pointer(plan, 0, false).value};
  operands[1] = builder_decides(builder, CHANCE_COMPARED_WITH_NULL)
                    ? function_add_constant(builder_function(builder),
                                            constant_zero(builder_arena(builder), type_pointer(0)))
                    : decide_pointer(plan, 0, false).value;
  Instr *compare = plan_emit(plan, "llvm.icmp", type_int(1), 0, operands, 2);
  if (!compare)
    return decide_operand(plan, type_int(1));
  compare->predicate = builder_below(
      builder, builder_decides(builder, CHANCE_POINTERS_UNORDERED) ? ICMP_SLT : ICMP_UGE + 1);
  return instr_result(compare);
}

static ValueId add_difference(MemoryPlan *plan) {
  ValueId addresses[2];
  for (int i = 0; i < 2; i++) {
    ValueId pointer = decide_pointer(plan, 0, false).value;
    const Instr *cast = plan_emit(plan, "llvm.ptrtoint", type_int(64), 0, &pointer, 1);
    addresses[i] = cast ? instr_result(cast) : decide_operand(plan, type_int(64));
  }
  const Instr *difference = plan_emit(plan, "llvm.sub", type_int(64), 0, addresses, 2);
  return difference ? instr_result(difference) : addresses[0];
}

// Ends with a jump that passes a value of `type`, which it describes if that is a pointer.
static Instr *add_arm(MemoryPlan *plan, Instr *fork, const Type *type, Pointer *passed) {
  Builder *builder = &plan->builder;
  Function *function = builder_function(builder);
  uint32_t scope = builder_scope(builder);
  MemoryPlan before = *plan;
  builder->at = cursor_at_end(function, function_add_block(function, NULL));
  instr_add_successor(function, fork, builder->at.block, NULL, 0);
  if (builder_decides(builder, CHANCE_STATEMENT_IN_ARM))
    add_memory_statement(plan, false);
  *passed = type->kind == TYPE_POINTER                   ? decide_pointer(plan, 1, false)
            : builder_decides(builder, CHANCE_ARM_LOADS) ? (Pointer){add_load(plan, type)}
                                                         : (Pointer){decide_operand(plan, type)};
  Instr *jump = cursor_emit(&builder->at, "llvm.br", NULL, NULL, 0);
  builder_leave_scope(builder, scope);
  plan->pointers.count = before.pointers.count;
  plan->living.count = before.living.count;
  return jump;
}

static void add_branches(MemoryPlan *plan) {
  Builder *builder = &plan->builder;
  Function *function = builder_function(builder);
  ValueId condition = builder_decides(builder, CHANCE_BRANCH_ON_POINTERS)
                          ? add_comparison(plan)
                          : build_variable(builder, type_int(1));
  Instr *fork = plan_emit(plan, "llvm.cond_br", NULL, 0, &condition, 1);
  if (!fork)
    return;
  const Type *type =
      builder_decides(builder, CHANCE_ARMS_PASS_POINTERS) ? type_pointer(0) : plan->element;
  Pointer passed[2];
  Instr *jumps[2];
  for (int i = 0; i < 2; i++)
    jumps[i] = add_arm(plan, fork, type, &passed[i]);
  builder->at = cursor_at_end(function, function_add_block(function, NULL));
  for (int i = 0; i < 2; i++)
    instr_add_successor(function, jumps[i], builder->at.block, &passed[i].value, 1);
  ValueId joined = function_add_parameter(function, builder->at.block, type, NULL);
  if (type->kind != TYPE_POINTER) {
    LIST_PUSH(builder_arena(builder), builder->visible, joined);
    return;
  }
  plan->pointers.count = MIN(plan->pointers.count, 1); // so that the new one is likely to be used
  LIST_PUSH(builder_arena(builder), plan->pointers, pointer_either(joined, passed[0], passed[1]));
}

void add_memory_statement(MemoryPlan *plan, bool may_branch) {
  uint32_t kind = builder_below(&plan->builder, may_branch ? 20 : 17);
  if (kind < 8)
    add_store(plan);
  else if (kind < 12)
    add_load(plan, decide_accessed_type(plan));
  else if (kind < 15)
    add_range_write(plan);
  else if (kind < 17)
    add_call(plan);
  else
    add_branches(plan);
}

ValueId build_memory_result(MemoryPlan *plan) {
  Builder *builder = &plan->builder;
  uint32_t kind = builder_below(builder, 20);
  if (kind < 3)
    return add_comparison(plan);
  if (kind < 4)
    return add_difference(plan);
  if (kind < 6) {
    Pointer pointer = decide_pointer(plan, 0, false);
    return pointer.is_local ? NO_VALUE : pointer.value;
  }
  if (kind < 8)
    return NO_VALUE;
  const Type *type = decide_accessed_type(plan);
  ValueId loaded = add_load(plan, type);
  ValueId operands[] = {loaded, pick_visible(builder, type)};
  if (type_scalar(type)->kind != TYPE_INT || builder_decides(builder, CHANCE_LOAD_RETURNED))
    return loaded;
  if (builder_decides(builder, CHANCE_LOAD_COMPARED)) {
    operands[1] = build_constant(builder, type);
    Instr *compare = plan_emit(plan, "llvm.icmp", type_bool_like(type), 0, operands, 2);
    if (compare)
      compare->predicate = builder_below(builder, ICMP_UGE + 1);
    return compare ? instr_result(compare) : loaded;
  }
  if (operands[1] == loaded || operands[1] == NO_VALUE)
    operands[1] = add_load(plan, type);
  const Instr *difference = plan_emit(plan, "llvm.sub", type, 0, operands, 2);
  return difference ? instr_result(difference) : loaded;
}

MemoryPlan memory_plan_begin(Module *module, const Vocabulary *vocabulary, Decisions *decisions) {
  static const uint32_t locals[] = {0, 0, 30, 70};
  Function *function = add_subject(module);
  MemoryPlan plan = {.builder = builder_at(cursor_at_end(function, 0), vocabulary, decisions),
                     .layout = layout_of(module->data_layout)};
  Style *style = &plan.builder.style;
  style->branches = 0;
  plan.element = type_is_scalable(style->shape) ? type_scalar(style->shape) : style->shape;
  if (decide(decisions, CHANCE_PLAIN_ELEMENT) ||
      layout_size(plan.layout, plan.element) > LONGEST_RANGE)
    plan.element = type_int(8U << decide_below(decisions, 4));
  if (vocabulary_word(vocabulary, op_named("llvm.alloca")))
    plan.locals = DECIDE_PICK(decisions, locals);
  return plan;
}

// What is left implicit comes back spelled out, and would pass for a change that the tool made.
static void spell_out(const MemoryPlan *plan) {
  const Function *function = builder_function(&plan->builder);
  LIST_EACH (block, function->blocks)
    LIST_EACH (each, block->instrs) {
      Instr *instr = *each;
      instr->flags |= instr->flags & FLAG_INBOUNDS ? FLAG_NUSW : 0;
      if (!instr->align && instr->op == op_named("llvm.load"))
        instr->align = layout_align(plan->layout, result_type(function, instr, 0));
      if (!instr->align && instr->op == op_named("llvm.store"))
        instr->align = layout_align(plan->layout, operand_type(function, instr, 0));
    }
}

void memory_plan_finish(MemoryPlan *plan, ValueId result) {
  LIST_EACH (local, plan->living)
    if (value_of(builder_function(&plan->builder), *local)->instr->symbol)
      plan_call(plan, "free", NULL, local, 1);
    else
      plan_emit(plan, "llvm.intr.lifetime.end", NULL, 0, local, 1);
  add_return(&plan->builder.at, &result, result != NO_VALUE);
  if (builder_decides(&plan->builder, CHANCE_ALIAS_METADATA))
    add_alias_metadata(plan);
  spell_out(plan);
  Module *module = builder_function(&plan->builder)->module;
  program_tidy(module);
  LIST_EACH (function, module->functions)
    if (!target_suits(*function))
      module_aim_at(module, TARGET_NONE);
}

void generate_memory(Module *module, const Vocabulary *vocabulary, Decisions *decisions) {
  module_aim_at(module, decide(decisions, CHANCE_MEMORY_HAS_TARGET)
                            ? decide_below(decisions, TARGET_COUNT)
                            : TARGET_NONE);
  MemoryPlan plan = memory_plan_begin(module, vocabulary, decisions);
  const Function *function = builder_function(&plan.builder);
  for (uint32_t count = decide_between(decisions, 1, MOST_STATEMENTS);
       count > 0 && function->values.count < ENOUGH_VALUES; count--)
    add_memory_statement(&plan, true);
  memory_plan_finish(&plan, build_memory_result(&plan));
}
