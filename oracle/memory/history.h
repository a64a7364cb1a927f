// What memory holds. A history is a tree of selections whose leaves are the numbers of writes, and
// each write names the history before it. Writes are hash-consed and shared by the two sides, so
// equal histories are one term. A read is resolved against a history while terms are built, down to
// unknown functions for what the caller and the callees leave there. No evaluator knows of memory.
#ifndef FOLDCHECK_MEMORY_HISTORY_H
#define FOLDCHECK_MEMORY_HISTORY_H

#include "oracle/memory/blocks.h"

enum { KEY_WIDTH = 29 }; // of a history, and of the key of a call
enum { DEEPEST_READ = 1500 };
enum { HISTORY_START, HISTORY_BLANK, FIRST_WRITE };

// One path's memory. It never changes once it has been saved.
struct MemoryState {
  Term shared;    // the history of all objects but the private locals
  Term trace;     // the key of the last event, or 0
  Term exception; // the one that was last thrown
  uint32_t count;
  Term *own; // the history of each private local, by slot
};

// Why an access may be known to miss others, beyond where it points.
typedef struct {
  const Aliasing *aliasing; // may be NULL
  uint32_t frame, time;     // the serial of the frame, and how many scopes were declared before
  bool is_checked;          // if it does meet one that it claims to miss, the source is undefined
} Claims;

typedef enum {
  WRITE_SCALAR, // `value`, which is a pointer if it has a block
  WRITE_FILL,   // the byte `value`, whose poison has a bit for each of its bits
  WRITE_COPY,   // from `from`, in `from_history`
  WRITE_BLANK,  // makes the bytes uninitialised
  WRITE_CALL,   // whatever `call` can write
  WRITE_TRIPS,  // what earlier trips of `loop` wrote to a private local
} WriteKind;

typedef struct Write {
  WriteKind kind;
  Place to, from;
  Term size; // NULL for the whole object
  uint64_t align;
  Lane value;
  Taint taint;
  Term from_history;
  Claims claims;
  const struct Call *call;
  struct LoopMemory *loop;

  Term previous, number;
  const struct Exposures *exposures; // in MODE_ALIGNED, what a pointer in memory may lead to by now
  Term before_alike;                 // before the last writes through this block with these claims
  Term before_run;           // before the last writes that lie at constant distances from this one
  const struct Index *index; // of those
} Write;

// history.c

// NULL for HISTORY_START and HISTORY_BLANK.
const Write *write_numbered(const World *world, Term number);
Term append_write(World *world, Term history, Write write);
// The history from the last write that may touch the bytes, as far as the index of `write` tells.
// NULL if it cannot tell.
Term skip_by_index(const Write *write, Place place, uint32_t size);
const MemoryState *current_state(const Step *step);
// These change the state only where the step is reached.
void set_shared_history(Step *step, Term history);
void set_own_history(Step *step, const Object *local, Term history);
void set_trace(Step *step, Term key);
void set_exception(Step *step, Term exception);
Term own_history(const MemoryState *state, const Object *local);
// To whichever objects `write.to` leads.
void add_write(Step *step, Write write);

// offsets.c. An offset is a sum whose constant part is last, so a distance is often a constant.

// Returns the rest, which is NULL if there is none.
Term split_offset(Term offset, Term *constant);
Term offset_plus(Term offset, Term bytes);
Term offset_distance(Term to, Term from);
Place place_after(Place place, uint64_t bytes);
Term ranges_overlap(Term a, Term a_size, Term b, Term b_size);

// read.c

typedef struct {
  Step *step;
  Term when; // the value matters only here
  Place place;
  uint32_t size; // 0 to read one byte with its provenance
  uint64_t align;
  const Type *pointer_type; // NULL to read an integer
  Claims claims;
  bool compares; // it is the check that reads, not the program
  Term blank;    // the bits of an uninitialised byte; NULL for undef
  // In MODE_ALIGNED it stops at a write that may or may not hit it, but looks past `reach` of
  // those, and past all from the number `floor` on, unless that is 0.
  uint32_t reach, floor;
} Read;

typedef struct {
  // A byte always has a block, which is ID_NONE unless it is part of a pointer. Its poison is one
  // bit, or one for each of its bits.
  Lane lane;
  Taint taint;
  bool is_whole; // its bytes are all poison or none is
} Loaded;

Loaded read_history(const Read *read, Term history);
bool concedes_wide_copy(const Read *read);
// From whichever objects the place leads to.
Loaded read_state(const Read *read, const MemoryState *state);
// Where the write may change what is read; NULL if that cannot be told.
Term read_meets_write(const Read *read, const Write *write);
Loaded select_loaded(Term when, Loaded then, Loaded otherwise);
Read byte_of(const Read *read, uint32_t index);
Term any_poison(Lane byte);
// The block that the bytes of a value have; `block` is NULL unless it is a pointer.
Term stored_provenance(Memory *memory, Term block);
// The lowest bit of `size` bytes at `offset` in an integer of `whole_size` bytes.
uint32_t byte_position(const Step *step, uint32_t offset, uint32_t size, uint32_t whole_size);
// Adds the bits that come next in memory; `earlier` may be NULL.
Term join_bytes(const Step *step, Term earlier, Term next);

// untouched.c

// A read of memory that the function itself did not fill.
typedef struct {
  Term when;
  Term epoch; // the key of the call that filled it, or 0 for the caller
  Place place;
  Lane value;
  bool is_pointer, compares;
  Memory *memory;
} UnknownRead;

// What the read finds where no write is later than `call`, which is NULL for the start.
Loaded read_untouched(const Read *read, const struct Call *call);
Loaded read_blank(const Read *read);
// An unknown function of the history and the place, which a lemma defines if a proof needs it.
Loaded read_deferred(const Read *read, const Write *write);
Lane unknown_byte(World *world, Term epoch, Place place);
Term unknown_reads_agree(World *world);
void add_read_lemmas(World *world, Term application, uint32_t reach, TermList *lemmas);

// values.c

// In bytes, at the run's vscale.
uint64_t stored_size(Step *step, const Type *type);
void write_value(Step *step, Place place, Lanes value, uint64_t align, Claims claims);
Term initial_contents(Object *global);
Lanes read_value(Step *step, Place place, const Type *type, uint64_t align, Claims claims);

#endif
