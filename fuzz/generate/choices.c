// Choices that turn on a comparison of a value, between things that are made of that value, as
// minima, absolute values, clamps and guarded operations are.
#include "fuzz/generate/parts.h"
#include "oracle/ir/signature.h"

// Mostly the type of the arms. Otherwise another of its kind, which a cast can lead from.
static const Type *decide_compared_type(const Builder *builder, const Type *arm) {
  const Type *lane = type_scalar(arm);
  const Type *const *lanes = builder->style.lanes;
  if (lane->kind != lanes[0]->kind || lane == type_int(1))
    lane = lanes[0];
  else if (lanes[1] && lanes[1]->kind == lane->kind &&
           builder_decides(builder, CHANCE_QUESTION_OF_OTHER_TYPE))
    lane = lanes[1];
  return arm->kind == TYPE_VECTOR ? type_like(arm, lane) : lane;
}

ValueId build_question(Builder *builder, const Type *arm, bool by_lane, uint32_t depth) {
  const Word *word = decide_word_that(builder, op_compares);
  const Type *type = decide_compared_type(builder, arm);
  if (!word || !type_in_class(type, word->op->types) || (type->kind == TYPE_VECTOR) != by_lane)
    return NO_VALUE;
  Function *function = builder_function(builder);
  ValueId operands[2];
  operands[0] = build_varying(
      builder, build_operand(builder, word, 0, type, (Domain){0},
                             builder_decides(builder, CHANCE_QUESTION_OF_EXPRESSION) ? depth : 0));
  operands[1] = builder_decides(builder, CHANCE_QUESTION_WITH_CONSTANT)
                    ? build_constant_in(builder, type, (Domain){.idioms = 40})
                    : build_other_variable(builder, type);
  Instr *instr = instr_new(function, word->op, operands, 2);
  if (word->op->predicates)
    instr->predicate = builder_below(builder, word->op->predicates->count);
  instr->flags = decide_flags(builder, word);
  builder->style.question = instr;
  ValueId condition = builder_finish(builder, instr, type_bool_like(type));
  if (condition == NO_VALUE)
    builder->style.question = NULL;
  return condition;
}

ValueId build_answer(Builder *builder, const Type *type, uint32_t depth) {
  const Instr *question = builder->style.question;
  const Function *function = builder_function(builder);
  uint32_t kind = builder_below(builder, 20);
  if (kind < 7 && operand_type(function, question, 0) == type)
    return question->operands.items[kind >= 5];
  if (kind < 10)
    return build_constant_in(builder, type, (Domain){.idioms = 40});
  Style style = builder->style;
  builder->style.question = NULL;
  builder->style.subject = question->operands.items[0] + 1;
  builder->style.constants = MAX(MIN(style.constants, 90), 50);
  builder->style.source = NULL;
  builder->style.echoes = MIN(style.echoes, 15);
  uint32_t budget = builder->budget;
  builder->budget = builder_decides(builder, CHANCE_SHORT_ANSWER) ? 1 : MAX(budget, 2);
  ValueId value = build_value(builder, type, MAX(depth, builder->budget));
  builder->budget = budget - MIN(budget, 1);
  builder->style = style;
  return value;
}
