// The parts of the MLIR reader, as they see each other.
#ifndef FOLDCHECK_READ_MLIR_PARTS_H
#define FOLDCHECK_READ_MLIR_PARTS_H

#include "oracle/read/mlir/reader.h"
#include "oracle/read/read.h"

#define MLIR_EACH_OPERATION(op, block)                                                             \
  for (MlirOperation op = mlirBlockGetFirstOperation(block); op.ptr;                               \
       op = mlirOperationGetNextInBlock(op))

static inline MlirBlock mlir_entry_block(MlirOperation op) {
  return mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0));
}

static inline const char *mlir_name(MlirReader *reader, MlirOperation op) {
  return mlir_string(reader, mlirIdentifierStr(mlirOperationGetName(op)));
}

// Parses and verifies, and sets the reader's context, text and lines. The module's `ptr` is NULL
// after a fault.
MlirModule mlir_parse(MlirReader *reader, const char *bytes, size_t size, ReadError *error);
// The text with the spellings of MLIR 16 and 19 replaced, line for line; NULL if it has none.
const char *mlir_upgrade(Arena *arena, const char *text);

// Lays what the module says over `target`, which is that of the modules around it.
void mlir_read_target(MlirReader *reader, MlirOp *module, MlirTarget *target);
// Makes it the target of `reader->module`. Gives up if that has another already.
void mlir_settle_target(MlirReader *reader, const MlirTarget *target);
void mlir_settle_index_width(MlirReader *reader, uint64_t width);

// Whether a discardable attribute has no bearing on meaning, wherever it stands.
bool mlir_is_mark(const char *attribute);
// These two give up on what in a module may bear on the meaning of its functions.
void mlir_take_module_attributes(MlirReader *reader, MlirOp *module);
void mlir_require_bystanders(MlirReader *reader, MlirOperation module);

void mlir_find_dropped_keys(MlirReader *reader);
// A key of the operation's `<{...}>` that the parser has dropped, or NULL.
const char *mlir_dropped_key(const MlirReader *reader, MlirOperation op);
// Whether the text or bytecode has `mod`, `floordiv` or `ceildiv`. It must have a terminator.
bool mlir_may_divide(const char *bytes, size_t size);

// Says whether the action came to its end. If not, `reader->unsupported` has the reason.
bool mlir_attempt(MlirReader *reader, void (*action)(MlirReader *, void *), void *subject);
// As mlir_type, but it may give an unknown type if the reader keeps them.
const Type *mlir_value_type(MlirReader *reader, MlirType type);
// Makes the instruction an unknown one. Its results and regions are in place.
void mlir_keep_unknown(MlirReader *reader, MlirOperation handle, Instr *instr);
// As mlir_open for a dialect that hides its properties.
MlirOp mlir_open_fully(MlirReader *reader, MlirOperation handle);
// Without the discardable attributes.
MlirOp mlir_open_properties(MlirReader *reader, MlirOperation handle);

// Reads a function's first region, which has blocks.
void mlir_read_body(MlirReader *reader, MlirOperation function);
ValueId mlir_value(MlirReader *reader, MlirValue value);
// NULL if the operation is none of its dialect's constants.
const Constant *mlir_read_constant(MlirReader *reader, MlirOp *op);

// An element of up to 64 bits, extended by its sign.
int64_t mlir_dense_word(MlirReader *reader, MlirAttribute dense, size_t index);
// The row of an operation that has none of its own, but has one on tensors; or NULL.
const OpInfo *mlir_row_for_tensors(MlirReader *reader, const MlirOp *op);
// Reads the attributes of a row with TRAIT_FIELDS, and gives one to an operation of arith or math
// on tensors. Leaves any other instruction alone.
void mlir_read_fields(MlirReader *reader, MlirOp *op, Instr *instr);
// The name, and a space and all the attributes if it has any, in the module's arena.
const char *mlir_name_and_dictionary(MlirReader *reader, const MlirOp *op);
// The whole operation as MLIR prints it, in the module's arena.
const char *mlir_verbatim(MlirReader *reader, MlirOperation op);

// The `instr` hook of a dialect whose insertions take the member first.
void mlir_put_composite_first(MlirReader *reader, MlirOp *op, Instr *instr);

// Where the text has the operation's name, or NULL if that is not known.
const char *mlir_place_of(const MlirReader *reader, MlirOperation op);
// Names as the file has them, or NULL.
const char *mlir_result_name(MlirReader *reader, MlirOperation op, uint32_t index);
const char *mlir_argument_name(MlirReader *reader, MlirValue argument);

// Collects what the C API prints.
typedef struct {
  Arena *arena;
  char *bytes;
  size_t size, capacity;
} MlirSink;
void mlir_sink_append(MlirStringRef part, void *sink);
static inline const char *mlir_sink_text(const MlirSink *sink) {
  return sink->bytes ? sink->bytes : "";
}
static inline const char *mlir_skip_spaces(const char *at) { return at + strspn(at, " \t\r\n"); }
// The closing quote of the string that starts at `quote`, or the end of the text.
const char *mlir_string_end(const char *quote);

#endif
