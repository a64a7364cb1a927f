#include "oracle/dialects/llvm/memory.h"

#include "oracle/memory/memory.h"

static void no_meaning(Step *step) { step_unsupported(step, "%s", step->instr->op->name); }

#define RANGE(op_name, operands)                                                                   \
  {op_name, operands, .meaning = no_meaning, .flags = FLAG_VOLATILE, .traits = TRAIT_EFFECTS}
#define POINTERS (TYPES_POINTER | TYPES_ALL_SHAPES)
#define INTEGERS (TYPES_INT | TYPES_ALL_SHAPES)

static const OpInfo rows[] = {
    {"llvm.alloca", "N>P", .meaning = no_meaning},
    {"llvm.load", "P>T", TYPES_ANY, .meaning = no_meaning, .flags = FLAG_VOLATILE,
     .traits = TRAIT_READS_MEMORY},
    {"llvm.store", "TP>", TYPES_ANY, .meaning = no_meaning, .flags = FLAG_VOLATILE,
     .traits = TRAIT_EFFECTS},
    RANGE("llvm.intr.memcpy", "PPN>"),
    RANGE("llvm.intr.memcpy.inline", "PPN>"),
    RANGE("llvm.intr.memmove", "PPN>"),
    RANGE("llvm.intr.memset", "PNN>"),
    RANGE("llvm.intr.memset.inline", "PNN>"),
    {"llvm.intr.lifetime.start", "P>", .meaning = no_meaning, .traits = TRAIT_EFFECTS},
    {"llvm.intr.lifetime.end", "P>", .meaning = no_meaning, .traits = TRAIT_EFFECTS},
};
const OpTable llvm_memory_table = OP_TABLE(rows);

static const OpInfo pointer_rows[] = {
    {"llvm.getelementptr", .meaning = no_meaning, .form = FORM_CUSTOM,
     .flags = FLAG_INBOUNDS | FLAG_NUSW | FLAG_NUW},
    {"llvm.ptrtoint", "T>U", POINTERS, .meaning = no_meaning, .other = INTEGERS},
    {"llvm.ptrtoaddr", "T>U", POINTERS, .meaning = no_meaning, .other = INTEGERS},
    {"llvm.inttoptr", "T>U", INTEGERS, .meaning = no_meaning, .other = POINTERS},
    {"llvm.addrspacecast", "T>U", POINTERS, .meaning = no_meaning, .other = POINTERS},
    {"llvm.intr.ptrmask", "TU>T", POINTERS, .meaning = no_meaning, .other = INTEGERS},
};
const OpTable llvm_pointer_table = OP_TABLE(pointer_rows);

static const OpInfo call_rows[] = {
    {"llvm.call", .meaning = no_meaning, .form = FORM_CALL, .flags = FLAGS_FAST_MATH,
     .traits = TRAIT_EFFECTS | TRAIT_READS_MEMORY},
};
const OpTable llvm_call_table = OP_TABLE(call_rows);
