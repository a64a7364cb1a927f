// A caller, and a callee that some other generator wrote, for the passes that look across calls.
#include "fuzz/generate/memory.h"

#include "fuzz/generate/expressions.h"
#include "fuzz/generate/memory_parts.h"

// The callee's own callees and globals come along.
static Function *add_callee(Module *module, const Vocabulary *vocabulary, Decisions *decisions) {
  Module *source = module_copy_header(module->arena, module);
  (decide(decisions, CHANCE_CALLEE_IS_EXPRESSION) ? generate_from_table
                                                  : generate_memory)(source, vocabulary, decisions);
  const Function *subject = program_subject(source);
  LIST_EACH (function, source->functions)
    module_copy_function(module, *function, *function == subject ? "callee" : (*function)->name);
  LIST_EACH (global, source->globals) {
    Global *copy = module_copy_global(module, *global);
    if (copy->initialiser && decide(decisions, CHANCE_INTERNAL_GLOBAL))
      copy->symbol.linkage = LINKAGE_INTERNAL;
  }
  Function *callee = module_function(module, "callee");
  if (decide(decisions, CHANCE_INTERNAL_CALLEE))
    callee->symbol.linkage = LINKAGE_INTERNAL;
  return callee;
}

static ValueId build_argument(MemoryPlan *plan, const Type *type) {
  Builder *builder = &plan->builder;
  if (type == type_pointer(0))
    return decide_pointer(plan, 8, true).value;
  builder->budget = builder_below(builder, 2);
  return build_value(builder, type, 1);
}

// Returns NO_VALUE if the callee returns nothing.
static ValueId add_call_of(MemoryPlan *plan, const Function *callee) {
  Builder *builder = &plan->builder;
  Arena *arena = builder_arena(builder);
  ValueIds arguments = {0};
  LIST_EACH (parameter, *function_parameters(callee))
    LIST_PUSH(arena, arguments, build_argument(plan, value_type(callee, *parameter)));
  const Type *result = callee->results.count ? callee->results.items[0] : NULL;
  Instr *call = cursor_emit(&builder->at, "llvm.call", result, arguments.items, arguments.count);
  call->symbol = callee->name;
  if (result && builder_decides(builder, CHANCE_PROMISED_CALL_RESULT))
    decide_result_attributes(builder, call, result);
  if (arguments.count && builder_decides(builder, CHANCE_PROMISED_ARGUMENT)) {
    uint32_t index = builder_below(builder, arguments.count);
    call->attributes = call->attributes ? call->attributes : ARENA_NEW(arena, CallAttributes);
    decide_attributes(builder, operand_type(builder_function(builder), call, index),
                      attributes_edit_parameter(arena, call->attributes, index));
  }
  if (!result)
    return NO_VALUE;
  LIST_PUSH(arena, builder->visible, instr_result(call));
  if (result == type_pointer(0))
    note_foreign_pointer(plan, instr_result(call));
  return instr_result(call);
}

void generate_calls(Module *module, const Vocabulary *vocabulary, Decisions *decisions) {
  MemoryPlan plan = memory_plan_begin(module, vocabulary, decisions);
  Builder *builder = &plan.builder;
  const Function *callee = add_callee(module, vocabulary, decisions);
  if (decide(decisions, CHANCE_STATEMENT_BEFORE_CALL))
    add_memory_statement(&plan, true);
  ValueId result = add_call_of(&plan, callee);
  if (decide(decisions, CHANCE_STATEMENT_AFTER_CALL))
    add_memory_statement(&plan, false);
  if (decide(decisions, CHANCE_SECOND_CALL)) {
    if (result != NO_VALUE)
      build_use(builder, result);
    result = add_call_of(&plan, callee);
  }
  if (result == NO_VALUE) {
    result = build_memory_result(&plan);
  } else if (decide(decisions, CHANCE_CALL_RESULT_COMPUTED_ON)) {
    builder->style.subject = result + 1;
    builder->budget = decide_between(decisions, 1, 2);
    result = build_value(builder, value_type(builder_function(builder), result), 2);
  }
  memory_plan_finish(&plan, result);
}
