#include "rewrites/rules/build.h"

static const NodeValues no_values = {0};

static NodeValues build_node(Builder *builder, const RuleNode *node, bool shaped);

static NodeValues one_value(ValueId value) { return (NodeValues){value != NO_VALUE, {value}}; }

// Whether an operand may be a vector wherever the result is.
static bool operand_follows_shape(const OpInfo *op, uint32_t index) {
  return strchr("TUBC", rule_signature(op)[index]) != NULL;
}

static const OpInfo *sibling_operation(const OpInfo *beside, OpForm form) {
  for (const OpTable *const *table = op_dialect(beside)->tables; *table; table++)
    for (uint32_t i = 0; i < (*table)->count; i++)
      if ((*table)->rows[i].form == form)
        return &(*table)->rows[i];
  return NULL;
}

static const Type *type_of_part(const Builder *builder, const RuleNode *node, uint32_t part,
                                bool shaped) {
  const Type *lane = builder->typing[node->types[part]];
  return shaped ? type_like(builder->shape, lane) : lane;
}

static const Type *type_of_struct(const Builder *builder, const RuleNode *node, const OpInfo *op,
                                  bool shaped) {
  const Type *members[SIGNATURE_MOST_TYPES];
  for (uint32_t i = 0; i < node->type_count; i++)
    members[i] = type_of_part(builder, node, i, shaped);
  return type_struct(op_dialect(op)->family, members, node->type_count);
}

static Instr *add_instr(Builder *builder, const OpInfo *op, const ValueId *operands,
                        uint32_t count) {
  Instr *instr = instr_new(builder->function, op, operands, count);
  LIST_PUSH(function_arena(builder->function), builder->instrs, instr);
  return instr;
}

static ValueId add_member_access(Builder *builder, const OpInfo *op, const ValueId *operands,
                                 uint32_t position, const Type *result) {
  Instr *instr = add_instr(builder, op, operands, op->form == FORM_INSERT_MEMBER ? 2 : 1);
  LIST_PUSH(function_arena(builder->function), instr->immediates, position);
  return instr_add_result(builder->function, instr, result, NULL);
}

// Whether all the values that a node is computed from are scalars, and there is one.
static bool has_scalar_inputs(const Builder *builder, const RuleNode *root) {
  bool needed[LIMIT_RULE_NODES] = {0};
  bool has_any = false;
  needed[root->id] = true;
  for (uint32_t id = root->id + 1; id-- > 0;) {
    const RuleNode *node = builder->rule->nodes.items[id];
    if (!needed[id] || node->is_constant)
      continue;
    if (node->kind == NODE_INPUT) {
      if (value_type(builder->function, builder->values[id].items[0])->kind == TYPE_VECTOR)
        return false;
      has_any = true;
    }
    LIST_EACH (argument, node->args)
      needed[(*argument)->id] = true;
  }
  return has_any;
}

static NodeValues build_arguments(Builder *builder, const RuleNode *node, bool shaped) {
  NodeValues arguments = {0};
  for (uint32_t i = 0; i < node->args.count; i++) {
    const RuleNode *argument = node->args.items[i];
    bool follows = !node->op || operand_follows_shape(node->op, i);
    if (shaped && node->op && rule_signature(node->op)[i] == 'C')
      follows = !has_scalar_inputs(builder, argument);
    NodeValues built = build_node(builder, argument, shaped && follows);
    if (!built.count)
      return no_values;
    arguments.items[arguments.count++] = built.items[0];
  }
  return arguments;
}

static NodeValues build_operation(Builder *builder, const RuleNode *node, bool shaped) {
  NodeValues operands = build_arguments(builder, node, shaped);
  if (!operands.count)
    return no_values;
  Instr *instr = add_instr(builder, node->op, operands.items, operands.count);
  instr->type = node->element;
  instr->flags = node->flags;
  instr->predicate = node->predicate;
  NodeValues results = {node->is_struct ? 1 : node->type_count};
  for (uint32_t i = 0; i < results.count; i++) {
    const Type *type = node->is_struct ? type_of_struct(builder, node, node->op, shaped)
                                       : type_of_part(builder, node, i, shaped);
    results.items[i] = instr_add_result(builder->function, instr, type, NULL);
  }
  return results;
}

static NodeValues build_member(Builder *builder, const RuleNode *node, bool shaped) {
  const RuleNode *whole = node->args.items[0];
  NodeValues values = build_node(builder, whole, shaped);
  if (!values.count)
    return no_values;
  if (!whole->is_struct)
    return one_value(values.items[node->position]);
  const OpInfo *extract = sibling_operation(whole->op, FORM_EXTRACT_MEMBER);
  if (!extract)
    return no_values;
  const Type *type = type_member(value_type(builder->function, values.items[0]), node->position);
  return one_value(add_member_access(builder, extract, values.items, node->position, type));
}

static NodeValues build_struct(Builder *builder, const RuleNode *node, bool shaped) {
  NodeValues members = build_arguments(builder, node, shaped);
  if (!members.count || !node->is_struct)
    return members;
  Function *function = builder->function;
  const OpInfo *root = rule_root_operation(builder->rule);
  const Type *type = type_of_struct(builder, node, root, shaped);
  const OpInfo *construct = sibling_operation(root, FORM_CONSTRUCT);
  if (construct) {
    Instr *instr = add_instr(builder, construct, members.items, members.count);
    return one_value(instr_add_result(function, instr, type, NULL));
  }
  const OpInfo *insert = sibling_operation(root, FORM_INSERT_MEMBER);
  if (!insert)
    return no_values;
  ValueId whole = function_add_constant(function, constant_poison(function_arena(function), type));
  for (uint32_t i = 0; i < members.count; i++)
    whole = add_member_access(builder, insert, (ValueId[]){whole, members.items[i]}, i, type);
  return one_value(whole);
}

static ValueId build_constant(Builder *builder, const RuleNode *node, bool shaped) {
  const Type *type = type_of_part(builder, node, 0, shaped);
  Arena *arena = function_arena(builder->function);
  if (node->kind == NODE_POISON)
    return function_add_constant(builder->function, constant_poison(arena, type));
  if (node->kind == NODE_UNDEF)
    return function_add_constant(builder->function, constant_undef(arena, type));
  return builder->constant(builder->context, node, type);
}

static NodeValues build_node(Builder *builder, const RuleNode *node, bool shaped) {
  NodeValues *values = &builder->values[node->id];
  // One constant may be wanted both as a scalar and as a vector.
  if (node->is_constant && !(values->count && value_type(builder->function, values->items[0]) ==
                                                  type_of_part(builder, node, 0, shaped)))
    *values = one_value(build_constant(builder, node, shaped));
  else if (!values->count)
    *values = (node->kind == NODE_OPERATION ? build_operation
               : node->kind == NODE_MEMBER  ? build_member
                                            : build_struct)(builder, node, shaped);
  return *values;
}

NodeValues build_side(Builder *builder, const RuleNode *root) {
  return build_node(builder, root, builder->shape->kind == TYPE_VECTOR);
}

// By node: whether some operation takes it only as a scalar.
static bool *find_scalars(Arena *arena, const Rule *rule) {
  bool *scalars = ARENA_ARRAY(arena, bool, rule->nodes.count);
  for (uint32_t id = rule->nodes.count; id-- > 0;) {
    const RuleNode *node = rule->nodes.items[id];
    for (uint32_t i = 0; !node->is_constant && i < node->args.count; i++)
      scalars[node->args.items[i]->id] |=
          scalars[id] || (node->op && !operand_follows_shape(node->op, i));
  }
  return scalars;
}

void builder_begin_function(Builder *builder, Module *module, const char *name) {
  const Rule *rule = builder->rule;
  const bool *scalars = find_scalars(module->arena, rule);
  builder->function =
      module_add_function(module, name, dialect_named(rule->is_llvm ? "llvm" : "func"));
  builder->values = ARENA_ARRAY(module->arena, NodeValues, rule->nodes.count);
  LIST_EACH (slot, rule->inputs) {
    const RuleNode *input = *slot;
    const Type *lane = builder->typing[input->types[0]];
    const Type *type = scalars[input->id] ? lane : type_like(builder->shape, lane);
    builder->values[input->id] =
        (NodeValues){1, {function_add_parameter(builder->function, 0, type, input->name)}};
  }
}

void builder_end_function(Builder *builder, NodeValues results) {
  Function *function = builder->function;
  Cursor cursor = cursor_at_end(function, 0);
  LIST_EACH (instr, builder->instrs)
    cursor_insert(&cursor, *instr);
  builder->instrs.count = 0;
  cursor_emit(&cursor, builder->rule->is_llvm ? "llvm.return" : "func.return", NULL, results.items,
              results.count);
  for (uint32_t i = 0; i < results.count; i++)
    LIST_PUSH(function_arena(function), function->results, value_type(function, results.items[i]));
}
