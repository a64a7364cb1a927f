// Calls of functions whose bodies are not run, and whatever else others can observe in order.
//
// A call that may write is an event. The events of a path form its trace: each has a key, and
// knows the key of the one before it. The source's events have keys of their own. One of the target
// takes the key of the source's event that follows the same trace, and with it that event's results
// and effects; if there is none, or its arguments or the memory that it sees are not refined,
// refinement fails. So the first difference is always caught, and what follows it does not matter.
#ifndef FOLDCHECK_MEMORY_CALLS_H
#define FOLDCHECK_MEMORY_CALLS_H

#include "oracle/align/align.h"
#include "oracle/memory/history.h"

// An object, or the pointers of an origin, that a callee can find other than by its arguments.
typedef struct {
  Term block;
  uint32_t id, origin; // one of them is 0
  Term when;
  bool may_write;
  bool is_new; // it escapes by an argument of this very call
} Exposure;
typedef struct Exposures {
  Exposure *items;
  uint32_t count, capacity;
} Exposures;

// What earlier trips of a loop may have written.
typedef struct {
  uint32_t id; // as target_id gives it
  uint32_t origin;
  const Aliasing *aliasing;
} Footprint;
typedef LIST(Footprint) Footprints;

typedef enum { CALL_OF_FUNCTION, CALL_OF_HARDWARE, CALL_OF_TRIPS } CallKind;

typedef struct {
  const void *partner;
  Term when;
} Match;
typedef LIST(Match) Matches;

typedef struct Call {
  CallKind kind;
  const char *name; // NULL if the last argument is the callee
  const Instr *instr;
  const Function *callee; // may be NULL
  LIST(Lanes) arguments, results;
  CallAttributes attributes; // all that is promised of it
  Atomicity atomicity;
  bool is_known; // compilers know more of it than its attributes say
  bool is_event, is_repeated;
  const struct Call *last_tried_for;
  Matches models;        // the calls whose keys it takes, itself among them if it has one
  bool is_narrowed;      // the source makes it within a promise to write less than it may
  uint32_t made;         // the id of the new object that a noalias result points to, or 0
  Footprints footprints; // of CALL_OF_TRIPS
  struct LoopMemory *loop;

  Memory *memory;
  Term live, key;
  Term trace, before, after; // the last two are shared histories
  Claims claims;
  uint32_t releases; // how many its side has made before it
  Exposures exposures;
  bool writes; // memory that the function can see
  // `key` and `results` are its own. It gives these, which may be another call's.
  Term taken_key;
  Lanes *given;
  Term stops, unwinds; // it does not return; it does so by unwinding
} Call;
typedef LIST(Call *) Calls;

// A way in which a run, or one trip of a loop, ends.
typedef enum { EXIT_RETURN, EXIT_UNWIND, EXIT_HANG, EXIT_REPEAT } ExitKind;
typedef struct {
  ExitKind kind;
  const Call *loop; // of EXIT_REPEAT
  Term live;
  const MemoryState *state;
} Exit;

// escape.c

void escape_through_address(Step *step, Term block);
void escape_through_store(Step *step, Place to, Term block);
void escape_through_copy(Step *step, Place to, Term from, Term size);
void escape_through_return(Step *step, Term block);
// Notes what the call's arguments let escape, and fills in `call->exposures`.
void escape_through_call(Step *step, Call *call);
// Others may have it from here on, though it is not sure.
void escape_somehow(Step *step, Term block);
Exposures current_exposures(Step *step, const Call *call);
void make_visible(Memory *memory, Term block);
// Whether the callee may read, or write, through a pointer with this block.
Term call_reaches(Memory *memory, const Call *call, Term block, bool writes);
// The same, by any way but one argument.
Term call_reaches_otherwise(Memory *memory, const Call *call, uint32_t argument, Term block,
                            bool writes);
// Whether the call writes the byte, by `initializes`; and, if `unread`, has no way to read it
// first.
Term call_initialises(Memory *memory, const Call *call, Place place, bool unread);
bool argument_allows(const Call *call, uint32_t index, bool writes);
bool some_argument_allows(const Call *call, bool writes); // that is a pointer
// Whether the callee may read, or write, anything at all.
bool call_may(const Call *call, bool writes);

// effects.c. `call` is the step's own, and `model` the one whose key and effects it takes.

void draw_results(Step *step, Call *call);
void check_effects(Step *step, const Call *call, const Call *model);
void return_or_stop(Step *step, Call *call, const Call *model);
// Where something rests on what the call has written or freed.
void doubt_narrowed_effect(const Call *call, Term when);
// Where the memory of a noalias parameter may be reached by something that is not followed.
void doubt_noalias(Step *step, const Origin *origin, Term when);
Term call_frees(Step *step, const Call *call, Term block);

// events.c

// Takes a call with its kind, name, arguments, attributes and room for its results, and does the
// rest.
void perform_call(Step *step, Call *call);
// Fills in the state in which it is made.
void begin_call(Step *step, Call *call);
// Gives the call a key of its own, and with that its results and its write.
void give_key(Step *step, Call *call);

// Drops those that cannot be, and returns whether the rest surely cover the step.
bool settle_matches(Step *step, Matches *matches, ProofEffort effort);
// The source's events that the target's may be. It fails refinement where there is none.
Matches match_event(Step *step, const Call *call);
// Where `key` is that of an event, or 0.
const Call *call_with_key(const World *world, Term key);
void take_exit(Step *step, ExitKind kind, const Call *loop, const MemoryState *state);

// prototypes.c

bool same_callee(const Call *a, const Call *b);
// Whether one call can stand for the other, given the right arguments.
bool same_prototype(const Call *source, const Call *target);
// Where the second call's callee or arguments do not refine the first's.
Term arguments_differ(Step *step, const Call *first, const Call *second);

// repeat.c

// For a call that is no event: those whose results it may take.
Matches match_repeat(Step *step, Call *call);

// refines.c and compare.c

typedef struct {
  Memory *memory;
  Term history;
} Side;

// Who looks at memory. With neither a call nor an exit it is the rest of the run, which sees all.
typedef struct {
  const Call *call, *partner; // the first side's, and the second's
  const Exit *exit;
  uint32_t most_writes; // past which it is taken to differ; 0 for no limit
} Viewer;

// Where `second` does not refine `first`, within where the step is live.
Term histories_differ(Step *step, Side first, Side second, Viewer viewer);
// Whether the target may go on from the source's history in place of its own.
bool may_adopt(Step *step, Term source, Term target, uint32_t most_writes);
Term lanes_differ(Step *step, Memory *first, Lane a, Memory *second, Lane b);

// stores.c. In MODE_ALIGNED: notes a write of the source, or finds the one that the target's is.
Term aligned_write(Step *step, Term history, const Write *write);
// loads.c. The same for a load, which gives `own` in that history.
Loaded aligned_load(const Read *read, Term history, Loaded own);

#endif
