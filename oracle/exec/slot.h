// The values in scope during execution, for the files of this folder.
#ifndef FOLDCHECK_EXEC_SLOT_H
#define FOLDCHECK_EXEC_SLOT_H

#include "oracle/step/run.h"

// A scope is an array of these by ValueId, with NULL for a value that is not defined there.
typedef struct Slot {
  Lanes value;
  Taint taint;
  Term reach; // where it was defined
  bool used;  // the undef choices in it belong to an earlier use
} Slot;

Slot *slot_define(Step *step, ValueId value, Lanes lanes, Taint taint);
Slot slot_select(Step *step, Term condition, const Slot *then, const Slot *otherwise);
// One use of a value or constant. Adds its taint to that of the instruction under way.
Lanes slot_use(Step *step, ValueId value);

// Starts an instruction, and returns its operands with their attributes applied.
Lanes *begin_instr(Step *step, const Instr *instr);
// Executes one that is no terminator, and defines its results.
void execute_instr(Step *step, const Instr *instr);

// widening.c

// For a step of the target. The terms from `known_terms` on are those that it has made.
void narrow_product(Step *step, uint32_t known_terms);

// call.c

// LangRef, `returned`: the function always returns that argument.
void check_returned_parameters(Step *step, ValueId operand, Lanes value);
// Applies the step's meaning within a frame, if the attributes of its instruction promise anything.
void apply_within_promises(Step *step, void (*apply)(Step *step));

#endif
