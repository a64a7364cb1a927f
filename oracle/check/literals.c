#include "oracle/check/literals.h"

#include "oracle/check/spelling.h"
#include "oracle/support/text.h"
#include "oracle/tensor/boundary.h"
#include "oracle/tensor/plan.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_SHOWN = 64, MOST_SEARCHED = 4096 };

typedef struct {
  FILE *out;
  Evaluator *evaluator;
  Step step;
  Lanes tensor;
  int64_t sizes[TENSOR_MOST_RANK];
  Index at;
} Speller;

static const char *spell_element(Speller *speller) {
  Lane element = tensor_at(&speller->step, speller->tensor, speller->at);
  return spell_value(speller->evaluator, speller->step.run,
                     scalar_lanes(&speller->step, speller->tensor.type->element, element));
}

static void spell_rows(Speller *speller, uint32_t dimension) {
  if (dimension == speller->at.count) {
    fputs(spell_element(speller), speller->out);
    return;
  }
  for (int64_t i = 0; i < speller->sizes[dimension]; i++) {
    fputc(i ? ',' : '[', speller->out);
    speller->at.items[dimension] = index_constant(&speller->step, i);
    spell_rows(speller, dimension + 1);
  }
  fputc(']', speller->out);
}

// NULL if it lies outside the tensor.
static const char *move_to(Speller *speller, Index index) {
  const char *text = "";
  for (uint32_t i = 0; i < index.count; i++) {
    int64_t place = bits_to_int(evaluate(speller->evaluator, index.items[i]));
    if (place < 0 || place >= speller->sizes[i])
      return NULL;
    speller->at.items[i] = index_constant(&speller->step, place);
    text = arena_format(speller->evaluator->arena, "%s%s%" PRId64, text, i ? "," : "", place);
  }
  return text;
}

static void spell_some(Speller *speller) {
  for (uint32_t i = 0; i < speller->at.count; i++)
    fprintf(speller->out, "%s%" PRId64, i ? "x" : "", speller->sizes[i]);
  fputc('{', speller->out);
  Indexes indexes = shown_indexes(&speller->step, speller->tensor);
  Map seen = {0};
  for (uint32_t i = 0, shown = 0; i < MIN(indexes.count, MOST_SEARCHED); i++) {
    const char *place = move_to(speller, indexes.items[i]);
    if (!place || map_get_name(&seen, place))
      continue;
    map_put_name(speller->evaluator->arena, &seen, place, place);
    const char *element = spell_element(speller);
    if (indexes.count == 1 || (strcmp(element, "0") != 0 && strcmp(element, "0.0") != 0))
      fprintf(speller->out, "%s[%s]=%s", shown++ ? "," : "", place, element);
  }
  fputc('}', speller->out);
}

const char *spell_tensor(Evaluator *evaluator, const Run *run, Lanes tensor) {
  Text text;
  Speller speller = {NULL, evaluator, run_step((Run *)run, term_bool(run->encoding->terms, true)),
                     tensor};
  speller.at = index_new(&speller.step, tensor.count - 1);
  double volume = 1;
  for (uint32_t i = 0; i < speller.at.count; i++) {
    bool is_dynamic = tensor.type->sizes[i] == DYNAMIC;
    if (is_dynamic && evaluate_holds(evaluator, tensor.lanes[i].poison))
      return "poison";
    speller.sizes[i] =
        is_dynamic ? bits_to_int(evaluate(evaluator, tensor.lanes[i].bits)) : tensor.type->sizes[i];
    volume *= (double)MAX(speller.sizes[i], 0);
  }
  speller.out = text_begin(&text);
  if (volume > 0 && volume <= (tensor_plan(&speller.step)->is_replay ? 1 << 16 : MOST_SHOWN))
    spell_rows(&speller, 0);
  else
    spell_some(&speller);
  return text_finish(&text, evaluator->arena);
}

typedef struct {
  int64_t at[TENSOR_MOST_RANK];
  const Constant *value;
} Entry;

struct TensorLiteral {
  const Type *type;
  int64_t sizes[TENSOR_MOST_RANK]; // -1 until one is known
  LIST(Entry) entries;
};

typedef struct {
  Arena *arena;
  const char *at;
  TensorLiteral *literal;
  Entry entry;
} Parser;

static bool accept(Parser *parser, char wanted) {
  parser->at += strspn(parser->at, " \t");
  bool found = *parser->at == wanted;
  parser->at += found && wanted;
  return found;
}

static bool parse_element(Parser *parser) {
  size_t length = strcspn(parser->at, ",]}");
  parser->entry.value = parse_value(parser->arena, arena_text(parser->arena, parser->at, length),
                                    parser->literal->type->element, 1);
  parser->at += length;
  LIST_PUSH(parser->arena, parser->literal->entries, parser->entry);
  return parser->entry.value && parser->entry.value->kind != CONSTANT_UNDEF;
}

static bool parse_rows(Parser *parser, uint32_t dimension) {
  if (dimension == parser->literal->type->count)
    return parse_element(parser);
  if (!accept(parser, '['))
    return false;
  int64_t *count = &parser->entry.at[dimension], *size = &parser->literal->sizes[dimension];
  for (*count = 0; !accept(parser, ']'); ++*count)
    if ((*count && !accept(parser, ',')) || !parse_rows(parser, dimension + 1))
      return false;
  *size = *size < 0 ? *count : *size;
  return *size == *count;
}

static bool parse_numbers(Parser *parser, char separator, int64_t *numbers) {
  for (uint32_t i = 0; i < parser->literal->type->count; i++) {
    char *end;
    if (i && !accept(parser, separator))
      return false;
    numbers[i] = strtoll(parser->at, &end, 10);
    if (end == parser->at || numbers[i] < 0)
      return false;
    parser->at = end;
  }
  return true;
}

static bool parse_some(Parser *parser) {
  TensorLiteral *literal = parser->literal;
  if (!parse_numbers(parser, 'x', literal->sizes) || !accept(parser, '{'))
    return false;
  while (!accept(parser, '}')) {
    if ((literal->entries.count && !accept(parser, ',')) || !accept(parser, '[') ||
        !parse_numbers(parser, ',', parser->entry.at) || !accept(parser, ']') ||
        !accept(parser, '=') || !parse_element(parser))
      return false;
    for (uint32_t i = 0; i < literal->type->count; i++)
      if (parser->entry.at[i] >= literal->sizes[i])
        return false;
  }
  return true;
}

const TensorLiteral *parse_tensor(Arena *arena, const char *text, const Type *type) {
  if (type->count > TENSOR_MOST_RANK || !type->element->width)
    return NULL;
  Parser parser = {arena, text, ARENA_COPY(arena, &(TensorLiteral){type}, 1)};
  int64_t *sizes = memset(parser.literal->sizes, -1, sizeof parser.literal->sizes);
  bool is_read =
      (strchr(text, '{') ? parse_some(&parser) : parse_rows(&parser, 0)) && accept(&parser, '\0');
  for (uint32_t i = 0; i < type->count; i++) {
    sizes[i] = sizes[i] < 0 ? MAX(type->sizes[i], 0) : sizes[i];
    is_read &= type->sizes[i] == DYNAMIC || type->sizes[i] == sizes[i];
  }
  return is_read ? parser.literal : NULL;
}

static Index index_of(Step *step, const int64_t *numbers, uint32_t rank) {
  Index index = index_new(step, rank);
  for (uint32_t i = 0; i < rank; i++)
    index.items[i] = index_constant(step, numbers[i]);
  return index;
}

Lanes tensor_of_literal(Step *step, const TensorLiteral *literal) {
  const Type *element = literal->type->element;
  uint32_t rank = (uint32_t)literal->type->count;
  Lanes tensor = tensor_new(step, element, index_of(step, literal->sizes, rank),
                            lane_of(step_poison_lane(step, element).bits));
  LIST_EACH (entry, literal->entries)
    tensor =
        tensor_with(step, tensor, term_bool(step->terms, true), index_of(step, entry->at, rank),
                    step_constant(step, entry->value).lanes[0]);
  return tensor;
}
