// What the meaning of an operation works with. A function is executed once, on terms; a Step is
// one execution of one instruction.
#ifndef FOLDCHECK_STEP_STEP_H
#define FOLDCHECK_STEP_STEP_H

#include "oracle/ir/module.h"
#include "oracle/term/term.h"

typedef struct Run Run;

// One scalar. Its bits mean nothing where it is poison. For pointers see memory/memory.h.
typedef struct {
  Term bits, poison;
  Term block; // a pointer's provenance; NULL for other types
} Lane;

// A value, flattened as type_of_lane describes.
typedef struct {
  const Type *type;
  uint32_t count;
  Lane *lanes;
} Lanes;

struct Step {
  Run *run;
  Terms *terms;
  Arena *arena;
  const Function *function;
  const Instr *instr; // NULL while a function's parameters are bound
  Term reach;         // the branches that lead here; a meaning narrows it if it may not go on
  // Attributes are applied already, and each undef in them is drawn afresh.
  const Lanes *operands;
  Lanes *results;  // sized already; a whole meaning fills in every lane
  bool any_vscale; // set by a whole meaning that treats all lanes past the fixed ones alike

  // A lane meaning is called for each lane of each result, or of each member of a struct result,
  // with the bits of that lane of each operand; an operand of one lane serves every lane. It
  // returns the result's bits. The result is poison if an operand is, unless TRAIT_KEEPS_POISON.
  const Lane *lane;      // the operands' lanes in full
  uint32_t member;       // which result, or member
  const Type *lane_type; // of the result
  uint32_t width;        // of the result
  Term poison;           // of the result so far; a whole meaning may use it to collect
};

static inline bool step_has_flag(const Step *step, uint32_t flags) {
  return step->instr->flags & flags;
}
static inline int step_variant(const Step *step) { return step->instr->op->variant; }
// The lane type of an operand.
static inline const Type *step_operand_scalar(const Step *step, uint32_t index) {
  return type_scalar(step->operands[index].type);
}
// The width of a scalar's bits: `index` and pointers depend on the target.
uint32_t step_width(const Step *step, const Type *scalar);
// Asking makes the verdict `bounded`, unless the meaning sets `any_vscale`.
uint32_t step_vscale(Step *step);
uint32_t step_member_lane(const Step *step, const Type *composite, uint64_t index);

// Where execution really gets here: the branches lead here, and every call so far has returned.
Term step_live(const Step *step);
// A copy of the step that acts only where `condition` holds.
Step step_where(const Step *step, Term condition);

// A reason is a phrase such as "division by zero". It must outlive the step.
void step_ub_if(Step *step, Term condition, const char *reason);
// Adds to `step->poison`, and notes the place as an origin of poison.
void step_poison_if(Step *step, Term condition, const char *reason);
// For whole meanings: the same for one lane.
void step_poison_lane_if(Step *step, Lane *lane, Term condition, const char *reason);
// Undefined behaviour if the lane is poison or its bits depend on undef. Returns it frozen.
Lane step_require_defined(Step *step, Lane lane, const char *reason);

// Turns what breaks the promises into poison or undefined behaviour.
Lanes step_apply_attributes(Step *step, const ValueAttributes *attributes, Lanes value);

// Arbitrary bits, which all uses agree on. `purpose`, `subject` and `fallback` are the hints of
// Variable (term/term.h); good ones spare the solver a quantifier.
Term step_choice(Step *step, uint32_t width, const char *purpose, Term subject, Term fallback);
#define SIGN_OF_ZERO "sign of zero" // the purpose of the choice under `nsz`
// Arbitrary bits, drawn afresh at each use.
Term step_undef(Step *step, uint32_t width);
// The choices that follow are about these lanes, and are drawn again only where they hold undef.
void step_choose_for(Step *step, const Lane *lanes, uint32_t count);
// The lane with one fixed value in place of poison and of each undef.
Lane step_freeze(Step *step, Lane lane);

// A point on which the specification is unclear, named by a phrase such as "what spirv.UDiv does
// with a divisor of 0". The term holds under the least defined reading.
Term step_strict_reading(Step *step, const char *point);
// Where `condition` holds: undefined behaviour or poison under the least defined reading, and
// arbitrary bits under the most defined. Elsewhere, `value`.
Term step_unclear_ub(Step *step, Term condition, Term value, const char *point);
Term step_unclear_poison(Step *step, Term condition, Term value, const char *point);

// Only inputs that satisfy `condition` are checked. It must not mention choices.
void step_assume(Step *step, Term condition);
// Where `condition` holds, execution goes past a stated bound: the verdict is at best `bounded`.
void step_bound_if(Step *step, Term condition, const char *bound);
// The same, for what goes on with a partial result. That is no real value, so nothing that follows
// is undefined there.
void step_cut_off_if(Step *step, Term condition, const char *bound);
// The encoding allows more than really happens, alike on both sides, as when an operation is an
// unknown function. A proof stands; a counterexample becomes `unknown`, with this reason.
void step_approximate(Step *step, const char *reason);
// An unknown function that both sides share, by name and widths. `b` and `c` may be NULL.
Term step_unknown_function(Step *step, const char *name, uint32_t width, Term a, Term b, Term c);
// Gives up on the function: the verdict is `unsupported`, with this reason.
__attribute__((format(printf, 2, 3))) _Noreturn void step_unsupported(Step *step,
                                                                      const char *format, ...);

Lanes step_new_lanes(Step *step, const Type *type);
Lanes step_constant(Step *step, const Constant *constant);
Lane step_poison_lane(Step *step, const Type *scalar);
static inline Lane lane_of(Term bits) {
  return (Lane){.bits = bits, .poison = term_bool(bits->store, false)};
}
Lane lane_select(Term condition, Lane then, Lane otherwise);
Lanes lanes_select(Step *step, Term condition, Lanes then, Lanes otherwise);

// Runs one of the instruction's regions where `guard` holds, and returns what its terminator
// yields there, `count` values; NULL if it never does. Narrows `step->reach` if it may not return.
const Lanes *step_run_region(Step *step, uint32_t region, Term guard, const Lanes *arguments,
                             uint32_t *count);
// Runs a body in the place of the instruction, with no frame, and fills in the results.
void step_run_function(Step *step, const Function *function, const Lanes *arguments);
// The meaning of FORM_CALL in any dialect, by Instr.symbol, Instr.attributes and the callee's own.
// See also TRAIT_CATCHES.
void step_call(Step *step);
// Says whether a loop may make another trip where `guard` holds, and notes the bound if not.
// `trips` is zeroed before the loop.
typedef struct {
  uint32_t all, uncertain;
  Term last_guard;
} Trips;
bool step_may_loop(Step *step, Trips *trips, Term guard);

#endif
