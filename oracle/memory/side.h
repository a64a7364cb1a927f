// What one side has done, and what the two share, for the files of this folder.
#ifndef FOLDCHECK_MEMORY_SIDE_H
#define FOLDCHECK_MEMORY_SIDE_H

#include "oracle/align/align.h"
#include "oracle/memory/calls.h"
#include "oracle/memory/memory.h"
#include "oracle/term/paths.h"

typedef LIST(Origin *) Origins;

// One call under way, whose promises bind all that is done within it.
struct Frame {
  Frame *parent;
  const CallAttributes *promises;
  const Function *function; // NULL unless its body is run
  const Instr *call;        // NULL in the first
  uint64_t chain;           // a hash of the calls that led here
  uint64_t identity;        // alike for the nth call of one callee on either side
  uint32_t serial, first_local, first_slot, first_access, last_access, first_call;
  Origins origins;
  bool catches, has_ended;
  LIST(Exit) unwindings; // that it has caught
};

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
  Term until; // where it was not freed before its address was last used
} Placed;

typedef struct {
  Term live, reach, id;
  const char *family;
  TermList details; // the other arguments
} Release;

typedef struct Access Access;
typedef LIST(const Access *) Accesses;

// A pointer, and its address in the space that it was cast to.
typedef struct {
  Lane pointer;
  Term address;
} SpaceCast;

struct Memory {
  World *world;
  Step step; // stands for the function as a whole, in what is worked out after it has run
  MemoryState *state;
  bool state_is_saved;
  Term path; // where `state` is the state
  Frame *frame, *first_frame;
  uint32_t frames, slots;

  Map objects; // by id
  Objects locals, globals, escaped;
  Origins parameters, escaped_origins;
  Map instances, inner_origins, entries_by_callee;
  bool knows_globals;
  TermMap targets, sizes, placed_by_block;
  LIST(Placed *) placed;
  LIST(SpaceCast) casts;
  Map together; // where two stack objects were both alive
  LIST(Release) releases;

  Accesses accesses, loose_accesses, unjustified;
  Map accesses_by_place, declarations, reads, released;
  bool makes_claims;
  uint32_t declared_scopes;
  Calls calls;
  Map entered;
  Map exposed;  // pointers by their addresses, under CONCEDE_ROUND_TRIPS
  Term strayed; // where a round trip through an integer has left its object; NULL for nowhere
  uint64_t known_calls,
      known_promises; // a digest of those in the functions entered that compilers understand
  LIST(struct LoopMemory *) loops; // those under way
  LIST(ComparedByte) compared;
  bool is_entering; // the byval parameters are being copied
};

struct World {
  Terms *terms;
  Arena *arena;
  Encoding *encoding;
  const Function *functions[2]; // the source, then the target or NULL
  Memory *sides[2];
  bool from_start; // globals still hold their initialisers
  uint32_t width;  // of a pointer of address space 0
  uint32_t parameter_count;
  Origins origins; // of inner frames
  Map unknowns, visible_ids;
  TermMap exceptions;   // the blocks of those that have been caught
  Map invariant_places; // where the source has an !invariant.load
  TermMap ids;
  const struct GlobalTable *globals;

  LIST(const Write *) writes;
  Map writes_by_content, touched, deferred;
  LIST(UnknownRead) unknown_reads;
  LIST(const void *) source_stores;
  Map stores; // those, by the history before them and by their place
  Map loads;  // of the source, by their place
  uint32_t stores_indexed, source_writes, failed_loads;
  Taint stored_taint;
  uint32_t depth;
  uint64_t work;

  Calls keyed; // by key, from 1
  Map events_by_state, exits_by_state, repeatable;
  TermMap followers, pins;
  uint32_t followers_indexed;
  LIST(const Exit *) exits; // of the source
  Term unmatched, mismatched;
  uint32_t unknown_pointers;
  uint32_t last_partner; // the serial of the source's access that last justified one

  TermMap may_lie_at_zero;
  TermMap foreign;                   // from the block of a pointer that others supply to its offset
  TermMap null_tests;                // from the bits of such a pointer to whether it is null
  TermMap placed_by_base, arguments; // the second has the objects of the pointer arguments
  Term reaches_by_address; // where an integer leads to an object that the input picks; may be NULL
  TermList picked_by_source; // the blocks of those objects
  bool has_valid_null, relies_on_dereferenceable;

  Doubts doubts;
  const char *bound;
  TermList pairs;
  TermMap shown_signs;      // the choices under `nsz` that the source has handed on
  LIST(uint32_t) mentioned; // the external objects that a report has named, in order
};

static inline Memory *step_memory(const Step *step) { return step->run->memory; }
static inline bool is_target_side(const Memory *memory) {
  return memory == memory->world->sides[1];
}
static inline bool is_aligning(const World *world) { return world->encoding->aligner; }

// world.c

// One of the unknown functions that both sides share, by the name and the widths.
Term world_unknown(World *world, Variable description, Term a, Term b, Term c);
// A condition that seldom holds in sampled inputs.
Term world_rarely(World *world, const char *name, Term a, Term b, Term c);
static inline Term world_key(World *world, uint64_t number) {
  return term_word(world->terms, KEY_WIDTH, number);
}
// Refinement fails where the step is live and `condition` holds.
void fail_if(Step *step, Term condition, Term *kind, const char *what);
// In the target, behaviour that may or may not be undefined: neither a proof nor a fault rests on
// it.
void suspect_if(Step *step, Term condition, const char *reason);
// The same on either side, where an input named by `reason` and `subject` settles it for both.
void perhaps_undefined_if(Step *step, Term condition, uint64_t subject, const char *reason);
// The same, but a target that alone does so is surely wrong.
void undefined_if_gained(Step *step, Term condition, uint64_t subject, const char *reason);
void note_known_calls(Memory *memory, const Function *function);
void doubt_known_call(World *world, const Call *call, Term when);
// Notes that the plan has changed.
void replan(World *world);

// globals.c

// Those that either side refers to.
const Objects *memory_globals(Memory *memory);
// Whether it is a constant so small that every read through an unknown pointer takes it in.
bool global_is_spelt_out(Memory *memory, const Object *global);
void check_confinement(Step *step, const Constant *address);
// NULL if this side does not take its address.
const Object *global_named(Memory *memory, const char *name);

// objects.c

Object *new_local(Step *step, const Type *pointer_type, Term size, uint64_t align, bool is_heap);
// One that a callee has allocated. `id` is 0, or that which the source has given it.
Object *new_foreign(Step *step, uint32_t id, Term size);
Lane start_of(Step *step, const Object *object, const Type *pointer_type);
Term target_size(Memory *memory, const Target *target, uint32_t width);
Term block_size(Memory *memory, Term block, uint32_t width);
Term target_is_constant(Memory *memory, const Target *target, const void *unused);
Term target_is_dead(Memory *memory, const Target *target, const void *unused);
// `known` says what holds of a local or global, given what holds of an object that is neither.
Term object_property(Memory *memory, const Target *target, Term otherwise,
                     Term (*known)(const Object *object, Term otherwise));
// A local that others see must be no smaller and no less aligned than its partner.
void compare_locals(Step *step);

// addresses.c

// The source chooses where its locals lie.
Term target_base(Memory *memory, const Target *target, uint32_t width);
void doubt_fixed_places(World *world);
// The address, with no note that anything depends on it.
Term plain_address(Memory *memory, Lane pointer);
Term observed_address(Step *step, Lane pointer);
// For an allocation, which may lie where anything did that has been freed by now.
void reuse_released_addresses(Step *step);
// Whether the objects that were accessed lie apart, even those whose address nothing has used.
Term accessed_objects_lie_apart(World *world);
void note_address_space(Step *step, Term block, const Type *pointer_type);
bool may_lie_at_zero(const Memory *memory, const Target *target);
void note_lifetime_starts(Step *step, const Object *local);
void add_address_lemmas(World *world, TermList cone, TermList *lemmas);

// pointer.c

bool null_is_valid(const Step *step, const Type *pointer_type);
// One that the caller or a callee supplies, as a function of `a`, `b` and `c`. It may also be one
// that has escaped.
Lane unknown_pointer(Step *step, const Type *type, Exposures exposures, Term a, Term b, Term c);
// Puts the object that lies at the address in place of ID_INTEGER.
Lane resolve_pointer(Step *step, Lane pointer);
// For when both sides have run.
void doubt_picked_owners(World *world);
// Whether it points to a byte of a live object.
Term holds_address(Step *step, Lane inside);

// access.c

// Raises all the undefined behaviour of an access, and says where it lands. `claims` may be NULL.
Place begin_access(Step *step, Lane pointer, Term size, uint64_t align, bool writes,
                   Claims *claims);
// A copy that is never volatile, of a size that is not 0.
void copy_bytes(Step *step, Lane to, Lane from, Term size, bool may_overlap);

// scans.c, for library functions that read byte after byte

// Says whether to go on to byte `index`, narrowing `*scanning` by `length`, which may be NULL, and
// noting the bound if it gives up.
bool may_scan(Step *step, Term length, uint32_t index, Term *scanning);
Lane scanned_byte(Step *step, Lane from, uint32_t index);
// The same, for one that must be neither poison nor undef.
Term defined_byte(Step *step, Lane from, uint32_t index);

// aliasing.c, claims.c and access_log.c

// Raises the undefined behaviour of `noalias` and of alias metadata.
Claims check_aliasing(Step *step, Place place, Term size, bool writes);
// For the source, whose loop has accessed each byte of the range with those claims.
void note_swept_range(Step *step, Place place, Term size, bool writes, Claims claims);
Claims step_claims(const Step *step);
// Whether a read is known to miss a write through `block`, or through the footprint.
bool misses_block(const Read *read, Term block, Claims claims);
bool misses_footprint(const Read *read, const Footprint *footprint, Claims claims);
bool misses_call(const Read *read, const Call *call);
// For a call of the target, and the one of the source that it is.
void check_call_claims(Step *step, const Call *call, const Call *model);
TermList accessed_blocks(const Memory *memory);
// Whether some write is large enough to cover it.
bool is_written_whole(const Memory *memory, const Object *object);
// Whether the frame has written the object.
Term frame_has_written(Step *step, const Frame *frame, Term block);

// frames.c

// The copy that a `byval` parameter points to.
Lane copy_by_value(Step *step, Lane pointer, const ValueAttributes *attributes);
// Whether it is an alloca or byval copy of the function that made the frame's call.
Term block_is_callers(Memory *memory, const Frame *frame, Term block);
// Names a promise of the frame, for perhaps_undefined_if.
uint64_t frame_subject(const Frame *frame, uint64_t detail);
// Passes an exception to the frames under way. Returns whether one of them catches it.
bool unwind(Step *step, Term exception);

// permissions.c

// The undefined behaviour of what the frames under way, or their parameters, rule out.
void check_permission(Step *step, Term block, bool writes);
void check_release(Step *step, Term block);
bool frame_is_within(const Frame *inner, const Frame *outer);
// For MemoryBan bits other than those of arguments, and for CallFlag bits.
uint32_t frames_ban(const Memory *memory);
uint32_t frames_promise(const Memory *memory);
// Whether a load gives poison, as it may only read what the function has written.
Term reads_unwritten(Step *step, Term block);
Term read_is_ruled_out(Step *step, Term block);
// Where the block is based on a parameter that rules out one of these Capture bits.
Term block_is_uncaptured(Memory *memory, Term block, uint32_t captures);
// For a use that captures the pointer only if what it gives gets out of the function.
void check_possible_capture(Step *step, Term block, uint32_t captures);
// An access, or a callee's, under `initializes`. `size` is NULL for the whole object.
void check_initialisation(Step *step, Place place, Term size, bool writes);
Term in_initialised_range(const ValueAttributes *promises, Term offset);

// spaces.c

// Returns where the address is one that a cast has given to a live object, and sets `*resolved` to
// the pointer into that object there.
Term resolve_cast(Step *step, Lane address, Lane *resolved);

// heap.c

// The step's result: a new object, or null, which it is wherever `impossible` holds.
// `align` may be NULL.
Lane heap_allocate(Step *step, Term size, Term align, Term impossible, const char *family);
void heap_clear(Step *step, Lane pointer, Term size);
void heap_free(Step *step, Lane pointer, const char *family, TermList details);
// Whether it has been freed by now, or its function has returned.
Term block_is_released(Step *step, Term block);
void add_release_lemmas(World *world, Term application, TermList *lemmas);
// A target may leak what the source frees, but not free more.
void compare_releases(Step *step);
// Nor may it have freed what its callee may write, unless the source had at the `model`.
void compare_releases_at_call(Step *step, const Call *call, const Call *model);
// Whether the function itself has freed it.
Term block_was_freed(Memory *memory, Term block);

// hardware.c

// For a volatile or atomic access, after it is made. A volatile load may give another value, which
// is put in `loaded`.
void signal_access(Step *step, const char *name, const Lanes *operands, uint32_t count,
                   Lanes *loaded);
Lanes one_lane(Step *step, Lane lane);

// trips.c

// Notes a write, or a call if `write` is NULL, in the plans of the loops under way.
void note_loop_write(Step *step, const Target *target, const Write *write);
void note_loop_call(Step *step, const Call *call);
void note_loop_escape(Memory *memory, uint32_t id, uint32_t origin);
void note_loop_release(Memory *memory);
void note_loop_scope(Memory *memory, const Scope *scope);
// For a loop of the target. Returns what holds on the other trip, and sets `*time` to that of its
// claims.
Term another_trip_of(const LoopMemory *loop, OtherTrip *trip, uint32_t *time);
// Returns false if earlier trips cannot have written what is read.
bool read_trips(const Read *read, const Write *write, Loaded *value);

// access.c
Term defined_length(Step *step, Lane length);

#endif
