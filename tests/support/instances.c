#include "tests/support/instances.h"

#include "oracle/dialects/dialects.h"
#include "oracle/ir/signature.h"
#include "oracle/ir/verify.h"
#include "tests/support/programs.h"
#include "tests/support/test.h"

static void add_instance(Module *module, const OpInfo *op, const OpTypes *types,
                         uint32_t predicate) {
  const char *name = arena_format(test_arena, "f%u", module->functions.count);
  Function *function = module_add_function(module, name, &func_dialect);
  ValueId operands[SIGNATURE_MOST_TYPES];
  for (uint32_t i = 0; i < types->operand_count; i++)
    operands[i] =
        strchr("kK", signature_operand(op, i))
            ? function_add_constant(function, constant_int(test_arena, types->operands[i], 1))
            : function_add_parameter(function, 0, types->operands[i], NULL);
  Cursor at = cursor_at_end(function, 0);
  Instr *instr = cursor_emit(&at, op->name, NULL, operands, types->operand_count);
  instr->predicate = predicate;
  for (uint32_t i = 0; i < types->result_count; i++) {
    instr_add_result(function, instr, types->results[i], NULL);
    LIST_PUSH(test_arena, function->results, types->results[i]);
  }
  cursor_emit(&at, "func.return", NULL, instr->results.items, instr->results.count);
  module->functions.count -= instr_verify(function, instr) != NULL;
}

void add_instances(Module *module, const char *dialect, TypeList types) {
  for (uint32_t i = 0; i < op_count(); i++) {
    const OpInfo *op = op_at(i);
    if (op_dialect(op) != dialect_named(dialect) || !op->signature || !strchr(op->signature, 'T'))
      continue;
    uint32_t other_count = strchr(op->signature, 'U') ? types.count : 1;
    for (uint32_t choice = 0; choice < types.count * other_count; choice++) {
      OpTypes chosen;
      TypeChoice letters = {types.items[choice / other_count], types.items[choice % other_count]};
      if (!signature_instantiate(op, letters, &chosen))
        continue;
      for (uint32_t predicate = 0; predicate < (op->predicates ? op->predicates->count : 1);
           predicate++)
        add_instance(module, op, &chosen, predicate);
    }
  }
  module_reindex(module);
}

TypeList mlir_types(const char *list) {
  const Module *module =
      parsed(LANGUAGE_MLIR, arena_format(test_arena, "func.func private @f(%s)", list));
  const Function *function = module->functions.items[0];
  TypeList types = {0};
  LIST_EACH (parameter, *function_parameters(function))
    LIST_PUSH(test_arena, types, value_type(function, *parameter));
  return types;
}
