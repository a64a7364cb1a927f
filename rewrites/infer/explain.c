#include "rewrites/infer/explain.h"

#include "rewrites/infer/vocabulary.h"

enum { MOST_FOUND = 4, MOST_KNOWN = 8 };

typedef struct {
  Arena *arena;
  Explained wanted;
  uint32_t lane_count, width;
  Strings found;
} Explainer;

// What a fold may compute with, beyond the vocabulary of conditions, which never divides.
enum { UNSIGNED_QUOTIENT = OPERATION_COUNT, SIGNED_QUOTIENT, REMAINDER, ALL_OPERATIONS };

static uint64_t compute(int operation, uint32_t width, uint64_t a, uint64_t b) {
  if (operation < OPERATION_COUNT)
    return operate((Operation)operation, width, a, b);
  if (operation == SIGNED_QUOTIENT)
    return (uint64_t)((Wide)word_signed(a, width) / word_signed(b, width)) & width_mask(width);
  return operation == REMAINDER ? a % b : a / b;
}

static void offer(Explainer *explainer, Explained candidate) {
  if (explainer->found.count < MOST_FOUND && memcmp(candidate.lanes, explainer->wanted.lanes,
                                                    explainer->lane_count * sizeof(uint64_t)) == 0)
    LIST_PUSH(explainer->arena, explainer->found, candidate.text);
}

static void combine(Explainer *explainer, int operation, Explained a, Explained b,
                    Explanations *made) {
#define OPERATION_TEXT(name, text, value) text,
  static const char *const texts[] = {OPERATIONS(OPERATION_TEXT) "udiv($a, $b)", "sdiv($a, $b)",
                                      "urem($a, $b)"};
  uint64_t *lanes = ARENA_ARRAY(explainer->arena, uint64_t, explainer->lane_count);
  for (uint32_t i = 0; i < explainer->lane_count; i++) {
    if (operation >= OPERATION_COUNT && !b.lanes[i])
      return;
    lanes[i] = compute(operation, explainer->width, a.lanes[i], b.lanes[i]);
  }
  Explained result = {fill_in(explainer->arena, texts[operation], a.text, b.text), a.type, lanes};
  offer(explainer, result);
  if (made)
    LIST_PUSH(explainer->arena, *made, result);
}

static Explained splat(const Explainer *explainer, const char *text, uint64_t value) {
  uint64_t *lanes = ARENA_ARRAY(explainer->arena, uint64_t, explainer->lane_count);
  for (uint32_t i = 0; i < explainer->lane_count; i++)
    lanes[i] = value & width_mask(explainer->width);
  return (Explained){text, explainer->wanted.type, lanes};
}

static Explained resized(const Explainer *explainer, Explained known, const char *cast) {
  uint64_t *lanes = ARENA_COPY(explainer->arena, known.lanes, explainer->lane_count);
  for (uint32_t i = 0; i < explainer->lane_count; i++)
    lanes[i] = (*cast == 's' ? (uint64_t)word_signed(lanes[i], known.type->width) : lanes[i]) &
               width_mask(explainer->width);
  return (Explained){arena_format(explainer->arena, "%s(%s)", cast, known.text),
                     explainer->wanted.type, lanes};
}

static Explanations at_wanted_type(const Explainer *explainer, Explanations known) {
  Explanations leaves = {0};
  for (uint32_t i = 0; i < MIN(known.count, MOST_KNOWN); i++) {
    Explained each = known.items[i];
    if (each.type == explainer->wanted.type) {
      LIST_PUSH(explainer->arena, leaves, each);
    } else if (each.type->kind != TYPE_FLOAT && each.type->width >= explainer->width) {
      LIST_PUSH(explainer->arena, leaves, resized(explainer, each, "trunc"));
    } else if (each.type->kind != TYPE_FLOAT) {
      LIST_PUSH(explainer->arena, leaves, resized(explainer, each, "zext"));
      LIST_PUSH(explainer->arena, leaves, resized(explainer, each, "sext"));
    }
  }
  return leaves;
}

static void explain_float(Explainer *explainer, Explanations known) {
  LIST_EACH (each, known) {
    if (each->type != explainer->wanted.type)
      continue;
    offer(explainer, *each);
    uint64_t *lanes = ARENA_COPY(explainer->arena, each->lanes, explainer->lane_count);
    for (uint32_t i = 0; i < explainer->lane_count; i++)
      lanes[i] ^= float_sign_bit(each->type->format);
    offer(explainer, (Explained){arena_format(explainer->arena, "-%s", each->text), NULL, lanes});
  }
}

Strings explain_constant(Arena *arena, Explanations known, Explained wanted, uint32_t lane_count) {
  Explainer explainer = {arena, wanted, lane_count, wanted.type->width};
  if (wanted.type->kind == TYPE_FLOAT) {
    explain_float(&explainer, known);
    return explainer.found;
  }
  Explanations leaves = at_wanted_type(&explainer, known), small = {0};
  const Explained others[] = {splat(&explainer, "width", explainer.width),
                              splat(&explainer, "1", 1), splat(&explainer, "-1", UINT64_MAX)};
  LIST_EACH (leaf, leaves)
    offer(&explainer, *leaf);
  for (int operation = 0; operation < ALL_OPERATIONS; operation++)
    LIST_EACH (a, leaves)
      LIST_EACH (b, leaves)
        if ((operation < OPERATION_AND) == (a == b))
          combine(&explainer, operation, *a, *b, &small);
  for (int operation = OPERATION_AND; operation < OPERATION_COUNT; operation++)
    LIST_EACH (a, leaves)
      for (size_t i = 0; i < COUNT_OF(others); i++) {
        combine(&explainer, operation, *a, others[i], &small);
        combine(&explainer, operation, others[i], *a, &small);
      }
  for (int operation = 0; operation < OPERATION_COUNT && !explainer.found.count; operation++)
    LIST_EACH (a, small) {
      if (operation < OPERATION_AND)
        combine(&explainer, operation, *a, *a, NULL);
      for (uint32_t i = 0; operation >= OPERATION_AND && i < leaves.count; i++)
        combine(&explainer, operation, *a, leaves.items[i], NULL);
    }
  return explainer.found;
}
