#include "oracle/support/arena.h"

#include <sanitizer/asan_interface.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { FIRST_CHUNK_SIZE = 32 << 10, LARGEST_CHUNK_SIZE = 4 << 20, HUGE_PAGE_SIZE = 2 << 20 };

typedef struct ArenaChunk {
  struct ArenaChunk *older;
  size_t size;
  alignas(max_align_t) unsigned char bytes[];
} ArenaChunk;

// Faulting small pages in took a tenth of a fuzzer's time.
static void *allocate(size_t size) {
  void *bytes = NULL;
  if (size < LARGEST_CHUNK_SIZE)
    return malloc(size);
  if (posix_memalign(&bytes, HUGE_PAGE_SIZE, size) == 0)
    madvise(bytes, size, MADV_HUGEPAGE);
  return bytes;
}

static void add_chunk(Arena *arena, size_t at_least) {
  size_t size = arena->chunk ? 2 * arena->chunk->size : FIRST_CHUNK_SIZE;
  if (size > LARGEST_CHUNK_SIZE)
    size = LARGEST_CHUNK_SIZE;
  if (size < at_least)
    size = at_least;
  ArenaChunk *chunk = allocate(sizeof *chunk + size);
  if (!chunk) {
    fputs("foldcheck: out of memory\n", stderr);
    abort();
  }
  chunk->older = arena->chunk;
  chunk->size = size;
  ASAN_POISON_MEMORY_REGION(chunk->bytes, size);
  arena->chunk = chunk;
  arena->used = 0;
}

void *arena_reserve(Arena *arena, size_t size) {
  size_t padded = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
  if (!arena->chunk || padded > arena->chunk->size - arena->used)
    add_chunk(arena, padded);
  void *bytes = arena->chunk->bytes + arena->used;
  arena->used += padded;
  ASAN_UNPOISON_MEMORY_REGION(bytes, size);
  return bytes;
}

void *arena_alloc(Arena *arena, size_t size) { return memset(arena_reserve(arena, size), 0, size); }

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
  void *copy = arena_reserve(arena, size);
  return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_text(Arena *arena, const char *text, size_t length) {
  char *copy = arena_alloc(arena, length + 1);
  return length ? memcpy(copy, text, length) : copy;
}

char *arena_string(Arena *arena, const char *text) { return arena_text(arena, text, strlen(text)); }

char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  char *text = arena_alloc(arena, size);
  vsnprintf(text, size, format, again);
  va_end(again);
  return text;
}

char *arena_format(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = arena_vformat(arena, format, arguments);
  va_end(arguments);
  return text;
}

static void free_chunks(ArenaChunk *chunk) {
  while (chunk) {
    ArenaChunk *older = chunk->older;
    free(chunk);
    chunk = older;
  }
}

void arena_reset(Arena *arena) {
  if (!arena->chunk)
    return;
  free_chunks(arena->chunk->older);
  arena->chunk->older = NULL;
  ASAN_POISON_MEMORY_REGION(arena->chunk->bytes, arena->used);
  arena->used = 0;
}

void arena_free(Arena *arena) {
  free_chunks(arena->chunk);
  *arena = (Arena){0};
}
