// Executing a function on terms, along all its paths at once.
#ifndef FOLDCHECK_STEP_RUN_H
#define FOLDCHECK_STEP_RUN_H

#include "oracle/step/step.h"
#include "oracle/term/walk.h"

// The three ways in which a pair of functions is encoded. docs/architecture.md compares them.
typedef enum {
  MODE_EXACT,    // every input, and no more: it proves and refutes, but only small functions
  MODE_ALIGNED,  // the target is merged into the source as it runs: it only proves, at any size
  MODE_CONCRETE, // inputs are drawn as they are needed: it only refutes, at any size
} Mode;

// Rewrites that LLVM makes on purpose though LangRef forbids them. Each removes the cause of one.
typedef enum {
  CONCEDE_WIDE_COPIES = 1 << 0,  // an integer carries the bytes that it was loaded from as they are
  CONCEDE_UNDEF_STORES = 1 << 1, // memory that the source leaves undef may hold poison
  CONCEDE_ZERO_SIGNS = 1 << 2,   // the target's `nsz` keeps the sign of a zero
  CONCEDE_SPLICED_COPIES = 1 << 3, // what lies in memory is no poison
  CONCEDE_ROUND_TRIPS = 1 << 4,    // a pointer that is cast to an integer and back is that pointer
} Concession;

// What the runs that are compared have in common. Fill in the first group; the rest starts zeroed.
typedef struct {
  Terms *terms;
  uint32_t index_width, vscale;
  uint32_t loop_bound;    // on trips that depend on the input
  uint32_t certain_trips; // on all trips
  Map constants; // the Term of each CONSTANT_UNKNOWN by symbol; may be filled in beforehand
  Mode mode;
  struct Plan *plan;       // memory/plan.h; NULL for one that lasts for this encoding alone
  struct Aligner *aligner; // in MODE_ALIGNED
  uint32_t concessions;    // Concession
  bool is_local_pass;      // as in CheckOptions
  bool undef_memory;       // the caller's memory and the results of calls may be undef
  bool unrolls;            // in MODE_ALIGNED, loops are followed to the bound all the same
  bool is_screening;       // every choice takes its fallback, and no value is noted
  double deadline;         // on clock_seconds; 0 for none
  uint64_t room;           // the usual size of the caller's objects in MODE_CONCRETE
  // After how many trips MODE_ALIGNED has left each loop unfinished. MODE_CONCRETE then does too.
  struct Plan *cutoffs;
  const Map *opaque; // the names of the callees whose bodies are not run; may be NULL

  TermList unknown_constants; // those that were not filled in
  Map functions;              // of step_unknown_function
  Map readings;               // the variable of each unclear point
  LIST(const char *) unclear_points;
  TermList assumptions;
  const char *approximation;
  uint32_t steps;                  // instructions executed
  const Function *source, *target; // both NULL if one function is run
  Map unrun;                       // the callees that have a body which was not run, by name
  Map orders;                      // of the blocks of each region that has run
  Map required;                    // where the source needs each value to be defined
  Map gates; // of the source's loops, by the head of the target's that settles them
  LIST(const char *) invariants;
  bool is_past_limit, is_late, has_inducted, has_reshaped;
  struct Tensors *tensors;
  bool uses_index, uses_vscale, depends_on_vscale;

  jmp_buf *escape; // step_unsupported jumps here, after setting `unsupported`
  const char *unsupported;
} Encoding;

// How unclear points of a specification are read. READING_ANY leaves each to an input.
typedef enum { READING_ANY, READING_STRICT, READING_LENIENT } Reading;

// The places from which undef may come into a value. Late parameters share a bit.
typedef uint64_t Taint;
static inline Taint taint_of_parameter(uint32_t index) { return UINT64_C(1) << MIN(index, 61); }
#define TAINT_MEMORY (UINT64_C(1) << 62)   // the caller's memory, and what a callee gives
#define TAINT_CONSTANT (UINT64_C(1) << 63) // in MODE_ALIGNED, which gives undef one value

// Something that a report may have to show.
typedef struct {
  enum { NOTE_VALUE, NOTE_POISON, NOTE_UB } kind;
  Term reach;
  const Function *function;
  const Instr *instr; // NULL at the entry
  ValueId value;      // of NOTE_VALUE
  Lanes lanes;
  Term condition; // of the others
  const char *reason;
} Note;

// The terms whose ids are from `first` up to `end`.
typedef struct {
  uint32_t first, end;
} TermSpan;

// One side. Fill in the first group, and leave the rest to run_execute.
struct Run {
  Encoding *encoding;
  const Function *function;
  VariableKind side; // whose choices it makes
  Reading reading;
  const struct Layout *layout;
  Taint may_be_undef; // what to follow, whether or not it is undef in this run
  struct Memory *memory;

  Term ub;
  Term running; // no call so far has failed to return
  Term returns;
  Term past_bound;
  Term endless; // where it is past the bound in a loop that can only repeat itself
  const char *bound;
  Lanes *results; // one for each of the function's; poison if it never returns
  LIST(Note) notes;
  // Where one draw of undef does not settle a value that others see: two draws meet in it, or it
  // must not be undef.
  Taint drawn_twice;
  Taint used_twice, handed_on, frozen_taint;
  bool freezes;
  TermMap settled; // draws of undef that cannot matter unless behaviour is undefined

  // Under induction: the innermost loop under way, or NULL, and the terms of the source's trip.
  const struct Loop *loop;
  TermSpan trip;

  // The state of the instruction under way.
  struct Slot **scope;
  Taint taint;
  const Taint *operand_taints;
  Term draws_undef; // where an operand, or its lane at hand, is made of undef; NULL for nowhere
  TermMap frozen;
  uint32_t depth;
};

// Calls `work`, which may build terms and execute. Returns NULL, or why it had to give up.
const char *encoding_attempt(Encoding *encoding, void (*work)(void *context), void *context);

// Gives up, as step_unsupported does, because the input is too large.
__attribute__((format(printf, 2, 3))) _Noreturn void step_past_limit(Step *step, const char *format,
                                                                     ...);

// Call it now and then in long work.
void step_check_clock(Step *step);

static inline Mode step_mode(const Step *step) { return step->run->encoding->mode; }
static inline bool step_is_target(const Step *step) {
  return step->run->side == VARIABLE_TARGET_CHOICE;
}

// A step outside any instruction, for building inputs and examining results.
Step run_step(Run *run, Term reach);
// The value with a new choice in place of each undef in it.
Lanes redraw_undef(Step *step, Lanes value);
// Where two draws of the lane can differ.
Term step_may_vary(Step *step, Lane lane);
// The VariableKind bits of all the variables in a value.
uint32_t lanes_mentions(Lanes value);
static inline bool lanes_hold_undef(Lanes value) { return lanes_mentions(value) & VARIABLE_UNDEF; }
// Whether it depends on a choice of the source that all uses share. `term` may be NULL.
bool holds_lasting_choice(const Run *run, Term term);
bool lane_holds_lasting_choice(const Run *run, Lane lane);

#endif
