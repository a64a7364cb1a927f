// The shapes of operations: each type, predicate and flag.
#include "rewrites/cir/shape_builder.h"

static void compare_type(Shapes *shapes, const Type *type) {
  bool is_vector = type->kind == TYPE_VECTOR;
  const Type *result =
      is_vector ? type_like(type, cir_int(type->element->width, true)) : cir_bool();
  for (uint32_t kind = 0; kind < CIR_COMPARISON_COUNT; kind++) {
    Instr *compare = SHAPE_OP(shapes, is_vector ? "cir.vec.cmp" : "cir.cmp", result, type, type);
    compare->predicate = kind;
    shape_end(shapes, instr_result(compare));
  }
}

static void compare_lanes(Shapes *shapes, const Type *lane) {
  compare_type(shapes, lane);
  compare_type(shapes, type_vector(lane, 4, false));
}

static void comparisons(Shapes *shapes) {
  for (uint32_t i = 0; shape_integer(i); i++)
    compare_lanes(shapes, shape_integer(i));
  for (FloatFormat format = 0; format < FLOAT_FORMAT_COUNT; format++)
    compare_lanes(shapes, cir_float(format));
  compare_type(shapes, cir_bool());
  compare_type(shapes, cir_pointer(cir_void()));
}
SHAPES(cir_compare_shapes, comparisons, false)

static void cast(Shapes *shapes, CirCast kind, const Type *from, const Type *to) {
  Instr *instr = SHAPE_OP(shapes, "cir.cast", to, from);
  instr->predicate = kind;
  shape_end(shapes, instr_result(instr));
}

static void casts(Shapes *shapes) {
  static const uint32_t widths[] = {1, 8, 16, 17, 32, 64, 128};
  for (uint32_t i = 0; i < 2 * COUNT_OF(widths); i++) {
    const Type *type = cir_int(widths[i / 2], i % 2);
    cast(shapes, CIR_INT_TO_BOOL, type, cir_bool());
    cast(shapes, CIR_BOOL_TO_INT, cir_bool(), type);
    for (uint32_t j = 0; j < 2 * COUNT_OF(widths); j++)
      cast(shapes, CIR_INTEGRAL, type, cir_int(widths[j / 2], j % 2));
  }
}
SHAPES(cir_cast_shapes, casts, false)

static void accesses(Shapes *shapes, const Type *type) {
  for (uint32_t flags = 0; flags <= FLAG_VOLATILE; flags += FLAG_VOLATILE) {
    Instr *load = SHAPE_OP(shapes, "cir.load", type, cir_pointer(type));
    load->flags = flags;
    shape_end(shapes, instr_result(load));
    SHAPE_OP(shapes, "cir.store", NULL, type, cir_pointer(type))->flags = flags;
    shape_end(shapes, NO_VALUE);
  }
}

static void bools(Shapes *shapes) {
  const Type *record = cir_record(NULL, (const Type *[]){cir_int(16, true), cir_bool()}, 2, false);
  accesses(shapes, cir_bool());
  accesses(shapes, record);
  accesses(shapes, cir_array(cir_bool(), 2));
  Instr *extract = SHAPE_OP(shapes, "cir.extract_member", cir_bool(), record);
  LIST_PUSH(&shapes->arena, extract->immediates, 1);
  shape_end(shapes, instr_result(extract));
  Instr *insert = SHAPE_OP(shapes, "cir.insert_member", record, record, cir_bool());
  LIST_PUSH(&shapes->arena, insert->immediates, 1);
  shape_end(shapes, instr_result(insert));
}
SHAPES(cir_bool_shapes, bools, false)

static ValueId stride(Shapes *shapes, const Type *pointee, ValueId index) {
  const Type *pointer = cir_pointer(pointee);
  ValueId base = shape_parameter(shapes, pointer);
  return instr_result(EMIT(&shapes->at, "cir.ptr_stride", pointer, base, index));
}

// The index comes from a unary operation, which may have a second use.
static void stride_by_unary(Shapes *shapes, const Type *type, CirUnary kind, uint32_t flags) {
  for (uint32_t uses = 1; uses <= 2; uses++) {
    Instr *unary = SHAPE_OP(shapes, "cir.unary", type, type);
    unary->predicate = kind;
    unary->flags = flags;
    ValueId moved = stride(shapes, cir_int(32, true), instr_result(unary));
    if (uses == 2)
      EMIT(&shapes->at, "cir.store", NULL, instr_result(unary),
           shape_parameter(shapes, cir_pointer(type)));
    shape_end(shapes, moved);
  }
}

static void strides(Shapes *shapes) {
  for (uint32_t i = 0; shape_integer(i); i++) {
    const Type *type = shape_integer(i);
    for (uint32_t j = 0; shape_object(j); j++)
      shape_end(shapes, stride(shapes, shape_object(j), shape_parameter(shapes, type)));
    shape_end(shapes, stride(shapes, cir_void(), shape_parameter(shapes, type)));
    shape_end(shapes, stride(shapes, cir_function(cir_void(), NULL, 0, false),
                             shape_parameter(shapes, type)));
    ValueId any = shape_constant(shapes, constant_unknown(&shapes->arena, type, "C"));
    shape_end(shapes, stride(shapes, cir_int(32, true), any));
    stride_by_unary(shapes, type, CIR_NOT, 0);
    stride_by_unary(shapes, type, CIR_MINUS, 0);
    stride_by_unary(shapes, type, CIR_MINUS, FLAG_NSW);
  }
}
SHAPES(cir_stride_shapes, strides, true)

// 0, 1, 1, 2, 3, 4, 7, 8 and so on.
static int64_t boundary(uint32_t index) { return (INT64_C(1) << index / 2) - 1 + index % 2; }
enum { BOUNDARIES_TO_2_62 = 2 * 63, BOUNDARIES_TO_2_40 = 2 * 41 };

static void class_addresses(Shapes *shapes, const char *op_name) {
  const Type *pointer = cir_pointer(cir_record("Class", NULL, 0, false));
  for (uint32_t i = 0; i < BOUNDARIES_TO_2_62; i++)
    for (uint32_t flags = 0; flags <= FLAG_NOT_NULL; flags += FLAG_NOT_NULL) {
      Instr *address = SHAPE_OP(shapes, op_name, pointer, pointer);
      address->flags = flags;
      LIST_PUSH(&shapes->arena, address->immediates, boundary(i));
      shape_end(shapes, instr_result(address));
    }
}

static void base_classes(Shapes *shapes) { class_addresses(shapes, "cir.base_class_addr"); }
SHAPES(cir_base_class_shapes, base_classes, true)

static void derived_classes(Shapes *shapes) { class_addresses(shapes, "cir.derived_class_addr"); }
SHAPES(cir_derived_class_shapes, derived_classes, true)

static void copy(Shapes *shapes, const Type *type, uint32_t flags) {
  SHAPE_OP(shapes, "cir.copy", NULL, cir_pointer(type), cir_pointer(type))->flags = flags;
  shape_end(shapes, NO_VALUE);
}

static void copies(Shapes *shapes) {
  for (uint32_t i = 0; shape_object(i); i++) {
    copy(shapes, shape_object(i), 0);
    copy(shapes, shape_object(i), FLAG_VOLATILE);
  }
  for (uint32_t i = 0; i < BOUNDARIES_TO_2_40; i++)
    copy(shapes, cir_array(cir_int(8, false), (uint64_t)boundary(i)), 0);
}
SHAPES(cir_copy_shapes, copies, false)

// `inline_name` and `result` may be NULL.
static void ranges(Shapes *shapes, const char *op_name, const char *inline_name, const Type *second,
                   const Type *result) {
  const Type *pointer = cir_pointer(cir_void());
  Instr *range = SHAPE_OP(shapes, op_name, result, pointer, second, cir_int(64, false));
  shape_end(shapes, result ? instr_result(range) : NO_VALUE);
  for (uint32_t i = 0; inline_name && i < BOUNDARIES_TO_2_40; i++) {
    range = SHAPE_OP(shapes, inline_name, NULL, pointer, second);
    LIST_PUSH(&shapes->arena, range->immediates, boundary(i));
    shape_end(shapes, NO_VALUE);
  }
}

static void memcpys(Shapes *shapes) {
  ranges(shapes, "cir.libc.memcpy", "cir.memcpy_inline", cir_pointer(cir_void()), NULL);
}
SHAPES(cir_memcpy_shapes, memcpys, false)

static void memmoves(Shapes *shapes) {
  ranges(shapes, "cir.libc.memmove", NULL, cir_pointer(cir_void()), NULL);
}
SHAPES(cir_memmove_shapes, memmoves, true)

static void memsets(Shapes *shapes) {
  ranges(shapes, "cir.libc.memset", "cir.memset_inline", cir_int(32, true), NULL);
}
SHAPES(cir_memset_shapes, memsets, false)

static void memchrs(Shapes *shapes) {
  ranges(shapes, "cir.libc.memchr", NULL, cir_int(32, true), cir_pointer(cir_void()));
}
SHAPES(cir_memchr_shapes, memchrs, true)
