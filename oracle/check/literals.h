// Tensors as reports print them and `run` reads them: `[[1,2],[3,poison]]`, or the sizes and the
// elements that are not 0, as in `100x200{[3,5]=7}`. A tensor of rank 0 is its element.
#ifndef FOLDCHECK_CHECK_LITERALS_H
#define FOLDCHECK_CHECK_LITERALS_H

#include "oracle/step/run.h"
#include "oracle/term/reference.h"

// Of a large tensor, only the elements that matter are shown.
const char *spell_tensor(Evaluator *evaluator, const Run *run, Lanes tensor);

typedef struct TensorLiteral TensorLiteral;
// For a tensor or a memref. NULL if the text is no value of the type.
const TensorLiteral *parse_tensor(Arena *arena, const char *text, const Type *type);
Lanes tensor_of_literal(Step *step, const TensorLiteral *literal);

#endif
