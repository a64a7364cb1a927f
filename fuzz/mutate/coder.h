// The pieces of the packed format. One function states both directions: when writing it stores its
// argument and returns it, and when reading it ignores the argument and returns what it finds.
// After a failure everything reads as zero or NULL, so callers need check only at the end.
#ifndef FOLDCHECK_MUTATE_CODER_H
#define FOLDCHECK_MUTATE_CODER_H

#include "fuzz/mutate/pack.h"

// Each text and type is spelled out once, and is after that named by its number.
typedef struct {
  LIST(const void *) items;
  Map numbers;
} Dictionary;

typedef struct {
  Arena *arena;
  bool reading, failed;
  Bytes output;
  const uint8_t *input, *end;
  Dictionary texts, types, type_nodes;
  uint32_t depth, version;
} Coder;

// Reading fails unless the condition holds. Says whether all is well so far.
bool code_require(Coder *coder, bool condition);

uint64_t code_number(Coder *coder, uint64_t number, uint64_t most);
int64_t code_signed(Coder *coder, int64_t number);
// Of things that take at least a byte each, so that a short input cannot ask for much memory.
uint32_t code_count(Coder *coder, uint64_t count);
Bits code_bits(Coder *coder, Bits bits);
// Never returns NULL.
const char *code_name(Coder *coder, const char *name);
// These may be NULL.
const char *code_text(Coder *coder, const char *text);
const Type *code_type(Coder *coder, const Type *type);
const Constant *code_constant(Coder *coder, const Constant *constant);
const TypeTag *code_tag(Coder *coder, const TypeTag *tag);

// pack_attributes.c
void code_call_attributes(Coder *coder, CallAttributes *attributes);
void code_atomicity(Coder *coder, Atomicity *atomicity);

#define CODE_NUMBER(coder, place, most)                                                            \
  ((place) = (__typeof__(place))code_number(coder, (uint64_t)(place), most))

// Storage of the coder's own for `count` items: zeroed when reading, and else a copy of them.
#define CODE_ROOM(coder, items, count)                                                             \
  ((coder)->reading ? arena_alloc((coder)->arena, sizeof *(items) * (size_t)(count))               \
                    : ARENA_COPY((coder)->arena, items, count))

// Codes a list's length, and then runs a statement for each item.
#define CODE_EACH(coder, item, list)                                                               \
  (list).capacity = (list).count = code_count(coder, (list).count);                                \
  (list).items = CODE_ROOM(coder, (list).items, (list).count);                                     \
  LIST_EACH (item, list)

#endif
