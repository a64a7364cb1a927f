// The memory model as the executor and the refinement check see it. Meanings use memory.h.
#ifndef FOLDCHECK_MEMORY_MODEL_H
#define FOLDCHECK_MEMORY_MODEL_H

#include "oracle/step/run.h"
#include "oracle/term/reference.h"

// What the two sides share: the caller's memory, and how unknown functions behave.
typedef struct World World;
// What one side has done to it.
typedef struct Memory Memory;
typedef struct MemoryState MemoryState;
typedef struct Frame Frame;

// The model allows more than can really happen where `when` holds. A proof covers those inputs,
// but a counterexample must avoid them.
typedef struct {
  Term when;
  const char *reason;
} Doubt;
typedef LIST(Doubt) Doubts;

// With no target, the source runs at the start of the program: globals hold their initialisers.
World *world_new(Encoding *encoding, const Function *source, const Function *target);
// Gives the run its memory and its layout. The source comes first, and must have run to its end
// before the target starts. A target that states no data layout has the source's.
void memory_begin(World *world, Run *run);

// A pointer argument, for both sides. It is not poison.
Lane memory_input_pointer(Step *step, const Type *type, const char *name, uint64_t align);
// A scalar constant that is a pointer, or holds an address. It is not poison or undef.
Lane memory_constant(Step *step, const Constant *constant, const Type *scalar);
// Applies nonnull, align and dereferenceable to a pointer.
void memory_apply_attributes(Step *step, Lane *pointer, const ValueAttributes *attributes);
// Undefined behaviour unless `size` bytes are there.
void memory_require_bytes(Step *step, Lane pointer, Term size, bool may_be_null);
// Where `b` does not refine `a`, both of one side.
Term memory_lanes_differ(Step *step, Lane a, Lane b);

// Paths. The executor carries a state along each edge, and says which path it is on.

const MemoryState *memory_save(const Step *step);
const MemoryState *memory_select(Step *step, Term guard, const MemoryState *then,
                                 const MemoryState *otherwise);
// `state` is that of all of `step->reach`; NULL keeps the present one.
void memory_resume(const Step *step, const MemoryState *state);
// The checked function returns.
void memory_return(Step *step);

// Calls. A frame holds all that is done within it to its promises.

typedef struct {
  const CallAttributes *promises;
  const Function *function; // whose body is to run, or NULL
  Lanes *arguments;
  uint32_t count;
  bool catches;
} Entry;
// Changes the arguments to those that the callee gets.
void memory_enter(Step *step, Entry entry);
// Changes the results to those that the caller gets, and returns where an exception was caught.
// The step is then reached there too.
Term memory_leave(Step *step, Lanes *results, uint32_t count);
// The CallFlag bits of all the frames under way.
uint32_t memory_promises(const Step *step);
// Whether the function's body is running already.
bool memory_is_running(const Step *step, const Function *function);
// The function that a pointer surely is, or NULL. Calling null is undefined.
const char *memory_callee(Step *step, Lane pointer);
typedef LIST(const char *) CalleeNames;
// The functions whose addresses either side takes. In MODE_ALIGNED, only those that one side calls
// by name more often than the other.
CalleeNames memory_likely_callees(Step *step);
// Where the pointer has the address of one of those.
Term memory_is_function(Step *step, Lane pointer, const char *name);

// What the step's instruction calls.
typedef struct {
  const char *name; // NULL if the last argument is the callee
  const Function *function;
  const CallAttributes *promises;
  Lanes *arguments;
  uint32_t count, result_count;
  bool is_known; // to compilers, as a function of the C library is
} Callee;
// For a function of the C library or an allocator; NULL unless it has a meaning here.
typedef void (*LibraryMeaning)(Step *step, const Callee *callee);
LibraryMeaning library_meaning(Step *step, const Callee *callee);
void memory_call_unknown(Step *step, const Callee *callee);

// Loops, in MODE_ALIGNED. One trip stands for all: it starts from any state that the trips before
// it may have left, which the plan describes.

typedef struct LoopMemory LoopMemory;
// A value that is handed from trip to trip, in a register or in a private local.
typedef struct {
  const Type *type; // a scalar
  Lane entry, head, back;
  Taint taint;
} Carried;
typedef LIST(Carried) CarriedValues;

// `key` names the loop in the plan, and `owner` is the executor's record of it, or NULL for one
// that must leave no trace. Adds what the private locals carry, with `entry` filled in.
// A loop that `sweeps` starts from the memory on entry, and is not compared until it has ended.
LoopMemory *memory_enter_loop(Step *step, uint64_t key, void *owner, bool sweeps,
                              CarriedValues *carried);
void memory_note_invariant(LoopMemory *loop, Term fact);
// The record of the source's loop that a loop of the target keeps step with, or NULL.
void *memory_loop_partner(const LoopMemory *loop);
// A block that a carried pointer may have on any trip.
Lane memory_any_pointer(Step *step, const Type *type, const CarriedValues *carried);
// Whether every object that `block` leads to is one that `any` may lead to.
bool memory_block_is_among(Step *step, Term block, Term any);
// Where `source` cannot take the place of `target`.
Term memory_is_no_substitute(Step *step, Lane source, Lane target);
// Takes the `head` of each value that it added.
void memory_start_trip(Step *step, LoopMemory *loop, const CarriedValues *carried);
// Whether the trip so far has done anything that counts as progress.
bool memory_trip_interacts(const LoopMemory *loop);
// Whether it has made no call, and entered no other loop.
bool memory_trip_is_plain(const LoopMemory *loop);

// What one store has covered in all the trips so far.
typedef struct {
  const Instr *store, *load; // the second is NULL in a fill
  Lane to, from;             // the second is the byte that it fills with, unless it has a block
  Term size;
  bool is_falling;
} Sweep;
typedef LIST(Sweep) Sweeps;
// For the source. At the head, memory is that on entry after the sweeps.
void memory_start_sweeps(Step *step, LoopMemory *loop, Sweeps sweeps);
// At the end of the trip, it fails unless each has grown by its store. It makes them so, and
// returns the state that says so.
const MemoryState *memory_grow_sweeps(Step *step, const LoopMemory *loop, Sweeps sweeps);
// Where the step is reached, the loop covers all of these before it ends.
void memory_note_sweeps(Step *step, Sweeps sweeps);
// For the target: takes it to be anything that lies where the store would write. If `is_made`, the
// source has made that store on each earlier trip.
void memory_forget(Step *step, const Instr *store, Lane pointer, const Type *type, bool is_made);
// How many of the target's accesses make claims that the source does not.
uint32_t memory_unjustified_accesses(const Step *step);

// At the edge back to the head. Fills in the `back` of each value that it added.
void memory_repeat_loop(Step *step, LoopMemory *loop, CarriedValues *carried);
void memory_leave_loop(Step *step);
// For a loop in any mode: whether nothing has been written or called between the two, and that the
// run goes on for ever with no more of either.
bool memory_is_unchanged(const MemoryState *before, const MemoryState *after);
void memory_hang(Step *step, const MemoryState *state);
// Mixes in the calls that led to the step.
uint64_t memory_key(const Step *step, const void *subject);
void memory_replan(const Step *step);

// The rest are for when both sides have run. Each gives the condition under which the target does
// not refine the source.
Term world_lanes_differ(Step *in_target, Lane source, Lane target);
// Of calls, memory and the way in which it ends. `*is_certain` is where that is not merely for want
// of a partner in the source, which may have been cut short.
Term world_differs(World *world, Term *is_certain);

// Ask for these last. The facts hold of every real state, such as that objects do not overlap.
Term world_facts(World *world);
// Those of them that say where objects lie, which mention no choice of a place.
Term world_address_facts(World *world);
// Where the source has chosen places for its locals that they cannot have.
Term world_misplaces_locals(World *world);
// The source's choices of where its locals lie. The fallback of each is a place that it can have.
TermList world_places(const World *world);
void world_doubt(World *world, Term when, const char *reason);
// Notes values that the source hands on, where `when` holds. They may be results or arguments.
void world_show_values(World *world, Lanes values, Term when);
Doubts world_doubts(const World *world);
// NULL, or why a proof is at best `bounded`.
const char *world_bound(const World *world);
// Terms two by two, of the source and of the target, that refinement would make equal.
TermList world_pairs(const World *world);

// Reports. A place in memory is named `*object1+8`, and holds bytes in hexadecimal or `&` and a
// pointer.
typedef struct {
  const char *name, *text;
} Description;
typedef LIST(Description) Descriptions;
typedef const char *(*ValueSpeller)(Evaluator *evaluator, const Run *run, Lanes value);

const char *memory_spell_pointer(Evaluator *evaluator, const Memory *memory, Lane pointer);
// The objects that `blocks` name, and what was read of the caller's and the callees' memory.
Descriptions world_describe_inputs(Evaluator *evaluator, World *world, TermList blocks);
// They have no names.
Descriptions memory_describe_calls(Evaluator *evaluator, const Memory *memory, ValueSpeller spell);
// The bytes that were compared. With no target, memory_list_contents must stand in for that.
Descriptions memory_describe_contents(Evaluator *evaluator, const Memory *memory);
void memory_list_contents(Memory *memory);

#endif
