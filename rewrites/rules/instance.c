#include "rewrites/rules/instance.h"

#include "rewrites/rules/build.h"

typedef struct {
  const Rule *rule;
  const Bits *values;
  RuleScope scope;
  RuleInstance instance;
  Function *function;
} Instantiation;

static Term given_leaf(const RuleScope *scope, const RuleNode *node, uint32_t width) {
  (void)width;
  const Instantiation *instantiation = scope->context;
  for (uint32_t i = 0; i < instantiation->rule->constants.count; i++)
    if (instantiation->rule->constants.items[i] == node)
      return term_constant(scope->terms, instantiation->values[i]);
  return NULL;
}

static const char *symbol_of(Instantiation *instantiation, const RuleNode *node) {
  Arena *arena = instantiation->instance.module->arena;
  LIST_EACH (known, instantiation->instance.symbols)
    if (known->node == node)
      return known->symbol;
  const char *symbol =
      node->kind == NODE_CONSTANT ? node->name : arena_format(arena, "c.%u", node->id);
  LIST_PUSH(arena, instantiation->instance.symbols, (RuleSymbol){symbol, node});
  return symbol;
}

static ValueId make_constant(void *context, const RuleNode *node, const Type *type) {
  Instantiation *instantiation = context;
  Arena *arena = instantiation->instance.module->arena;
  const Constant *constant =
      instantiation->values || node->is_immediate
          ? constant_bits(arena, type, rule_evaluate(&instantiation->scope, node).value->value)
          : constant_splat(
                arena, type,
                constant_unknown(arena, type_scalar(type), symbol_of(instantiation, node)));
  return function_add_constant(instantiation->function, constant);
}

RuleInstance rule_instantiate(Arena *arena, const Rule *rule, Typing typing, uint32_t lanes,
                              const Bits *values) {
  Module *module = module_new(arena, rule->is_llvm ? LANGUAGE_LLVM : LANGUAGE_MLIR);
  Instantiation instantiation = {rule, values, .instance = {module}};
  instantiation.scope = (RuleScope){terms_new(arena), typing, 0, given_leaf, &instantiation};
  const Type *shape = lanes ? type_vector(type_int(1), lanes, false) : type_int(1);
  Builder builder = {rule, typing, shape, .constant = make_constant, .context = &instantiation};
  for (int side = 0; side < 2; side++) {
    builder_begin_function(&builder, module, side ? "tgt" : "src");
    instantiation.function = builder.function;
    builder_end_function(&builder, build_side(&builder, side ? rule->target : rule->source));
  }
  instantiation.instance.source = module->functions.items[0];
  instantiation.instance.target = module->functions.items[1];
  return instantiation.instance;
}
