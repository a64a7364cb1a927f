#include "rewrites/cir/cir.h"

#include "oracle/dialects/dialects.h"
#include "rewrites/cir/lowering.h"
#include "rewrites/cir/shapes.h"

// Notes a faulty form for `finish`, which does the work.
static RewriteOutcome choose(const Rewrite *rewrite, Module *module) {
  uint32_t fault = (uint32_t)rewrite->variant;
  bool is_news = fault & ~module->pending && cir_is_in_module(module);
  module->pending |= is_news ? fault : 0;
  return (RewriteOutcome){.changed = is_news};
}

// The aliases of ClangIR's types are needed only by what could not be lowered.
static void drop_unused_aliases(Module *module) {
  LIST_EACH (function, module->functions)
    if ((*function)->verbatim)
      return;
  LIST_EACH (global, module->globals)
    if ((*global)->verbatim)
      return;
  module->verbatim_prologue = NULL;
}

// A call must be of its callee's dialect, which may have changed.
static void respell_calls(Function *function) {
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs) {
      bool is_direct = instr_is(*instr, "func.call") || instr_is(*instr, "llvm.call");
      const Function *callee = is_direct && (*instr)->symbol
                                   ? module_function(function->module, (*instr)->symbol)
                                   : NULL;
      if (callee && !callee->unsupported)
        (*instr)->op = op_named(callee->dialect == &func_dialect ? "func.call" : "llvm.call");
    }
}

static RewriteOutcome lower_module(Module *module) {
  RewriteOutcome outcome = {.changed = cir_is_in_module(module)};
  if (!outcome.changed)
    return outcome;
  lower_annotations(module);
  // A pattern may declare another function.
  for (uint32_t i = 0; i < module->functions.count && !outcome.crash; i++)
    if (cir_is_function(module->functions.items[i]))
      outcome.crash = lower_function(module->functions.items[i], module->pending);
  LIST_EACH (global, module->globals)
    if (cir_is_global(*global))
      lower_global(module->arena, *global);
  LIST_EACH (function, module->functions)
    if (!(*function)->unsupported)
      respell_calls(*function);
  drop_unused_aliases(module);
  module->pending = 0;
  return outcome;
}

#define LOWERING(name, fault, part, summary)                                                       \
  {name, summary, "cir", choose, .variant = fault, .finish = lower_module, part}
#define PART(shapes, text) .each_shape = shapes, .bound = text

#define COMPARE                                                                                    \
  PART(cir_compare_shapes, "integers of 8 to 128 bits, bool, floats, pointers, vectors of 4 "      \
                           "lanes")
#define CAST PART(cir_cast_shapes, "integers of 1, 8, 16, 17, 32, 64 and 128 bits")
#define BOOL PART(cir_bool_shapes, "one bool, alone or in a record or array")
#define CONSTANT PART(cir_constant_shapes, "each kind of constant, nested two deep")
#define STRIDE                                                                                     \
  PART(cir_stride_shapes, "indexes of 8 to 128 bits, each kind of pointee, 32 and 64-bit "         \
                          "pointers")
#define OFFSETS "offsets of 0 and on both sides of each power of two"
#define BASE PART(cir_base_class_shapes, OFFSETS)
#define DERIVED PART(cir_derived_class_shapes, OFFSETS)
#define COPY PART(cir_copy_shapes, "each kind of type, and arrays of up to 2^40 bytes")
#define LENGTHS "any length; inline lengths of up to 2^40"
#define MEMCPY PART(cir_memcpy_shapes, LENGTHS)
#define MEMMOVE PART(cir_memmove_shapes, "32 and 64-bit pointers")
#define MEMSET PART(cir_memset_shapes, LENGTHS)
#define MEMCHR PART(cir_memchr_shapes, "32 and 64-bit pointers")
#define SYMBOLS PART(cir_symbol_shapes, "each linkage, visibility, space, convention and effect")
#define ANNOTATIONS PART(cir_annotation_shapes, "pairs of annotations with up to 2 arguments")

static const Rewrite rows[] = {
    LOWERING("cir-cmp", 0, COMPARE, "lower cir.cmp and cir.vec.cmp to icmp and fcmp"),
    LOWERING("cir-int-cast", 0, CAST, "lower integer casts, extending by the source's signedness"),
    LOWERING("cir-bool", 0, BOOL, "lower a bool to an i1 as a value and to a byte in memory"),
    LOWERING("cir-const", 0, CONSTANT, "lower every kind of ClangIR constant"),
    LOWERING("cir-ptr-stride", 0, STRIDE, "lower cir.ptr_stride to a getelementptr"),
    LOWERING("cir-ptr-stride/hoisted-negation", HOISTS_NEGATION, STRIDE,
             "negates an index after extending it, even if the negation may wrap"),
    LOWERING("cir-ptr-stride/erased-sub", ERASES_NEGATION, STRIDE,
             "erases an index's negation although something else uses it"),
    LOWERING("cir-ptr-stride/unextended-argument", SKIPS_EXTENSION, STRIDE,
             "leaves an index that is a block's argument to be sign-extended"),
    LOWERING("cir-base-class-addr", 0, BASE, "add a base class's offset, keeping null as null"),
    LOWERING("cir-base-class-addr/narrow-offset", CUTS_OFFSET, BASE,
             "cuts a base class's offset to 29 bits"),
    LOWERING("cir-derived-class-addr", 0, DERIVED,
             "subtract a base class's offset, keeping null as null"),
    LOWERING("cir-copy", 0, COPY, "lower cir.copy to a memcpy of the pointee's size"),
    LOWERING("cir-copy/i32-length", CUTS_LENGTH, COPY, "cuts a copy's length to 32 bits"),
    LOWERING("cir-memcpy", 0, MEMCPY, "lower cir.libc.memcpy and cir.memcpy_inline"),
    LOWERING("cir-memmove", 0, MEMMOVE, "lower cir.libc.memmove"),
    LOWERING("cir-memset", 0, MEMSET, "lower cir.libc.memset and cir.memset_inline"),
    LOWERING("cir-memchr", 0, MEMCHR, "lower cir.libc.memchr to a call of memchr"),
    LOWERING("cir-symbols", 0, SYMBOLS,
             "lower linkage, visibility, address spaces, conventions and side effects"),
    LOWERING("cir-annotations", 0, ANNOTATIONS, "lower annotations to @llvm.global.annotations"),
};
const RewriteTable cir_rewrites = {rows, COUNT_OF(rows)};
