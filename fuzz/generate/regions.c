// Builds the operations of scf, each as an expression with one result.
#include "fuzz/generate/constants.h"
#include "fuzz/generate/parts.h"

enum { MOST_TRIPS = 4 };

// What to go back to once a region is built.
typedef struct {
  Cursor at;
  uint32_t scope;
  bool branches;
} Outside;

static Outside enter_region(Builder *builder, Instr *instr) {
  Outside outside = {builder->at, builder_scope(builder), builder->style.branches};
  LIST_PUSH(builder_arena(builder), instr->regions, enter_new_block(builder));
  builder->style.branches = false;
  return outside;
}

static void leave_region(Builder *builder, Outside outside) {
  builder->at = outside.at;
  builder->style.branches = outside.branches;
  builder_leave_scope(builder, outside.scope);
}

static ValueId finish_with_arms(Builder *builder, const Word *word, Instr *instr, uint32_t arms,
                                const Type *wanted, uint32_t depth) {
  const Type *type = wanted ? wanted : builder->style.shape;
  for (uint32_t arm = 0; arm < arms; arm++) {
    Outside outside = enter_region(builder, instr);
    ValueId value = build_operand(builder, word, 1, type, (Domain){0}, depth);
    EMIT(&builder->at, "scf.yield", NULL, value);
    leave_region(builder, outside);
  }
  return builder_finish(builder, instr, type);
}

ValueId build_if(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  ValueId condition = build_operand(builder, word, 0, type_int(1), (Domain){0}, MAX(depth, 2));
  Instr *instr = instr_new(builder_function(builder), word->op, &condition, 1);
  return finish_with_arms(builder, word, instr, 2, wanted, depth);
}

ValueId build_index_switch(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  ValueId index = build_operand(builder, word, 0, type_index(), (Domain){0}, depth);
  Instr *instr = instr_new(builder_function(builder), word->op, &index, 1);
  int64_t label = builder_below(builder, 3) - 1L;
  for (uint32_t cases = builder_below(builder, 3); cases > 0; cases--) {
    LIST_PUSH(builder_arena(builder), instr->immediates, label);
    label += decide_between(builder->decisions, 1, 3);
  }
  return finish_with_arms(builder, word, instr, 1 + instr->immediates.count, wanted, depth);
}

ValueId build_execute_region(Builder *builder, const Word *word, const Type *wanted,
                             uint32_t depth) {
  Instr *instr = instr_new(builder_function(builder), word->op, NULL, 0);
  return finish_with_arms(builder, word, instr, 1, wanted, depth);
}

// The lower bound, the upper bound and the step of a loop of few trips, anywhere in the type.
static void build_bounds(Builder *builder, const Type *type, ValueId *bounds) {
  Arena *arena = builder_arena(builder);
  uint64_t lower = builder_decides(builder, CHANCE_LOWER_BOUND_IS_ZERO)
                       ? 0
                       : bits_low_word(decide_integer(arena, builder->decisions, type->width));
  uint32_t step =
      builder_decides(builder, CHANCE_UNIT_STEP) ? 1 : decide_between(builder->decisions, 2, 9);
  uint64_t upper = lower + builder_below(builder, MOST_TRIPS * step + 2) - 1;
  bounds[0] = build_number(builder, type, (int64_t)lower);
  bounds[1] = builder_decides(builder, CHANCE_VARIABLE_UPPER_BOUND)
                  ? build_variable(builder, type)
                  : build_number(builder, type, (int64_t)upper);
  bounds[2] = build_number(builder, type, step);
}

ValueId build_for(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  const Type *type = wanted ? wanted : builder->style.shape;
  const Type *counter = decide_lane_type(builder, TYPES_STANDARD | TYPES_INDEX);
  // MLIR 16 counts only in `index`.
  if (!counter || !builder_may(builder, FEATURE_INTEGER_LOOPS))
    counter = type_index();
  ValueId operands[4];
  build_bounds(builder, counter, operands);
  operands[3] = build_value(builder, type, 0);
  Instr *instr = instr_new(builder_function(builder), word->op, operands, COUNT_OF(operands));
  Outside outside = enter_region(builder, instr);
  add_visible_parameter(builder, counter);
  add_visible_parameter(builder, type);
  ValueId carried = build_loop_body(builder, type, depth);
  EMIT(&builder->at, "scf.yield", NULL, carried);
  leave_region(builder, outside);
  return builder_finish(builder, instr, type);
}

// It carries a counter beside the value, so that it ends.
ValueId build_while(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  Function *function = builder_function(builder);
  const Type *type = wanted ? wanted : builder->style.shape;
  const Type *counter = decide_lane_type(builder, TYPES_STANDARD);
  counter = counter ? counter : type_int(32);
  ValueId first[] = {build_value(builder, type, 0), build_number(builder, counter, 0)};
  Instr *instr = instr_new(function, word->op, first, COUNT_OF(first));

  Outside outside = enter_region(builder, instr);
  ValueId value = add_visible_parameter(builder, type);
  ValueId count = add_visible_parameter(builder, counter);
  ValueId again = build_count(builder, &count);
  if (again == NO_VALUE)
    again = build_number(builder, type_int(1), 0);
  EMIT(&builder->at, "scf.condition", NULL, again, value, count);
  leave_region(builder, outside);

  outside = enter_region(builder, instr);
  add_visible_parameter(builder, type);
  count = add_visible_parameter(builder, counter);
  value = build_loop_body(builder, type, depth);
  EMIT(&builder->at, "scf.yield", NULL, value, count);
  leave_region(builder, outside);

  instr_add_result(function, instr, type, NULL);
  instr_add_result(function, instr, counter, NULL);
  return builder_insert(builder, instr) ? instr_result(instr) : NO_VALUE;
}

// The region holds one reduction, whose last operand is the mask.
ValueId build_mask(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  Function *function = builder_function(builder);
  const Word *reduction = vocabulary_word(builder->vocabulary, op_named("vector.reduction"));
  Instr *inner = reduction ? build_loose_reduction(builder, reduction, wanted, depth) : NULL;
  if (!inner)
    return NO_VALUE;
  const Type *vector = operand_type(function, inner, 0);
  ValueId mask = build_operand(builder, word, 1, type_bool_like(vector), (Domain){0}, depth);
  LIST_PUSH(builder_arena(builder), inner->operands, mask);
  Instr *instr = instr_new(function, word->op, &mask, 1);
  Outside outside = enter_region(builder, instr);
  cursor_insert(&builder->at, inner);
  EMIT(&builder->at, "vector.yield", NULL, instr_result(inner));
  leave_region(builder, outside);
  return builder_finish(builder, instr, vector->element);
}
