#include "oracle/support/map.h"

#include <xxhash.h>

typedef struct MapEntry {
  uint64_t hash;
  const void *key; // NULL in a free slot
  size_t size;
  const void *value;
} MapEntry;

uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed) {
  return XXH3_64bits_withSeed(bytes, size, seed);
}

static MapEntry *find_slot(const Map *map, uint64_t hash, const void *key, size_t size) {
  for (uint64_t slot = hash;; slot++) {
    MapEntry *entry = &map->entries[slot & (map->capacity - 1)];
    if (!entry->key || (entry->hash == hash && entry->size == size &&
                        (size == 0 || memcmp(entry->key, key, size) == 0)))
      return entry;
  }
}

void *map_get(const Map *map, const void *key, size_t size) {
  return map->count ? (void *)find_slot(map, hash_bytes(key, size, 0), key, size)->value : NULL;
}

static void grow(Arena *arena, Map *map) {
  Map old = *map;
  map->capacity = old.capacity ? 2 * old.capacity : 16;
  map->entries = ARENA_ARRAY(arena, MapEntry, map->capacity);
  for (uint32_t i = 0; i < old.capacity; i++) {
    const MapEntry *entry = &old.entries[i];
    if (entry->key)
      *find_slot(map, entry->hash, entry->key, entry->size) = *entry;
  }
}

void map_put(Arena *arena, Map *map, const void *key, size_t size, const void *value) {
  if (2 * map->count >= map->capacity)
    grow(arena, map);
  uint64_t hash = hash_bytes(key, size, 0);
  MapEntry *entry = find_slot(map, hash, key, size);
  if (!entry->key) {
    *entry = (MapEntry){.hash = hash, .key = arena_copy(arena, key, size), .size = size};
    map->count++;
  }
  entry->value = value;
}
