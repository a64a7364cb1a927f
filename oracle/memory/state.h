// The records of the memory model, for this folder alone.
//
// The executor runs instructions in an order that every execution agrees with, so memory is one
// log of guarded writes. A read is resolved against the log while terms are built, down to unknown
// functions for what the caller and the callees leave there. No evaluator knows about memory.
#ifndef FOLDCHECK_MEMORY_STATE_H
#define FOLDCHECK_MEMORY_STATE_H

#include "oracle/dialects/llvm/libc.h"
#include "oracle/memory/memory.h"
#include "oracle/memory/model.h"
#include "oracle/term/walk.h"

// A block is an object's id below an origin, which is one more than the index of the parameter
// that the pointer is based on, or 0. A block term is a tree of selections, each of whose leaves is
// a constant, or constant high bits before the EXTERNAL_WIDTH bits that pick an external object.
enum {
  EXTERNAL_WIDTH = 10,
  ID_WIDTH = 12,
  ORIGIN_WIDTH = 8,
  BLOCK_WIDTH = ID_WIDTH + ORIGIN_WIDTH,
  KEY_WIDTH = 16, // of Call.key
};
enum {
  ID_NONE,    // reaches nothing; the offset is the address
  ID_INTEGER, // reaches whatever lies at the address, which is the offset
  FIRST_LOCAL,
  FIRST_EXTERNAL = 1 << EXTERNAL_WIDTH,
  FIRST_GLOBAL = FIRST_EXTERNAL + 2,  // after two that are no global, for sampled inputs to pick
  FIRST_SHARED = 2 << EXTERNAL_WIDTH, // locals, as the two sides name them to each other
};

enum {
  VALUE_NOCAPTURE = 1 << 26,
  VALUE_NO_PROVENANCE_CAPTURE = 1 << 27,
  UNCAPTURED = VALUE_NOCAPTURE | VALUE_NO_PROVENANCE_CAPTURE,
  POINTER_PROMISES = UNCAPTURED | VALUE_NOALIAS | VALUE_NOREAD | VALUE_NOWRITE | VALUE_NOFREE,
  SHIELDED = 1 << 28, // noalias in the source, so no callee reaches its memory by another way
  NEWLY_UNALIASED = 1 << 29, // noalias in the target alone
  NEWLY_UNCAPTURED = 1 << 30,
};

static inline uint32_t capture_promises(const ValueAttributes *attributes) {
  uint32_t provenance = CAPTURE_PROVENANCE | CAPTURE_PROVENANCE * CAPTURE_BY_RESULT;
  return attributes->uncaptured == CAPTURE_ANY                 ? VALUE_NOCAPTURE
         : (attributes->uncaptured & provenance) == provenance ? VALUE_NO_PROVENANCE_CAPTURE
                                                               : 0;
}

typedef struct Write Write;
typedef struct Call Call;

// A local or a global. A parameter has one too, to follow where pointers based on it go.
typedef struct Object {
  const char *name;
  uint32_t id;
  Term size; // NULL for a global whose size is not known
  uint64_t least_size, align;
  bool is_constant, may_merge, may_be_missing;
  const Constant *initialiser; // where it is certain to be what the object holds at first
  const Write *contents;       // the initialiser, once it has been read

  uint32_t shared_id; // given in the order in which locals become visible; else 0
  Term alive, released;
  bool is_heap, has_lifetime, address_is_used;
  bool is_seen; // others may get a pointer to it, and so tell where it lies
  Term place;   // the source's choice of its address, once that is asked for
  Term escaped;
  bool escaped_indirectly;
  LIST(struct Object *) holds; // the objects that pointers stored in it may lead to
  uint32_t last_visit;

  Term bound;        // a parameter's block; its id is its origin
  uint32_t promises; // a parameter's POINTER_PROMISES, and the flags below them
} Object;
typedef LIST(Object *) Objects;

// One leaf of a block term. The conditions of a block's targets exclude each other and cover all.
typedef struct {
  Term when;
  Term block;        // with no origin
  Object *object;    // NULL unless it is a local, or certainly one global
  Object *parameter; // NULL unless the origin is known
} Target;
typedef LIST(Target) Targets;

// Its offset has World.width bits.
typedef struct {
  Term block, offset;
} Place;

typedef enum {
  WRITE_SCALAR, // `value`, which is a pointer if it has a block
  WRITE_FILL,   // the byte `value`, whose poison has a bit for each of its bits
  WRITE_COPY,   // from `from`
  WRITE_BLANK,  // makes the bytes uninitialised
  WRITE_CALL,   // whatever `call` can write
} WriteKind;

struct Write {
  WriteKind kind;
  Term guard;
  Place to, from;
  Term size; // NULL for the whole object
  uint64_t align;
  Lane value;
  const Call *call;
  bool frees; // a fill with poison that stands for `free`
  const Write *previous;
};

// What a callee can reach of one local, or through pointers based on one parameter.
typedef struct {
  const Object *object;
  Term escaped;
} Exposure;

// A call to a function whose body is not run, or a volatile access.
struct Call {
  const char *name; // NULL if the last argument is the callee
  Term reach;
  LIST(Lanes) arguments, results;
  CallAttributes attributes;   // those of the call and of the callee together
  uint32_t unchecked_promises; // fast-math flags, and VALUE_NOALIAS on the result as the top bit
  bool is_volatile, is_builtin;
  // An event may write, and must happen on both sides in the same order. Its key is its position
  // among the events, from 1. Other calls have one key where they must behave alike.
  bool is_event;
  Term key;
  Term position; // of the first event that is not before it
  Term epoch;    // the key of the last event that may have changed what it reads, or 0
  const Write *history;
  LIST(Exposure) exposures;
  Term stops, unwinds; // it does not return; it does so by unwinding
};

// A load or store, for the sake of `noalias`.
typedef struct {
  Term guard, size;
  Place place;
  bool writes;
} Access;

// A read of memory that the function itself did not fill.
typedef struct {
  Term when;
  Term epoch;  // the key of the call that filled it, or 0 for the caller
  Place place; // with a shared block
  Lane value;
  bool is_pointer, compares;
  Memory *memory;
} UnknownRead;

// A byte that the check has compared, for reports.
typedef struct {
  Term when;
  const Call *call; // NULL at the end
  Place place;
  Lane value;
} ComparedByte;

// An object whose address something depends on.
typedef struct {
  Memory *memory;
  Target target;
  uint32_t width;
} Placed;

// The state of one side.
struct Memory {
  World *world;
  Step step; // stands for the function as a whole, in what is worked out after it has run
  const Layout *layout;
  const Write *history;
  Objects locals, globals, parameters, shared;
  bool knows_globals;
  TermMap targets;
  LIST(Placed) placed;
  LIST(Access) accesses;
  LIST(Call *) calls;
  LIST(const Function *) running;
  LIST(ComparedByte) compared;
  uint32_t visits, allocations;
  uint32_t frame; // the first local of the function under way
  bool frees;
  bool is_entering;      // the byval parameters are being copied
  Term stopped, unwound; // in a call
};

// A pointer that the caller or a callee supplies. With provenance, it does not have the address 0.
typedef struct {
  Memory *memory;
  Lane pointer;
} Foreign;

struct World {
  Terms *terms;
  Arena *arena;
  const Function *functions[2]; // the source, then the target or NULL
  Memory *sides[2];
  bool from_start; // globals still hold their initialisers
  uint32_t width;  // of a pointer of address space 0
  Map unknowns;
  TermMap may_lie_at_zero;
  LIST(Foreign) foreign;
  TermMap null_tests; // from the bits of a foreign pointer to whether it is null
  LIST(UnknownRead) unknown_reads;
  Doubts doubts;
  const char *bound;
  bool relies_on_dereferenceable;
  TermList pairs;
  TermMap shown_signs; // the choices under `nsz` that the source has handed on
  TermMap pins;
  LIST(uint32_t) mentioned; // the external objects that a report has named, in order
  uint32_t keys;
  uint64_t work;
};

// world.c

// One of the unknown functions that both sides share, by the name and the widths.
Term world_unknown(World *world, Variable description, Term a, Term b, Term c);
// A condition that seldom holds in sampled inputs.
Term world_rarely(World *world, const char *name, Term a, Term b, Term c);
void world_doubt(World *world, Term when, const char *reason);
static inline bool is_target_side(const Memory *memory) {
  return memory == memory->world->sides[1];
}
// In the target, behaviour that may or may not be undefined: neither a proof nor a fault rests on
// it.
void suspect_if(Step *step, Term condition, const char *reason);

// guards.c

// `guard`, or true or false where that is plain from `known`.
Term guard_given(Term known, Term guard);

// globals.c

// Those that either side refers to, with the same ids on both.
const Objects *memory_globals(Memory *memory);
// NULL if neither side takes its address.
const Object *global_named(Memory *memory, const char *name);
Term constants_differ(World *world);

// blocks.c

static inline Term block_of_id(Terms *terms, uint32_t id) {
  return term_word(terms, BLOCK_WIDTH, id);
}
Term external_block(Term number);
Term block_with_origin(Memory *memory, Term block, uint32_t origin);
const Targets *block_targets(Memory *memory, Term block);
// With its origin.
Term target_block(const Target *target);
// FIRST_EXTERNAL if it depends on the input.
uint32_t target_id(const Target *target);
static inline bool target_is_local(const Target *target) {
  return target_id(target) >= FIRST_LOCAL && target_id(target) < FIRST_EXTERNAL;
}
static inline bool target_is_external(const Target *target) {
  return target_id(target) >= FIRST_EXTERNAL;
}
// Selects among what `property` says of each target.
typedef Term (*TargetProperty)(Memory *memory, const Target *target, const void *context);
Term block_property(Memory *memory, Term block, TargetProperty property, const void *context);
Term block_has_id(Memory *memory, Term block, uint32_t id);
Term block_is_local(Memory *memory, Term block);
// Whether it is an alloca or byval copy of the function under way.
Term block_is_in_frame(Memory *memory, Term block);
// Whether the pointer is based on a parameter that has one of these promises.
Term block_has_promise(Memory *memory, Term block, uint32_t promises);
Term same_target(const Target *a, const Target *b);
Term same_object(Memory *memory, Term a, Term b);
// These give a local its shared id, if it has none yet.
void share_local(Memory *memory, Object *local);
Term shared_target(Memory *memory, const Target *target, const void *unused);
Term shared_block(Memory *memory, Term block);
// The same object on the side `to`; ID_NONE for a local that has no partner there.
Term block_on_side(Memory *to, Memory *from, Term block);

// objects.c

Term target_size(Memory *memory, const Target *target, uint32_t width);
// The source chooses where its locals lie. The offered base is an input, which the target's take.
Term offered_base(Memory *memory, const Target *target, uint32_t width);
Term target_base(Memory *memory, const Target *target, uint32_t width);
Term target_is_constant(Memory *memory, const Target *target, const void *unused);
// Whether it has been freed by now, or its function has returned.
Term target_is_released(Memory *memory, const Target *target, const void *unused);
Term block_size(Memory *memory, Term block, uint32_t width);
// The address, with no note that anything depends on it.
Term plain_address(Memory *memory, Lane pointer);

// facts.c

void note_address_space(Step *step, Term block, const Type *pointer_type);
bool may_lie_at_zero(const Memory *memory, const Target *target);
void note_address_matters(Memory *memory, Lane pointer);
// For when both sides have run: their locals may have been paired wrongly.
void doubt_seen_places(World *world);

// pointer.c

// Offsets as a sum whose constant part is last, so that the distance of two is often a constant.
Term offset_plus(Term offset, Term bytes);
Term offset_distance(Term to, Term from);
bool null_is_valid(const Step *step, const Type *pointer_type);
// One that a callee or the caller supplies, as a function of `a`, `b` and `c`. After `call`, which
// may be NULL, it may also be one that has escaped.
Lane unknown_pointer(Step *step, const Type *type, const Call *call, Term a, Term b, Term c);
// The address, with a note that it matters.
Term observed_address(Memory *memory, Lane pointer);
// Puts the object that lies at the address in place of ID_INTEGER.
Lane resolve_pointer(Step *step, Lane pointer);

// read.c

typedef struct {
  Step *step;
  Term when; // the value matters only here
  Place place;
  uint32_t size;
  uint64_t align;
  const Type *pointer_type; // NULL to read an integer
  bool compares;            // it is the check that reads, not the program
  Term blank;               // the bits of an uninitialised byte; NULL for undef
} Read;

// An integer of `size` bytes, or a pointer.
Lane read_scalar(const Read *read, const Write *history);
// A byte always has a block, which is ID_NONE unless it is part of a pointer. Its poison is one
// bit, or one for each of its bits.
Lane read_byte(const Read *read, uint32_t index, const Write *history);
Lane select_bytes(Term when, Lane then, Lane otherwise);
Term any_poison(Lane byte);
// The block that the bytes of a value have; `block` is NULL unless it is a pointer.
Term stored_provenance(Memory *memory, Term block);
// The lowest bit of `size` bytes at `offset` in an integer of `whole_size` bytes.
uint32_t byte_position(const Step *step, uint32_t offset, uint32_t size, uint32_t whole_size);
// Adds the bits that come next in memory; `earlier` may be NULL.
Term join_bytes(const Step *step, Term earlier, Term next);

// untouched.c

// What the read finds where no write of the log is later than `call`, which is NULL for the start.
Lane untouched_scalar(const Read *read, const Call *call);
Lane untouched_byte(const Read *read, const Call *call);
Lane blank_scalar(const Read *read);
Lane blank_byte(const Read *read);
Place place_after(Place place, uint32_t bytes);
// `place` has a shared block.
Lane unknown_byte(World *world, Term epoch, Place place);
Term unknown_reads_agree(World *world);

// values.c

void add_write(Step *step, const Write **history, Write write);
// In bytes, at the run's vscale.
uint64_t stored_size(Step *step, const Type *type);
void write_value(Step *step, Place place, Lanes value, uint64_t align);
void write_initialiser(Step *step, Object *global, Place start);
Lanes read_value(Step *step, Place place, const Type *type, uint64_t align);

// access.c

// A copy of the step that acts only where `condition` holds.
Step step_where(const Step *step, Term condition);
// Raises all the undefined behaviour of an access, and says where it lands.
Place begin_access(Step *step, Lane pointer, Term size, uint64_t align, bool writes);
// A copy that is never volatile, of a size that is not 0.
void copy_bytes(Step *step, Lane to, Lane from, Term size, bool may_overlap);
// For library functions that read byte after byte. Says whether to go on to byte `index`, narrowing
// `*scanning` by `length`, which may be NULL, and noting the bound if it gives up.
bool may_scan(Step *step, Term length, uint32_t index, Term *scanning);
Lane scanned_byte(Step *step, Lane from, uint32_t index);
// The same, for one that must be neither poison nor undef.
Term defined_byte(Step *step, Lane from, uint32_t index);

// promises.c

// The copy that a `byval` parameter points to.
Lane copy_by_value(Step *step, Lane pointer, const ValueAttributes *attributes);
// The undefined behaviour of what attributes of the function or its parameters rule out.
void check_permission(Step *step, Term block, bool writes);
// Whether a load gives poison, as it may only read what the function has written.
Term reads_unwritten(Step *step, Term block);
void check_aliasing(Step *step, Access access);
void check_capture(Step *step, Term block);
// For a use that may or may not capture a parameter against the source's promise.
void doubt_capture(Step *step, Term block);

// escape.c

void escape_through_address(Step *step, Term block);
void escape_through_store(Step *step, Term to, Term pointer);
void escape_through_copy(Step *step, Term to, Term from);
// Notes what the call's arguments let escape, and fills in `call->exposures`.
void escape_through_call(Memory *memory, Call *call);
// For the end of the function, where the caller can reach them.
void share_escaped_allocations(Memory *memory);
// Whether the callee may read, or write, through a pointer with this block.
Term call_reaches(Memory *memory, const Call *call, Term block, bool writes);
bool argument_allows(const Call *call, uint32_t index, bool writes);

// event.c

// Takes a call with its name, arguments, attributes and room for its results, and does the rest.
void perform_call(Step *step, Call *call);
// Whether the callee may read, or write, anything at all.
bool call_may(const Call *call, bool writes);
Term call_frees(Step *step, const Call *call, Term block);
// Returns what the access reads, if `result` is not NULL.
Lanes volatile_event(Step *step, const char *name, const Lanes *operands, uint32_t count,
                     const Type *result);

// repeat.c

Term repeatable_call_key(Memory *memory, const Call *call);

// heap.c

// The step's result: a new object, or null, which it is wherever `impossible` holds.
Lane heap_allocate(Step *step, Term size, Term impossible);
void heap_free(Step *step, Lane pointer);
// Whether the function itself has freed the object.
Term freed_in(Memory *memory, const Write *history, Term block);

// library.c

// Whether compilers know what a function of this name does.
// Runs the step's call, if it is to a library function that has a meaning here.
bool run_library_function(Step *step, const Call *call);

// compare.c and compare_calls.c

// One side at one of its calls, or at its end if `call` is NULL.
typedef struct {
  Memory *memory;
  const Call *call;
} Side;

// Where `b` does not refine `a`.
Term lanes_differ(Memory *first, Lane a, Memory *second, Lane b);
bool same_callee(const Call *a, const Call *b);
// These hold where the second call's callee or arguments, or the memory that the first lets the
// callee read, do not refine the first's.
Term arguments_differ(Side first, Side second);
Term visible_memory_differs(Side first, Side second);

#endif
