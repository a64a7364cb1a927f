// Builds affine.apply, min and max, with their maps (oracle/dialects/common/affine_map.h).
#include "fuzz/generate/constants.h"
#include "fuzz/generate/parts.h"
#include "oracle/dialects/common/affine_map.h"

enum { MOST_OPERANDS = 3, MOST_RESULTS = 3, DEEPEST = 4, NUMBER_BITS = 32 };

// Where an expression lies in the immediates.
typedef struct {
  uint32_t start, end;
} Span;

typedef struct {
  Builder *builder;
  Instr *instr;
  uint32_t dimensions;
  LIST(Span) expressions;
  LIST(int64_t) numbers;
} Draft;

static void put(Draft *draft, int64_t code) {
  LIST_PUSH(builder_arena(draft->builder), draft->instr->immediates, code);
}

// Mostly small, and often a relative of an earlier one.
static int64_t decide_number(Draft *draft) {
  Builder *builder = draft->builder;
  Arena *arena = builder_arena(builder);
  Bits bits = bits_from_int(arena, NUMBER_BITS, decide_between(builder->decisions, 2, 8));
  if (draft->numbers.count && builder_decides(builder, CHANCE_MAP_NUMBER_AGAIN)) {
    bits = bits_from_int(arena, NUMBER_BITS, DECIDE_ITEM(builder->decisions, draft->numbers));
    if (builder_decides(builder, CHANCE_MAP_NUMBER_RELATED))
      bits = decide_related_integer(arena, builder->decisions, NUMBER_BITS, bits);
  } else if (builder_decides(builder, CHANCE_MAP_NUMBER_EXTREME)) {
    bits = decide_integer(arena, builder->decisions, NUMBER_BITS);
  }
  int64_t number = (int32_t)bits_low_word(bits);
  LIST_PUSH(arena, draft->numbers, number);
  return number;
}

// A product or quotient is affine only if its right side is a number or a symbol.
static void put_factor(Draft *draft, bool divides) {
  uint32_t symbols = draft->instr->operands.count - draft->dimensions;
  if (symbols && builder_decides(draft->builder, CHANCE_MAP_SYMBOL)) {
    put(draft, AFFINE_OPERAND);
    put(draft, draft->dimensions + builder_below(draft->builder, symbols));
    return;
  }
  int64_t number = decide_number(draft);
  put(draft, AFFINE_CONSTANT);
  put(draft, divides ? MAX(MAX(number, -number), 1) : number);
}

static void put_expression(Draft *draft, uint32_t depth) {
  Builder *builder = draft->builder;
  uint32_t start = draft->instr->immediates.count;
  if (draft->expressions.count && builder_decides(builder, CHANCE_MAP_EXPRESSION_AGAIN)) {
    Span earlier = DECIDE_ITEM(builder->decisions, draft->expressions);
    for (uint32_t i = earlier.start; i < earlier.end; i++)
      put(draft, draft->instr->immediates.items[i]);
    return;
  }
  if (!depth || builder_decides(builder, CHANCE_MAP_LEAF)) {
    put(draft, AFFINE_OPERAND);
    put(draft, builder_below(builder, draft->instr->operands.count));
    return;
  }
  AffineCode code = builder_below(builder, AFFINE_CONSTANT);
  put_expression(draft, builder_decides(builder, CHANCE_MAP_LEFT_IS_DEEP) ? depth - 1 : 0);
  if (code < AFFINE_MULTIPLY && builder_decides(builder, CHANCE_MAP_RIGHT_IS_EXPRESSION))
    put_expression(draft, depth - 1);
  else
    put_factor(draft, code > AFFINE_MULTIPLY);
  put(draft, code);
  LIST_PUSH(builder_arena(builder), draft->expressions,
            (Span){start, draft->instr->immediates.count});
}

static void decide_map(Builder *builder, Instr *instr) {
  uint32_t count = instr->operands.count;
  Draft draft = {builder, instr,
                 builder_decides(builder, CHANCE_MAP_ALL_DIMENSIONS)
                     ? count
                     : builder_below(builder, count + 1)};
  instr->immediates.count = 0;
  put(&draft, draft.dimensions);
  // Only a minimum or maximum has a variant, and several results.
  uint32_t results = instr->op->variant ? decide_between(builder->decisions, 1, MOST_RESULTS) : 1;
  for (uint32_t i = 0; i < results; i++)
    put_expression(&draft, decide_between(builder->decisions, 1, DEEPEST + 1 - results));
}

void vary_map(Builder *builder, Instr *instr) {
  Draft draft = {builder, instr};
  int64_t *code = instr->immediates.items;
  uint32_t picked = 0;
  for (uint32_t i = 1; i < instr->immediates.count; i += affine_is_leaf(code[i]) ? 2 : 1)
    if (code[i] == AFFINE_CONSTANT) {
      LIST_PUSH(builder_arena(builder), draft.numbers, code[i + 1]);
      picked = builder_below(builder, draft.numbers.count) ? picked : i + 1;
    }
  if (!picked || builder_decides(builder, CHANCE_MAP_REDRAWN)) {
    decide_map(builder, instr);
    return;
  }
  // A divisor stays positive.
  int64_t number = decide_number(&draft);
  code[picked] = code[picked] > 0 ? MAX(MAX(number, -number), 1) : number;
}

ValueId build_map(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  if (wanted && wanted != type_index())
    return NO_VALUE;
  ValueId operands[MOST_OPERANDS];
  uint32_t count = 1 + builder_below(builder, 1 + builder_below(builder, MOST_OPERANDS));
  for (uint32_t i = 0; i < count; i++)
    operands[i] = build_operand(builder, word, i, type_index(), (Domain){0}, depth);
  Instr *instr = instr_new(builder_function(builder), word->op, operands, count);
  decide_map(builder, instr);
  return builder_finish(builder, instr, type_index());
}

// A basis has an element for each part, or for all but the outermost.
static void build_basis(Builder *builder, Instr *instr, uint32_t parts) {
  for (uint32_t i = builder_below(builder, 2); i < parts; i++) {
    bool is_dynamic = builder_decides(builder, CHANCE_DYNAMIC_BASIS);
    if (is_dynamic)
      LIST_PUSH(builder_arena(builder), instr->operands, build_value(builder, type_index(), 0));
    LIST_PUSH(builder_arena(builder), instr->immediates,
              is_dynamic ? DYNAMIC : (int64_t)decide_between(builder->decisions, 1, 8));
  }
}

ValueId build_linearize(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  if (wanted && wanted != type_index())
    return NO_VALUE;
  Instr *instr = instr_new(builder_function(builder), word->op, NULL, 0);
  uint32_t parts = decide_between(builder->decisions, 2, 3);
  for (uint32_t i = 0; i < parts; i++)
    LIST_PUSH(builder_arena(builder), instr->operands,
              build_operand(builder, word, i, type_index(), (Domain){0}, depth));
  build_basis(builder, instr, parts);
  instr->flags = decide_flags(builder, word);
  return builder_finish(builder, instr, type_index());
}

ValueId build_delinearize(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  if (wanted && wanted != type_index())
    return NO_VALUE;
  ValueId whole = build_operand(builder, word, 0, type_index(), (Domain){0}, depth);
  Instr *instr = instr_new(builder_function(builder), word->op, &whole, 1);
  uint32_t parts = decide_between(builder->decisions, 2, 3);
  build_basis(builder, instr, parts);
  for (uint32_t i = 0; i < parts; i++)
    instr_add_result(builder_function(builder), instr, type_index(), NULL);
  return builder_insert(builder, instr) ? DECIDE_ITEM(builder->decisions, instr->results)
                                        : NO_VALUE;
}
