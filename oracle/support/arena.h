// Region allocation. One test case gets one arena, and nothing in it is freed singly.
#ifndef FOLDCHECK_SUPPORT_ARENA_H
#define FOLDCHECK_SUPPORT_ARENA_H

#include <stdarg.h>
#include <stddef.h>

// A zeroed Arena is empty and ready for use.
typedef struct {
  struct ArenaChunk *chunk;
  size_t used; // bytes taken from the newest chunk
} Arena;

// Returns zeroed memory aligned for any type. Aborts when memory runs out.
void *arena_alloc(Arena *arena, size_t size);
// Its bytes are not cleared.
void *arena_reserve(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
// Copies `length` bytes and adds a terminator.
char *arena_text(Arena *arena, const char *text, size_t length);
char *arena_string(Arena *arena, const char *text);
__attribute__((format(printf, 2, 3))) char *arena_format(Arena *arena, const char *format, ...);
__attribute__((format(printf, 2, 0))) char *arena_vformat(Arena *arena, const char *format,
                                                          va_list arguments);

// Drops every allocation but keeps one chunk for the next case.
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

#define ARENA_NEW(arena, type) ((type *)arena_alloc(arena, sizeof(type)))
#define ARENA_ARRAY(arena, type, count) ((type *)arena_alloc(arena, sizeof(type) * (size_t)(count)))
#define ARENA_COPY(arena, items, count) arena_copy(arena, items, sizeof *(items) * (size_t)(count))

#endif
