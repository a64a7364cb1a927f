// Expressions are built from the root down: asked for a type, the builder picks an operation that
// gives it, and asks for that operation's operands. So every instruction is used, and the depth
// and the budget end the recursion.
#include "fuzz/generate/parts.h"
#include "oracle/dialects/common/integer.h"
#include "oracle/ir/signature.h"
#include "oracle/ir/verify.h"

enum { FAVOURITE_ATTEMPTS = 4, OTHER_ATTEMPTS = 6, MOST_PARAMETERS = 4, ECHO_CHOICES = 3 };

static void show(Builder *builder, const ValueIds *values) {
  LIST_EACH (value, *values)
    LIST_PUSH(builder_arena(builder), builder->visible, *value);
}

static void show_block(Builder *builder, const Block *block, uint32_t end) {
  show(builder, &block->parameters);
  for (uint32_t i = 0; i < end; i++)
    show(builder, &block->instrs.items[i]->results);
}

// How many instructions of a dominating block come before the cursor: all, or those before the one
// in whose region it is.
static uint32_t dominating_count(const Block *block, const bool *dominators) {
  for (uint32_t i = 0; dominators && i < block->instrs.count; i++)
    LIST_EACH (region, block->instrs.items[i]->regions)
      if (dominators[*region])
        return i;
  return block->instrs.count;
}

Builder builder_at(Cursor at, const Vocabulary *vocabulary, Decisions *decisions) {
  static const uint32_t budgets[] = {1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7, 9};
  Builder builder = {vocabulary, decisions, at};
  const Function *function = at.function;
  const Block *blocks = function->blocks.items;
  const bool *dominators = function_dominators(function_arena(function), function)[at.block];
  for (BlockId block = 0; block < function->blocks.count; block++)
    if (block != at.block && (dominators ? dominators[block] : block == 0))
      show_block(&builder, &blocks[block], dominating_count(&blocks[block], dominators));
  show_block(&builder, &blocks[at.block], at.position);
  decide_style(&builder);
  builder.style.branches = !block_starts_region(function, at.block);
  // Constants fold one operation at a time.
  builder.budget = builder.style.constants == 100 ? decide_between(decisions, 1, 2)
                   : builder.style.ladder         ? decide_between(decisions, 2, 3)
                                                  : DECIDE_PICK(decisions, budgets);
  return builder;
}

bool builder_insert(Builder *builder, Instr *instr) {
  if (instr_verify(builder_function(builder), instr) ||
      vocabulary_refuses(builder->vocabulary, builder_function(builder), instr))
    return false;
  cursor_insert(&builder->at, instr);
  show(builder, &instr->results);
  return true;
}

ValueId builder_finish(Builder *builder, Instr *instr, const Type *result) {
  instr_add_result(builder_function(builder), instr, result, NULL);
  return builder_insert(builder, instr) ? instr_result(instr) : NO_VALUE;
}

uint32_t builder_scope(const Builder *builder) {
  return builder->visible.count - function_parameters(builder_function(builder))->count;
}

void builder_leave_scope(Builder *builder, uint32_t scope) {
  builder->visible.count = scope + function_parameters(builder_function(builder))->count;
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
  ValueId subject = builder->style.subject;
  if (subject && value_type(function, subject - 1) == type &&
      builder_decides(builder, CHANCE_SUBJECT_AGAIN))
    return subject - 1;
  uint32_t alike = 0;
  LIST_EACH (parameter, *function_parameters(function))
    alike += value_type(function, *parameter) == type;
  if (function_parameters(function)->count >= MOST_PARAMETERS ||
      (alike && alike == builder->style.variables) ||
      builder_chance(builder, builder->style.reuse)) {
    ValueId visible = pick_visible(builder, type);
    if (visible != NO_VALUE)
      return visible;
  }
  ValueId parameter = function_add_parameter(function, 0, type, NULL);
  // At the front, it stays visible when the values of a branch are dropped from the back.
  LIST_INSERT(builder_arena(builder), builder->visible, 0, parameter);
  if (decide_to_promise(builder, type))
    decide_attributes(builder, type,
                      attributes_edit_parameter(builder_arena(builder), &function->attributes,
                                                function_parameters(function)->count - 1));
  return parameter;
}

ValueId build_other_variable(Builder *builder, const Type *type) {
  Style style = builder->style;
  builder->style.reuse = builder->style.variables = builder->style.subject = 0;
  ValueId variable = build_variable(builder, type);
  builder->style = style;
  return variable;
}

ValueId build_varying(Builder *builder, ValueId value) {
  const Value *built = value_of(builder_function(builder), value);
  return built->constant && builder->style.constants < 100 &&
                 builder_decides(builder, CHANCE_VARIABLE_FOR_CONSTANT)
             ? build_variable(builder, built->type)
             : value;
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

static bool has_twins(const Instr *instr) {
  return instr && instr->results.count == 1 && !instr->symbol && !instr->regions.count;
}

static bool is_visible(const Builder *builder, ValueId value) {
  LIST_EACH (visible, builder->visible)
    if (*visible == value)
      return true;
  return value_of(builder_function(builder), value)->constant;
}

// One of the operands that an instruction gives, or NULL.
static ValueId *pick_computed(const Builder *builder, Instr *instr) {
  ValueId *picked = NULL;
  uint32_t found = 0;
  LIST_EACH (operand, instr->operands)
    if (value_of(builder_function(builder), *operand)->instr &&
        builder_below(builder, ++found) == 0)
      picked = operand;
  return picked;
}

ValueId build_twin_of(Builder *builder, ValueId model) {
  Function *function = builder_function(builder);
  const Instr *original = value_of(function, model)->instr;
  if (!has_twins(original))
    return NO_VALUE;
  LIST_EACH (operand, original->operands)
    if (!is_visible(builder, *operand))
      return NO_VALUE;
  Instr *twin = build_copy(builder, original, original->operands.items);
  instr_add_result(function, twin, result_type(function, original, 0), NULL);
  ValueId *operand = pick_computed(builder, twin);
  ValueId inner = operand && builder_decides(builder, CHANCE_TWIN_OF_OPERAND)
                      ? build_twin_of(builder, *operand)
                      : NO_VALUE;
  if (inner != NO_VALUE)
    *operand = inner;
  else
    vary_instr(builder, twin);
  if (builder_decides(builder, CHANCE_TWIN_VARIED_TWICE))
    vary_instr(builder, twin);
  // A fold that merges two operations must keep only the flags that both have.
  if (builder_decides(builder, CHANCE_TWIN_WITH_OTHER_FLAGS))
    vary_flags(builder, twin);
  return builder_insert(builder, twin) ? instr_result(twin) : NO_VALUE;
}

// The latest value is the likeliest model: it is often the other operand of the same user.
static ValueId build_twin(Builder *builder, const Type *type) {
  const Function *function = builder_function(builder);
  for (uint32_t i = builder->visible.count; i-- > 0;) {
    const Value *model = value_of(function, builder->visible.items[i]);
    if (model->type == type && has_twins(model->instr) &&
        builder_decides(builder, CHANCE_TWIN_OF_LATEST))
      return build_twin_of(builder, builder->visible.items[i]);
  }
  return NO_VALUE;
}

// An operand, perhaps a constant, of one of the latest instructions. Or NO_VALUE.
static ValueId pick_echo(const Builder *builder, const Type *type) {
  const Function *function = builder_function(builder);
  ValueId picked = NO_VALUE;
  uint32_t found = 0;
  for (uint32_t i = builder->visible.count; i-- > 0 && found < ECHO_CHOICES;) {
    const Instr *instr = value_of(function, builder->visible.items[i])->instr;
    for (uint32_t j = 0; instr && j < instr->operands.count; j++)
      if (operand_type(function, instr, j) == type && builder_below(builder, ++found) == 0)
        picked = instr->operands.items[j];
  }
  return picked;
}

bool op_compares(const Builder *builder, const OpInfo *op) {
  uint32_t lane_class =
      builder->style.lanes[0]->kind == TYPE_FLOAT ? TYPES_FLOAT : TYPES_STANDARD | TYPES_INDEX;
  return op->types & lane_class && op->signature && strstr(op->signature, ">B");
}

bool op_chooses(const Builder *builder, const OpInfo *op) {
  (void)builder;
  return op->form == FORM_CONDITIONAL || (op->signature && *op->signature == 'C');
}

static bool joins_conditions(const Builder *builder, const OpInfo *op) {
  if (op->lane == integer_binary)
    return op->types & TYPES_BOOL &&
           (op->variant == TERM_AND || op->variant == TERM_OR || op->variant == TERM_XOR);
  return op_chooses(builder, op);
}

static bool op_converts(const Builder *builder, const OpInfo *op) {
  return op->signature && strcmp(op->signature, "T>U") == 0 &&
         type_in_class(value_type(builder_function(builder), builder->style.subject - 1),
                       op->types) &&
         type_in_class(builder->style.shape, op->other);
}

static bool derives_pointers(const Builder *builder, const OpInfo *op) {
  (void)builder;
  return op_build(op) == build_element_pointer || op_build(op) == build_load;
}

// Folds of choices mostly turn on arms that are constants, or are made of what was compared.
void decide_choice_style(Builder *builder) {
  if (builder_decides(builder, CHANCE_ARMS_ECHO)) {
    builder->style.echoes = MAX(builder->style.echoes, 55);
    builder->style.ladder = false;
  } else if (builder_decides(builder, CHANCE_ARMS_CONSTANT)) {
    builder->style.ladder = true;
    builder->style.constants = MAX(builder->style.constants, 95);
    builder->style.echoes = 0;
  }
}

static const Word *pick_word(const Builder *builder, const Word *user, const Type *type,
                             uint32_t attempt) {
  const Style *style = &builder->style;
  bool is_condition = type_scalar(type) == type_int(1) && style->lanes[0] != type_int(1);
  if (attempt == 0 && is_condition && builder->budget > 2 &&
      builder_chance(builder, user ? 10 : 45))
    return decide_word_that(builder, joins_conditions);
  if (attempt == 0 && is_condition && builder_decides(builder, CHANCE_CONDITION_COMPARES))
    return decide_word_that(builder, op_compares);
  if (attempt == 0 && style->subject && !is_condition &&
      value_type(builder_function(builder), style->subject - 1) != type)
    return decide_word_that(builder, op_converts);
  if (attempt == 0 && user && builder_chance(builder, style->chains))
    return user;
  if (attempt == 0 && type->kind == TYPE_POINTER &&
      builder_decides(builder, CHANCE_POINTER_DERIVED))
    return decide_word_that(builder, derives_pointers);
  if (attempt < FAVOURITE_ATTEMPTS && style->favourites.count &&
      builder_decides(builder, CHANCE_FAVOURITE_OPERATION))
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

// The style's source on variables, or an earlier such value or its twin. It costs no budget.
static ValueId build_sourced(Builder *builder, const Type *type) {
  const Word *source = builder->style.source;
  if (!source || type != builder->style.shape || builder_decides(builder, CHANCE_SOURCE_SKIPPED))
    return NO_VALUE;
  for (uint32_t i = builder->visible.count; i-- > 0;) {
    ValueId earlier = builder->visible.items[i];
    const Value *value = value_of(builder_function(builder), earlier);
    if (value->type == type && value->instr && value->instr->op == source->op &&
        builder_decides(builder, CHANCE_SOURCE_AGAIN))
      return builder_chance(builder, builder->style.reuse) ? earlier
                                                           : build_twin_of(builder, earlier);
  }
  builder->style.source = NULL;
  uint32_t budget = builder->budget;
  builder->budget = 1;
  ValueId value = build_operation(builder, source, type, 0);
  builder->budget = budget;
  builder->style.source = source;
  return value;
}

// Constants mostly come after the first operand, where canonical forms have them. There is little
// to fold in a null pointer.
static ValueId build_leaf(Builder *builder, uint32_t index, const Type *type, Domain domain) {
  uint32_t constants = builder->style.constants;
  if ((index == 0 || type->kind == TYPE_POINTER) && constants < 100)
    constants /= domain.idioms && index == 0 ? 2 : 8;
  ValueId echo =
      builder_chance(builder, builder->style.echoes) ? pick_echo(builder, type) : NO_VALUE;
  if (echo != NO_VALUE)
    return echo;
  if (builder_chance(builder, constants))
    return build_constant_in(builder, type, domain);
  ValueId sourced = build_sourced(builder, type);
  if (sourced != NO_VALUE)
    return sourced;
  ValueId known = builder_function(builder)->values.count;
  ValueId variable = build_variable(builder, type);
  bool is_free = variable >= known && !builder_may(builder, FEATURE_RANGE);
  return is_free && builder_chance(builder, 2 * builder->style.attributes)
             ? build_bounded(builder, variable)
             : variable;
}

ValueId build_operand(Builder *builder, const Word *user, uint32_t index, const Type *type,
                      Domain domain, uint32_t depth) {
  if (builder->style.question)
    return build_answer(builder, type, depth);
  // The first operand must not take all of the budget every time.
  uint32_t kept =
      index == 0 && builder_decides(builder, CHANCE_BUDGET_SHARED) ? builder->budget / 2 : 0;
  uint32_t percent = index == 0 ? 80 : 70 - builder->style.constants / 2;
  if (type_scalar(type) == type_int(1) && builder->style.lanes[0] != type_int(1))
    percent = MAX(percent, 80);
  else if (builder->style.ladder) {
    kept = 0;
    percent = index == 0 ? 100 : 0;
  }
  builder->budget -= kept;
  ValueId value = builder_chance(builder, percent)
                      ? build_expression(builder, user, type, depth ? depth - 1 : 0)
                      : NO_VALUE;
  builder->budget += kept;
  return value != NO_VALUE ? value : build_leaf(builder, index, type, domain);
}

ValueId build_value(Builder *builder, const Type *type, uint32_t depth) {
  ValueId value = build_expression(builder, NULL, type, depth);
  return value != NO_VALUE ? value : build_leaf(builder, 1, type, (Domain){0});
}
