// Expressions are built from the root down: asked for a type, the builder picks an operation that
// gives it, and asks for that operation's operands. So every instruction is used, and the depth
// and the budget end the recursion.
#include "fuzz/generate/parts.h"
#include "oracle/ir/verify.h"

enum { FAVOURITE_ATTEMPTS = 4, OTHER_ATTEMPTS = 6, MOST_PARAMETERS = 5 };

static void show(Builder *builder, const ValueIds *values) {
  LIST_EACH (value, *values)
    LIST_PUSH(builder_arena(builder), builder->visible, *value);
}

static void show_block(Builder *builder, const Block *block, uint32_t end) {
  show(builder, &block->parameters);
  for (uint32_t i = 0; i < end; i++)
    show(builder, &block->instrs.items[i]->results);
}

Builder builder_at(Cursor at, const Vocabulary *vocabulary, Decisions *decisions) {
  static const uint32_t budgets[] = {1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 9, 14};
  Builder builder = {vocabulary, decisions, at};
  const Function *function = at.function;
  const bool *dominators = function_dominators(function_arena(function), function)[at.block];
  for (BlockId block = 0; block < function->blocks.count; block++)
    if (block != at.block && (dominators ? dominators[block] : block == 0))
      show_block(&builder, &function->blocks.items[block],
                 function->blocks.items[block].instrs.count);
  show_block(&builder, &function->blocks.items[at.block], at.position);
  decide_style(&builder);
  builder.budget = DECIDE_PICK(decisions, budgets);
  return builder;
}

bool builder_insert(Builder *builder, Instr *instr) {
  if (instr_verify(builder_function(builder), instr))
    return false;
  cursor_insert(&builder->at, instr);
  show(builder, &instr->results);
  return true;
}

ValueId pick_visible(const Builder *builder, const Type *type) {
  const Function *function = builder_function(builder);
  uint32_t count = 0;
  LIST_EACH (value, builder->visible)
    count += value_type(function, *value) == type;
  uint32_t chosen = count ? builder_below(builder, count) : 0;
  LIST_EACH (value, builder->visible)
    if (value_type(function, *value) == type && chosen-- == 0)
      return *value;
  return NO_VALUE;
}

ValueId build_variable(Builder *builder, const Type *type) {
  Function *function = builder_function(builder);
  if (function_parameters(function)->count >= MOST_PARAMETERS ||
      builder_chance(builder, builder->style.reuse)) {
    ValueId visible = pick_visible(builder, type);
    if (visible != NO_VALUE)
      return visible;
  }
  ValueId parameter = function_add_parameter(function, 0, type, NULL);
  // At the front, it stays visible when the values of a branch are dropped from the back.
  LIST_INSERT(builder_arena(builder), builder->visible, 0, parameter);
  if (builder_chance(builder, builder->style.attributes))
    decide_attributes(builder, type,
                      attributes_edit_parameter(builder_arena(builder), &function->attributes,
                                                function_parameters(function)->count - 1));
  return parameter;
}

Instr *build_copy(Builder *builder, const Instr *original, const ValueId *operands) {
  Function *function = builder_function(builder);
  Instr *copy = instr_new(function, original->op, operands, original->operands.count);
  copy->flags = original->flags;
  copy->predicate = original->predicate;
  copy->type = original->type;
  copy->align = original->align;
  copy->immediates = original->immediates;
  LIST_UNSHARE(builder_arena(builder), copy->immediates);
  return copy;
}

// A copy of a visible instruction that differs from it in one small way.
static ValueId build_twin(Builder *builder, const Type *type) {
  Function *function = builder_function(builder);
  ValueId model = pick_visible(builder, type);
  const Instr *original = model == NO_VALUE ? NULL : value_of(function, model)->instr;
  if (!original || original->results.count != 1 || original->symbol || original->regions.count)
    return NO_VALUE;
  Instr *twin = build_copy(builder, original, original->operands.items);
  instr_add_result(function, twin, type, NULL);
  vary_instr(builder, twin);
  return builder_insert(builder, twin) ? instr_result(twin) : NO_VALUE;
}

static bool compares(const Word *word) {
  return word->weight && word->op->signature && strstr(word->op->signature, ">B");
}

static const Word *pick_comparison(const Builder *builder) {
  uint32_t lane_class = builder->style.lanes[0]->kind == TYPE_FLOAT ? TYPES_FLOAT : TYPES_STANDARD;
  const Word *picked = NULL;
  uint32_t weight = 0;
  LIST_EACH (word, builder->vocabulary->words) {
    if (!compares(word) || !(word->op->types & lane_class))
      continue;
    weight += word->weight;
    if (builder_below(builder, weight) < word->weight)
      picked = word;
  }
  return picked;
}

static const Word *pick_word(const Builder *builder, const Word *user, const Type *type,
                             uint32_t attempt) {
  const Style *style = &builder->style;
  if (attempt == 0 && user && builder_chance(builder, style->chains))
    return user;
  if (attempt == 0 && type_scalar(type) == type_int(1) && style->lanes[0] != type_int(1) &&
      builder_chance(builder, user ? 75 : 40))
    return pick_comparison(builder);
  if (attempt < FAVOURITE_ATTEMPTS && style->favourites.count && builder_chance(builder, 92))
    return &DECIDE_ITEM(builder->decisions, style->favourites);
  return decide_word_by_weight(builder);
}

static ValueId build_expression(Builder *builder, const Word *user, const Type *type,
                                uint32_t depth) {
  ValueId value = NO_VALUE;
  if (depth && builder->budget && builder_chance(builder, builder->style.twins))
    value = build_twin(builder, type);
  builder->budget -= value != NO_VALUE;
  for (uint32_t attempt = 0; value == NO_VALUE && depth && builder->budget &&
                             attempt < FAVOURITE_ATTEMPTS + OTHER_ATTEMPTS;
       attempt++) {
    const Word *word = pick_word(builder, user, type, attempt);
    value = word ? build_operation(builder, word, type, depth) : NO_VALUE;
  }
  return value;
}

// Constants mostly come after the first operand, where canonical forms have them.
static ValueId build_leaf(Builder *builder, uint32_t index, const Type *type, Domain domain) {
  uint32_t constants = builder->style.constants;
  if (index == 0 && constants < 100)
    constants /= 6;
  return builder_chance(builder, constants) ? build_constant_in(builder, type, domain)
                                            : build_variable(builder, type);
}

ValueId build_operand(Builder *builder, const Word *user, uint32_t index, const Type *type,
                      Domain domain, uint32_t depth) {
  uint32_t percent = index == 0 ? 80 : 65 - builder->style.constants / 2;
  ValueId value = builder_chance(builder, percent)
                      ? build_expression(builder, user, type, depth ? depth - 1 : 0)
                      : NO_VALUE;
  return value != NO_VALUE ? value : build_leaf(builder, index, type, domain);
}

ValueId build_value(Builder *builder, const Type *type, uint32_t depth) {
  ValueId value = build_expression(builder, NULL, type, depth);
  return value != NO_VALUE ? value : build_leaf(builder, 1, type, (Domain){0});
}
