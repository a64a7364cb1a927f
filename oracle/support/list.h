// Growable arrays that live in an arena. A zeroed list is empty.
#ifndef FOLDCHECK_SUPPORT_LIST_H
#define FOLDCHECK_SUPPORT_LIST_H

#include "oracle/support/arena.h"

#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#define LIST(type)                                                                                 \
  struct {                                                                                         \
    type *items;                                                                                   \
    uint32_t count, capacity;                                                                      \
  }

// Returns storage with room for one more item, moving the items if need be.
static inline void *list_make_room(Arena *arena, void *items, uint32_t count, uint32_t *capacity,
                                   size_t item_size) {
  if (count < *capacity)
    return items;
  *capacity = count ? 2 * count : 4;
  void *larger = arena_alloc(arena, *capacity * item_size);
  return count ? memcpy(larger, items, count * item_size) : larger;
}

// The item is evaluated first, so it may read or grow the same list.
#define LIST_PUSH(arena, list, ...)                                                                \
  do {                                                                                             \
    __typeof__(*(list).items) pushed_item = (__VA_ARGS__);                                         \
    (list).items =                                                                                 \
        list_make_room(arena, (list).items, (list).count, &(list).capacity, sizeof pushed_item);   \
    (list).items[(list).count++] = pushed_item;                                                    \
  } while (0)

#define LIST_INSERT(arena, list, position, ...)                                                    \
  do {                                                                                             \
    uint32_t insert_position = (position);                                                         \
    LIST_PUSH(arena, list, __VA_ARGS__);                                                           \
    __typeof__(*(list).items) inserted_item = LIST_LAST(list);                                     \
    memmove((list).items + insert_position + 1, (list).items + insert_position,                    \
            ((list).count - 1 - insert_position) * sizeof inserted_item);                          \
    (list).items[insert_position] = inserted_item;                                                 \
  } while (0)

#define LIST_REMOVE(list, position)                                                                \
  do {                                                                                             \
    uint32_t remove_position = (position);                                                         \
    (list).count--;                                                                                \
    memmove((list).items + remove_position, (list).items + remove_position + 1,                    \
            ((list).count - remove_position) * sizeof *(list).items);                              \
  } while (0)

// Gives the list storage of its own in `arena`.
#define LIST_UNSHARE(arena, list)                                                                  \
  ((list).items = ARENA_COPY(arena, (list).items, (list).count), (list).capacity = (list).count)

#define LIST_LAST(list) ((list).items[(list).count - 1])

// Declares `item` as a pointer to each item in turn. The list must not grow meanwhile.
#define LIST_EACH(item, list)                                                                      \
  for (__typeof__(&*(list).items) item = (list).items; item && item < (list).items + (list).count; \
       item++)

#endif
