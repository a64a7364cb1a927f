// Builds branches, switches and counted loops, each as an expression whose value is a parameter of
// the block where control meets again, and calls to unknown functions.
#include "fuzz/generate/constants.h"
#include "fuzz/generate/parts.h"
#include "oracle/dialects/common/integer.h"
#include "oracle/print/print.h"
#include "oracle/support/text.h"

#include <ctype.h>

enum { MOST_ARMS = 4, MOST_TRIPS = 4 };

static Instr *add_instr(Builder *builder, const OpInfo *op, const ValueId *operands,
                        uint32_t count) {
  Instr *instr = instr_new(builder_function(builder), op, operands, count);
  cursor_insert(&builder->at, instr);
  return instr;
}

static Instr *add_jump(Builder *builder) {
  return add_instr(builder, vocabulary_form(builder->vocabulary, FORM_BRANCH)->op, NULL, 0);
}

BlockId enter_new_block(Builder *builder) {
  Function *function = builder_function(builder);
  builder->at = cursor_at_end(function, function_add_block(function, NULL));
  return builder->at.block;
}

ValueId add_visible_parameter(Builder *builder, const Type *type) {
  ValueId value = function_add_parameter(builder_function(builder), builder->at.block, type, NULL);
  LIST_PUSH(builder_arena(builder), builder->visible, value);
  return value;
}

// An edge whose block is yet to be made.
typedef struct {
  Instr *from;
  uint32_t successor;
} Edge;

// Builds one arm in a block of its own. Its edge has no `from` if the arm is unreachable. `*last`
// is the value of the arm before, or NO_VALUE; arms that are alike get merged.
static Edge build_arm(Builder *builder, Instr *fork, const Type *type, uint32_t depth,
                      bool may_not_return, ValueId *last) {
  Function *function = builder_function(builder);
  uint32_t scope = builder_scope(builder);
  instr_add_successor(function, fork, enter_new_block(builder), NULL, 0);
  const Word *unreachable = vocabulary_form(builder->vocabulary, FORM_UNREACHABLE);
  if (unreachable && may_not_return && builder_decides(builder, CHANCE_UNREACHABLE_ARM)) {
    add_instr(builder, unreachable->op, NULL, 0);
    return (Edge){0};
  }
  ValueId value = *last != NO_VALUE && builder_chance(builder, MAX(builder->style.twins, 40))
                      ? build_twin_of(builder, *last)
                      : NO_VALUE;
  if (value == NO_VALUE)
    value = build_operand(builder, NULL, 1, type, (Domain){0}, depth);
  *last = value;
  Instr *jump = add_jump(builder);
  instr_add_successor(function, jump, 0, &value, 1);
  builder_leave_scope(builder, scope);
  return (Edge){jump, 0};
}

// The value switched on, then distinct cases. Returns how many operands that makes.
static uint32_t build_cases(Builder *builder, const Word *word, ValueId *operands, uint32_t depth) {
  Arena *arena = builder_arena(builder);
  const Type *type = decide_lane_type(builder, TYPES_STANDARD | TYPES_ODD);
  type = type ? type : type_int(32);
  operands[0] = build_varying(builder, build_operand(builder, word, 0, type, (Domain){0}, depth));
  uint32_t count = decide_between(builder->decisions, 2, MOST_ARMS);
  Bits label = decide_integer(arena, builder->decisions, type->width);
  // MLIR 22 prints a label of 2^63 or more in a form that it cannot parse, whatever the passes.
  if (type->width >= 64 && builder->vocabulary->language == LANGUAGE_MLIR)
    label = bits_from_word(arena, type->width, bits_low_word(label) & INT64_MAX >> 1);
  for (uint32_t i = 1; i < count; i++) {
    operands[i] =
        function_add_constant(builder_function(builder), constant_bits(arena, type, label));
    uint32_t step = type->width < 4 ? 1 : decide_between(builder->decisions, 1, 3);
    label = bits_from_word(arena, type->width, bits_low_word(label) + step);
  }
  return count;
}

static ValueId build_fork(Builder *builder, const Word *word, const Type *type, uint32_t depth) {
  Function *function = builder_function(builder);
  ValueId operands[MOST_ARMS];
  uint32_t count = 1;
  Style style = builder->style;
  operands[0] = word->op->form != FORM_SWITCH && builder_decides(builder, CHANCE_BRANCH_ON_QUESTION)
                    ? build_question(builder, type, false, depth)
                    : NO_VALUE;
  if (word->op->form == FORM_SWITCH)
    count = build_cases(builder, word, operands, depth);
  else if (operands[0] == NO_VALUE)
    operands[0] = build_varying(
        builder,
        build_operand(builder, word, 0, type_int(1), (Domain){0},
                      builder_decides(builder, CHANCE_BRANCH_ON_EXPRESSION) ? MAX(depth, 2) : 0));
  if (!builder->style.question)
    decide_choice_style(builder);
  // One arm may be empty: the fork itself passes its value.
  ValueId direct = NO_VALUE;
  if (builder_decides(builder, CHANCE_EMPTY_ARM))
    direct =
        builder->style.question
            ? build_answer(builder, type, depth)
            : build_value(builder, type,
                          depth && builder_decides(builder, CHANCE_EMPTY_ARM_COMPUTED) ? depth - 1
                                                                                       : 0);
  ValueId last = direct;
  Instr *fork = add_instr(builder, word->op, operands, count);
  uint32_t arms = MAX(count, 2);
  uint32_t returning = builder_below(builder, arms);
  Edge edges[MOST_ARMS];
  for (uint32_t i = 0; i < arms; i++) {
    if (i == returning && direct != NO_VALUE) {
      instr_add_successor(function, fork, 0, &direct, 1);
      edges[i] = (Edge){fork, i};
    } else {
      edges[i] = build_arm(builder, fork, type, depth, i != returning, &last);
    }
  }
  builder->style = style;
  BlockId join = enter_new_block(builder);
  for (uint32_t i = 0; i < arms; i++)
    if (edges[i].from)
      edges[i].from->successors.items[edges[i].successor].block = join;
  return add_visible_parameter(builder, type);
}

typedef struct {
  const OpInfo *add, *compare;
} Counting;

static bool find_counting(const Vocabulary *vocabulary, Counting *counting) {
  *counting = (Counting){0};
  LIST_EACH (word, vocabulary->words) {
    if (word->op->lane == integer_binary && word->op->variant == TERM_ADD)
      counting->add = word->op;
    if (word->op->predicates == &int_predicates)
      counting->compare = word->op;
  }
  return counting->add && counting->compare;
}

ValueId build_count(Builder *builder, ValueId *counter) {
  Function *function = builder_function(builder);
  const Type *type = value_type(function, *counter);
  Counting counting;
  if (!find_counting(builder->vocabulary, &counting))
    return NO_VALUE;
  ValueId step[] = {*counter, build_number(builder, type, 1)};
  *counter = instr_add_result(function, add_instr(builder, counting.add, step, 2), type, NULL);
  ValueId bound[] = {
      *counter, build_number(builder, type, decide_between(builder->decisions, 1, MOST_TRIPS))};
  Instr *compare = add_instr(builder, counting.compare, bound, 2);
  compare->predicate = builder_decides(builder, CHANCE_UNSIGNED_COUNT) ? ICMP_ULT : ICMP_SLT;
  return instr_add_result(function, compare, type_int(1), NULL);
}

ValueId build_loop_body(Builder *builder, const Type *type, uint32_t depth) {
  uint32_t reuse = builder->style.reuse;
  builder->style.reuse = 100;
  builder->budget++;
  ValueId carried = build_value(builder, type, MAX(depth, 2) - 1);
  builder->style.reuse = reuse;
  return carried;
}

static ValueId build_loop(Builder *builder, const Word *word, const Type *type, uint32_t depth) {
  Function *function = builder_function(builder);
  const Type *counter_type = decide_lane_type(builder, TYPES_STANDARD);
  counter_type = counter_type ? counter_type : type_int(32);
  ValueId first[] = {build_number(builder, counter_type, 0), build_value(builder, type, 0)};
  Instr *entry = add_jump(builder);
  BlockId header = enter_new_block(builder);
  instr_add_successor(function, entry, header, first, 2);
  ValueId counter = add_visible_parameter(builder, counter_type);
  add_visible_parameter(builder, type);
  ValueId carried = build_loop_body(builder, type, depth);
  ValueId again = build_count(builder, &counter);
  Instr *latch = add_instr(builder, word->op, &again, 1);
  instr_add_successor(function, latch, header, (ValueId[]){counter, carried}, 2);
  instr_add_successor(function, latch, enter_new_block(builder), NULL, 0);
  return carried;
}

ValueId build_branches(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  if (!builder->style.branches || !vocabulary_form(builder->vocabulary, FORM_BRANCH))
    return NO_VALUE;
  // What follows the cursor moves to the last of the new blocks.
  Function *function = builder_function(builder);
  Block *block = &function->blocks.items[builder->at.block];
  uint32_t rest_count = block->instrs.count - builder->at.position;
  Instr **rest = rest_count ? ARENA_COPY(builder_arena(builder),
                                         block->instrs.items + builder->at.position, rest_count)
                            : NULL;
  block->instrs.count = builder->at.position;

  const Type *type = wanted ? wanted : builder->style.shape;
  Counting counting;
  bool loops = word->op->form == FORM_CONDITIONAL &&
               builder_decides(builder, CHANCE_BRANCH_IS_LOOP) &&
               find_counting(builder->vocabulary, &counting);
  ValueId value =
      loops ? build_loop(builder, word, type, depth) : build_fork(builder, word, type, depth);
  Cursor end = builder->at;
  for (uint32_t i = 0; i < rest_count; i++)
    cursor_insert(&end, rest[i]);
  return value;
}

// Such as "use._4xi8_".
static const char *name_for_type(Arena *arena, const char *verb, const Type *type) {
  Text text;
  print_llvm_type(text_begin(&text), type);
  char *spelling = text_finish(&text, arena);
  char *end = spelling;
  for (const char *letter = spelling; *letter; letter++)
    if (*letter != ' ')
      *end++ = isalnum((unsigned char)*letter) ? *letter : *letter == '[' ? 'a' : '_';
  *end = '\0';
  return arena_format(arena, "%s.%s", verb, spelling);
}

// Calls a function of one parameter, which it declares if need be.
static Instr *add_call(Builder *builder, const Word *word, ValueId argument, bool returns) {
  Function *function = builder_function(builder);
  const Type *type = value_type(function, argument);
  const char *name = name_for_type(builder_arena(builder), returns ? "map" : "use", type);
  if (!module_function(function->module, name)) {
    Function *callee = module_add_function(function->module, name, function->dialect);
    function_add_parameter(callee, 0, type, NULL);
    if (returns)
      LIST_PUSH(builder_arena(builder), callee->results, type);
  }
  Instr *call = instr_new(function, word->op, &argument, 1);
  call->symbol = name;
  if (returns)
    instr_add_result(function, call, type, NULL);
  return builder_insert(builder, call) ? call : NULL;
}

ValueId build_call(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  const Type *type = wanted ? wanted : builder->style.shape;
  const Instr *call =
      add_call(builder, word, build_operand(builder, NULL, 0, type, (Domain){0}, depth), true);
  return call ? instr_result(call) : NO_VALUE;
}

bool build_use(Builder *builder, ValueId value) {
  const Word *word = vocabulary_form(builder->vocabulary, FORM_CALL);
  return word && add_call(builder, word, value, false);
}
