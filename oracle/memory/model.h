// The memory model as the executor and the refinement check see it. Meanings use memory.h.
#ifndef FOLDCHECK_MEMORY_MODEL_H
#define FOLDCHECK_MEMORY_MODEL_H

#include "oracle/eval/reference.h"
#include "oracle/exec/step.h"

// What the two sides share: the caller's memory, and how unknown functions behave.
typedef struct World World;
// What one side has done to it.
typedef struct Memory Memory;

// The model allows more than can really happen where `when` holds. A proof covers those inputs,
// but a counterexample must avoid them.
typedef struct {
  Term when;
  const char *reason;
} Doubt;
typedef LIST(Doubt) Doubts;

// With no target, the source runs at the start of the program: globals hold their initialisers.
World *world_new(Terms *terms, const Function *source, const Function *target);
// `entry` is the step that binds the parameters. The source comes first, and must have run to its
// end before the target starts. A target that states no data layout has the source's.
Memory *memory_new(World *world, const Step *entry);
// The executor keeps it.
Memory *step_memory(const Step *step);

// A pointer argument, for both sides. It is not poison.
Lane memory_input_pointer(Step *step, const Type *type, const char *name, uint64_t align);
// A scalar constant that is a pointer, or holds an address. It is not poison or undef.
Lane memory_constant(Step *step, const Constant *constant, const Type *scalar);
// The block of a pointer that reaches nothing, as a frozen poison does.
Term memory_no_block(Terms *terms);
// Applies nonnull, align and dereferenceable to a pointer.
void memory_apply_attributes(Step *step, Lane *pointer, const ValueAttributes *attributes);
// Applies what the checked function promises about the pointers in a parameter.
Lanes memory_bind_parameter(Step *step, uint32_t index, Lanes value);
// The same for a pointer that it returns.
void memory_return_pointer(Step *step, Lane pointer);

// Where `b` does not refine `a`, both of one side.
Term memory_lanes_differ(Step *step, Lane a, Lane b);

// The rest are for when both sides have run. Each gives the condition under which the target does
// not refine the source.
Term world_pointers_differ(World *world, Lane source, Lane target);
Term world_calls_differ(World *world);
// `returns` is where the source returns.
Term world_memory_differs(World *world, Term returns);

// Ask for these last. The facts hold of every real state, such as that objects do not overlap.
Term world_facts(World *world);
// Those of them that say where objects lie, which mention no choice of a place.
Term world_address_facts(World *world);
// Where the source has chosen places for its locals that they cannot have.
Term world_misplaces_locals(World *world);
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
