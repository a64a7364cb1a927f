// Type inference, by unification over the signatures of the operations. A rule has one width
// unless a cast or an annotation says otherwise.
#include "rewrites/rules/parser.h"

#include "oracle/support/limits.h"
#include "rewrites/rules/functions.h"

#include <ctype.h>
#include <stdlib.h>

enum {
  INTEGERS = TYPES_INT | TYPES_INDEX,
  NUMBERS = INTEGERS | TYPES_FLOAT,
  LANES = NUMBERS | TYPES_POINTER
};

typedef struct {
  TypeVariable variable;
  uint32_t parent;
  uint32_t number; // one more than its index in Rule.types, once it has one
  bool takes_floats;
} Slot;

typedef struct {
  WidthRelation relation;
  const RuleNode *node;
} Link;

typedef struct {
  Parser *parser;
  Arena *arena;
  const RuleNode *node; // to blame
  LIST(Slot) slots;
  LIST(Link) relations;
  LIST(Link) preferences; // types that are the same unless something says otherwise
} Inference;

static uint32_t root_of(const Inference *inference, uint32_t slot) {
  while (inference->slots.items[slot].parent != slot)
    slot = inference->slots.items[slot].parent;
  return slot;
}

static TypeVariable *variable_of(const Inference *inference, uint32_t slot) {
  return &inference->slots.items[root_of(inference, slot)].variable;
}

static uint32_t new_slot(Inference *inference, TypeVariable variable) {
  variable.classes &= LANES;
  if (variable.classes == TYPES_BOOL)
    variable.fixed = type_int(1);
  LIST_PUSH(inference->arena, inference->slots, (Slot){variable, inference->slots.count});
  return inference->slots.count - 1;
}

static uint32_t free_slot(Inference *inference, uint32_t classes) {
  return new_slot(inference, (TypeVariable){.classes = classes});
}

static uint32_t fixed_slot(Inference *inference, const Type *type) {
  return new_slot(inference, (TypeVariable){.fixed = type, .classes = LANES});
}

static const char *describe(Arena *arena, const TypeVariable *variable) {
  const Type *type = variable->fixed;
  if (type && type->kind == TYPE_POINTER)
    return "ptr";
  if (type && type->kind == TYPE_INT)
    return arena_format(arena, "i%u", type->width);
  if (type ? type->kind == TYPE_INDEX : variable->classes == TYPES_INDEX)
    return "index";
  if (type)
    return arena_format(arena, "%sf%u", type->format == FLOAT_BFLOAT ? "b" : "", type->width);
  if (variable->classes == TYPES_FLOAT)
    return "a float";
  return variable->classes & TYPES_ODD ? "an integer" : "an integer of 8, 16, 32 or 64 bits";
}

static void unify(Inference *inference, uint32_t a, uint32_t b) {
  TypeVariable *kept = variable_of(inference, a);
  const TypeVariable *other = variable_of(inference, b);
  TypeVariable both = {kept->name ? kept->name : other->name,
                       kept->fixed ? kept->fixed : other->fixed, kept->classes & other->classes};
  if (!both.classes || (other->fixed && other->fixed != both.fixed) ||
      (both.fixed && !type_in_class(both.fixed, both.classes | TYPES_SCALAR)))
    FAIL_AT(inference->parser, inference->node, "the types do not agree: one is %s, the other %s",
            describe(inference->arena, kept), describe(inference->arena, other));
  *kept = both;
  inference->slots.items[root_of(inference, b)].parent = root_of(inference, a);
}

static uint32_t single_type(Inference *inference, const RuleNode *node) {
  if (node->type_count != 1)
    FAIL_AT(inference->parser, node, "this has %u results or members: pick one, as in t[0]",
            node->type_count);
  return node->types[0];
}

static uint32_t slot_of_letter(Inference *inference, char letter, uint32_t t, uint32_t u) {
  switch (letter) {
  case 'T':
  case 'A':
    return t;
  case 'U':
    return u;
  case 'N':
    return free_slot(inference, TYPES_INT);
  case 'i':
  case 'K':
    return fixed_slot(inference, type_int(32));
  case 'I':
    return fixed_slot(inference, type_index());
  default:
    return fixed_slot(inference, type_int(1));
  }
}

static void type_operation(Inference *inference, RuleNode *node) {
  const OpInfo *op = node->op;
  uint32_t t =
      node->element ? fixed_slot(inference, type_pointer(0)) : free_slot(inference, op->types);
  uint32_t u = free_slot(inference, node->element ? TYPES_INT : op->other);
  bool related = op->relation != RELATION_SAME_SHAPE && op->relation != RELATION_NONE;
  if (related) {
    TypeRelation relation = op->relation == RELATION_SAME_SIZE ? RELATION_SAME_WIDTH : op->relation;
    LIST_PUSH(inference->arena, inference->relations, (Link){{t, u, relation}, node});
  }
  const char *letter = rule_signature(op);
  LIST_EACH (operand, node->args) {
    uint32_t slot = slot_of_letter(inference, *letter, t, u);
    unify(inference, slot, single_type(inference, *operand));
    if (*letter == 'N' || (*letter == 'U' && !related && !node->element))
      LIST_PUSH(inference->arena, inference->preferences, (Link){{t, slot}, node});
    letter++;
  }
  for (letter++; *letter; letter++)
    if (*letter == '{' || *letter == '}')
      node->is_struct = true;
    else
      node->types[node->type_count++] = slot_of_letter(inference, *letter, t, u);
}

static uint32_t classes_taken(const RuleFunction *function) {
  if (function->kind == FUNCTION_SELECT || function->kind == FUNCTION_SAME_TYPE)
    return NUMBERS;
  return !function->float_meaning ? INTEGERS : function->meaning ? NUMBERS : TYPES_FLOAT;
}

static uint32_t type_of_function(Inference *inference, const RuleNode *node) {
  FunctionKind kind = node->function->kind;
  uint32_t common = free_slot(inference, classes_taken(node->function));
  uint32_t result = node_is_truth(node) ? free_slot(inference, INTEGERS) : common;
  if (kind == FUNCTION_ONE_USE || kind == FUNCTION_NO_UNDEF)
    return result;
  for (uint32_t i = 0; i < node->args.count; i++) {
    bool is_apart = kind == FUNCTION_NOT || kind == FUNCTION_AND || kind == FUNCTION_OR ||
                    kind == FUNCTION_RESIZE || (kind == FUNCTION_SELECT && i == 0);
    unify(inference, is_apart ? free_slot(inference, INTEGERS) : common,
          single_type(inference, node->args.items[i]));
  }
  return result;
}

static uint32_t type_of_value(Inference *inference, const RuleNode *node) {
  const RuleNode *first = node->args.count ? node->args.items[0] : NULL;
  switch (node->kind) {
  case NODE_FUNCTION:
    return type_of_function(inference, node);
  case NODE_MEMBER:
    if (!first || first->kind != NODE_OPERATION || first->type_count < 2)
      FAIL_AT(inference->parser, node, "only an operation with several results has members");
    if (node->position >= first->type_count)
      FAIL_AT(inference->parser, node, "%s has only %u results", first->op->name,
              first->type_count);
    return first->types[node->position];
  case NODE_WIDTH:
    if (first)
      unify(inference, free_slot(inference, NUMBERS), single_type(inference, first));
    return free_slot(inference, INTEGERS);
  case NODE_LITERAL:
    return free_slot(inference, strchr(node->name, '.') ? TYPES_FLOAT : NUMBERS);
  default:
    return free_slot(inference, node->kind == NODE_CONSTANT ? NUMBERS : LANES);
  }
}

static void type_struct_members(Inference *inference, RuleNode *node) {
  if (node->args.count < 2 || node->args.count > SIGNATURE_MOST_TYPES)
    FAIL_AT(inference->parser, node, "no operation has this many results or members");
  LIST_EACH (member, node->args)
    node->types[node->type_count++] = single_type(inference, *member);
}

const Type *rule_type_named(const char *name) {
  static const char *const floats[FLOAT_FORMAT_COUNT] = {"f16", "bf16", "f32", "f64"};
  for (int format = 0; format < FLOAT_FORMAT_COUNT; format++)
    if (strcmp(name, floats[format]) == 0)
      return type_float((FloatFormat)format);
  if (strcmp(name, "index") == 0)
    return type_index();
  char *end = NULL;
  unsigned long width = *name == 'i' ? strtoul(name + 1, &end, 10) : 0;
  return width && width <= LIMIT_INTEGER_WIDTH && !*end ? type_int((uint32_t)width) : NULL;
}

static void apply_annotation(Inference *inference, const RuleNode *node) {
  uint32_t slot = single_type(inference, node);
  const char *name = node->annotation;
  const Type *type = strcmp(name, "ptr") == 0 ? type_pointer(0) : rule_type_named(name);
  if (!type && !isupper((unsigned char)*name))
    FAIL_AT(
        inference->parser, node,
        "unknown type '%s': use i1 to i%d, index, f16, bf16, f32, f64, ptr, or a name such as T",
        name, LIMIT_INTEGER_WIDTH);
  unify(inference, slot, new_slot(inference, (TypeVariable){type ? NULL : name, type, LANES}));
  for (uint32_t id = 0; id < node->id; id++) {
    const RuleNode *earlier = inference->parser->rule->nodes.items[id];
    if (earlier->annotation && strcmp(earlier->annotation, name) == 0)
      unify(inference, earlier->types[0], slot);
  }
}

static void type_node(Inference *inference, RuleNode *node) {
  inference->node = node;
  if (node->kind == NODE_OPERATION) {
    type_operation(inference, node);
  } else if (node->kind == NODE_STRUCT) {
    type_struct_members(inference, node);
  } else {
    node->types[0] = type_of_value(inference, node);
    node->type_count = 1;
  }
  if (node->annotation)
    apply_annotation(inference, node);
}

static void equate_sides(Inference *inference, const Rule *rule) {
  const RuleNode *source = rule->source;
  RuleNode *target = rule->target;
  inference->node = target;
  if (target->kind == NODE_STRUCT)
    target->is_struct = source->is_struct;
  if (target->type_count != source->type_count)
    FAIL_AT(inference->parser, target, "the source has %u result%s, but the target has %u",
            source->type_count, source->type_count == 1 ? "" : "s", target->type_count);
  if (target->is_struct != source->is_struct)
    FAIL_AT(inference->parser, target,
            "only one side is a struct: list the members, as t[0], t[1]");
  for (uint32_t i = 0; i < source->type_count; i++)
    unify(inference, source->types[i], target->types[i]);
  if (rule->condition) {
    inference->node = rule->condition;
    unify(inference, free_slot(inference, INTEGERS), rule->condition->types[0]);
  }
}

static void apply_preferences(Inference *inference) {
  LIST_EACH (preference, inference->preferences) {
    uint32_t u = root_of(inference, preference->relation.u);
    bool is_own = variable_of(inference, u)->name || variable_of(inference, u)->fixed;
    LIST_EACH (link, inference->relations)
      is_own |=
          root_of(inference, link->relation.t) == u || root_of(inference, link->relation.u) == u;
    is_own |= !(variable_of(inference, u)->classes &
                variable_of(inference, preference->relation.t)->classes);
    inference->node = preference->node;
    if (!is_own && !inference->parser->is_pattern)
      unify(inference, preference->relation.t, u);
  }
}

static bool has_type(const Inference *inference, const RuleNode *node, uint32_t slot) {
  for (uint32_t i = 0; i < node->type_count; i++)
    if (root_of(inference, node->types[i]) == root_of(inference, slot))
      return true;
  return false;
}

// The first type in the source that is free: "the rule's width".
static uint32_t main_type(const Inference *inference, const Rule *rule) {
  LIST_EACH (node, rule->nodes)
    if ((*node)->in_source && !variable_of(inference, (*node)->types[0])->fixed)
      return (*node)->types[0];
  RuleNode *const *first = rule->nodes.items;
  while (first != &LIST_LAST(rule->nodes) && !(*first)->in_source)
    first++;
  return (*first)->types[0];
}

// A cast in the condition, which nothing else types, is the one that is written alike elsewhere.
static void join_like_casts(Inference *inference, const Rule *rule) {
  LIST_EACH (cast, rule->nodes) {
    if (!node_is_function(*cast, FUNCTION_RESIZE))
      continue;
    bool is_typed = variable_of(inference, (*cast)->types[0])->fixed != NULL;
    const RuleNode *twin = NULL;
    LIST_EACH (node, rule->nodes) {
      is_typed |= (*node)->in_source && has_type(inference, *node, (*cast)->types[0]);
      if (!twin && *node != *cast && rule_nodes_alike(*node, *cast))
        twin = *node;
    }
    inference->node = *cast;
    if (twin && !is_typed)
      unify(inference, twin->types[0], (*cast)->types[0]);
  }
}

// Settles a type that matching the source would leave open.
static void settle(Inference *inference, const Rule *rule, uint32_t slot) {
  bool only_truths = true, measures = false;
  const RuleNode *cast = NULL;
  LIST_EACH (node, rule->nodes) {
    if (!has_type(inference, *node, slot))
      continue;
    if ((*node)->in_source)
      return;
    only_truths &= node_is_truth(*node);
    measures |= (*node)->kind == NODE_WIDTH && (*node)->args.count;
    if (!cast && ((*node)->kind == NODE_OPERATION || node_is_function(*node, FUNCTION_RESIZE)))
      cast = *node;
  }
  if (cast)
    FAIL_AT(inference->parser, cast,
            "nothing tells this value's type: add one, such as ': i8', or ': T' here and in the "
            "source");
  unify(inference, slot,
        only_truths ? fixed_slot(inference, type_int(1))
        : measures  ? fixed_slot(inference, type_int(32))
                    : main_type(inference, rule));
}

// A pattern that only moves values of a type about matches floats too.
static bool takes_floats(const Inference *inference, uint32_t slot) {
  bool takes = inference->parser->is_pattern;
  LIST_EACH (node, inference->parser->rule->nodes)
    takes = takes && !((*node)->is_constant && has_type(inference, *node, slot));
  return takes;
}

// Numbers the types that are left, in order of first mention.
static uint32_t export_type(Inference *inference, uint32_t slot) {
  Rule *rule = inference->parser->rule;
  uint32_t *number = &inference->slots.items[root_of(inference, slot)].number;
  if (!*number) {
    TypeVariable variable = *variable_of(inference, slot);
    rule->has_pointers |= variable.fixed == type_pointer(0);
    variable.classes &= variable.fixed ? LANES : NUMBERS;
    // What is proved of integers says nothing of floats, which a rule must ask for.
    if (!variable.fixed && variable.classes & INTEGERS &&
        !inference->slots.items[root_of(inference, slot)].takes_floats)
      variable.classes &= INTEGERS;
    if (!variable.name)
      variable.name = variable.fixed ? describe(inference->arena, &variable)
                                     : arena_format(inference->arena, "T%u", rule->types.count);
    LIST_PUSH(inference->arena, rule->types, variable);
    *number = rule->types.count;
  }
  return *number - 1;
}

static void export_types(Inference *inference, Rule *rule) {
  for (uint32_t slot = 0; slot < inference->slots.count; slot++)
    inference->slots.items[slot].takes_floats = takes_floats(inference, slot);
  LIST_EACH (node, rule->nodes)
    for (uint32_t i = 0; i < (*node)->type_count; i++)
      (*node)->types[i] = export_type(inference, (*node)->types[i]);
  LIST_EACH (link, inference->relations) {
    WidthRelation relation = {export_type(inference, link->relation.t),
                              export_type(inference, link->relation.u), link->relation.relation};
    const Type *t = rule->types.items[relation.t].fixed;
    const Type *u = rule->types.items[relation.u].fixed;
    if (relation.t == relation.u ? !widths_related(relation.relation, 1, 1)
                                 : t && u && !widths_related(relation.relation, t->width, u->width))
      FAIL_AT(inference->parser, link->node, "%s cannot convert between the types that it has here",
              link->node->op->name);
    LIST_PUSH(inference->arena, rule->relations, relation);
  }
}

void infer_types(Parser *parser) {
  Rule *rule = parser->rule;
  Inference inference = {parser, parser->arena};
  LIST_EACH (node, rule->nodes)
    type_node(&inference, *node);
  equate_sides(&inference, rule);
  apply_preferences(&inference);
  join_like_casts(&inference, rule);
  LIST_EACH (node, rule->nodes)
    for (uint32_t i = 0; i < (*node)->type_count; i++) {
      inference.node = *node;
      if (!variable_of(&inference, (*node)->types[i])->fixed)
        settle(&inference, rule, (*node)->types[i]);
    }
  export_types(&inference, rule);
}
