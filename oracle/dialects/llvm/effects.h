// LLVM's exceptions, atomics and markers.
//
//   llvm.invoke       as llvm.call, with one more result: an i1 that is true if it unwound. A
//                     llvm.cond_br on that follows, to the unwind block and else the normal one
//   llvm.landingpad   the clauses' constants > value    immediates: a Clause for each;
//                     Instr.predicate is 1 for cleanup
//   llvm.resume       value
//   llvm.atomicrmw    pointer, value > old value        Instr.predicate is an AtomicUpdate
//   llvm.cmpxchg      pointer, expected, new > {old value, i1}
//   llvm.fence        these three fill Instr.atomicity, as atomic loads and stores do
//   llvm.intr.experimental.noalias.scope.decl    its scope is in Instr.attributes->aliasing->scopes
#ifndef FOLDCHECK_DIALECTS_LLVM_EFFECTS_H
#define FOLDCHECK_DIALECTS_LLVM_EFFECTS_H

#include "oracle/ir/function.h"

typedef enum { CLAUSE_CATCH, CLAUSE_FILTER } Clause;

// Numbered as LLVM's C API numbers them.
typedef enum {
  ATOMIC_XCHG,
  ATOMIC_ADD,
  ATOMIC_SUB,
  ATOMIC_AND,
  ATOMIC_NAND,
  ATOMIC_OR,
  ATOMIC_XOR,
  ATOMIC_MAX,
  ATOMIC_MIN,
  ATOMIC_UMAX,
  ATOMIC_UMIN,
  ATOMIC_FADD,
  ATOMIC_FSUB,
  ATOMIC_FMAX,
  ATOMIC_FMIN,
  ATOMIC_UINC_WRAP,
  ATOMIC_UDEC_WRAP,
  ATOMIC_USUB_COND,
  ATOMIC_USUB_SAT,
  ATOMIC_FMAXIMUM,
  ATOMIC_FMINIMUM,
} AtomicUpdate;
extern const Predicates atomic_updates;

extern const OpTable llvm_effect_table;

// As LLVM IR spells it.
const char *ordering_name(Ordering order);

#endif
