// LLVM's operations on pointers and memory, and its calls. Operands are in LLVM IR's order.
//
//   llvm.alloca          count > pointer    Instr.type is what it holds; Instr.align
//   llvm.load            pointer > value    Instr.align; metadata is Instr.attributes->result
//   llvm.store           value, pointer     Instr.align
//   llvm.getelementptr   base, indexes > pointer    Instr.type is what it steps over; every index
//                        is an operand, constant or not; FLAG_INBOUNDS implies FLAG_NUSW
//   llvm.intr.memcpy, memmove, memcpy.inline   to, from, length
//   llvm.intr.memset, memset.inline            to, byte, length
//                        `isvolatile` is FLAG_VOLATILE, not an operand; alignments are in
//                        Instr.attributes
//   llvm.intr.lifetime.start, lifetime.end     pointer
//   llvm.call            arguments > at most one result    Instr.symbol is the callee, or else the
//                        last operand is; Instr.attributes are those of the call site alone;
//                        Instr.type is the type that is called, if that is variadic or is not the
//                        callee's own
//
// llvm.icmp, select and freeze take pointers as they are.
#ifndef FOLDCHECK_DIALECTS_LLVM_MEMORY_H
#define FOLDCHECK_DIALECTS_LLVM_MEMORY_H

#include "oracle/ir/op.h"

extern const OpTable llvm_memory_table, llvm_pointer_table, llvm_call_table;

#endif
