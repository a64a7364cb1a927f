// Provenance. A block is an object's id below an origin, which names the promise that the pointer
// is under, or is 0. A block term is a tree of selections, each of whose leaves is a constant, or
// constant high bits before the INDEX_WIDTH bits that pick one of the caller's objects.
//
// Every id but that of a private local means the same object on both sides.
#ifndef FOLDCHECK_MEMORY_BLOCKS_H
#define FOLDCHECK_MEMORY_BLOCKS_H

#include "oracle/memory/model.h"
#include "oracle/memory/plan.h"

enum {
  INDEX_WIDTH = 14,
  ID_WIDTH = INDEX_WIDTH + 2,
  ORIGIN_WIDTH = 12,
  BLOCK_WIDTH = ID_WIDTH + ORIGIN_WIDTH,
};
enum {
  ID_NONE,       // reaches nothing; the offset is the address
  ID_INTEGER,    // reaches whatever lies at the address, which is the offset
  FIRST_PRIVATE, // locals that only the function's own accesses reach, at constant offsets
  FIRST_EXTERNAL = 1 << INDEX_WIDTH,
  FIRST_GLOBAL = FIRST_EXTERNAL + 2, // after two that are no global, for sampled inputs to pick
  FIRST_VISIBLE = 2 << INDEX_WIDTH,  // the other locals
  FIRST_HIDDEN = 3 << INDEX_WIDTH,   // globals to which no unknown pointer leads
};

// Its offset has World.width bits.
typedef struct {
  Term block, id, offset; // the id is the block with no origin
} Place;

// Whether others may have a pointer to an object, or one that is based on an origin.
typedef struct {
  Term reads, writes; // where they may; NULL for nowhere
  Term is_sure;       // where a callee surely can have it
  Place stored_at;    // where it was last stored, if it was
  bool by_address;
} Escape;

// A local or a global, as one side has it.
typedef struct Object {
  const char *name;
  uint32_t id;
  Term size; // NULL for a global whose size is not known
  uint64_t least_size;
  uint64_t align, placed_align; // what an access may count on, and what the address has
  bool is_constant, may_merge, may_be_missing;
  const Constant *initialiser; // where it is certain to be what the object holds at first
  Memory *definer;             // the side whose symbols that refers to
  const Constant *first_value; // of a variable whose other values its module may limit
  Term contents;               // the initialiser as a history, once it has been read

  Site *site; // NULL in a global
  const struct Frame *frame;
  uint32_t position; // in Memory.locals
  uint32_t slot;     // of a private local, in MemoryState.own
  Term made, alive;
  bool is_heap, is_released, has_lifetime, address_is_used;
  bool is_seen;    // others may get a pointer to it
  bool is_located; // and may tell from that where it lies
  bool was_copied; // in a loop
  bool is_mark;    // of the top of the stack
  bool is_dynamic; // it is no alloca of a fixed size at the entry
  bool is_foreign; // a callee has allocated it
  const char *family;
  Term asked_size;  // of a foreign one, by `allocsize`; may be NULL
  Term asked_align; // of an allocator that takes one
  Term place;       // the source's choice of its address, once that is asked for
  Escape escape;
  TermList holds; // the blocks of the pointers that were stored in a private local
} Object;
typedef LIST(Object *) Objects;

static inline bool others_may_reach(const Object *local) {
  return local->is_seen || local->escape.by_address;
}

// The pointers that are based on one parameter of a frame.
typedef struct Origin {
  uint32_t id, parent; // the argument's own origin
  const struct Frame *frame;
  uint32_t index;
  const ValueAttributes *promises;
  Lane bound;
  Escape escape;
  bool was_stored;
  LIST(Place) kept_at;        // where it may still lie when the frame ends
  Term probe, is_initialised; // for `initializes`: any one offset, and whether that was written
} Origin;

// One leaf of a block term. The conditions of a block's targets exclude each other and cover all.
typedef struct {
  Term when;
  Term block;     // with no origin
  Object *object; // NULL unless it is certainly one local or global, which this side has
  Origin *origin; // may be NULL
} Target;
typedef LIST(Target) Targets;

static inline Term block_of_id(Terms *terms, uint32_t id) {
  return term_word(terms, BLOCK_WIDTH, id);
}
Term external_block(Term number);
// FIRST_EXTERNAL if it depends on the input.
static inline uint32_t target_id(const Target *target) {
  return term_is_constant(target->block) ? (uint32_t)target->block->value.word : FIRST_EXTERNAL;
}
static inline bool id_is_private(uint32_t id) { return id >= FIRST_PRIVATE && id < FIRST_EXTERNAL; }
static inline bool id_is_local(uint32_t id) {
  return id_is_private(id) || (id >= FIRST_VISIBLE && id < FIRST_HIDDEN);
}
static inline bool id_is_external(uint32_t id) {
  return id >= FIRST_EXTERNAL && id < FIRST_VISIBLE;
}
static inline bool target_is_local(const Target *target) { return id_is_local(target_id(target)); }

// These return NULL for what this side does not have.
Object *object_with_id(Memory *memory, uint32_t id);
Origin *origin_with_id(const Memory *memory, uint32_t id);
// The origin, or the one that it is based on, that is a parameter of the frame.
Origin *origin_in(const Memory *memory, Origin *origin, const struct Frame *frame);

const Targets *block_targets(Memory *memory, Term block);
Term block_with_origin(Term id, const Origin *origin);
// Selects among what `property` says of each target.
typedef Term (*TargetProperty)(Memory *memory, const Target *target, const void *context);
Term block_property(Memory *memory, Term block, TargetProperty property, const void *context);
Term block_id(Memory *memory, Term block);
Term block_has_id(Memory *memory, Term block, uint32_t id);
Term block_is_local(Memory *memory, Term block);
Term same_target(const Target *a, const Target *b);
Term same_object(Memory *memory, Term a, Term b);
Place place_of(Memory *memory, Lane pointer);

#endif
