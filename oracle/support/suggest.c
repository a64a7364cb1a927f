#include "oracle/support/suggest.h"

#include <stdbool.h>

// Levenshtein's distance.
static size_t edit_distance(Arena *arena, const char *a, const char *b) {
  size_t length = strlen(b);
  size_t *row = ARENA_ARRAY(arena, size_t, length + 1);
  for (size_t j = 0; j <= length; j++)
    row[j] = j;
  for (; *a; a++) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= length; j++) {
      size_t replaced = diagonal + (*a != b[j - 1]);
      diagonal = row[j];
      row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
    }
  }
  return row[length];
}

const char *suggestion(Arena *arena, const char *typed, const char *const *names, uint32_t count,
                       const char *prefix) {
  size_t length = strlen(typed);
  size_t least = 3 + length / 6;
  const char *nearest = NULL;
  for (uint32_t i = 0; i < count; i++) {
    bool abbreviates = length >= 3 && strncmp(names[i], typed, length) == 0;
    size_t distance = abbreviates ? 1 : edit_distance(arena, typed, names[i]);
    if (distance < least && distance < length) {
      least = distance;
      nearest = names[i];
    }
  }
  return nearest ? arena_format(arena, "; did you mean %s%s?", prefix, nearest) : "";
}
