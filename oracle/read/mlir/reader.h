// What a dialect gives the MLIR reader, and what it gets from it. The reader itself handles
// operands, results, blocks, regions and symbols, and finds each operation's row by name.
#ifndef FOLDCHECK_READ_MLIR_READER_H
#define FOLDCHECK_READ_MLIR_READER_H

#include "oracle/ir/module.h"

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <setjmp.h>

typedef LIST(const char *) MlirPieces;

// What a module and those around it say of their target. A zeroed one says nothing.
typedef struct {
  const char *data_layout, *triple;
  uint32_t index_width;
} MlirTarget;

typedef struct {
  MlirContext context;
  Module *module;
  Arena *arena;       // the module's
  Arena *file_arena;  // lasts until the file is read
  Arena *scratch;     // lasts until the function or global is read
  const char *text;   // the file, with its comments blanked; empty for bytecode
  void *dialect_data; // for a dialect that the linked MLIR lacks, such as its aliases
  Function *function; // being read; NULL in a global

  // The rest is the reader's own.
  bool may_keep_unknown, keeps_unknown; // in the file, and in this function
  MlirPieces lines;
  bool has_locations; // the text has a loc(...), so no location is known to be a place in it
  bool may_divide;    // some affine map in the file may have a division
  Map types, values, blocks, aliases, written;
  const MlirTarget *target; // that of `module`, which is that of its first symbol
  const Map *symbols;       // of the innermost module, to their names in `module`
  MlirAsmState printer;
  MlirOperation top;
  const char *unsupported;
  jmp_buf *on_unsupported;
} MlirReader;

typedef struct {
  const char *name;
  MlirAttribute value;
  bool taken;
} MlirEntry;

// An operation, with its properties and attributes in one list. One that nobody takes makes the
// function or global `unsupported`.
typedef struct {
  MlirOperation handle;
  const char *name;
  LIST(MlirEntry) attributes;
  uint32_t maps_read; // of those in its text
} MlirOp;

typedef enum {
  ROLE_IGNORED,
  ROLE_DEFAULT,    // ignored if it prints as `text`, and otherwise not understood
  ROLE_FLAG,       // a unit or boolean that sets `flag`
  ROLE_FLAG_LIST,  // flags by name, as in #arith.overflow<nsw, nuw>
  ROLE_PREDICATE,  // by number, or by name at the end of a dialect's attribute
  ROLE_IMMEDIATES, // an array of integers
  ROLE_OPERAND,    // a number or boolean that becomes the next operand, a constant
  ROLE_CALLEE,
  ROLE_ALIGN,
  ROLE_TYPE,
} MlirRole;

typedef struct {
  const char *name;
  MlirRole role;
  uint32_t flag;
  const char *text;
} MlirAttributeRow;

// Every member but the name may be NULL.
typedef struct {
  const char *name;
  // Its operations keep properties that the C API does not list. Always so if MLIR lacks it.
  bool hides_properties;
  // Given a type's whole text, such as "!cir.int<s, 32>". NULL for one with no semantics.
  const Type *(*type)(MlirReader *reader, const char *text);
  // The row of an operation that has none under its own name, or NULL.
  const OpInfo *(*row)(const char *name);
  // The value of an operation with one result and no operands; NULL if it is no constant.
  const Constant *(*constant)(MlirReader *reader, MlirOp *op, const Type *type);
  // Called once the operands, results, successors and regions are in place. Regions with no
  // block are left out.
  void (*instr)(MlirReader *reader, MlirOp *op, Instr *instr);
  // Applied after `instr` to what it has not taken. Ends with a row that has no name.
  const MlirAttributeRow *attributes;

  // The reader takes sym_name and sym_visibility, and reads the first region as the body.
  const char *function_op;
  // Fills in attributes and linkage, and returns the TYPE_FUNCTION. Without this hook, or if it
  // returns NULL, `function_type` must be a builtin function type.
  const Type *(*function)(MlirReader *reader, MlirOp *op, Function *function);
  // Called once the body is read, before it is verified.
  void (*body)(MlirReader *reader, Function *function);
  // The name by which other modules know a function, where that is not its sym_name; or NULL.
  const char *(*linkage_name)(MlirReader *reader, MlirOperation function);
  const char *global_op;
  // Fills in all but the name.
  void (*global)(MlirReader *reader, MlirOp *op, Global *global);
  // Called for each module that has symbols, before they are read.
  void (*module)(MlirReader *reader, MlirOp *op);
} MlirDialectReader;

// Ends with NULL.
extern const MlirDialectReader *const mlir_dialect_readers[];
// By the part of `name` before its first dot. Never NULL.
const MlirDialectReader *mlir_dialect_reader(const char *name);

// Gives up on the function or global. The reason names the construct: "the type tensor<4xi8>".
__attribute__((format(printf, 2, 3))) _Noreturn void mlir_unsupported(MlirReader *reader,
                                                                      const char *format, ...);
// The same for "`what` past the limit of `limit` `units`".
_Noreturn void mlir_past_limit(MlirReader *reader, const char *what, int limit, const char *units);

MlirOp mlir_open(MlirReader *reader, MlirOperation handle);
// The attributes of one of its arguments or results, to be taken in the same way.
MlirOp mlir_open_dictionary(MlirReader *reader, const MlirOp *owner, MlirAttribute dictionary);
// Marks an attribute as understood. Its `ptr` is NULL if the operation has none of that name.
MlirAttribute mlir_take(MlirOp *op, const char *name);
// These give false, `absent` and NULL for a missing attribute, and give up on one of another kind.
bool mlir_take_flag(MlirReader *reader, MlirOp *op, const char *name);
int64_t mlir_take_int(MlirReader *reader, MlirOp *op, const char *name, int64_t absent);
// A string's contents, or any other attribute as it prints. In the scratch arena.
const char *mlir_take_text(MlirReader *reader, MlirOp *op, const char *name);
const Type *mlir_take_type(MlirReader *reader, MlirOp *op, const char *name);
// The name in `reader->module` of the symbol referred to.
const char *mlir_take_symbol(MlirReader *reader, MlirOp *op, const char *name);
// Takes the attributes that the rows name. `instr` may be NULL if all are ignored or defaults.
void mlir_take_rows(MlirReader *reader, MlirOp *op, const MlirAttributeRow *rows, Instr *instr);
void mlir_require_taken(MlirReader *reader, const MlirOp *op);

// Symbols of different nested modules may share a name; later ones get a suffix.
const char *mlir_symbol(MlirReader *reader, const char *name);
// Makes the instruction a call that stops the program, as llvm.trap does.
void mlir_call_trap(MlirReader *reader, Instr *call);
// These give up on what has no semantics.
const Type *mlir_type(MlirReader *reader, MlirType type);
const Type *mlir_parse_type(MlirReader *reader, const char *text);
// From a builtin attribute: a number, dense elements, an array of such, or a string.
const Constant *mlir_constant(MlirReader *reader, MlirAttribute attribute, const Type *type);
// The hook for a dialect whose only constant operations hold such an attribute as `value`.
const Constant *mlir_take_value(MlirReader *reader, MlirOp *op, const Type *type);

// Text, in the scratch arena.
const char *mlir_string(MlirReader *reader, MlirStringRef string);
const char *mlir_type_text(MlirReader *reader, MlirType type);
const char *mlir_attribute_text(MlirReader *reader, MlirAttribute attribute);
// The bracket that closes the one at `open`, or NULL. Strings, `->`, `<=` and `>=` are passed over.
const char *mlir_closing_bracket(const char *open);
// The comma-separated pieces, trimmed, within the first `bracket` of the text. None if it has none.
MlirPieces mlir_pieces(MlirReader *reader, const char *text, char bracket);

#endif
