// The programs on which each part of the ClangIR lowering is proved (Rewrite.each_shape).
#ifndef FOLDCHECK_REWRITES_CIR_SHAPES_H
#define FOLDCHECK_REWRITES_CIR_SHAPES_H

#include "rewrites/rewrite.h"

typedef void EachShape(const Rewrite *rewrite, ShapeVisitor visit, void *context);

EachShape cir_compare_shapes, cir_cast_shapes, cir_bool_shapes, cir_stride_shapes,
    cir_base_class_shapes, cir_derived_class_shapes, cir_copy_shapes, cir_memcpy_shapes,
    cir_memmove_shapes, cir_memset_shapes, cir_memchr_shapes;
EachShape cir_constant_shapes, cir_symbol_shapes, cir_annotation_shapes;

#endif
