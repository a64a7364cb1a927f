// A hash table from byte strings to pointers, in an arena. A zeroed Map is empty.
#ifndef FOLDCHECK_SUPPORT_MAP_H
#define FOLDCHECK_SUPPORT_MAP_H

#include "oracle/support/arena.h"

#include <stdint.h>
#include <string.h>

typedef struct {
  struct MapEntry *entries;
  uint32_t count, capacity;
} Map;

uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed);

// Returns NULL when the key is absent.
void *map_get(const Map *map, const void *key, size_t size);
// Copies the key, and replaces any value that it had.
void map_put(Arena *arena, Map *map, const void *key, size_t size, const void *value);

static inline void *map_get_name(const Map *map, const char *name) {
  return map_get(map, name, strlen(name));
}
static inline void map_put_name(Arena *arena, Map *map, const char *name, const void *value) {
  map_put(arena, map, name, strlen(name), value);
}

#endif
