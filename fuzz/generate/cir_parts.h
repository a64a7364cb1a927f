// What the files of the ClangIR generator share. ClangIR's types are too rich for the table's
// signatures, so values are built on demand by the kind of their type.
#ifndef FOLDCHECK_GENERATE_CIR_PARTS_H
#define FOLDCHECK_GENERATE_CIR_PARTS_H

#include "fuzz/generate/constants.h"
#include "oracle/dialects/cir/constants.h"
#include "oracle/dialects/cir/spelling.h"
#include "oracle/dialects/cir/types.h"
#include "oracle/ir/module.h"

typedef struct {
  Module *module;
  Arena *arena;
  Decisions *decisions;
  const Layout *layout;
  bool has_spaces;          // whether the target has offload address spaces
  const Type *main_integer; // drawn most often, so that values are reused
  Cursor at;
  ValueIds visible;
  uint32_t budget; // how many more operations it may start
} CirWriter;

static inline bool cir_chance(const CirWriter *writer, uint32_t percent) {
  return decide_chance(writer->decisions, percent);
}

const Type *cir_decide_integer(CirWriter *writer);
const Type *cir_decide_float(CirWriter *writer);
// A type that a value may have, with aggregates nested up to `depth` deep.
const Type *cir_decide_type(CirWriter *writer, uint32_t depth);
// A record with a member of this type, and that member's index.
const Type *cir_decide_record_with(CirWriter *writer, const Type *member, int64_t *index);
// A type with a size, which may be too large for a value.
const Type *cir_decide_object(CirWriter *writer);
CirSpace cir_decide_space(CirWriter *writer);
// A count of bytes that an object could have: small, or near a power of two.
int64_t cir_decide_size(CirWriter *writer);
// Whether values of the type exist, and are small enough to generate.
bool cir_is_value_type(const Type *type);

const Constant *cir_decide_constant(CirWriter *writer, const Type *type);
// Adds a global to the module.
Global *cir_decide_global(CirWriter *writer, const Type *type, uint32_t address_space);
// Decides the linkage, visibility and annotations of a function or global.
SymbolAttributes cir_decide_symbol(CirWriter *writer, const char *name, bool is_defined);

// A parameter, constant or earlier value, or an expression up to `depth` deep.
ValueId cir_write_value(CirWriter *writer, const Type *type, uint32_t depth);
// An operation on a value of each of the types. `result` may be NULL.
#define CIR_WRITE(writer, depth, op_name, result, ...)                                             \
  cir_write(writer, depth, op_name, result, (const Type *const[]){__VA_ARGS__, NULL})
Instr *cir_write(CirWriter *writer, uint32_t depth, const char *op_name, const Type *result,
                 const Type *const *operands);
// A call of a new declaration. `result` may be NULL.
Instr *cir_write_call(CirWriter *writer, const Type *result, uint32_t depth);

#endif
