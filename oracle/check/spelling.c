#include "oracle/check/spelling.h"

#include "oracle/check/literals.h"
#include "oracle/memory/model.h"
#include "oracle/support/text.h"
#include "oracle/tensor/boundary.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

// The fewest digits that read back as the same value; the bits for a NaN with a sign or payload.
static const char *spell_float(Arena *arena, FloatFormat format, uint64_t pattern) {
  if (float_is_nan(format, pattern))
    return pattern == float_default_nan(format) ? "nan"
                                                : arena_format(arena, "0x%" PRIX64, pattern);
  double value = float_to_double(format, pattern);
  if (fabs(value) < 1e15 && value == trunc(value))
    return arena_format(arena, "%.1f", value);
  for (int digits = 1;; digits++) {
    const char *text = arena_format(arena, "%.*g", digits, value);
    if (float_from_double(format, strtod(text, NULL)) == pattern)
      return text;
  }
}

const char *spell_bits(Arena *arena, const Type *scalar, Bits bits) {
  if (scalar && scalar->kind == TYPE_FLOAT)
    return spell_float(arena, scalar->format, bits.word);
  return bits_decimal(arena, bits, bits.width > 1 && !(scalar && scalar->sign == UNSIGNED));
}

static const char *spell_lane(Evaluator *evaluator, const Run *run, const Type *scalar, Lane lane) {
  if (evaluate_holds(evaluator, lane.poison))
    return "poison";
  Term bits = lane.bits;
  while (bits->op == TERM_ITE && !(bits->args[0]->mentions & VARIABLE_UNDEF))
    bits = bits->args[evaluate_holds(evaluator, bits->args[0]) ? 1 : 2];
  if (bits->op == TERM_VARIABLE && bits->mentions & VARIABLE_UNDEF && !bits->variable->subject)
    return "undef";
  if (lane.block)
    return memory_spell_pointer(evaluator, run->memory, lane);
  return spell_bits(evaluator->arena, scalar, evaluate(evaluator, bits));
}

static void print_value(FILE *out, Evaluator *evaluator, const Type *type, const Lane **next,
                        const Run *run) {
  uint32_t vscale = run->encoding->vscale;
  if (!type_is_composite(type) && type->kind != TYPE_MEMREF) {
    fputs(spell_lane(evaluator, run, type, *(*next)++), out);
    return;
  }
  bool is_memref = type->kind == TYPE_MEMREF;
  uint64_t count =
      is_memref ? type_lane_count(type, 1) : type->count * (type->scalable ? vscale : 1);
  fputc('[', out);
  for (uint64_t i = 0; i < count; i++) {
    fputs(i ? "," : "", out);
    print_value(out, evaluator, is_memref ? type_of_lane(type, i, 1) : type_member(type, i), next,
                run);
  }
  fputc(']', out);
}

const char *spell_value(Evaluator *evaluator, const Run *run, Lanes value) {
  Step step = run_step((Run *)run, term_bool(run->encoding->terms, true));
  if (is_tensor_like(&step, value.type))
    return spell_tensor(evaluator, run, shown_tensor(&step, value, false));
  Text text;
  const Lane *next = value.lanes;
  print_value(text_begin(&text), evaluator, value.type, &next, run);
  return text_finish(&text, evaluator->arena);
}

static const Constant *parse_scalar(Arena *arena, const char *word, const Type *type) {
  Bits bits;
  if (type->kind == TYPE_POINTER)
    return strcmp(word, "null") == 0 ? constant_zero(arena, type) : NULL;
  if (type->kind == TYPE_FLOAT && strncmp(word, "0x", 2) != 0) {
    char *end;
    double value = strtod(word, &end);
    uint64_t sign = isnan(value) && signbit(value) ? float_sign_bit(type->format) : 0;
    bits = bits_from_word(arena, type->width, sign | float_from_double(type->format, value));
    return *word && !*end ? constant_bits(arena, type, bits) : NULL;
  }
  if (type->width == 1 && (strcmp(word, "true") == 0 || strcmp(word, "false") == 0))
    return constant_int(arena, type, *word == 't');
  return type->width && bits_parse(arena, word, type->width, &bits)
             ? constant_bits(arena, type, bits)
             : NULL;
}

static bool accept(const char **text, char wanted) {
  *text += strspn(*text, " \t");
  bool found = **text == wanted;
  *text += found && wanted;
  return found;
}

static const Constant *parse_part(Arena *arena, const char **text, const Type *type,
                                  uint32_t vscale) {
  if (!accept(text, '[')) {
    size_t length = strcspn(*text, ",] \t");
    const char *word = arena_text(arena, *text, length);
    *text += length;
    if (strcmp(word, "poison") == 0)
      return constant_poison(arena, type);
    return strcmp(word, "undef") == 0 ? constant_undef(arena, type)
                                      : parse_scalar(arena, word, type);
  }
  if (!type_is_composite(type))
    return NULL;
  LIST(const Constant *) members = {0};
  for (uint64_t i = 0; i < type->count * (type->scalable ? vscale : 1); i++) {
    const Constant *member =
        i == 0 || accept(text, ',') ? parse_part(arena, text, type_member(type, i), vscale) : NULL;
    if (!member)
      return NULL;
    LIST_PUSH(arena, members, member);
  }
  Constant composite = {
      .kind = CONSTANT_COMPOSITE, .type = type, .count = members.count, .members = members.items};
  return accept(text, ']') ? ARENA_COPY(arena, &composite, 1) : NULL;
}

const Constant *parse_value(Arena *arena, const char *text, const Type *type, uint32_t vscale) {
  const Constant *value = parse_part(arena, &text, type, vscale);
  return accept(&text, '\0') ? value : NULL;
}
