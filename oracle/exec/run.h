// Executing a function on terms, along all its paths at once.
#ifndef FOLDCHECK_EXEC_RUN_H
#define FOLDCHECK_EXEC_RUN_H

#include "oracle/exec/step.h"
#include "oracle/memory/model.h"
#include "oracle/term/walk.h"

// What the runs that are compared have in common. Fill in the first group; the rest starts zeroed.
typedef struct {
  Terms *terms;
  uint32_t index_width, vscale;
  uint32_t loop_bound;    // on trips that depend on the input
  uint32_t certain_trips; // on all trips
  Map constants; // the Term of each CONSTANT_UNKNOWN by symbol; may be filled in beforehand

  TermList unknown_constants; // those that were not filled in
  Map functions;              // of step_unknown_function
  Map readings;               // the variable of each unclear point
  LIST(const char *) unclear_points;
  TermList assumptions;
  const char *approximation;
  uint32_t steps; // instructions executed
  bool uses_index, uses_vscale, depends_on_vscale;

  jmp_buf *escape; // step_unsupported jumps here, after setting `unsupported`
  const char *unsupported;
} Encoding;

// How unclear points of a specification are read. READING_ANY leaves each to an input.
typedef enum { READING_ANY, READING_STRICT, READING_LENIENT } Reading;

// A set of parameters that may be undef. The last bit stands for all from there on.
typedef uint64_t Taint;
static inline Taint taint_of_parameter(uint32_t index) { return UINT64_C(1) << MIN(index, 63); }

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

// One side. Fill in the first group, and leave the rest to run_execute.
struct Run {
  Encoding *encoding;
  const Function *function;
  VariableKind side; // whose choices it makes
  Reading reading;
  Taint may_be_undef; // which parameters to follow, whether or not they are undef in this run
  Memory *memory;

  Term ub;
  Term returns;
  Term past_bound;
  const char *bound;
  Lanes *results; // one for each of the function's; poison if it never returns
  LIST(Note) notes;
  // Where one draw of an undef parameter does not settle what happens: it is used twice, directly
  // or not, or must not be undef.
  Taint drawn_twice;
  Taint returned;
  bool freezes;
  TermMap settled; // draws of undef that cannot matter unless behaviour is undefined

  // The state of the instruction under way.
  struct Slot **scope;
  Taint taint;
  Term draws_undef; // where an operand, or its lane at hand, is made of undef; NULL for nowhere
  TermMap frozen;
  uint32_t depth;
};

// Calls `work`, which may build terms and execute. Returns NULL, or why it had to give up.
const char *encoding_attempt(Encoding *encoding, void (*work)(void *context), void *context);

// Takes one value for each parameter. Call it within encoding_attempt.
void run_execute(Run *run, const Lanes *arguments);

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
