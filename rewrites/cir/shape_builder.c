#include "rewrites/cir/shape_builder.h"

#include "oracle/dialects/dialects.h"

static void open_shape(Shapes *shapes) {
  arena_reset(&shapes->arena);
  shapes->module = module_new(&shapes->arena, LANGUAGE_MLIR);
  shapes->module->data_layout = shapes->data_layout;
  shapes->at = cursor_at_end(module_add_function(shapes->module, "f", &cir_dialect), 0);
}

void shapes_run(void (*build)(Shapes *), bool both_widths, ShapeVisitor visit, void *context) {
  static const char *const layouts[] = {CIR_DEFAULT_LAYOUT, "e-p:32:32-i64:32"};
  Shapes shapes = {visit, context};
  for (uint32_t i = 0; i <= both_widths; i++) {
    shapes.data_layout = layouts[i];
    open_shape(&shapes);
    build(&shapes);
  }
  arena_free(&shapes.arena);
}

void shape_end(Shapes *shapes, ValueId result) {
  Function *function = shapes->at.function;
  cursor_emit(&shapes->at, "cir.return", NULL, &result, result != NO_VALUE);
  if (result != NO_VALUE)
    LIST_PUSH(&shapes->arena, function->results, value_type(function, result));
  shapes->stopped = shapes->stopped || !shapes->visit(shapes->context, shapes->module);
  open_shape(shapes);
}

ValueId shape_parameter(Shapes *shapes, const Type *type) {
  return function_add_parameter(shapes->at.function, 0, type, NULL);
}

ValueId shape_constant(Shapes *shapes, const Constant *constant) {
  return function_add_constant(shapes->at.function, constant);
}

Instr *shape_op(Shapes *shapes, const char *op_name, const Type *result, const Type *const *types) {
  ValueIds operands = {0};
  for (; *types; types++)
    LIST_PUSH(&shapes->arena, operands, shape_parameter(shapes, *types));
  return cursor_emit(&shapes->at, op_name, result, operands.items, operands.count);
}

const Type *shape_integer(uint32_t index) {
  return index < 10 ? cir_int(8U << index / 2, index % 2) : NULL;
}

const Type *shape_object(uint32_t index) {
  const Type *members[] = {cir_bool(), cir_int(64, true), cir_int(16, false)};
  const Type *types[] = {cir_bool(),
                         cir_int(32, true),
                         cir_float(FLOAT_DOUBLE),
                         cir_pointer(cir_void()),
                         type_vector(cir_int(16, true), 4, false),
                         cir_array(cir_int(16, false), 3),
                         cir_record("Padded", members, COUNT_OF(members), false),
                         cir_record("Packed", members, COUNT_OF(members), true)};
  return index < COUNT_OF(types) ? types[index] : NULL;
}
