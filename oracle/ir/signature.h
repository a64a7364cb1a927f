// Works out the types that an operation's signature allows (see OpInfo.signature).
#ifndef FOLDCHECK_IR_SIGNATURE_H
#define FOLDCHECK_IR_SIGNATURE_H

#include "oracle/ir/op.h"

enum { SIGNATURE_MOST_TYPES = 6 };

// The letters that leave a choice. Those that the signature lacks may be NULL.
typedef struct {
  const Type *t, *u;
  const Type *n;         // NULL stands for i32
  bool single_condition; // C is one boolean
} TypeChoice;

typedef struct {
  uint32_t operand_count, result_count;
  const Type *operands[SIGNATURE_MOST_TYPES], *results[SIGNATURE_MOST_TYPES];
} OpTypes;

bool type_in_class(const Type *type, uint32_t type_class);

// Fills in `types` and returns true if the operation takes this choice. P becomes LLVM's `ptr`.
bool signature_instantiate(const OpInfo *op, TypeChoice choice, OpTypes *types);
bool signature_accepts(const OpInfo *op, const OpTypes *types);
// Whether it reads or writes the one lane that its operand N gives.
bool op_picks_lane(const OpInfo *op);
// The letter of an operand.
static inline char signature_operand(const OpInfo *op, uint32_t index) {
  return op->signature[index];
}

#endif
