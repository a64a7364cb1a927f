// `noalias` and alias metadata. Two accesses that claim to miss each other, one of them a write,
// are undefined if they meet.
//
// MODE_ALIGNED does not state that for every pair. An access of the target is justified if the
// source makes it too with claims no weaker, and two that are justified need no check. A read
// passes over a write that it claims to miss, if both are the source's or justified.
#ifndef FOLDCHECK_MEMORY_ALIASING_H
#define FOLDCHECK_MEMORY_ALIASING_H

#include "oracle/memory/side.h"

struct Access {
  Term live;
  Place place;
  Term size;
  bool writes;
  const LoopMemory *loop; // the outermost that it is in, or NULL
  Claims claims;
  uint32_t serial;
  const Access *partner; // one of the source that is made whenever this is, and covers it
};

// Accesses to one object at offsets that differ by a small constant.
typedef struct {
  Term id, rest;
  uint64_t granule;
} Shelf;

// claims.c

// One of the two writes.
Term claims_exclude(const Memory *memory, Claims a, Claims b);
const Origin *noalias_origin(const Memory *memory, Origin *origin, const Frame *frame);
// The index of the source's noalias parameter that it is based on, plus one; else 0.
uint32_t shield_of(const Memory *memory, Origin *origin);
// Where one is based on a noalias parameter of a frame that holds both, and the other is not.
Term origins_exclude(Memory *memory, const Access *a, const Access *b, bool only_first);
bool claims_follow(const World *world, Claims source, Claims target);

// access_log.c

bool is_pinned(const Access *access);
// The shelves on which it is filed are `count` in a row.
Shelf first_shelf(const Access *access, uint32_t *count);
const Accesses *shelf_contents(const Memory *memory, Shelf shelf);
void file_access(Memory *memory, const Access *access);

// justify.c

// Sets the partner, and returns the claims of the source if they justify the access.
Claims justify(Step *step, Access *access);

#endif
