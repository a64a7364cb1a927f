// Reads the operations of tensor/fields.h, among them all those on tensors.
#include "oracle/tensor/fields.h"
#include "oracle/dialects/dialects.h"
#include "oracle/dialects/linalg/tables.h"
#include "oracle/dialects/tensor/tables.h"
#include "oracle/read/mlir/affine_text.h"

#include <mlir-c/AffineMap.h>
#include <mlir-c/Dialect/Linalg.h>
#include <stdlib.h>

typedef LIST(int64_t) Numbers;

static void add_field(MlirReader *reader, Instr *instr, const int64_t *items, uint32_t count) {
  LIST_PUSH(reader->arena, instr->immediates, count);
  for (uint32_t i = 0; i < count; i++)
    LIST_PUSH(reader->arena, instr->immediates, items[i]);
}

static bool is_affine(MlirAttribute attribute) {
  return mlirAttributeIsAAffineMap(attribute) || mlirAttributeIsAIntegerSet(attribute);
}

static void add_map(MlirReader *reader, MlirOp *op, Instr *instr, MlirAttribute map) {
  AffineCodes codes = mlir_affine_codes(reader, op, map);
  add_field(reader, instr, codes.items, codes.count);
}

static void add_maps(MlirReader *reader, MlirOp *op, Instr *instr, MlirAttribute maps) {
  for (intptr_t i = 0; i < mlirArrayAttrGetNumElements(maps); i++) {
    MlirAttribute map = mlirArrayAttrGetElement(maps, i);
    if (mlirAffineMapGetNumSymbols(mlirAffineMapAttrGetValue(map)))
      mlir_unsupported(reader, "%s whose maps have symbols", op->name);
    add_map(reader, op, instr, map);
  }
}

static int64_t number_of(MlirReader *reader, const MlirOp *op, MlirAttribute attribute) {
  if (mlirAttributeIsAUnit(attribute) || mlirAttributeIsABool(attribute))
    return mlirAttributeIsAUnit(attribute) || mlirBoolAttrGetValue(attribute);
  if (mlirAttributeIsAInteger(attribute))
    return mlirIntegerAttrGetValueInt(attribute);
  if (mlirAttributeIsAArray(attribute))
    return mlirArrayAttrGetNumElements(attribute);
  const char *text = mlir_attribute_text(reader, attribute);
  if (!strstr(text, ".iterator_type<"))
    mlir_unsupported(reader, "%s with the attribute %s", op->name, text);
  return strstr(text, "<parallel>") != NULL;
}

static void add_attribute(MlirReader *reader, MlirOp *op, Instr *instr, MlirAttribute attribute) {
  Numbers numbers = {0};
  if (!attribute.ptr) {
    add_field(reader, instr, NULL, 0);
    return;
  }
  if (is_affine(attribute)) {
    add_map(reader, op, instr, attribute);
    return;
  }
  if (mlirAttributeIsAArray(attribute)) {
    if (mlirArrayAttrGetNumElements(attribute) &&
        is_affine(mlirArrayAttrGetElement(attribute, 0))) {
      add_maps(reader, op, instr, attribute);
      return;
    }
    for (intptr_t i = 0; i < mlirArrayAttrGetNumElements(attribute); i++)
      LIST_PUSH(reader->scratch, numbers,
                number_of(reader, op, mlirArrayAttrGetElement(attribute, i)));
  } else if (mlirAttributeIsADenseI64Array(attribute) || mlirAttributeIsADenseI32Array(attribute)) {
    for (intptr_t i = 0; i < mlirDenseArrayGetNumElements(attribute); i++)
      LIST_PUSH(reader->scratch, numbers,
                mlirAttributeIsADenseI64Array(attribute)
                    ? mlirDenseI64ArrayGetElement(attribute, i)
                    : mlirDenseI32ArrayGetElement(attribute, i));
  } else if (mlirAttributeIsADenseIntElements(attribute)) {
    for (intptr_t i = 0; i < mlirElementsAttrGetNumElements(attribute); i++)
      LIST_PUSH(reader->scratch, numbers, mlir_dense_word(reader, attribute, (size_t)i));
  } else {
    LIST_PUSH(reader->scratch, numbers, number_of(reader, op, attribute));
  }
  add_field(reader, instr, numbers.items, numbers.count);
}

static void add_run(MlirReader *reader, Numbers *runs, int64_t position, int64_t word) {
  if (runs->count && runs->items[runs->count - 2] == position)
    runs->count -= 2;
  if (runs->count && LIST_LAST(*runs) == word)
    return;
  LIST_PUSH(reader->scratch, *runs, position);
  LIST_PUSH(reader->scratch, *runs, word);
}

static int compare_pairs(const void *a, const void *b) {
  return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

static void add_sparse_runs(MlirReader *reader, Numbers *runs, MlirAttribute sparse,
                            const Type *type) {
  MlirAttribute indexes = mlirSparseElementsAttrGetIndices(sparse),
                values = mlirSparseElementsAttrGetValues(sparse);
  size_t count = (size_t)mlirElementsAttrGetNumElements(values);
  int64_t (*entries)[2] = arena_alloc(reader->scratch, (count + 1) * sizeof *entries);
  for (size_t i = 0; i < count; i++) {
    for (size_t k = 0; k < type->count; k++)
      entries[i][0] =
          entries[i][0] * type->sizes[k] + mlir_dense_word(reader, indexes, i * type->count + k);
    entries[i][1] = mlir_dense_word(reader, values, i);
  }
  qsort(entries, count, sizeof *entries, compare_pairs);
  for (size_t i = 0; i < count; i++) {
    if (i && entries[i][0] == entries[i - 1][0])
      mlir_unsupported(reader, "a sparse constant that gives an element twice");
    add_run(reader, runs, entries[i][0], entries[i][1]);
    add_run(reader, runs, entries[i][0] + 1, 0);
  }
}

// As pairs of a position and the bits from there on.
static void add_elements(MlirReader *reader, MlirOp *op, Instr *instr) {
  const Type *type = result_type(reader->function, instr, 0);
  MlirAttribute value = mlir_take(op, "value");
  Numbers runs = {0};
  add_run(reader, &runs, 0, 0);
  if (mlirAttributeIsASparseElements(value)) {
    add_sparse_runs(reader, &runs, value, type);
  } else if (mlirAttributeIsADenseElements(value)) {
    int64_t count = mlirElementsAttrGetNumElements(value);
    for (int64_t i = 0; i < (mlirDenseElementsAttrIsSplat(value) ? MIN(count, 1) : count); i++)
      add_run(reader, &runs, i, mlir_dense_word(reader, value, (size_t)i));
  } else {
    mlir_unsupported(reader, "the constant %.60s", mlir_attribute_text(reader, value));
  }
  add_field(reader, instr, runs.items, runs.count);
}

// What the operation's attributes do not say in so many words.
static void add_own_fields(MlirReader *reader, MlirOp *op, Instr *instr) {
  if (strcmp(instr->op->name, TENSOR_CONSTANT) == 0) {
    add_elements(reader, op, instr);
  } else if (strcmp(instr->op->name, LINALG_STRUCTURED) == 0) {
    MlirAttribute maps = mlirLinalgGetIndexingMapsAttribute(op->handle);
    if (!maps.ptr || instr->regions.count != 1)
      mlir_unsupported(reader, "the operation %s", op->name);
    add_maps(reader, op, instr, maps);
  } else if (strcmp(op->name, "affine.parallel") == 0) {
    MlirAffineMap lower = mlirAffineMapAttrGetValue(mlir_take(op, "lowerBoundsMap"));
    add_field(reader, instr, &(int64_t){mlirAffineMapGetNumInputs(lower)}, 1);
  }
}

const OpInfo *mlir_row_for_tensors(MlirReader *reader, const MlirOp *op) {
  if (strcmp(op->name, "arith.constant") != 0)
    return NULL;
  const Type *type =
      mlir_value_type(reader, mlirValueGetType(mlirOperationGetResult(op->handle, 0)));
  return type->kind == TYPE_TENSOR ? op_named(TENSOR_CONSTANT) : NULL;
}

static bool is_elementwise(const Function *function, const Instr *instr) {
  const Dialect *dialect = op_dialect(instr->op);
  return (dialect == &arith_dialect || dialect == &math_dialect) && instr->results.count &&
         result_type(function, instr, 0)->kind == TYPE_TENSOR;
}

// A meaning relies on what MLIR has verified, and so on tensors being tensors.
static void require_own_type(MlirReader *reader, const MlirOp *op, MlirValue value) {
  MlirType type = mlirValueGetType(value);
  if (mlir_type(reader, type)->kind != TYPE_TENSOR && mlirTypeIsATensor(type))
    mlir_unsupported(reader, "%s on a tensor that a semantics file takes for a vector", op->name);
}

void mlir_read_fields(MlirReader *reader, MlirOp *op, Instr *instr) {
  if (is_elementwise(reader->function, instr)) {
    mlir_take_rows(reader, op, mlir_dialect_reader(op->name)->attributes, instr);
    if (instr->flags & ~instr->op->flags)
      mlir_unsupported(reader, "%s with a flag that it cannot have", op->name);
    instr->op = op_named(TENSOR_ELEMENTWISE);
  }
  if (!(instr->op->traits & TRAIT_FIELDS))
    return;
  for (uint32_t i = 0; i < instr->operands.count + instr->results.count; i++)
    require_own_type(reader, op,
                     i < instr->operands.count
                         ? mlirOperationGetOperand(op->handle, i)
                         : mlirOperationGetResult(op->handle, i - instr->operands.count));
  instr->symbol = mlir_name_and_dictionary(reader, op);
  LIST_PUSH(reader->arena, instr->immediates, 0);
  LIST_PUSH(reader->arena, instr->immediates, mlirOperationGetNumRegions(op->handle));
  char *names = arena_string(reader->scratch, instr->op->syntax);
  for (const char *name; (name = strtok_r(names, " ", &names));)
    if (*name == '-')
      mlir_take(op, name + 1);
    else
      add_attribute(reader, op, instr, mlir_take(op, name));
  add_own_fields(reader, op, instr);
  mlir_take_rows(reader, op, mlir_dialect_reader(op->name)->attributes, instr);
}

static const OpInfo *structured_row(const char *name) {
  (void)name;
  return op_named(LINALG_STRUCTURED);
}

const MlirDialectReader linalg_reader = {"linalg", .row = structured_row};
