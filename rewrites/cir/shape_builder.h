// Builds the shapes one at a time, each a module with a function called f.
#ifndef FOLDCHECK_REWRITES_CIR_SHAPE_BUILDER_H
#define FOLDCHECK_REWRITES_CIR_SHAPE_BUILDER_H

#include "oracle/dialects/cir/constants.h"
#include "oracle/dialects/cir/spelling.h"
#include "oracle/dialects/cir/types.h"
#include "rewrites/cir/shapes.h"

typedef struct {
  ShapeVisitor visit;
  void *context;
  bool stopped;
  const char *data_layout;
  Arena arena; // of the shape being built
  Module *module;
  Cursor at;
} Shapes;

// Calls `build` once, with 64-bit pointers, and again with 32-bit ones if `both_widths`.
void shapes_run(void (*build)(Shapes *), bool both_widths, ShapeVisitor visit, void *context);
// Defines an EachShape.
#define SHAPES(name, build, both_widths)                                                           \
  void name(const Rewrite *rewrite, ShapeVisitor visit, void *context) {                           \
    (void)rewrite;                                                                                 \
    shapes_run(build, both_widths, visit, context);                                                \
  }

// An empty shape is always open. This returns `result`, unless it is NO_VALUE, visits the shape and
// opens the next.
void shape_end(Shapes *shapes, ValueId result);
ValueId shape_parameter(Shapes *shapes, const Type *type);
ValueId shape_constant(Shapes *shapes, const Constant *constant);
// An operation on a new parameter of each of the types.
#define SHAPE_OP(shapes, op_name, result, ...)                                                     \
  shape_op(shapes, op_name, result, (const Type *const[]){__VA_ARGS__, NULL})
Instr *shape_op(Shapes *shapes, const char *op_name, const Type *result, const Type *const *types);

// Each returns NULL once `index` is past the last.
// C's integer types, and __int128.
const Type *shape_integer(uint32_t index);
// A type of each kind that has a size.
const Type *shape_object(uint32_t index);

#endif
